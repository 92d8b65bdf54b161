//! Making a mismatch small.

use rustc_hash::FxHashSet;

use super::{Comparison, Judge, Outcome, Premise};
use crate::core::Instance;

/// A mismatch from which no single shrinking step, inside the premise, leads to another.
///
/// Different answers stay different answers: they do not decay into some lesser failed claim.
pub(super) fn minimise(judge: &Judge, premise: &Premise, mut smallest: Comparison) -> Comparison {
    let mut tried = FxHashSet::default();
    loop {
        let current = smallest.links[0].instance.clone();
        let still_fails = |candidate: Instance| {
            let is_new = tried.insert(candidate.text()) && premise.admits(&candidate, &judge.budget) == Ok(true);
            is_new.then(|| judge.compare(&candidate)).filter(|comparison| {
                matches!(comparison.outcome, Outcome::Mismatch(_))
                    && (comparison.flipped_stage.is_some() || smallest.flipped_stage.is_none())
            })
        };
        let candidates = judge.pipeline.source.shrink(&current);
        match candidates.take_while(|_| !judge.budget.is_called_off()).find_map(still_fails) {
            Some(smaller) => smallest = smaller,
            None => return smallest,
        }
    }
}
