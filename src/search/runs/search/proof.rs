//! The steps of the proof so far. Most belong to lines that the search gives up, so their places are reused.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::library::RunId;
use crate::core::Meter;
use crate::search::runs::{Playbook, Then};

/// The step before the first run.
pub(super) const ROOT: usize = 0;
/// What follows where the loser cannot move.
pub(super) const STUCK: Then = Then::Step(1);
const FIRST_SWEEP: usize = 1 << 16;
/// With more steps in use, the proof is no longer written down.
const MOST_STEPS: usize = 1 << 22;

type Links = SmallVec<[(RunId, Then); 2]>;

pub(super) struct ProofBuilder {
    /// Empty once they are too many.
    steps: Vec<Links>,
    free: Vec<usize>,
    next_sweep: usize,
}

impl ProofBuilder {
    pub(super) fn new() -> Self {
        Self { steps: vec![Links::new(); 2], free: Vec::new(), next_sweep: FIRST_SWEEP }
    }

    pub(super) fn open_step(&mut self) -> usize {
        self.free.pop().unwrap_or_else(|| {
            self.steps.extend((!self.steps.is_empty()).then(Links::new));
            self.steps.len().saturating_sub(1)
        })
    }

    /// Adds to the loser's moves of a step; or if the move `is_winning`, makes it the only one.
    pub(super) fn link(&mut self, step: usize, link: (RunId, Then), is_winning: bool) {
        if let Some(links) = self.steps.get_mut(step) {
            links.truncate(if is_winning { 0 } else { links.len() });
            links.push(link);
        }
    }

    /// From time to time, frees the steps that none of `kept` leads to.
    pub(super) fn collect_garbage(&mut self, kept: impl Iterator<Item = usize>, meter: &Meter) {
        if !self.free.is_empty() || self.steps.len() < self.next_sweep {
            return;
        }
        let (mut is_used, mut pending) = (vec![false; self.steps.len()], Vec::from_iter(kept.chain([ROOT, 1])));
        while let Some(step) = pending.pop() {
            if !std::mem::replace(&mut is_used[step], true) {
                pending.extend(self.steps[step].iter().filter_map(|link| link.1.step()));
            }
        }
        self.free = (0..is_used.len()).filter(|&step| !is_used[step]).collect();
        self.free.iter().for_each(|&step| self.steps[step].clear());
        let used = self.steps.len() - self.free.len();
        self.next_sweep = FIRST_SWEEP.max(2 * used);
        if used > MOST_STEPS || 4 * size_of_val(&self.steps[..]) as u64 > meter.bytes_left() {
            (self.steps, self.free) = (Vec::new(), Vec::new());
        }
    }

    /// The steps that the root leads to, with the runs that they use.
    pub(super) fn into_playbook<M>(self, moves_of: impl Fn(RunId) -> Vec<M>) -> Option<Playbook<M>> {
        let root = match self.steps.get(ROOT)?[..] {
            [(run, Then::Step(first))] if moves_of(run).is_empty() => first,
            _ => ROOT,
        };
        let mut order = IndexSet::<_, FxBuildHasher>::from_iter([root]);
        let (mut runs, mut steps) = (IndexSet::<_, FxBuildHasher>::default(), Vec::new());
        while let Some(&step) = order.get_index(steps.len()) {
            let renumbered = self.steps[step].iter().map(|&(run, then)| {
                (runs.insert_full(run).0, then.step().map_or(then, |next| Then::Step(order.insert_full(next).0)))
            });
            steps.push(renumbered.collect());
        }
        Some(Playbook { runs: runs.into_iter().map(moves_of).collect(), steps })
    }
}
