//! How cases are shared out and counted.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Outcome;
use super::cases::ATTEMPTS;
use crate::core::{Answer, stored_as_text};

const UNDECIDED_PERCENT_ALLOWED: u64 = 5;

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

stored_as_text!(Shard);

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Cases by outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// The sum of the next five.
    pub cases: u64,
    /// Both sides say yes.
    pub yes: u64,
    /// Both sides say no.
    pub no: u64,
    /// The sides differ, or a further claim fails.
    pub mismatched: u64,
    /// No instance inside the premise was found.
    pub skipped: u64,
    /// A side has no answer.
    pub undecided: u64,
    /// Those of the undecided in which a program failed or the code panicked.
    pub failed: u64,
    /// Instances outside the premise in whose place another was drawn. They are no cases.
    #[serde(default)]
    pub redrawn: u64,
    /// The decided cases that came from the walk of the smallest instances.
    #[serde(default)]
    pub walked: u64,
    /// The decided cases that were one step from the other answer.
    #[serde(default)]
    pub critical: u64,
    /// The decided cases that were large in one way.
    #[serde(default)]
    pub stretched: u64,
    /// Larger cases that stayed undecided on their small budget. Each gave way to a smaller one.
    #[serde(default)]
    pub stretched_undecided: u64,
    /// Answers with no checked certificate behind them.
    #[serde(default)]
    pub unchecked: u64,
    /// The solvers' work.
    pub nodes: u64,
    #[serde(skip)]
    pub(crate) elapsed: Duration,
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

    /// Saturates, since the counts of a merged report are the user's input.
    pub(super) fn add(&mut self, other: Self) {
        macro_rules! add {
            ($($count:ident),*) => { $(self.$count = self.$count.saturating_add(other.$count);)* };
        }
        add!(cases, yes, no, mismatched, undecided, failed, skipped, redrawn);
        add!(walked, critical, stretched, stretched_undecided, unchecked, nodes);
        self.elapsed += other.elapsed;
    }

    /// Why these cases, though they hold no mismatch, do not show agreement.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let tried = self.cases.saturating_sub(self.skipped);
        if self.failed > 0 {
            Some(format!("{} cases failed to run", self.failed))
        } else if self.redrawn > 0 && self.skipped > tried {
            Some(format!("only {tried} of {} cases met the premise, in {ATTEMPTS} draws each", self.cases))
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

/// The cases that agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Balance {
    /// On yes.
    pub yes: u64,
    /// On no.
    pub no: u64,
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
        let starved = Counts { cases: 201, skipped: 101, redrawn: 1, ..good };
        assert_eq!(starved.shortfall().unwrap(), "only 100 of 201 cases met the premise, in 128 draws each");
        assert_eq!(Counts { cases: 200, skipped: 100, ..starved }.shortfall(), None);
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
