//! Each paper's claims as checks that run.

pub(super) mod auditor;
pub(super) mod claim;

use self::auditor::Auditor;
pub(crate) use self::claim::{Claim, Findings};
use super::{anpanman, geister, iq, ostle, tsume};
use crate::core::{Budget, Unproven};

/// Tab-separated: paper, id, outcome and what was found, for every claim and figure.
const RECORDED: &str = include_str!("../../../snapshots/audit.tsv");

#[derive(Clone, Copy)]
pub(crate) struct Paper {
    pub name: &'static str,
    pub title: &'static str,
    audit: fn(&Auditor) -> Result<Findings, Unproven>,
}

pub(crate) const PAPERS: [Paper; 5] = [
    Paper { name: "ostle", title: "Yoshiwatari, Shiota and Kamata: Ostle is PSPACE-hard", audit: ostle::audit::audit },
    Paper {
        name: "tsume",
        title: "Yokota and Tsukiji: generalized tsume-shogi is PSPACE-hard",
        audit: tsume::audit::audit,
    },
    Paper { name: "iq", title: "Mizuno and Tanaka: I.Q Intelligent Qube is NP-complete", audit: iq::audit::audit },
    Paper {
        name: "geister",
        title: "Ishii, Kawakami, Hashimoto and Ikeda: tsume-Geister puzzles",
        audit: geister::audit::audit,
    },
    Paper {
        name: "anpanman",
        title: "Yashima, Koizumi and Otsuki: quantum Anpanman shogi",
        audit: anpanman::audit::audit,
    },
];

impl Paper {
    pub(crate) fn audit(&self, budget: Budget) -> Result<Findings, Unproven> {
        (self.audit)(&Auditor { budget })
    }

    /// The findings as lines of the snapshot.
    pub(crate) fn record(&self, findings: &Findings) -> Vec<String> {
        let claims = findings.claims.iter().map(|claim| (&claim.id, claim.outcome.name(), &claim.found));
        let figures = findings.figures.iter().map(|figure| (&figure.id, "computed", &figure.found));
        claims.chain(figures).map(|(id, outcome, found)| format!("{}\t{id}\t{outcome}\t{found}", self.name)).collect()
    }

    /// The lines that the snapshot has and the findings lack, after `-`, and the reverse, after `+`.
    pub(crate) fn changes(&self, findings: &Findings) -> Vec<String> {
        let recorded = RECORDED
            .lines()
            .filter(|line| line.split('\t').next() == Some(self.name))
            .map(str::to_owned)
            .collect::<Vec<_>>();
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
        let paper = PAPERS[2];
        let mut findings = paper.audit(Budget::default()).unwrap();
        assert_eq!(paper.changes(&findings), [""; 0]);
        findings.claims[0].outcome = claim::Outcome::NotReproduced;
        assert_eq!(paper.changes(&findings).len(), 2);
    }
}
