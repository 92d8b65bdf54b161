//! `verify --mutate`: would the run's cases have noticed a small slip in the author's code?

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::store::fingerprint;
use super::{Comparison, Judge, Outcome};
use crate::core::{CodeLine, Error, Instance, Stage, Unbuilt, interrupt, work};

/// The slips that were made, and those that no case noticed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Slips {
    pub tried: usize,
    pub survivors: Vec<Survivor>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Survivor {
    #[serde(flatten)]
    pub slip: CodeLine,
    /// The cases that it was tried on. They are all of the run's, unless the slip makes them far dearer.
    pub cases: usize,
    /// Those of them whose image it changed.
    pub changed: usize,
    /// Those of the changed ones that stayed undecided.
    pub undecided: usize,
}

/// A case that agreed: the input of each stage, and the hash of its image.
pub(super) struct Agreed(Vec<(Instance, u64)>);

impl Agreed {
    pub(super) fn of(comparison: &Comparison) -> Self {
        let stages = comparison.links.iter().tuple_windows();
        Self(stages.map(|(input, image)| (input.instance.clone(), fingerprint(&image.instance))).collect())
    }
}

/// The stages that have an author's code.
pub(super) fn require_code(judge: &Judge) -> Result<(), Error> {
    let has_code = judge.pipeline.stages.iter().map(|stage| stage.mutants()).flatten_ok().next().transpose()?.is_some();
    let refusal =
        || Error::Usage(format!("--mutate needs a proof file in Python, which {} is not", judge.pipeline.name));
    if has_code { Ok(()) } else { Err(refusal()) }
}

/// Each slip may take `most_work`.
pub(super) fn try_slips(judge: &Judge, cases: &[Agreed], most_work: u64) -> Result<Slips, Error> {
    let mut mutants = Vec::new();
    for (at, stage) in judge.pipeline.stages.iter().enumerate() {
        mutants.extend(stage.mutants()?.into_iter().flatten().map(|mutant| (at, mutant)));
    }
    let tried = mutants.len();
    let survivor = |(at, (slip, stage))| {
        let survivor = Survivor { slip, cases: 0, changed: 0, undecided: 0 };
        try_slip(judge, at, &stage, cases, most_work, survivor)
    };
    // One at a time, so that a few survivors do not all fall to one job.
    let survivors: Vec<_> = mutants.into_par_iter().with_max_len(1).filter_map(survivor).collect();
    Ok(Slips { tried, survivors: survivors.into_iter().sorted_by_key(|it| it.slip.clone()).collect() })
}

/// `None` if a case notices: by a mismatch, by a failure, or because the code no longer ends or builds anything.
fn try_slip(
    sound: &Judge,
    at: usize,
    mutant: &Arc<dyn Stage>,
    cases: &[Agreed],
    most_work: u64,
    mut survivor: Survivor,
) -> Option<Survivor> {
    let mut judge = Judge { budget: sound.budget.small(), ..sound.clone() };
    judge.pipeline.stages[at] = Arc::clone(mutant);
    let (mut spent, mut has_built) = (0, cases.is_empty());
    for Agreed(stages) in cases.iter().take_while(|_| !interrupt::requested()) {
        let (input, image) = &stages[at];
        let (outcome, work) = work::apart(|| match mutant.reduce(input, &judge.budget) {
            Ok(built) if fingerprint(&built.target) == *image => None,
            Err(Unbuilt::Exhausted(why)) if sound.pipeline.stages[at].reduce(input, &judge.budget).is_ok() => {
                Some(Outcome::Failed(why.to_string()))
            }
            _ => Some(judge.compare(&stages[0].0).outcome),
        });
        if matches!(outcome, Some(Outcome::Mismatch(_) | Outcome::Failed(_))) {
            return None;
        }
        has_built |= !matches!(outcome, Some(Outcome::Refused(_)));
        survivor.cases += 1;
        survivor.changed += usize::from(outcome.is_some());
        survivor.undecided += usize::from(matches!(outcome, Some(Outcome::Undecided(_))));
        spent += work;
        if spent > most_work {
            break;
        }
    }
    has_built.then_some(survivor)
}
