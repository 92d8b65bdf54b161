//! The runs recorded so far, and which of them fit the current position.
//!
//! Each run has a count of the cells that it read and that now hold something else. It fits when that is 0.
//! A run always changes the same cells from the same contents to the same contents, so playing it
//! changes every other run's count by a constant. Playing a run therefore costs a few additions,
//! however long it is, and the board is not touched.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::core::{Exhausted, Meter, Player};
use crate::search::Key;
use crate::search::runs::{Patch, Recording, RunBoard, Stock, Terms};

/// Comparing this many pairs of patches costs a node.
const OVERLAPS_PER_NODE: u64 = 16;

pub(super) type RunId = usize;
pub(super) type ForkId = usize;

/// The options where runs end. It stands for every position with these options in one place.
pub(super) struct Fork<M> {
    pub mover: Player,
    pub options: Vec<M>,
    /// For each option, the runs that start with it.
    pub runs: Vec<Vec<RunId>>,
    /// The option that last won, or was last tried first. There is none before the first visit.
    pub favourite: Option<usize>,
    /// Whether the last look ahead from here found no winner.
    pub is_far: bool,
}

pub(super) struct Run<T: RunBoard> {
    pub terms: Terms,
    pub end: ForkId,
    pub moves: Vec<T::Move>,
    patches: Vec<Patch<T::Cell>>,
    /// What playing it adds to the counts of runs.
    pub effects: Vec<(RunId, i32)>,
    /// How often it is played on the current line.
    times_played: i32,
}

pub(super) struct Library<T: RunBoard> {
    pub runs: Vec<Run<T>>,
    pub forks: Vec<Fork<T::Move>>,
    /// For each run, the cells that it read and that now differ.
    pub misfits: Vec<i32>,
    /// The same in the first position.
    first_misfits: Vec<i32>,
    /// The runs whose count is not that of the first position.
    pub disturbed: FixedBitSet,
    fork_ids: FxHashMap<(Key, Player, Vec<T::Move>), ForkId>,
    /// The runs that read each chunk, with the index of their patch; and those that change it.
    readers: FxHashMap<(i32, i32), Vec<(RunId, usize)>>,
    writers: FxHashMap<(i32, i32), Vec<(RunId, usize)>>,
}

impl<T: RunBoard> Library<T> {
    pub(super) fn new() -> Self {
        Self {
            runs: Vec::new(),
            forks: Vec::new(),
            misfits: Vec::new(),
            first_misfits: Vec::new(),
            disturbed: FixedBitSet::new(),
            fork_ids: FxHashMap::default(),
            readers: FxHashMap::default(),
            writers: FxHashMap::default(),
        }
    }

    /// A run that starts with this option and fits the position and the stock.
    pub(super) fn find(&self, fork: ForkId, option: usize, stock: &Stock) -> Option<RunId> {
        let allows = |run: RunId| stock.iter().zip(&self.runs[run].terms.most).all(|(held, most)| held <= most);
        self.forks[fork].runs[option].iter().copied().find(|&run| self.misfits[run] == 0 && allows(run))
    }

    /// Plays a run with `sign` 1, and takes it back with -1. Returns the number of counts changed.
    pub(super) fn apply(&mut self, run: RunId, sign: i32) -> usize {
        self.runs[run].times_played += sign;
        let effects = &self.runs[run].effects;
        for &(other, change) in effects {
            self.misfits[other] += sign * change;
            self.disturbed.set(other, self.misfits[other] != self.first_misfits[other]);
        }
        effects.len()
    }

    /// Adds a run recorded in the current position.
    pub(super) fn add(
        &mut self,
        start: Option<(ForkId, usize)>,
        recording: Recording<T::Move, T::Cell>,
        meter: &mut Meter,
    ) -> Result<RunId, Exhausted> {
        let Recording { moves, patches, terms, place, mover, options } = recording;
        let id = self.runs.len();
        let end = *self.fork_ids.entry((place, mover, options.clone())).or_insert_with(|| {
            self.forks.push(Fork {
                mover,
                runs: vec![Vec::new(); options.len()],
                options,
                favourite: None,
                is_far: false,
            });
            self.forks.len() - 1
        });
        let mut effects = FxHashMap::<RunId, i32>::default();
        let mut suffered = FxHashMap::<RunId, i32>::default();
        let mut overlaps = 0;
        for (index, patch) in patches.iter().enumerate() {
            let readers = self.readers.entry(patch.key).or_default();
            let writers = self.writers.entry(patch.key).or_default();
            for &(other, at) in writers.iter() {
                *suffered.entry(other).or_default() += self.runs[other].patches[at].effect_on(patch, u64::MAX);
            }
            if patch.changed != 0 {
                for &(other, at) in readers.iter() {
                    *effects.entry(other).or_default() += patch.effect_on(&self.runs[other].patches[at], u64::MAX);
                }
                *effects.entry(id).or_default() += patch.effect_on(patch, u64::MAX);
                overlaps += readers.len() as u64;
                writers.push((id, index));
            }
            overlaps += writers.len() as u64;
            readers.push((id, index));
        }
        for (&other, &change) in suffered.iter().filter(|&(_, &change)| change != 0) {
            self.runs[other].effects.push((id, change));
        }
        let effects = effects.into_iter().filter(|&(_, change)| change != 0).collect();
        self.runs.push(Run { terms, end, moves, patches, effects, times_played: 0 });
        self.misfits.push(0);
        self.first_misfits
            .push(-suffered.iter().map(|(&run, change)| self.runs[run].times_played * change).sum::<i32>());
        self.disturbed.grow(id + 1);
        self.disturbed.set(id, self.first_misfits[id] != 0);
        if let Some((fork, option)) = start {
            self.forks[fork].runs[option].push(id);
        }
        meter.charge(overlaps / OVERLAPS_PER_NODE).map(|()| id)
    }
}
