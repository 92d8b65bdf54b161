//! The certificate for either answer, and the plain rules that check it.

use std::iter::successors;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Geography;
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::search::checker::{Referee, check};
use crate::search::{self, Key, Turn};

/// A winning strategy for one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strategy {
    pub(super) winner: Player,
    /// Play begins at step 0.
    pub(super) steps: Vec<Step>,
}

/// The token on a vertex, with the steps that may follow: one if the winner moves, else one for each legal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Step {
    pub at: usize,
    pub then: Vec<usize>,
}

impl Strategy {
    /// The vertices of the line in which the loser always takes the first move listed.
    pub(super) fn main_line(&self) -> impl Iterator<Item = usize> + '_ {
        let line = successors(self.steps.first(), |step| self.steps.get(*step.then.first()?));
        line.take(self.steps.len()).map(|step| step.at)
    }

    pub(super) fn check(&self, game: &Geography, meter: &mut Meter) -> Result<Answer, Unproven> {
        let branch = |&next: &usize| match self.steps.get(next) {
            Some(step) => Ok((step.at, next)),
            None => Err(Unproven::Rejected(format!("there is no step {next}"))),
        };
        if branch(&0)?.0 != game.start() {
            return Err(Unproven::rejected("step 0 is not at the start"));
        }
        let steps: Vec<_> = self.steps.iter().map(|step| step.then.iter().map(branch).collect()).try_collect()?;
        let visited = vec![false; game.vertex_count()];
        let mut token = Token { game, components: game.components(), path: Vec::new(), visited };
        token.play(game.start());
        check(&mut token, self.winner, &search::Step::all_of(&steps), meter)
    }
}

/// A move is the vertex that it enters.
struct Token<'a> {
    game: &'a Geography,
    components: Vec<usize>,
    path: Vec<usize>,
    visited: Vec<bool>,
}

impl Referee<usize> for Token<'_> {
    fn turn(&mut self, _: &[usize], meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        let heads = || self.game.successors(self.path[self.path.len() - 1]);
        meter.charge(1 + heads().count() as u64 / 8)?;
        let mover = Player::first_if(self.path.len() % 2 == 1);
        Ok(Turn::ToMove(mover, heads().filter(|&head| !self.visited[head]).collect()))
    }

    fn play(&mut self, head: usize) {
        self.visited[head] = true;
        self.path.push(head);
    }

    fn undo(&mut self) {
        self.path.pop().into_iter().for_each(|left| self.visited[left] = false);
    }

    /// Only on entering a component does the vertex, with the mover, say all about the game.
    fn key(&self) -> Option<Key> {
        let &[tail, head] = self.path.last_chunk()?;
        (self.components[tail] != self.components[head]).then_some([head as u64, self.path.len() as u64 % 2])
    }

    fn name(&self, head: usize) -> String {
        head.to_string()
    }
}
