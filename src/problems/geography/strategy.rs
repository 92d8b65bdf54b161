//! The certificate for either answer, and its referee.

use std::iter::successors;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Geography;
use super::token::Token;
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::search::checker::{Referee, check};
use crate::search::runs::checker::Noted;
use crate::search::runs::{self, Playbook};
use crate::search::{self, Key, Turn};

/// A winning strategy for one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strategy {
    pub(super) winner: Player,
    /// Play begins at step 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) steps: Vec<Step>,
    /// In place of the steps, where they would be too many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) playbook: Option<Playbook<usize>>,
}

/// The token on a vertex, with the steps that may follow: one if the winner moves, else one for each legal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Step {
    pub at: usize,
    pub then: Vec<usize>,
}

impl Strategy {
    /// The vertices of one line of play.
    pub(super) fn main_line(&self, game: &Geography) -> Vec<usize> {
        let line = successors(self.steps.first(), |step| self.steps.get(*step.then.first()?));
        match &self.playbook {
            Some(book) => [vec![game.start()], book.main_line()].concat(),
            None => line.take(self.steps.len()).map(|step| step.at).collect(),
        }
    }

    pub(super) fn check(&self, game: &Geography, meter: &mut Meter) -> Result<Answer, Unproven> {
        let mut referee = Token::new(game);
        if let Some(book) = &self.playbook {
            book.require_alone(&self.steps)?;
            return runs::checker::check(&mut Noted::new(referee, self.winner), self.winner, book, meter);
        }
        let branch = |&next: &usize| match self.steps.get(next) {
            Some(step) => Ok((step.at, next)),
            None => Err(Unproven::Rejected(format!("there is no step {next}"))),
        };
        if branch(&0)?.0 != game.start() {
            return Err(Unproven::rejected("step 0 is not at the start"));
        }
        let steps: Vec<_> = self.steps.iter().map(|step| step.then.iter().map(branch).collect()).try_collect()?;
        check(&mut referee, self.winner, &search::Step::all_of(&steps), meter)
    }
}

impl Referee<usize> for Token<'_> {
    fn turn(&mut self, _: &[usize], meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        meter.tick()?;
        self.options(meter)
    }

    fn play(&mut self, head: usize) {
        self.enter(head);
    }

    fn undo(&mut self) {
        self.go_back();
    }

    /// Only on entering a component does the vertex, with the mover, say all about the game.
    fn key(&self) -> Option<Key> {
        let &[tail, head] = self.path.last_chunk()?;
        (self.component_of(tail) != self.component_of(head)).then_some([head as u64, self.path.len() as u64 % 2])
    }

    fn name(&self, head: usize) -> String {
        head.to_string()
    }
}
