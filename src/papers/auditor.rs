//! The checks that several papers need. All are seeded, so the findings are the same on every machine.

use std::sync::Arc;

use itertools::Itertools;

use crate::core::{
    Budget, Error, Evidence, Exhausted, Goal, Instance, Meter, Pipeline, Problem, Settings, Solution, Source, Unproven,
    decide,
};
use crate::harness::audit::{Audit, Findings, Observation, Witness};
use crate::harness::{Campaign, Judge, Outcome, Standing, Summary};
use crate::registry::Registry;

const SEED: u64 = 1;
const RECORDED: &str = include_str!("../../snapshots/audit.tsv");

/// Sets the further options of a campaign.
type Options = fn(Campaign) -> Result<Campaign, Error>;

pub(crate) struct Auditor {
    pub registry: Registry,
    pub budget: Budget,
}

/// The registry's entry for a paper's checks.
pub(super) fn entry(
    name: &'static str,
    title: &'static str,
    checks: fn(&Auditor) -> Result<Findings, Unproven>,
) -> Audit {
    let run = Arc::new(move |budget| checks(&Auditor { registry: super::registry(), budget }));
    Audit { name, title, recorded: RECORDED, run }
}

/// The instance in a text that is part of the program.
pub(crate) fn instance<P: Problem>(text: &str) -> Result<P, Unproven> {
    P::read(&Source::new("built-in", text)).map_err(Unproven::rejected)
}

impl Auditor {
    /// The reduction that these words choose on the command line, as in `geography-ostle --points 2`.
    pub(super) fn pipeline(&self, words: &str) -> Result<Pipeline, Unproven> {
        let mut parts = words.split(" --");
        let pipeline = self.registry.reduction(parts.next().unwrap_or_default());
        let mut flags =
            parts.map(|part| part.split_once(' ').map_or((part, None), |(name, value)| (name, Some(value))));
        let configured =
            pipeline.and_then(|first| flags.try_fold(first, |pipeline, (name, value)| pipeline.with_flag(name, value)));
        configured.map_err(Unproven::rejected)
    }

    pub(crate) fn meter(&self) -> Meter {
        self.budget.start(u64::MAX)
    }

    pub(crate) fn solve<P: Problem>(&self, instance: &P) -> Result<Solution<P::Certificate>, Unproven> {
        decide(instance, Goal::Shortest, &self.budget).solution
    }

    fn campaign(&self, reduction: &str, cases: u64, options: Options) -> Result<Summary, Unproven> {
        let campaign = Campaign::new(self.pipeline(reduction)?, SEED).budget(self.budget).until(Some(cases), None);
        match options(campaign).and_then(|campaign| campaign.summarise(&())).map_err(Unproven::rejected)? {
            summary
                if summary.standing() == Standing::Inconclusive && summary.counts.undecided > summary.counts.failed =>
            {
                Err(Exhausted::Nodes.into())
            }
            summary => Ok(summary),
        }
    }

    /// Holds if random cases agree.
    pub(crate) fn agrees(&self, reduction: &str, cases: u64) -> Result<Observation, Unproven> {
        self.agrees_with(reduction, cases, Ok)
    }

    pub(crate) fn agrees_with(&self, name: &str, cases: u64, options: Options) -> Result<Observation, Unproven> {
        let summary = self.campaign(name, cases, options)?;
        let used = summary.evidence.iter().filter(|(_, balance)| balance.yes + balance.no > 0);
        let evidence = used.map(|(evidence, _)| evidence).join(", ");
        let counts = summary.counts;
        let found = format!(
            "{name}: {} YES and {} NO of {cases} cases agree, {} disagree ({evidence})",
            counts.yes, counts.no, counts.mismatched
        );
        Ok(Observation::new(summary.standing() == Standing::Agrees, found))
    }

    /// Holds if random cases find a mismatch, whose shrunk form is then the witness.
    pub(crate) fn breaks(&self, reduction: &str, cases: u64) -> Result<Observation, Unproven> {
        let summary = self.campaign(reduction, cases, Ok)?;
        let found = Observation::new(
            !summary.mismatches.is_empty(),
            format!("{} of {cases} cases disagree", summary.counts.mismatched),
        );
        summary
            .mismatches
            .first()
            .map_or(Ok(found.clone()), |mismatch| Ok(self.breaks_on(reduction, &mismatch.instance)?.and(found)))
    }

    /// Holds if this source instance is a mismatch.
    pub(crate) fn breaks_on(&self, reduction: &str, text: &str) -> Result<Observation, Unproven> {
        let (source, outcome, _) = self.compare(reduction, text, None)?;
        let Outcome::Mismatch(reason) = outcome else {
            return Ok(Observation::new(false, format!("{reduction}: no mismatch")));
        };
        let command = ["check"].into_iter().chain(reduction.split(' ')).map(str::to_owned).collect();
        let witness = Witness { text: source.text(), extension: source.extension(), command, shows: reason.clone() };
        Ok(Observation { witness: Some(witness), ..Observation::new(true, reason) })
    }

    /// Holds if this source instance agrees.
    pub(crate) fn agrees_on(&self, reduction: &str, text: &str, evidence: Evidence) -> Result<Observation, Unproven> {
        let (_, outcome, answers) = self.compare(reduction, text, Some(evidence))?;
        Ok(Observation::new(matches!(outcome, Outcome::Agree(..)), format!("{answers} ({evidence})")))
    }

    fn compare(
        &self,
        reduction: &str,
        text: &str,
        evidence: Option<Evidence>,
    ) -> Result<(Instance, Outcome, String), Unproven> {
        let judge = Judge { evidence, ..Judge::new(self.pipeline(reduction)?, self.budget) };
        let file = Source::new("built-in", text);
        let source = judge.pipeline.source.read(&file, &Settings::default()).map_err(Unproven::rejected)?;
        let comparison = judge.compare(&source);
        match comparison.outcome {
            Outcome::Undecided(_) => Err(Exhausted::Nodes.into()),
            outcome => Ok((source, outcome, comparison.links.iter().map(|link| link.describe()).join(", "))),
        }
    }

    /// Holds if the contracts of the gadgets whose names begin with `prefix` do, alone and beside their neighbours.
    pub(crate) fn contracts(&self, set: &str, prefix: &str) -> Result<Observation, Unproven> {
        let gadgets = self.registry.gadget_set(set).map_err(Unproven::rejected)?;
        let names = gadgets.names().into_iter().filter(|name| name.starts_with(prefix)).collect_vec();
        let checked = gadgets.check(&names.iter().map(|name| gadgets.index_of(name)).collect_vec(), &self.budget);
        let mut held = 0;
        for outcome in checked.iter().map(|it| it.finding.outcome.clone().map_err(Unproven::from)) {
            match outcome {
                Ok(()) => held += 1,
                Err(Unproven::Exhausted(why)) => return Err(why.into()),
                Err(Unproven::Rejected(_)) => {}
            }
        }
        let subject = if prefix.is_empty() { format!("the set {set}") } else { names.join(", ") };
        Ok(Observation::new(
            held > 0 && held == checked.len(),
            format!("{held} of {} claims hold for {subject}", checked.len()),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_iq_audit_is_as_recorded_and_a_change_would_show() {
        let audit = crate::papers::registry().audit("iq").unwrap();
        let mut findings = (audit.run)(Budget::default()).unwrap();
        assert_eq!(audit.changes(&findings), [""; 0]);
        findings.claims[0] = findings.claims[0].clone().supported_if(Observation::new(false, "something else"));
        assert_eq!(audit.changes(&findings).len(), 2);
    }
}
