//! What proof-number search needs of a board.

use super::stock::Stock;
use crate::core::{Exhausted, Meter};
use crate::papers::tsume::game::{Move, Position};

/// A position within one solve. No piece ever leaves the game, so the defender's hand follows from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    /// A hash of the board and the turn.
    pub board: u64,
    /// The attacker's hand.
    pub hand: Stock,
}

/// A move and the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Successor<M> {
    pub step: M,
    pub key: Key,
    /// The piece that the defender drops, if he does.
    pub blocker: Stock,
    /// A guess at the proof number and the disproof number.
    pub guess: (u8, u8),
    /// Whether it is tried only after the move before it in the list has failed.
    pub deferred: bool,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Mate,
    NoMate,
    Paused,
}

pub(super) trait Game {
    type Step: Copy;
    /// Whether the table also holds the positions inside runs.
    const STORES_RUNS: bool;

    fn key(&self) -> Key;

    /// Both hands together.
    fn pool(&self) -> Stock;

    /// Whether a drop could answer the check.
    fn check_can_be_blocked(&self) -> bool;

    /// Appends the checks, or the replies.
    fn successors(&mut self, list: &mut Vec<Successor<Self::Step>>, meter: &mut Meter) -> Result<(), Exhausted>;

    fn step_of(&self, played: Move) -> Self::Step;

    fn make(&mut self, step: Self::Step);

    fn unmake(&mut self);

    /// The keys after each of some moves in `position`, which arose from this game's first position.
    fn keys_after(&self, position: &Position, moves: &[Move]) -> Vec<Key>;

    /// The key of such a position, if its hand is kept apart from its board.
    fn key_with_hand(&self, position: &Position) -> Option<Key>;
}
