//! What the checker of playbooks needs of a game's plain rules.

use std::hash::Hash;

use crate::core::{Meter, Unproven};

/// The kinds of thing that a player may have in stock.
pub(crate) const KINDS: usize = 7;
/// For each kind the count of `First`, and then minus that of `Second`. Less is always better for `Second`.
pub(super) type Counts = [i64; 2 * KINDS];
pub(crate) const UNBOUNDED: i64 = i64::MAX;

pub(crate) trait RunReferee: Sized {
    type Move: Copy + Ord + Hash;
    /// One thing that can be known of a position.
    type Spot: Copy + Eq + Hash;
    type Value: Copy + Eq + Hash;

    /// Plays a run by the plain rules, and takes it back. The previous run has already checked the alternatives to its
    /// first move. `answered` are the sorted moves with which the playbook goes on, if it does.
    fn play_run(
        &mut self,
        moves: &[Self::Move],
        answered: Option<&[Self::Move]>,
        meter: &mut Meter,
    ) -> Result<PlayedRun<Self>, Unproven>;

    fn put_on(&mut self, run: &PlayedRun<Self>) -> Result<(), Unproven>;

    /// Undoes the last [`put_on`](Self::put_on).
    fn take_off(&mut self, run: &PlayedRun<Self>);

    fn value(&mut self, spot: Self::Spot) -> Self::Value;

    /// At the start.
    fn stocks(&self) -> Counts {
        [0; _]
    }

    /// The error for a step that would need a negative stock. The index is into [`Counts`].
    fn shortage(step: usize, _index: usize) -> Unproven {
        Unproven::rejected(format!("a line of step {step} leads to no step"))
    }
}

/// A run that was played. Wherever the spots that it read have their first values, and the stocks are within `most`,
/// the winner's moves are legal and the loser's are forced.
pub(crate) struct PlayedRun<U: RunReferee> {
    pub moves: Vec<U::Move>,
    /// Each spot that was read, with its first value and its last.
    pub notes: Vec<(U::Spot, [U::Value; 2])>,
    pub most: Counts,
    pub gain: Counts,
    /// With less of a kind, `First` cannot afford some move on the way.
    pub least: [i64; KINDS],
}

impl<U: RunReferee> PlayedRun<U> {
    pub(crate) fn new(moves: &[U::Move]) -> Self {
        Self { moves: moves.to_vec(), notes: Vec::new(), most: [UNBOUNDED; _], gain: [0; _], least: [0; _] }
    }
}

pub(super) fn misfit() -> Unproven {
    Unproven::rejected("a line is used on a board that it does not fit")
}
