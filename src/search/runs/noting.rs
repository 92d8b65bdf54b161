//! Runs for any board that notes which cells are read.

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{CHUNK, Patch, Recording, RunBoard, State, Terms};
use crate::core::{Exhausted, Meter};
use crate::search::and_or::Cursor;
use crate::search::{Key, Landmark};

/// The rules must learn of a position only from its summary and from cells that are noted, and must note each cell
/// that they change. Whatever they find then holds in every position that agrees on those.
pub(crate) trait Noting {
    /// The cells read since the last call. Nothing is noted before the first. Neighbours should have near numbers.
    fn take_read(&mut self) -> FxHashSet<u32>;

    fn content(&self, cell: u32) -> u8;

    fn summary(&self) -> Key;
}

/// The board's key must be a sum over its parts.
pub(crate) struct Recorder<B, M> {
    board: B,
    moves: std::marker::PhantomData<M>,
}

impl<B, M> Recorder<B, M> {
    pub(crate) fn new(board: B) -> Self {
        Self { board, moves: std::marker::PhantomData }
    }
}

impl<M: Copy + Eq + std::hash::Hash, B: Cursor<M> + Noting> RunBoard for Recorder<B, M> {
    type Move = M;
    type Cell = u8;

    const HAS_STOCK: bool = false;

    fn state(&self) -> State {
        let [low, high] = self.board.key();
        (u128::from(high) << 64 | u128::from(low), [0; _])
    }

    fn record(&mut self, first: Option<M>, meter: &mut Meter) -> Result<Recording<M, u8>, Exhausted> {
        let (fingerprint, mut moves) = (self.state().0, Vec::from_iter(first));
        self.board.take_read();
        if let Some(first) = first {
            self.board.play(first);
        }
        let (mut landmark, mut repeats) = (Landmark::new(self.board.key()), false);
        let (mover, options) = loop {
            meter.tick()?;
            let turn = self.board.turn(meter)?;
            let ((_, &[only]), false) = (turn.choice(), repeats) else {
                break (turn.choice().0, turn.choice().1.to_vec());
            };
            self.board.play(only);
            moves.push(only);
            repeats = landmark.is_repeat(self.board.key());
        };
        let terms = Terms { fingerprint_change: self.state().0.wrapping_sub(fingerprint), ..Terms::FREE };
        let (place, read) = (self.board.summary(), self.board.take_read());
        let last: Vec<_> = read.iter().map(|&cell| self.board.content(cell)).collect();
        moves.iter().for_each(|_| self.board.undo());
        let mut chunks = FxHashMap::<u32, (u64, [[u8; CHUNK]; 2])>::default();
        for (&cell, last) in read.iter().zip(last) {
            let (read, [before, after]) = chunks.entry(cell / CHUNK as u32).or_insert((0, [[0; CHUNK]; 2]));
            let index = cell as usize % CHUNK;
            (*read, before[index], after[index]) = (*read | 1 << index, self.board.content(cell), last);
        }
        let patches = chunks.into_iter().map(|(key, (read, [old, new]))| Patch::new((key as i32, 0), read, old, new));
        Ok(Recording { moves, patches: patches.collect(), terms, place, mover, options })
    }

    fn play(&mut self, legal: M) {
        self.board.play(legal);
    }

    fn undo(&mut self) {
        self.board.undo();
    }
}
