//! The rules of `node-kayles`: a move takes a vertex with its neighbours, and who cannot move loses.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::Graph;
use crate::core::{Meter, Player};
use crate::problems::question::{ByMoves, PlayKind};
use crate::search::{Rules, Turn, Undecided};

const STEPS_A_NODE: usize = 32;

pub(super) struct Kayles {
    neighbours: Vec<Vec<usize>>,
}

pub(super) fn game(graph: &Graph) -> ByMoves<Kayles> {
    let rules = Kayles { neighbours: Graph::new(graph.vertices, graph.pairs()).neighbours() };
    ByMoves { rules, start: ((0..graph.vertices).collect(), Player::First), play: PlayKind::Game }
}

impl Rules for Kayles {
    /// The vertices that are left, and the mover.
    type Position = (FixedBitSet, Player);
    type Move = usize;

    /// The moves that take most come first, since they leave the least to search.
    fn turn(&self, (left, mover): &Self::Position, meter: &mut Meter) -> Result<Turn<usize>, Undecided> {
        meter.charge(
            (left.ones().map(|vertex| 1 + self.neighbours[vertex].len()).sum::<usize>() / STEPS_A_NODE) as u64,
        )?;
        let taken = |&vertex: &usize| Reverse(self.neighbours[vertex].iter().filter(|&&next| left[next]).count());
        Ok(Turn::ToMove(*mover, left.ones().sorted_by_cached_key(taken).collect()))
    }

    fn play(&self, (left, mover): &Self::Position, &vertex: &usize) -> Self::Position {
        let mut left = left.clone();
        self.neighbours[vertex].iter().chain([&vertex]).for_each(|&taken| left.remove(taken));
        (left, mover.other())
    }

    fn name(&self, vertex: &usize) -> String {
        vertex.to_string()
    }
}
