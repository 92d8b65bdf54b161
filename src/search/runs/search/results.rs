//! Results that hold in many positions.
//!
//! The result at a fork rests on a tree of runs. In any other position where those runs have the same counts of
//! misfits, the counts change alike along every branch, so the same tree can be played, whatever stands on the cells
//! that it never reads. A failure of `First` also holds for every smaller stock.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::library::{ForkId, Library};
use crate::core::hash::mix;
use crate::core::{Meter, Player};
use crate::search::runs::{RunBoard, Stock, Then};

/// The most results that are kept under one hint. The least recently used is dropped first.
const RESULTS_PER_HINT: usize = 8;
/// Going through this many runs of a set is one step of work.
pub(super) const RUNS_PER_STEP: usize = 256;

/// Who wins from a position, and why.
#[derive(Clone)]
pub(super) struct RunResult {
    pub winner: Player,
    /// The runs of its tree.
    pub runs: FixedBitSet,
    /// The largest stock that it holds for.
    pub stock: Stock,
    /// Where the tree is written down.
    pub then: Then,
}

impl RunResult {
    /// A hash of the misfits of its runs. Adds its steps to `work`.
    fn signature<T: RunBoard>(&self, library: &Library<T>, work: &mut usize) -> u64 {
        let mut hash = 0u64;
        *work += 1 + self.runs.len() / RUNS_PER_STEP;
        for (index, (own, disturbed)) in self.runs.as_slice().iter().zip(library.disturbed.as_slice()).enumerate() {
            let mut word = own & disturbed;
            while word != 0 {
                let run = index * usize::BITS as usize + word.trailing_zeros() as usize;
                let entry = (run as u64) << 32 | u64::from(library.misfits[run] as u32);
                hash = mix(hash ^ entry);
                word &= word - 1;
                *work += 1;
            }
        }
        hash
    }
}

/// Results, each with the signature of the position in which it was found.
type Bucket = SmallVec<[(RunResult, u64); 1]>;

#[derive(Default)]
pub(super) struct ResultTable {
    by_hint: FxHashMap<(ForkId, u64), Bucket>,
    /// Roughly what the results take.
    bytes: usize,
    /// For each fork, the last call of `hint` that reached it.
    reached: Vec<u64>,
    calls: u64,
    pending: Vec<ForkId>,
}

impl ResultTable {
    /// Where to file and look for the results of this position: a hash of the runs that seem still to lie ahead.
    /// It only narrows the look-up, so it need not be right. Adds its steps to `work`.
    pub(super) fn hint<T: RunBoard>(&mut self, library: &Library<T>, start: ForkId, work: &mut usize) -> u64 {
        self.calls += 1;
        self.reached.resize(library.forks.len(), 0);
        self.reached[start] = self.calls;
        self.pending.push(start);
        let mut hint = 0u64;
        while let Some(fork) = self.pending.pop() {
            for &run in library.forks[fork].runs.iter().flatten() {
                *work += 1;
                let seems_blocked = if fork == start { library.misfits[run] != 0 } else { library.disturbed[run] };
                if seems_blocked {
                    continue;
                }
                let end = library.runs[run].end;
                if self.reached[end] != self.calls && !library.forks[end].options.is_empty() {
                    self.reached[end] = self.calls;
                    self.pending.push(end);
                    hint = hint.wrapping_add(mix(end as u64));
                }
            }
        }
        hint
    }

    pub(super) fn look_up<T: RunBoard>(
        &mut self,
        library: &Library<T>,
        place: (ForkId, u64),
        stock: &Stock,
        work: &mut usize,
    ) -> Option<&RunResult> {
        let results = self.by_hint.get_mut(&place)?;
        let found = results.iter().rposition(|(result, signature)| {
            stock.iter().zip(&result.stock).all(|(held, most)| held <= most)
                && result.signature(library, work) == *signature
        })?;
        results[found..].rotate_left(1);
        results.last().map(|(result, _)| result)
    }

    /// The steps at which the results are written down.
    pub(super) fn steps(&self) -> impl Iterator<Item = usize> {
        self.by_hint.values().flatten().filter_map(|(result, _)| result.then.step())
    }

    /// Forgets every result when the memory that is left would not let their table grow.
    pub(super) fn keep_within(&mut self, meter: &Meter) {
        if 2 * self.bytes as u64 > meter.bytes_left() {
            *self = Self::default();
        }
    }

    pub(super) fn store<T: RunBoard>(
        &mut self,
        library: &Library<T>,
        place: (ForkId, u64),
        result: RunResult,
        work: &mut usize,
    ) {
        let bytes = |result: &RunResult| 2 * size_of::<RunResult>() + size_of_val(result.runs.as_slice());
        let (signature, results) = (result.signature(library, work), self.by_hint.entry(place).or_default());
        if results.len() == RESULTS_PER_HINT {
            self.bytes -= bytes(&results.remove(0).0);
        }
        self.bytes += bytes(&result);
        results.push((result, signature));
    }
}
