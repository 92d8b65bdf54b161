//! Depth-first search over the players' choices, cut short by [`Propagation`].

use super::Hamilton;
use super::propagation::{Mark, Propagation};
use super::strategy::{Strategy, Stretch};
use crate::core::{Answer, Exhausted, Goal, Meter, Solution, Solver};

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
}

struct Search<'a> {
    game: &'a Hamilton,
    propagation: Propagation,
    choices: Vec<Choice>,
    stretches: Vec<Stretch>,
}

impl Solver<Hamilton> for HamiltonSolver {
    fn solve(game: &Hamilton, _: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let Some(propagation) = Propagation::start(game, meter)? else { return Ok(Solution::new(Answer::No)) };
        let first = Stretch { path: vec![game.start()], then: Vec::new() };
        let mut search = Search { game, propagation, choices: Vec::new(), stretches: vec![first] };
        let mut outcome = search.advance(game.start(), 0, meter)?;
        while let Some(choice) = search.choices.last_mut() {
            let is_settled = outcome.is_some_and(|won| won != choice.is_defenders);
            match choice.untried.pop().filter(|_| !is_settled) {
                Some(edge) => outcome = search.try_edge(edge, meter)?,
                None => drop(search.choices.pop()),
            }
        }
        Ok(match outcome {
            Some(true) => Solution::new(Answer::Yes).with_certificate(Strategy { stretches: search.stretches }),
            _ => Solution::new(Answer::No),
        })
    }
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
