//! Depth-first search over the players' choices, cut short by [`Propagation`].

use super::Hamilton;
use super::propagation::{Mark, Propagation};
use super::refutation::Defence;
use super::strategy::{Strategy, Stretch};
use crate::core::{Answer, Exhausted, Goal, Meter, Solution, Solver};

/// The defender's strategy may have a step for this many bytes of the budget, and so fills about a tenth of it.
const BYTES_A_STEP: u64 = 1024;

/// Searches the game in the order of play, and rules out the edges that no Hamiltonian cycle can use.
#[derive(Debug)]
pub struct HamiltonSolver;

/// A vertex at which a player has several edges left.
struct Choice {
    is_defenders: bool,
    /// The edges not yet tried, the next one last.
    untried: Vec<usize>,
    mark: Mark,
    visited: usize,
    /// The stretch that led here, and its length on arrival.
    stretch: usize,
    path_length: usize,
    /// Its step in the defender's strategy.
    step: usize,
}

struct Search<'a> {
    game: &'a Hamilton,
    propagation: Propagation,
    choices: Vec<Choice>,
    stretches: Vec<Stretch>,
    /// `None` once it has had more than `most_steps`.
    defence: Option<Defence>,
    most_steps: usize,
}

impl Solver<Hamilton> for HamiltonSolver {
    fn solve(game: &Hamilton, _: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let defence = Some(vec![Vec::new()]);
        let Some(propagation) = Propagation::start(game, meter)? else { return Ok(lost(defence)) };
        let most_steps = usize::try_from(meter.bytes_left() / BYTES_A_STEP).unwrap_or(usize::MAX);
        let first = Stretch { path: vec![game.start()], then: Vec::new() };
        let mut search = Search { game, propagation, choices: Vec::new(), stretches: vec![first], defence, most_steps };
        let mut outcome = search.advance(game.start(), 0, meter)?;
        while let Some(choice) = search.choices.last_mut() {
            let is_settled = outcome.is_some_and(|won| won != choice.is_defenders);
            match choice.untried.pop().filter(|_| !is_settled) {
                Some(edge) => outcome = search.try_edge(edge, meter)?,
                None => drop(search.choices.pop()),
            }
        }
        Ok(match outcome {
            Some(true) => {
                Solution::new(Answer::Yes).with_certificate(Strategy { stretches: search.stretches, defence: None })
            }
            _ => lost(search.defence),
        })
    }
}

fn lost(defence: Option<Defence>) -> Solution<Strategy> {
    let certificate = defence.is_some().then_some(Strategy { stretches: Vec::new(), defence });
    Solution { certificate, ..Solution::new(Answer::No) }
}

impl Search<'_> {
    /// Returns to the newest choice and takes `edge` there.
    fn try_edge(&mut self, edge: usize, meter: &mut Meter) -> Result<Option<bool>, Exhausted> {
        let choice = &self.choices[self.choices.len() - 1];
        self.propagation.undo(choice.mark);
        if choice.is_defenders {
            let answer = self.stretches.len();
            self.stretches[choice.stretch].then.push(answer);
            self.stretches.push(Stretch::default());
        } else {
            self.stretches.truncate(choice.stretch + 1);
            self.stretches[choice.stretch].path.truncate(choice.path_length);
            self.stretches[choice.stretch].then.clear();
        }
        self.defence.take_if(|steps| steps.len() > self.most_steps);
        if let Some(steps) = &mut self.defence {
            if choice.is_defenders {
                steps.truncate(choice.step + 1);
                steps[choice.step].clear();
            }
            let next = steps.len();
            steps[choice.step].push((self.propagation.head(edge), next));
            steps.push(Vec::new());
        }
        if !self.propagation.play(edge, meter)? {
            return Ok(Some(false));
        }
        let (head, visited) = (self.propagation.head(edge), choice.visited + 1);
        self.record(head);
        self.advance(head, visited, meter)
    }

    /// Follows required edges from `vertex`, after `visited` others, to a win or to the next choice.
    fn advance(&mut self, mut vertex: usize, visited: usize, meter: &mut Meter) -> Result<Option<bool>, Exhausted> {
        for visited in visited..self.game.vertex_count() {
            meter.tick()?;
            let mut options = self.propagation.options(vertex);
            let (Some(edge), None) = (options.next(), options.next()) else {
                let mut untried: Vec<usize> = self.propagation.options(vertex).collect();
                untried.reverse();
                let stretch = self.stretches.len() - 1;
                self.choices.push(Choice {
                    is_defenders: self.game.is_defended(vertex),
                    untried,
                    mark: self.propagation.mark(),
                    visited,
                    stretch,
                    path_length: self.stretches[stretch].path.len(),
                    step: self.defence.as_ref().map_or(0, |steps| steps.len() - 1),
                });
                return Ok(None);
            };
            drop(options);
            vertex = self.propagation.head(edge);
            self.record(vertex);
        }
        Ok(Some(true))
    }

    fn record(&mut self, vertex: usize) {
        let newest = self.stretches.len() - 1;
        self.stretches[newest].path.push(vertex);
    }
}
