//! Two searches. The plain one is depth first, and remembers a result only where the token enters a new strongly
//! connected component, because only there is the result independent of the path. A short look ahead chooses the move
//! to try first. Where that keeps going over a large graph, the search by runs takes over.

use std::iter::Chain;
use std::option;

use petgraph::graph::{Neighbors, NodeIndex};

use super::Geography;
use super::strategy::{Step, Strategy};
use super::token::Token;
use crate::core::{Exhausted, Goal, Meter, Player, Solution, Solver, hash};
use crate::search::and_or::Cursor;
use crate::search::runs::{Recorder, RunSearch};
use crate::search::{Key, Turn, key_of};

/// How many edges the look ahead may follow after each move.
const LOOK_AHEAD_EDGES: u32 = 8;
/// The plain search has this many nodes for each edge, and some to begin with, before the other is tried.
const NODES_AN_EDGE: u64 = 16;
const FIRST_NODES: u64 = 1 << 17;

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
    untried: Chain<option::IntoIter<NodeIndex>, Neighbors<'a, ()>>,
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
        // With many edges out of a vertex few moves are forced, and runs are only a burden.
        let edges = game.adjacency.edge_count() as u64;
        let is_sparse = game.adjacency.edge_count() < 2 * game.vertex_count();
        let pause = if is_sparse { meter.nodes() + FIRST_NODES + NODES_AN_EDGE * edges } else { u64::MAX };
        let solution =
            |strategy: Strategy| Solution::new((strategy.winner == Player::First).into()).with_certificate(strategy);
        match plain(game, pause, meter)?.map(solution).map_or_else(|| by_runs(game, meter), Ok) {
            Err(Exhausted::Unsuited) => plain(game, u64::MAX, meter)?.map(solution).ok_or(Exhausted::Nodes),
            decided => decided,
        }
    }
}

pub(super) fn by_runs(game: &Geography, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
    let mut search = RunSearch::new(Recorder::new(Token::new(game)));
    let winner = search.advance(meter, u64::MAX)?.ok_or(Exhausted::Nodes)?;
    let certificate = search.playbook().map(|book| Strategy { winner, steps: Vec::new(), playbook: Some(book) });
    Ok(Solution { certificate, ..Solution::new((winner == Player::First).into()) })
}

impl Cursor<usize> for Token<'_> {
    fn turn(&mut self, meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        self.options(meter)
    }

    fn play(&mut self, head: usize) {
        self.enter(head);
    }

    fn undo(&mut self) {
        self.go_back();
    }

    fn key(&self) -> Key {
        key_of(self.trail.wrapping_add(hash::wide(!self.path[self.path.len() - 1] as u64)))
    }
}

/// `None` once the meter shows `pause` nodes.
fn plain(game: &Geography, pause: u64, meter: &mut Meter) -> Result<Option<Strategy>, Exhausted> {
    let frame = |vertex, visited: &mut [bool]| Frame {
        vertex,
        untried: quick_win(game, vertex, visited).into_iter().chain(game.adjacency.neighbors(NodeIndex::new(vertex))),
        then: Vec::new(),
        mover_wins: false,
    };
    meter.reserve(64 * game.vertex_count() as u64)?;
    let components = game.components();
    let mut on_entry: Vec<Option<Outcome>> = vec![None; game.vertex_count()];
    let mut visited = vec![false; game.vertex_count()];
    let mut steps = Vec::new();
    let mut path = Vec::new();
    visited[game.start()] = true;
    let mut top = frame(game.start(), &mut visited);
    while meter.nodes() < pause {
        if let Some(head) = top.untried.next().filter(|_| !top.mover_wins).map(NodeIndex::index) {
            meter.tick()?;
            match on_entry[head] {
                _ if visited[head] => {}
                Some(known) if components[head] != components[top.vertex] => top.learn(known),
                _ => {
                    meter.charge(game.successors(head).count() as u64 / 4)?;
                    visited[head] = true;
                    path.push(std::mem::replace(&mut top, frame(head, &mut visited)));
                }
            }
            continue;
        }
        visited[top.vertex] = false;
        let outcome = Outcome { mover_wins: top.mover_wins, step: steps.len() };
        steps.push(Step { at: top.vertex, then: top.then });
        let Some(parent) = path.pop() else {
            let winner = Player::first_if(outcome.mover_wins);
            return Ok(Some(Strategy { winner, steps: in_playing_order(steps, outcome.step), playbook: None }));
        };
        if components[top.vertex] != components[parent.vertex] {
            on_entry[top.vertex] = Some(outcome);
        }
        top = parent;
        top.learn(outcome);
    }
    Ok(None)
}

/// Where there is a choice, a move that evidently wins. Without this a search that takes the wrong exit of a crossover
/// may follow the long reply before the short one, and its cost doubles with each crossover.
fn quick_win(game: &Geography, vertex: usize, visited: &mut [bool]) -> Option<NodeIndex> {
    /// Whether the move to `vertex` wins; `None` if that takes more fuel.
    fn wins(game: &Geography, vertex: usize, visited: &mut [bool], fuel: &mut u32) -> Option<bool> {
        if visited[vertex] {
            return Some(false);
        }
        visited[vertex] = true;
        let mut replies = game.successors(vertex).map(|head| {
            *fuel = fuel.checked_sub(1)?;
            wins(game, head, visited, fuel)
        });
        let outcome = replies.find(|&reply| reply != Some(false)).map_or(Some(true), |reply| reply.map(|_| false));
        visited[vertex] = false;
        outcome
    }
    game.successors(vertex).nth(1)?;
    game.successors(vertex)
        .find(|&head| wins(game, head, visited, &mut { LOOK_AHEAD_EDGES }) == Some(true))
        .map(NodeIndex::new)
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
