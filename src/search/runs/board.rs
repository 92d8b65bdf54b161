//! What the search by runs needs of a game.

use std::hash::Hash;

use crate::core::{Exhausted, Meter, Player};
use crate::search::Key;

/// The cells of one patch.
pub(crate) const CHUNK: usize = 64;
/// How many `First` holds of each kind of piece that he can collect and spend, such as the pieces in a hand.
pub(crate) type Stock = [i64; 7];
/// Above every count, with room to add and subtract.
pub(crate) const UNBOUNDED: i64 = i64::MAX / 2;
/// A fingerprint of the board, and the stock. A run changes both by the same amount wherever it is played.
pub(crate) type State = (u128, Stock);

/// A board that is played in place, and can say what a run depends on.
pub(crate) trait RunBoard {
    type Move: Copy + Eq + Hash;
    type Cell: Copy + Eq;

    /// Whether `First` has a [`Stock`]. A run does not say how much of it a win needs, so then only his losses are
    /// stored.
    const HAS_STOCK: bool;

    fn state(&self) -> State;

    /// Records the run that starts with `first`, or with no move, and leaves the position as it was.
    fn record(
        &mut self,
        first: Option<Self::Move>,
        meter: &mut Meter,
    ) -> Result<Recording<Self::Move, Self::Cell>, Exhausted>;

    fn play(&mut self, legal: Self::Move);

    /// Takes back the last move.
    fn undo(&mut self);
}

/// A run as it was played: one move, and then the forced ones, until a player has a choice or no move.
pub(crate) struct Recording<M, C> {
    pub moves: Vec<M>,
    pub patches: Vec<Patch<C>>,
    pub terms: Terms,
    /// The part of the last position that is not on any cell, such as where the token stands.
    pub place: Key,
    pub mover: Player,
    pub options: Vec<M>,
}

/// What a run reads and changes in one chunk of cells. It reads every cell that it changes.
pub(crate) struct Patch<C> {
    pub key: (i32, i32),
    pub read: u64,
    pub changed: u64,
    pub before: [C; CHUNK],
    pub after: [C; CHUNK],
}

impl<C: Copy + Eq> Patch<C> {
    pub(crate) fn new(key: (i32, i32), read: u64, before: [C; CHUNK], after: [C; CHUNK]) -> Self {
        let changed = (0..CHUNK).filter(|&index| after[index] != before[index]).map(|index| 1 << index).sum();
        Self { key, read, changed, before, after }
    }

    /// Counts the cells in the mask `among` that the run read, and that hold something else in `cells`.
    pub(crate) fn misfits(&self, cells: &[C; CHUNK], among: u64) -> i32 {
        let (mut left, mut count) = (self.read & among, 0);
        while left != 0 {
            let index = left.trailing_zeros() as usize;
            count += i32::from(cells[index] != self.before[index]);
            left &= left - 1;
        }
        count
    }

    /// What it adds to the [`misfits`](Self::misfits) of `reader`.
    pub(crate) fn effect_on(&self, reader: &Self, among: u64) -> i32 {
        reader.misfits(&self.after, self.changed & among) - reader.misfits(&self.before, self.changed & among)
    }
}

/// How a run depends on the stock, and what it does to the [`State`].
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// With less, `First` runs out of moves on the way.
    pub least: Stock,
    /// With more, he might have other moves.
    pub most: Stock,
    pub gain: Stock,
    pub fingerprint_change: u128,
}

impl Terms {
    pub(crate) const FREE: Self = Self { least: [0; _], most: [UNBOUNDED; _], gain: [0; _], fingerprint_change: 0 };
}
