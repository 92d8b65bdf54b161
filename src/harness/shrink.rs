//! Making a mismatch small, without leaving the premise of the proof.

use std::iter::{once, successors};

use itertools::{Itertools, chain};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::cases::{Cases, Origin};
use super::{Comparison, Program, without_panic};
use crate::core::{Instance, interrupt};

/// The seeds that a user's generator is given at each smaller size.
const SEEDS_A_SIZE: u64 = 40;
/// How often a mismatch of outside programs must come again, before shrinking and after. A coin passes 1 time in 256.
const REPEATS: usize = 4;

/// Parity matters in games, so pairs of steps are tried too: so many are made, and so many of those compared.
const PAIRS: usize = 5000;
const PAIRS_COMPARED: usize = 300;

/// How far a mismatch was shrunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shrinking {
    /// No further step keeps it.
    #[default]
    Done,
    /// The same instance does not always disagree, so it is left as it was found.
    Flaky,
    /// A signal ended the shrinking.
    Interrupted,
    /// The time for shrinking ran out.
    OutOfTime,
}

/// The smallest mismatch that `found` leads to, within the time that the judge's budget leaves.
pub(super) fn shrink(cases: &Cases, found: &Comparison) -> (Comparison, Shrinking) {
    let repeats = if cases.judge.runs_programs() { REPEATS } else { 1 };
    let is_flaky = |mismatch: &Comparison| {
        let comes_again = |_| cases.judge.compare(mismatch.source()).is_mismatch();
        !(0..repeats).all(comes_again) && !cases.judge.budget.is_called_off()
    };
    if is_flaky(found) {
        return (found.clone(), Shrinking::Flaky);
    }
    let smallest = without_panic(|| match &cases.origin {
        // Nothing else says what the proof speaks of, so only what the generator prints is known to be inside it.
        Origin::Program(generator) if cases.premise.is_empty() => through_generator(cases, generator, found.clone()),
        _ => step_by_step(cases, found.clone()),
    });
    let smallest = smallest.unwrap_or_else(|_| found.clone());
    if interrupt::requested() {
        (smallest, Shrinking::Interrupted)
    } else if cases.judge.budget.is_called_off() {
        (smallest, Shrinking::OutOfTime)
    } else if is_flaky(&smallest) {
        (found.clone(), Shrinking::Flaky)
    } else {
        (smallest, Shrinking::Done)
    }
}

/// Different answers stay different answers: they do not decay into some lesser failed claim.
fn is_as_bad(candidate: &Comparison, current: &Comparison) -> bool {
    candidate.is_mismatch() && (candidate.flipped_stage.is_some() || current.flipped_stage.is_none())
}

/// A mismatch from which no single shrinking step leads to another, and nor do two that each make it smaller in size.
fn step_by_step(cases: &Cases, mut smallest: Comparison) -> Comparison {
    let (generator, mut tried) = (cases.judge.pipeline.generator(), FxHashSet::default());
    // Steps that have just failed mostly fail again, so each round goes on from where the last one succeeded.
    let mut passed = 0;
    loop {
        let current = smallest.source().clone();
        let steps = || generator.shrink(&current).enumerate();
        let less = |than: &Instance| {
            generator.shrink(than).filter(|it| it.size() < than.size()).unique_by(|it| it.text()).collect_vec()
        };
        let pairs = once(&current).flat_map(less).flat_map(|first| less(&first)).take(PAIRS);
        let inside = pairs.filter(|candidate| cases.premise.shapes.hold(candidate)).take(PAIRS_COMPARED);
        let candidates = chain!(steps().skip(passed), steps().take(passed), inside.map(|candidate| (0, candidate)));
        let untried = candidates.filter(|(_, candidate)| tried.insert(candidate.text()));
        let in_time = untried.take_while(|_| !cases.judge.budget.is_called_off());
        let mut compared = in_time.map(|(place, candidate)| (place, cases.compare(&candidate)));
        match compared.find(|(_, comparison)| is_as_bad(comparison, &smallest)) {
            Some(found) => (passed, smallest) = found,
            None => return smallest,
        }
    }
}

/// The smallest mismatch at the least size for which the generator prints one.
fn through_generator(cases: &Cases, generator: &Program, mut smallest: Comparison) -> Comparison {
    let (mut tried, measure_found) = (FxHashSet::default(), smallest.source().measure());
    let sizes = successors(Some(1), |&size| (size < cases.size).then(|| (size + 1 + size / 4).min(cases.size)));
    for size in sizes {
        for seed in (0..SEEDS_A_SIZE).take_while(|_| !cases.judge.budget.is_called_off()) {
            let Ok(printed) = cases.generate_with(generator, seed, size) else { continue };
            if printed.instance.measure() < smallest.source().measure() && tried.insert(printed.instance.text()) {
                let comparison = cases.compare(&printed.instance);
                if is_as_bad(&comparison, &smallest) {
                    smallest = comparison;
                }
            }
        }
        if smallest.source().measure() < measure_found {
            break;
        }
    }
    smallest
}
