//! Escapes that hold in many positions.
//!
//! An escape from a fork is a tree of runs. In any other position where those runs have the same counts of
//! misfits, the counts change alike along every branch, so the same tree can be played, whatever
//! stands on the squares that it never reads. It also refutes every smaller hand.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::library::{ForkId, Library, RunId};
use super::record::Counts;
use crate::core::Meter;
use crate::games::tsume::strategy::Then;

/// The most lessons that are kept under one hint. The oldest gives way.
const LESSONS_PER_HINT: usize = 8;

#[derive(Clone, Default)]
pub(super) struct RunSet(Vec<u64>);

impl RunSet {
    pub(super) fn insert(&mut self, run: RunId) {
        self.0.resize(self.0.len().max(run / 64 + 1), 0);
        self.0[run / 64] |= 1 << (run % 64);
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, more)| *word |= more);
    }

    /// A hash of the misfits of these runs, and the work that it took.
    fn signature(&self, library: &Library) -> (u64, usize) {
        let (mut hash, mut work) = (0u64, self.0.len());
        for (index, mut word) in self.0.iter().copied().enumerate() {
            while word != 0 {
                let misfits = library.misfits[index * 64 + word.trailing_zeros() as usize];
                hash = (hash.rotate_left(29) ^ misfits as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                word &= word - 1;
                work += 1;
            }
        }
        (hash, work)
    }
}

/// Why there is no mate from a position.
#[derive(Clone)]
pub(super) struct Escape {
    /// The runs of its tree.
    pub runs: RunSet,
    /// The largest hand that it refutes.
    pub hand: Counts,
    /// Where the tree is written down.
    pub then: Then,
}

struct Lesson {
    escape: Escape,
    signature: u64,
}

#[derive(Default)]
pub(super) struct Lessons {
    by_hint: FxHashMap<(ForkId, u64), SmallVec<[Lesson; 1]>>,
    /// Roughly what the lessons take.
    bytes: usize,
    /// For each fork, the last call of `hint` that reached it.
    reached: Vec<u64>,
    calls: u64,
    pending: Vec<ForkId>,
}

impl Lessons {
    /// Where to file and look for the lessons of this position: a hash of the runs that seem still to lie ahead.
    /// It only narrows the look-up, so it need not be right. Adds its steps to `work`.
    pub(super) fn hint(&mut self, library: &Library, start: ForkId, work: &mut usize) -> u64 {
        self.calls += 1;
        self.reached.resize(library.forks.len(), 0);
        self.reached[start] = self.calls;
        self.pending.push(start);
        let mut hint = 0u64;
        while let Some(fork) = self.pending.pop() {
            for &run in library.forks[fork].runs.iter().flatten() {
                *work += 1;
                if library.misfits[run] != if fork == start { 0 } else { library.first_misfits[run] } {
                    continue;
                }
                let end = library.runs[run].end;
                if self.reached[end] != self.calls && !library.forks[end].options.is_empty() {
                    self.reached[end] = self.calls;
                    self.pending.push(end);
                    let key = FxBuildHasher.hash_one(end);
                    hint = hint.wrapping_add(key.wrapping_mul(key >> 17 | 1));
                }
            }
        }
        hint
    }

    pub(super) fn recall(
        &self,
        library: &Library,
        place: (ForkId, u64),
        hand: &Counts,
        work: &mut usize,
    ) -> Option<&Escape> {
        let applies = |lesson: &&Lesson| {
            hand.iter().zip(&lesson.escape.hand).all(|(held, most)| held <= most) && {
                let (signature, steps) = lesson.escape.runs.signature(library);
                *work += steps;
                signature == lesson.signature
            }
        };
        self.by_hint.get(&place)?.iter().rev().find(applies).map(|lesson| &lesson.escape)
    }

    /// Forgets every lesson when the memory that is left would not let their table grow.
    pub(super) fn keep_within(&mut self, meter: &Meter) {
        if 2 * self.bytes as u64 > meter.bytes_left() {
            *self = Self::default();
        }
    }

    pub(super) fn learn(&mut self, library: &Library, place: (ForkId, u64), escape: Escape, work: &mut usize) {
        let (signature, steps) = escape.runs.signature(library);
        *work += steps;
        self.bytes += 2 * size_of::<Lesson>() + size_of_val(&escape.runs.0[..]);
        let lessons = self.by_hint.entry(place).or_default();
        if lessons.len() == LESSONS_PER_HINT {
            lessons.remove(0);
        }
        lessons.push(Lesson { escape, signature });
    }
}
