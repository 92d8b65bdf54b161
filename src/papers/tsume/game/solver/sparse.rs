//! A board of any size for proof-number search, on the plain rules.

use super::game::{Game, Key, Successor};
use super::stock::Stock;
use crate::core::{Exhausted, Meter};
use crate::papers::tsume::game::{Move, Played, Position};

/// Its hands may be too large for a [`Stock`], so they are hashed with the board and never compared.
pub(super) struct SparseGame {
    position: Position,
    history: Vec<Played>,
}

impl SparseGame {
    pub(super) fn new(position: &Position) -> Self {
        Self { position: position.clone(), history: Vec::new() }
    }
}

fn key_of(fingerprint: u128) -> Key {
    Key { board: (fingerprint >> 64) as u64, hand: Stock::EMPTY }
}

impl Game for SparseGame {
    type Step = Move;
    const STORES_RUNS: bool = false;

    fn key(&self) -> Key {
        key_of(self.position.fingerprint())
    }

    fn pool(&self) -> Stock {
        Stock::EMPTY
    }

    fn check_can_be_blocked(&self) -> bool {
        false
    }

    fn successors(&mut self, list: &mut Vec<Successor<Move>>, meter: &mut Meter) -> Result<(), Exhausted> {
        let options = self.position.options(meter)?;
        meter.reserve((options.len() * size_of::<Successor<Move>>()) as u64)?;
        list.extend(options.into_iter().map(|step| Successor {
            step,
            key: key_of(self.position.fingerprint_after(step)),
            blocker: Stock::EMPTY,
            guess: (1, 1),
            deferred: false,
        }));
        Ok(())
    }

    fn step_of(&self, played: Move) -> Move {
        played
    }

    fn make(&mut self, step: Move) {
        self.history.push(self.position.make(step));
    }

    fn unmake(&mut self) {
        let length = self.history.len() - 1;
        self.position.rewind(&mut self.history, length);
    }

    fn keys_after(&self, position: &Position, moves: &[Move]) -> Vec<Key> {
        moves.iter().map(|&played| key_of(position.fingerprint_after(played))).collect()
    }

    fn key_with_hand(&self, _: &Position) -> Option<Key> {
        None
    }
}
