//! Results that hold in many positions.
//!
//! The result at a fork rests on a tree of runs. In any other position where those runs have the same counts of
//! misfits, the counts change alike along every branch, so the same tree can be played, whatever stands on the cells
//! that it never reads. A failure of `First` also holds for every smaller stock.

use std::hash::BuildHasher;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::search::runs::board::{Stock, Track};
use super::library::{ForkId, Library};
use crate::search::runs::playbook::Then;
use crate::core::{Meter, Player};

/// The most lessons that are kept under one hint. The one that was last of use longest ago gives way.
const LESSONS_PER_HINT: usize = 8;
/// Going through this many runs of a set is one step of work.
pub(super) const RUNS_PER_STEP: usize = 256;

/// Who wins from a position, and why.
#[derive(Clone)]
pub(super) struct Lesson {
    pub winner: Player,
    /// The runs of its tree.
    pub runs: FixedBitSet,
    /// The largest stock that it holds for.
    pub stock: Stock,
    /// Where the tree is written down.
    pub then: Then,
}

impl Lesson {
    /// A hash of the misfits of its runs. Adds its steps to `work`.
    fn signature<T: Track>(&self, library: &Library<T>, work: &mut usize) -> u64 {
        let mut hash = 0u64;
        *work += 1 + self.runs.len() / RUNS_PER_STEP;
        for (index, (own, disturbed)) in self.runs.as_slice().iter().zip(library.disturbed.as_slice()).enumerate() {
            let mut word = own & disturbed;
            while word != 0 {
                let run = index * usize::BITS as usize + word.trailing_zeros() as usize;
                let entry = (run as u64) << 32 | u64::from(library.misfits[run] as u32);
                hash = (hash.rotate_left(29) ^ !entry).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                word &= word - 1;
                *work += 1;
            }
        }
        hash
    }
}

/// Lessons, each with the signature of the position in which it was learnt.
type Shelf = SmallVec<[(Lesson, u64); 1]>;

#[derive(Default)]
pub(super) struct Lessons {
    by_hint: FxHashMap<(ForkId, u64), Shelf>,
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
    pub(super) fn hint<T: Track>(&mut self, library: &Library<T>, start: ForkId, work: &mut usize) -> u64 {
        self.calls += 1;
        self.reached.resize(library.forks.len(), 0);
        self.reached[start] = self.calls;
        self.pending.push(start);
        let mut hint = 0u64;
        while let Some(fork) = self.pending.pop() {
            for &run in library.forks[fork].runs.iter().flatten() {
                *work += 1;
                if if fork == start { library.misfits[run] != 0 } else { library.disturbed[run] } {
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

    pub(super) fn recall<T: Track>(
        &mut self,
        library: &Library<T>,
        place: (ForkId, u64),
        stock: &Stock,
        work: &mut usize,
    ) -> Option<&Lesson> {
        let lessons = self.by_hint.get_mut(&place)?;
        let found = lessons.iter().rposition(|(lesson, signature)| {
            stock.iter().zip(&lesson.stock).all(|(held, most)| held <= most)
                && lesson.signature(library, work) == *signature
        })?;
        lessons[found..].rotate_left(1);
        lessons.last().map(|(lesson, _)| lesson)
    }

    /// The steps at which the lessons are written down.
    pub(super) fn steps(&self) -> impl Iterator<Item = usize> {
        self.by_hint.values().flatten().filter_map(|(lesson, _)| lesson.then.step())
    }

    /// Forgets every lesson when the memory that is left would not let their table grow.
    pub(super) fn keep_within(&mut self, meter: &Meter) {
        if 2 * self.bytes as u64 > meter.bytes_left() {
            *self = Self::default();
        }
    }

    pub(super) fn learn<T: Track>(
        &mut self,
        library: &Library<T>,
        place: (ForkId, u64),
        lesson: Lesson,
        work: &mut usize,
    ) {
        let bytes = |lesson: &Lesson| 2 * size_of::<Lesson>() + size_of_val(lesson.runs.as_slice());
        let (signature, lessons) = (lesson.signature(library, work), self.by_hint.entry(place).or_default());
        if lessons.len() == LESSONS_PER_HINT {
            self.bytes -= bytes(&lessons.remove(0).0);
        }
        self.bytes += bytes(&lesson);
        lessons.push((lesson, signature));
    }
}
