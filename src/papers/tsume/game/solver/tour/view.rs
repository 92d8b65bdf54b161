//! All play as one fork sees it: only the squares that its own runs read are remembered.
//!
//! Any other square may hold anything, so more can happen here than on the board, and never less.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::RunGraph;
use crate::core::{Exhausted, Meter};
use crate::papers::tsume::game::solver::runs::snapshot;

/// If the squares in view can be in more states than this, play near the fork is too free for this method.
const MOST_STATES: usize = 4096;
const STEPS_PER_NODE: usize = 32;

/// For each run that reads some of the squares, how many of them differ from what it saw. It fits if that is 0.
type Misfits = Vec<i32>;

/// An option for which no run fits.
pub(super) struct Gap {
    pub fork: usize,
    pub option: usize,
    /// The runs that lead there.
    pub path: Vec<usize>,
    /// Those of them that are in view.
    pub near: Vec<usize>,
}

pub(super) struct View<'a> {
    graph: &'a RunGraph<'a>,
    fork: usize,
    /// For each run of the graph, its index in [`Misfits`].
    indices: Vec<Option<usize>>,
    first: Misfits,
    /// What each of those runs adds to the counts.
    effects: Vec<Misfits>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Arrival {
    fork: usize,
    state: usize,
    has_passed: bool,
}

impl<'a> View<'a> {
    pub(super) fn new(graph: &'a RunGraph, fork: usize, meter: &mut Meter) -> Result<Self, Exhausted> {
        let mut region = FxHashMap::<_, u64>::default();
        for patch in graph.exits(fork).flat_map(|run| &graph.runs[run].patches) {
            *region.entry(patch.key).or_default() |= patch.read;
        }
        let readers = |key, squares: u64| graph.readers(key).filter(move |(_, patch)| patch.read & squares != 0);
        let near: IndexSet<_, FxBuildHasher> =
            region.iter().flat_map(|(&key, &squares)| readers(key, squares)).map(|(run, _)| run).collect();
        let indices: Vec<_> = (0..graph.runs.len()).map(|run| near.get_index_of(&run)).collect();
        let (mut first, mut effects) = (vec![0; near.len()], vec![vec![0; near.len()]; near.len()]);
        for (key, squares) in region {
            let patches = readers(key, squares).filter_map(|(run, patch)| Some((indices[run]?, patch)));
            for (reader, patch) in patches.clone() {
                first[reader] += patch.misfits(&snapshot(graph.start, key), squares);
                patches
                    .clone()
                    .for_each(|(writer, change)| effects[writer][reader] += change.effect_on(patch, squares));
            }
            meter.charge((patches.count().pow(2) / STEPS_PER_NODE) as u64)?;
        }
        Ok(Self { graph, fork, indices, first, effects })
    }

    /// Goes breadth first, so that the gap comes with a short path. Play that may pass the fork twice is [`Exhausted::Unsuited`].
    pub(super) fn gap(self, meter: &mut Meter) -> Result<Option<Gap>, Exhausted> {
        if self.graph.forks[self.fork].is_empty() {
            return Ok(None);
        }
        let mut states = IndexSet::<_, FxBuildHasher>::from_iter([self.first]);
        // Each with the arrival and the run that first led to it.
        let mut arrivals =
            IndexMap::<_, _, FxBuildHasher>::from_iter([(Arrival { fork: 0, state: 0, has_passed: false }, None)]);
        for number in 0_usize.. {
            let Some((&Arrival { fork, state, has_passed }, _)) = arrivals.get_index(number) else { break };
            meter.charge(number.is_multiple_of(STEPS_PER_NODE).into())?;
            if (fork == self.fork && has_passed) || states.len() > MOST_STATES {
                return Err(Exhausted::Unsuited);
            }
            for (option, runs) in self.graph.forks[fork].iter().enumerate() {
                let mut is_covered = fork != self.fork;
                for &run in runs {
                    let state = match self.indices[run] {
                        None => state,
                        Some(own) if states[state][own] != 0 => continue,
                        Some(own) => {
                            let sums = states[state].iter().zip(&self.effects[own]).map(|(count, more)| count + more);
                            states.insert_full(sums.collect()).0
                        }
                    };
                    let has_passed = has_passed || fork == self.fork;
                    let next = Arrival { fork: self.graph.runs[run].forks[1], state, has_passed };
                    if !self.graph.forks[next.fork].is_empty() {
                        arrivals.entry(next).or_insert(Some((number, run)));
                    }
                    is_covered = true;
                }
                if !is_covered {
                    let backwards = std::iter::successors(arrivals[number], |&(earlier, _)| arrivals[earlier]);
                    let mut path: Vec<_> = backwards.map(|(_, run)| run).collect();
                    path.reverse();
                    let near = path.iter().copied().filter(|&run| self.indices[run].is_some()).collect();
                    return Ok(Some(Gap { fork, option, path, near }));
                }
            }
        }
        Ok(None)
    }
}
