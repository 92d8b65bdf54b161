//! Depth-first search. It remembers a result only where the token enters a new strongly connected component,
//! because only there is the result independent of the path.

use petgraph::graph::{Neighbors, NodeIndex};

use super::strategy::{Step, Strategy};
use super::{Geography, Player};
use crate::core::{Exhausted, Goal, Meter, Solution, Solver};

/// The solver for [`Geography`]. It gives a strategy for either answer.
#[derive(Debug)]
pub struct GeographySolver;

#[derive(Clone, Copy)]
struct Outcome {
    mover_wins: bool,
    step: usize,
}

struct Frame<'a> {
    vertex: usize,
    untried: Neighbors<'a, ()>,
    /// The winning move alone, or the refutations of the moves tried so far.
    then: Vec<usize>,
    mover_wins: bool,
}

impl Frame<'_> {
    fn learn(&mut self, reply: Outcome) {
        if !reply.mover_wins {
            self.mover_wins = true;
            self.then.clear();
        }
        self.then.push(reply.step);
    }
}

impl Solver<Geography> for GeographySolver {
    fn solve(game: &Geography, _goal: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let frame = |vertex| Frame {
            vertex,
            untried: game.graph().neighbors(NodeIndex::new(vertex)),
            then: Vec::new(),
            mover_wins: false,
        };
        let components = game.components();
        let mut on_entry: Vec<Option<Outcome>> = vec![None; game.vertex_count()];
        let mut visited = vec![false; game.vertex_count()];
        let mut steps = Vec::new();
        let mut path = Vec::new();
        let mut top = frame(game.start());
        visited[game.start()] = true;
        loop {
            if let Some(head) = top.untried.next().filter(|_| !top.mover_wins).map(NodeIndex::index) {
                meter.tick()?;
                match on_entry[head] {
                    _ if visited[head] => {}
                    Some(known) if components[head] != components[top.vertex] => top.learn(known),
                    _ => {
                        visited[head] = true;
                        path.push(std::mem::replace(&mut top, frame(head)));
                    }
                }
                continue;
            }
            visited[top.vertex] = false;
            let outcome = Outcome { mover_wins: top.mover_wins, step: steps.len() };
            steps.push(Step { at: top.vertex, then: top.then });
            let Some(parent) = path.pop() else {
                let winner = if outcome.mover_wins { Player::First } else { Player::Second };
                let strategy = Strategy { winner, steps: in_playing_order(steps, outcome.step) };
                return Ok(Solution::new(outcome.mover_wins.into()).with_certificate(strategy));
            };
            if components[top.vertex] != components[parent.vertex] {
                on_entry[top.vertex] = Some(outcome);
            }
            top = parent;
            top.learn(outcome);
        }
    }
}

/// The steps that `root` leads to, with `root` first. Each step refers only to earlier ones.
fn in_playing_order(steps: Vec<Step>, root: usize) -> Vec<Step> {
    let mut used = vec![false; steps.len()];
    let mut numbers = vec![0; steps.len()];
    let mut kept = Vec::new();
    used[root] = true;
    for (index, step) in steps.into_iter().enumerate().rev() {
        if used[index] {
            step.then.iter().for_each(|&next| used[next] = true);
            numbers[index] = kept.len();
            kept.push(step);
        }
    }
    kept.iter_mut().flat_map(|step| &mut step.then).for_each(|next| *next = numbers[*next]);
    kept
}
