//! What a run was worth for its proof: how far the walk came, and what no case put to the test.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::cases::Cases;
use super::{Comparison, without_panic};
use crate::core::{CodeLine, Rival};

/// The first release's reports lack all of it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Coverage {
    /// What the walk has tested completely, from the least to the most, as in "all graphs of up to 5 vertices".
    pub complete: Vec<String>,
    /// The largest ordinary size, if larger cases were undecided or too dear.
    pub sizes_stopped_at: Option<usize>,
    /// The cheap, wrong deciders of the source that were right on every decided case.
    pub unrefuted_rivals: Vec<String>,
    /// The lines of the author's `reduce` that no case ran.
    pub lines_not_run: BTreeSet<CodeLine>,
}

impl Coverage {
    /// The walk is complete as far as it is in both shards, and what one of them has tested is tested.
    pub(super) fn add_shard(&mut self, shard: &Self) {
        self.complete.truncate(shard.complete.len());
        self.unrefuted_rivals.retain(|rival| shard.unrefuted_rivals.contains(rival));
        self.lines_not_run.retain(|line| shard.lines_not_run.contains(line));
    }
}

/// The source's rivals, each with whether a case has refuted it.
pub(super) struct Rivals(Vec<(Rival, AtomicBool)>);

impl Rivals {
    pub(super) fn of(cases: &Cases) -> Self {
        let rivals = cases.judge.pipeline.generator().rivals(&cases.premise.shapes);
        Self(rivals.into_iter().map(|rival| (rival, AtomicBool::new(false))).collect())
    }

    pub(super) fn meet(&self, comparison: &Comparison) {
        let Some(answer) = comparison.is_decided().then(|| comparison.links[0].verdict().answer()).flatten() else {
            return;
        };
        for (rival, is_refuted) in self.0.iter().filter(|(_, is_refuted)| !is_refuted.load(Ordering::Relaxed)) {
            if without_panic(|| (rival.decide)(comparison.source()))
                .is_ok_and(|its| its.is_some_and(|its| its != answer))
            {
                is_refuted.store(true, Ordering::Relaxed);
            }
        }
    }

    pub(super) fn unrefuted(&self) -> Vec<String> {
        let unrefuted = self.0.iter().filter(|(_, is_refuted)| !is_refuted.load(Ordering::Relaxed));
        unrefuted.map(|(rival, _)| rival.name.to_owned()).collect()
    }
}
