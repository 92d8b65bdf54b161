//! The runs recorded so far, and which of them fit the current position.
//!
//! Each run has a count of the squares that it read and that now hold something else. It fits when that is 0.
//! A run always changes the same squares from the same pieces to the same pieces, so playing it
//! changes every other run's count by a constant. Playing a run therefore costs a few additions,
//! however long it is, and the board is not touched.

use rustc_hash::FxHashMap;

use super::record::{Counts, Patch, Recording, Terms};
use crate::core::grid::Square;
use crate::core::{Exhausted, Meter};
use crate::games::tsume::grid::ChunkKey;
use crate::games::tsume::{Move, Played};

/// Comparing this many pairs of patches costs a node.
const OVERLAPS_PER_NODE: u64 = 16;

pub(super) type RunId = usize;
pub(super) type ForkId = usize;

/// The options where runs end. It stands for every position with these options and the king on one square.
pub(super) struct Fork {
    pub attacker_to_move: bool,
    pub options: Vec<Move>,
    /// For each option, the runs that start with it.
    pub runs: Vec<Vec<RunId>>,
}

pub(super) struct Run {
    pub terms: Terms,
    pub end: ForkId,
    pub moves: Vec<Played>,
    patches: Vec<Patch>,
    /// What playing it adds to the counts of runs.
    effects: Vec<(RunId, i32)>,
}

#[derive(Default)]
pub(super) struct Library {
    pub runs: Vec<Run>,
    pub forks: Vec<Fork>,
    /// For each run, the squares that it read and that now differ.
    pub misfits: Vec<i32>,
    /// The same in the first position.
    pub first_misfits: Vec<i32>,
    fork_ids: FxHashMap<(Square, bool, Vec<Move>), ForkId>,
    /// The runs that read each chunk, with the index of their patch.
    readers: FxHashMap<ChunkKey, Vec<(RunId, usize)>>,
}

impl Library {
    /// A run that starts with this option and fits the position and the hand.
    pub(super) fn find(&self, fork: ForkId, option: usize, hand: &Counts) -> Option<RunId> {
        let allows = |run: RunId| hand.iter().zip(&self.runs[run].terms.most).all(|(held, most)| held <= most);
        self.forks[fork].runs[option].iter().copied().find(|&run| self.misfits[run] == 0 && allows(run))
    }

    /// Plays a run with `sign` 1, and takes it back with -1. Returns the number of counts changed.
    pub(super) fn apply(&mut self, run: RunId, sign: i32) -> usize {
        let effects = &self.runs[run].effects;
        for &(other, change) in effects {
            self.misfits[other] += sign * change;
        }
        effects.len()
    }

    /// Adds a run recorded in the current position, which the runs of `line` led to.
    pub(super) fn add(
        &mut self,
        start: Option<(ForkId, usize)>,
        recording: Recording,
        line: &[RunId],
        meter: &mut Meter,
    ) -> Result<RunId, Exhausted> {
        let Recording { moves, patches, terms, king, options, attacker_to_move } = recording;
        let id = self.runs.len();
        let end = *self.fork_ids.entry((king, attacker_to_move, options.clone())).or_insert_with(|| {
            self.forks.push(Fork { attacker_to_move, runs: vec![Vec::new(); options.len()], options });
            self.forks.len() - 1
        });
        let mut effects = FxHashMap::<RunId, i32>::default();
        let mut suffered = FxHashMap::<RunId, i32>::default();
        let mut overlaps = line.len() as u64;
        for (index, patch) in patches.iter().enumerate() {
            let readers = self.readers.entry(patch.key).or_default();
            for &(other, other_index) in readers.iter() {
                let other_patch = &self.runs[other].patches[other_index];
                *effects.entry(other).or_default() += effect(patch, other_patch);
                *suffered.entry(other).or_default() += effect(other_patch, patch);
            }
            *effects.entry(id).or_default() += effect(patch, patch);
            overlaps += readers.len() as u64;
            readers.push((id, index));
        }
        for (&other, &change) in suffered.iter().filter(|&(_, &change)| change != 0) {
            self.runs[other].effects.push((id, change));
        }
        let effects = effects.into_iter().filter(|&(_, change)| change != 0).collect();
        self.runs.push(Run { terms, end, moves, patches, effects });
        self.misfits.push(0);
        self.first_misfits.push(-line.iter().filter_map(|run| suffered.get(run)).sum::<i32>());
        if let Some((fork, option)) = start {
            self.forks[fork].runs[option].push(id);
        }
        meter.charge(overlaps / OVERLAPS_PER_NODE).map(|()| id)
    }
}

/// How many more of the squares that `reader` read differ from what it saw, after `writer` than before.
fn effect(writer: &Patch, reader: &Patch) -> i32 {
    let mut shared = writer.changed & reader.read;
    let mut change = 0;
    while shared != 0 {
        let index = shared.trailing_zeros() as usize;
        shared &= shared - 1;
        change += i32::from(writer.after[index] != reader.before[index]);
        change -= i32::from(writer.before[index] != reader.before[index]);
    }
    change
}
