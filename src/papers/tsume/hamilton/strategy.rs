//! The certificate for either answer, and the plain rules that check the attacker's.

use std::iter::successors;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Hamilton;
use super::refutation::{self, Defence};
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::search::checker::{Referee, check};
use crate::search::{Key, Step, Turn};

/// A winning strategy for the attacker, or for the defender.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Strategy {
    /// The attacker's. Play begins with stretch 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) stretches: Vec<Stretch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) defence: Option<Defence>,
}

/// The vertices that the token enters until the defender has a choice, or until it is back at the start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stretch {
    pub path: Vec<usize>,
    /// A later stretch for each of the defender's choices, in the order of their first vertices.
    pub then: Vec<usize>,
}

impl Strategy {
    /// The defender's choices at the end of a stretch, each with the stretch that answers it.
    fn branches(&self, stretch: &Stretch) -> Vec<(usize, usize)> {
        stretch.then.iter().filter_map(|&next| Some((*self.stretches.get(next)?.path.first()?, next))).collect()
    }

    /// Where the token may go from `vertex`, in the play in which the defender's edges so far pass `was_taken`.
    pub(crate) fn moves_from(&self, vertex: usize, was_taken: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let taken = |&stretch: &&Stretch| {
            let last = *stretch.path.last()?;
            self.branches(stretch)
                .into_iter()
                .find(|&(head, _)| was_taken(last, head))
                .map(|(_, next)| &self.stretches[next])
        };
        let mut played = successors(self.stretches.first(), taken).take(self.stretches.len());
        let Some(stretch) = played.find(|stretch| stretch.path.contains(&vertex)) else { return Vec::new() };
        match stretch.path.iter().skip_while(|&&entered| entered != vertex).nth(1) {
            Some(&head) => vec![head],
            None => self.branches(stretch).into_iter().map(|(head, _)| head).collect(),
        }
    }

    /// The cycle that is played if the defender always takes his first choice.
    pub(super) fn main_line(&self) -> impl Iterator<Item = usize> + '_ {
        let stretches = successors(self.stretches.first(), |stretch| self.stretches.get(*stretch.then.first()?));
        stretches.flat_map(|stretch| stretch.path.iter().copied())
    }

    pub(super) fn check(&self, game: &Hamilton, meter: &mut Meter) -> Result<Answer, Unproven> {
        if let Some(defence) = &self.defence {
            return refutation::check(game, defence, meter);
        }
        if self.stretches.first().and_then(|stretch| stretch.path.first()) != Some(&game.start()) {
            return Err(Unproven::rejected("stretch 0 does not begin at the start"));
        }
        let branches = self.stretches.iter().map(|stretch| self.branches(stretch)).collect_vec();
        if let Some(number) = branches.iter().position(|choices| !choices.is_sorted()) {
            return Err(Unproven::Rejected(format!("stretch {number} lists the defender's choices out of order")));
        }
        let forced = self.stretches.iter().map(|stretch| stretch.path.get(1..).unwrap_or_default());
        let steps = forced.zip(&branches).map(|(forced, branches)| Step { forced, branches }).collect_vec();
        let mut token = Token { game, path: Vec::new(), entries: vec![0; game.vertex_count()] };
        token.play(game.start());
        check(&mut token, Player::First, &steps, meter)
    }
}

/// The attacker is `First`, and a move is the vertex that it enters.
struct Token<'a> {
    game: &'a Hamilton,
    path: Vec<usize>,
    /// How often `path` holds each vertex.
    entries: Vec<u8>,
}

impl Referee<usize> for Token<'_> {
    fn turn(&mut self, _: &[usize], meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        let (game, vertex) = (self.game, self.path[self.path.len() - 1]);
        if self.entries[vertex] > 1 {
            return Ok(Turn::WonBy(Player::first_if(vertex == game.start() && self.path.len() > game.vertex_count())));
        }
        let heads = game.successors(vertex);
        meter.charge(1 + heads.len() as u64 / 4)?;
        // A dead end closes no cycle, whoever is to move there.
        Ok(Turn::ToMove(Player::first_if(heads.is_empty() || !game.is_defended(vertex)), heads))
    }

    fn play(&mut self, head: usize) {
        self.entries[head] += 1;
        self.path.push(head);
    }

    fn undo(&mut self) {
        if let Some(left) = self.path.pop() {
            self.entries[left] -= 1;
        }
    }

    fn key(&self) -> Option<Key> {
        None
    }

    fn name(&self, head: usize) -> String {
        head.to_string()
    }
}
