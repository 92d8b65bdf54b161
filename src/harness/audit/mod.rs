//! A paper's claims as checks that run, and the outcomes on record.

mod claim;

use std::sync::Arc;

pub(crate) use self::claim::{Figure, Findings, Observation, PaperClaim, Witness};
use crate::core::{Budget, Unproven};

#[derive(Clone)]
pub(crate) struct Audit {
    pub name: &'static str,
    pub title: &'static str,
    /// Tab-separated: paper, id, outcome and what was found, for every claim and figure.
    pub recorded: &'static str,
    pub run: Arc<dyn Fn(Budget) -> Result<Findings, Unproven> + Send + Sync>,
}

impl Audit {
    /// The findings as lines of the snapshot.
    pub(crate) fn record(&self, findings: &Findings) -> Vec<String> {
        let claims = findings.claims.iter().map(|claim| (&claim.id, claim.outcome.name(), &claim.found));
        let figures = findings.figures.iter().map(|figure| (&figure.id, "computed", &figure.found));
        claims.chain(figures).map(|(id, outcome, found)| format!("{}\t{id}\t{outcome}\t{found}", self.name)).collect()
    }

    /// The lines that the snapshot has and the findings lack, after `-`, and the reverse, after `+`.
    pub(crate) fn changes(&self, findings: &Findings) -> Vec<String> {
        let is_own = |line: &&str| line.split('\t').next() == Some(self.name);
        let recorded: Vec<_> = self.recorded.lines().filter(is_own).map(str::to_owned).collect();
        let current = self.record(findings);
        let gone = recorded.iter().filter(|line| !current.contains(line)).map(|line| format!("- {line}"));
        gone.chain(current.iter().filter(|line| !recorded.contains(line)).map(|line| format!("+ {line}"))).collect()
    }
}
