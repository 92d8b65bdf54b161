//! What the checker of playbooks needs of a game's plain rules.

use std::hash::Hash;

use crate::core::{Meter, Unproven};

/// The kinds of thing that a player may have in stock.
pub(crate) const KINDS: usize = 7;
/// For each kind the count of `First`, and then minus that of `Second`. Less is always better for `Second`.
pub(super) type Counts = [i64; 2 * KINDS];
pub(crate) const UNBOUNDED: i64 = i64::MAX;

pub(crate) trait Umpire: Sized {
    type Move: Copy + Ord + Hash;
    /// One thing that can be known of a position.
    type Spot: Copy + Eq + Hash;
    type Value: Copy + Eq + Hash;

    /// Plays a line by the plain rules, and takes it back. The rivals of its first move are the business of the line
    /// before. `answered` are the sorted moves that the playbook goes on with, if it does.
    fn passage(
        &mut self,
        moves: &[Self::Move],
        answered: Option<&[Self::Move]>,
        meter: &mut Meter,
    ) -> Result<Passage<Self>, Unproven>;

    fn put_on(&mut self, passage: &Passage<Self>) -> Result<(), Unproven>;

    /// Undoes the last [`put_on`](Self::put_on).
    fn take_off(&mut self, passage: &Passage<Self>);

    fn value(&mut self, spot: Self::Spot) -> Self::Value;

    /// At the start.
    fn stocks(&self) -> Counts {
        [0; _]
    }

    /// What it means that from a step on, this count of the stocks may be too high.
    fn shortage(step: usize, _index: usize) -> Unproven {
        Unproven::rejected(format!("a line of step {step} leads to no step"))
    }
}

/// A line that was played. Wherever the spots read have their first values and the stocks are within `most`, the winner's
/// moves are legal, and the loser has none but the next one listed.
pub(crate) struct Passage<U: Umpire> {
    pub moves: Vec<U::Move>,
    /// Each spot that was read, with its first value and its last.
    pub notes: Vec<(U::Spot, [U::Value; 2])>,
    pub most: Counts,
    pub gain: Counts,
    /// With less of a kind, `First` cannot afford some move on the way.
    pub least: [i64; KINDS],
}

impl<U: Umpire> Passage<U> {
    pub(crate) fn new(moves: &[U::Move]) -> Self {
        Self { moves: moves.to_vec(), notes: Vec::new(), most: [UNBOUNDED; _], gain: [0; _], least: [0; _] }
    }
}

pub(super) fn misfit() -> Unproven {
    Unproven::rejected("a line is used on a board that it does not fit")
}
