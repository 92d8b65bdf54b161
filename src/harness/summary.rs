//! What a campaign found. This is the JSON of `verify` and `merge`, which holds no clock time:
//! a seeded run writes the same report on every machine.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Comparison, Outcome};
use crate::core::{Answer, Evidence, PartCounts, Verdict};

/// The version of every JSON output and of the certificate file.
pub(crate) const SCHEMA: u32 = 1;
/// How many mismatches are shrunk, and how many other problems are listed: those of the lowest indices.
pub(super) const LISTED: usize = 3;
const UNDECIDED_PERCENT_ALLOWED: u64 = 5;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Report {
    /// The release that ran it. Another may draw other cases from the same seed.
    pub version: String,
    pub seed: u64,
    pub shard: Option<Shard>,
    pub reductions: Vec<Summary>,
}

impl Report {
    pub(crate) fn new(seed: u64, shard: Option<Shard>, reductions: Vec<Summary>) -> Self {
        Self { version: env!("CARGO_PKG_VERSION").to_owned(), seed, shard, reductions }
    }

    pub(crate) fn standing(&self) -> Standing {
        self.reductions.iter().map(Summary::standing).max().unwrap_or(Standing::Inconclusive)
    }
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Agrees,
    Inconclusive,
    Mismatch,
}

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    /// Cases go in pairs, so that every shard gets both answers.
    pub(super) fn owns(self, case: u64) -> bool {
        case / 2 % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let valid = numbers.filter(|&(index, count)| (1..=count).contains(&index) && count <= 1_000_000);
        valid
            .map(|(index, count)| Self { index, count })
            .ok_or_else(|| "a shard is I/N, with 1 <= I <= N <= 1000000".to_owned())
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

/// Cases by outcome. `cases` is the sum of `yes`, `no`, `mismatched`, `undecided` and `skipped`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub cases: u64,
    pub yes: u64,
    pub no: u64,
    pub mismatched: u64,
    pub undecided: u64,
    /// Those of the undecided in which a program failed or the code panicked.
    pub failed: u64,
    pub skipped: u64,
    pub nodes: u64,
    #[serde(skip)]
    pub elapsed: Duration,
}

impl Counts {
    pub(super) fn of(outcome: &Outcome) -> Self {
        let one = Self { cases: 1, ..Self::default() };
        match outcome {
            Outcome::Agree(Answer::Yes, _) => Self { yes: 1, ..one },
            Outcome::Agree(Answer::No, _) => Self { no: 1, ..one },
            Outcome::Mismatch(_) => Self { mismatched: 1, ..one },
            Outcome::Undecided(_) => Self { undecided: 1, ..one },
            Outcome::Failed(_) => Self { undecided: 1, failed: 1, ..one },
            Outcome::Refused(_) => Self { skipped: 1, ..one },
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        let Self { cases, yes, no, mismatched, undecided, failed, skipped, nodes, elapsed } = self;
        let sums = [cases, yes, no, mismatched, undecided, failed, skipped, nodes];
        let parts = [
            other.cases,
            other.yes,
            other.no,
            other.mismatched,
            other.undecided,
            other.failed,
            other.skipped,
            other.nodes,
        ];
        sums.into_iter().zip(parts).for_each(|(sum, part)| *sum = sum.saturating_add(part));
        *elapsed += other.elapsed;
    }

    /// Why these cases, though they hold no mismatch, do not show agreement.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let tried = self.cases.saturating_sub(self.skipped);
        if self.failed > 0 {
            Some(format!("{} cases failed to run", self.failed))
        } else if u128::from(self.undecided) * 100 > u128::from(tried) * u128::from(UNDECIDED_PERCENT_ALLOWED) {
            Some(format!("{} of {tried} cases are undecided", self.undecided))
        } else {
            [(self.yes, "YES"), (self.no, "NO")]
                .into_iter()
                .find(|&(count, _)| count == 0)
                .map(|(_, answer)| format!("no {answer} case was decided"))
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Balance {
    pub yes: u64,
    pub no: u64,
}

/// One reduction's campaign.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub name: String,
    /// The arguments of `verify` that decide the cases and their outcomes, apart from seed and shard.
    pub arguments: Vec<String>,
    #[serde(flatten)]
    pub counts: Counts,
    pub saved: u64,
    /// Those of the saved cases that could not be decided.
    pub saved_undecided: u64,
    /// Whether the run was stopped before its cases or its time were used up.
    pub interrupted: bool,
    pub evidence: BTreeMap<Evidence, Balance>,
    pub sizes: BTreeMap<usize, Counts>,
    pub parts: PartCounts,
    pub mismatches: Vec<Mismatch>,
    /// The first failures, then the first other undecided cases.
    pub problems: Vec<Trouble>,
}

impl Summary {
    pub(crate) fn standing(&self) -> Standing {
        match (self.mismatches.is_empty() && self.counts.mismatched == 0, self.shortfall()) {
            (false, _) => Standing::Mismatch,
            (true, Some(_)) => Standing::Inconclusive,
            (true, None) => Standing::Agrees,
        }
    }

    pub(crate) fn shortfall(&self) -> Option<String> {
        match (self.interrupted, self.saved_undecided) {
            (true, _) => Some("the run was interrupted".to_owned()),
            (false, 0) => self.counts.shortfall(),
            (false, count) => Some(format!("{count} saved cases are undecided")),
        }
    }

    pub(crate) fn unused_parts(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter(|(_, count)| **count == 0).map(|(name, _)| name.as_str())
    }

    pub(super) fn add_parts(&mut self, parts: &PartCounts) {
        for (name, &count) in parts {
            let sum = self.parts.entry(name.clone()).or_default();
            *sum = sum.saturating_add(count);
        }
    }

    pub(super) fn add_balance(&mut self, evidence: Evidence, Balance { yes, no }: Balance) {
        let sum = self.evidence.entry(evidence).or_default();
        *sum = Balance { yes: sum.yes.saturating_add(yes), no: sum.no.saturating_add(no) };
    }

    /// Lists each counterexample once, however many cases shrank to it.
    pub(super) fn add_mismatch(&mut self, mismatch: Mismatch) {
        match self.mismatches.iter_mut().find(|listed| listed.instance == mismatch.instance) {
            Some(listed) => {
                listed.cases.extend(mismatch.cases);
                listed.cases.sort_unstable();
                listed.from_saved |= mismatch.from_saved;
            }
            None => self.mismatches.push(mismatch),
        }
        self.mismatches
            .sort_by(|one, other| (one.instance.len(), &one.instance).cmp(&(other.instance.len(), &other.instance)));
    }

    pub(super) fn keep_first_problems(&mut self) {
        self.problems.sort_by_key(|problem| (!problem.failed, problem.case));
        self.problems.truncate(LISTED);
    }
}

/// A shrunk counterexample.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Mismatch {
    pub file: String,
    pub replay: String,
    pub source: Verdict,
    pub target: Verdict,
    pub reason: String,
    pub blame: Option<String>,
    /// The content of `file`.
    pub instance: String,
    /// The listed cases that shrank to it.
    pub cases: Vec<u64>,
    /// Whether a saved case led to it.
    pub from_saved: bool,
    /// What the pictures are made from.
    #[serde(skip)]
    pub comparison: Option<Comparison>,
}

/// A case that was not decided.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Trouble {
    /// `None` for a saved case.
    pub case: Option<u64>,
    pub failed: bool,
    pub reason: String,
    /// `None` if the instance itself could not be made.
    pub replay: Option<String>,
    #[serde(skip)]
    pub(super) instance: Option<crate::core::Instance>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agreement_needs_both_answers_few_undecided_and_no_failure() {
        let good = Counts { cases: 120, yes: 50, no: 45, undecided: 5, skipped: 20, ..Counts::default() };
        assert_eq!(good.shortfall(), None);
        assert_eq!(Counts { undecided: 6, no: 44, ..good }.shortfall().unwrap(), "6 of 100 cases are undecided");
        assert_eq!(Counts { yes: 95, no: 0, ..good }.shortfall().unwrap(), "no NO case was decided");
        assert_eq!(Counts { yes: 0, no: 95, ..good }.shortfall().unwrap(), "no YES case was decided");
        assert_eq!(Counts { failed: 1, ..good }.shortfall().unwrap(), "1 cases failed to run");
    }

    #[test]
    fn each_case_belongs_to_exactly_one_shard() {
        for (count, case) in itertools::iproduct!(1..6, 0..40) {
            assert_eq!((1..=count).filter(|&index| Shard { index, count }.owns(case)).count(), 1);
        }
        assert!(["0/3", "4/3", "1/0", "1", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
