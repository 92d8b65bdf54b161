//! Each paper's claims as checks that run.

pub(super) mod auditor;
pub(super) mod claim;

use self::auditor::Auditor;
pub(crate) use self::claim::{Findings, PaperClaim};
use crate::core::{Budget, Unproven};
use crate::registry::Registry;

/// Tab-separated: paper, id, outcome and what was found, for every claim and figure.
const RECORDED: &str = include_str!("../../../snapshots/audit.tsv");

#[derive(Clone, Copy)]
pub(crate) struct Paper {
    pub name: &'static str,
    pub title: &'static str,
    pub(super) register: fn(Registry) -> Registry,
    pub(super) audit: fn(&Auditor) -> Result<Findings, Unproven>,
}

impl Paper {
    pub(crate) fn audit(&self, registry: Registry, budget: Budget) -> Result<Findings, Unproven> {
        (self.audit)(&Auditor { registry, budget })
    }

    /// The findings as lines of the snapshot.
    pub(crate) fn record(&self, findings: &Findings) -> Vec<String> {
        let claims = findings.claims.iter().map(|claim| (&claim.id, claim.outcome.name(), &claim.found));
        let figures = findings.figures.iter().map(|figure| (&figure.id, "computed", &figure.found));
        claims.chain(figures).map(|(id, outcome, found)| format!("{}\t{id}\t{outcome}\t{found}", self.name)).collect()
    }

    /// The lines that the snapshot has and the findings lack, after `-`, and the reverse, after `+`.
    pub(crate) fn changes(&self, findings: &Findings) -> Vec<String> {
        let is_own = |line: &&str| line.split('\t').next() == Some(self.name);
        let recorded: Vec<_> = RECORDED.lines().filter(is_own).map(str::to_owned).collect();
        let current = self.record(findings);
        let gone = recorded.iter().filter(|line| !current.contains(line)).map(|line| format!("- {line}"));
        gone.chain(current.iter().filter(|line| !recorded.contains(line)).map(|line| format!("+ {line}"))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_iq_audit_is_as_recorded_and_a_change_would_show() {
        let paper = crate::papers::iq::PAPER;
        let mut findings = paper.audit(crate::papers::registry(), Budget::default()).unwrap();
        assert_eq!(paper.changes(&findings), [""; 0]);
        findings.claims[0].outcome = claim::Outcome::NotReproduced;
        assert_eq!(paper.changes(&findings).len(), 2);
    }
}
