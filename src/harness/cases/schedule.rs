//! The order of a campaign's cases: the styles in turn, with the walk of the smallest instances among them.
//!
//! The first cases are the pilot. They run in rounds, and each round's sizes are chosen by how the earlier ones went.
//! Every shard repeats the pilot, and so comes to the same sizes for the rest.

use super::Style;
use super::sizes::{Choice, Limits, Record, Sizes};
use crate::core::{Answer, Budget, Instance, Random, Walk, Walked, work};
use crate::harness::without_panic;

/// The styles of the pairs of cases, over and over. Their number is prime, so that every shard gets all of them.
const STYLES: [Style; 17] = {
    use Style::*;
    [
        Critical, Plain, Stretch, Plain, Critical, Rival, Degenerate, Critical, Critical, Stretch, Joined, Plain,
        Critical, Plain, Rival, Critical, Critical,
    ]
};
/// While the walk lasts it takes these places among the styles, which is under a quarter. If all cases are dear it
/// takes every other place, but under a quarter of the work.
const WALK_PLACES: [usize; 4] = [3, 7, 11, 15];
/// One turn of the styles.
const LEAST_PILOT_CASES: u64 = 2 * STYLES.len() as u64;
const MOST_PILOT_CASES: u64 = 3000;
/// A run that goes by work ends here at the latest.
const MOST_CASES: u64 = 200_000;
/// What a candidate of the walk costs, apart from solving and from an author's code.
const WORK_OF_A_CANDIDATE: u64 = 5;
/// After so much work on candidates that are left out, one case is drawn before the walk goes on.
const WORK_OF_A_WALK_TURN: u64 = 5000;

/// What a case is to compare.
pub(in crate::harness) struct Task {
    pub index: u64,
    /// An instance of the walk. If that is refused or undecided, a drawn one stands in.
    pub walked: Option<Instance>,
    /// `None` in an exhaustive run, where nothing stands in.
    pub(super) choice: Option<Choice>,
}

/// What a case of the pilot says about the sizes.
pub(in crate::harness) struct Feedback {
    /// `None` for a case of the walk.
    pub(super) choice: Option<Choice>,
    pub(super) record: Record,
}

/// How much work the parts of a campaign may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowances {
    /// `None` if a number of cases or a time ends the run.
    pub whole: Option<u64>,
    pub pilot: u64,
    pub walk: u64,
    /// See [`Sizes::new`].
    pub fair: Option<u64>,
}

pub(in crate::harness) struct Schedule {
    seed: u64,
    budget: Budget,
    /// `None` in an exhaustive run.
    sizes: Option<Sizes>,
    allowances: Allowances,
    walk: Option<Walk>,
    /// What the generator did wrong, if that ended the walk.
    pub fault_of_walk: Option<String>,
    /// What the walk has covered, each with the first case that comes after it.
    pub covered: Vec<(u64, String)>,
    next_index: u64,
    /// The work so far: as counted in the pilot, and as expected after it.
    work: u64,
    walk_work: u64,
    /// What a case of the walk took in the latest round.
    walk_mean: u64,
}

impl Schedule {
    pub(super) fn new(
        seed: u64,
        budget: Budget,
        limits: Option<Limits>,
        allowances: Allowances,
        walk: Option<Walk>,
    ) -> Self {
        Self {
            seed,
            budget,
            sizes: limits.map(|limits| Sizes::new(limits, allowances.fair)),
            allowances,
            walk,
            fault_of_walk: None,
            covered: Vec::new(),
            next_index: 0,
            work: 0,
            walk_work: 0,
            walk_mean: 0,
        }
    }

    /// The number of cases in the pilot's next round, if there is one.
    pub(in crate::harness) fn next_round(&self) -> Option<usize> {
        self.is_piloting().then(|| (self.next_index as usize / 8).max(2) * 2)
    }

    /// Ends a round of the pilot. The order of the feedback does not matter.
    pub(in crate::harness) fn learn(&mut self, feedback: Vec<Feedback>) {
        let Some(sizes) = &mut self.sizes else { return };
        let mut walked = Record::default();
        for Feedback { choice, record } in feedback {
            self.work = self.work.saturating_add(record.work);
            match choice {
                Some(choice) => sizes.learn(choice, record),
                None => walked = walked.plus(record),
            }
        }
        self.walk_work = self.walk_work.saturating_add(walked.work);
        if walked.cases > 0 {
            self.walk_mean = walked.mean_work();
        }
        let is_spent = self.work >= self.allowances.pilot || self.next_index >= MOST_PILOT_CASES;
        if is_spent && self.next_index >= LEAST_PILOT_CASES {
            sizes.settle();
        }
    }

    pub(in crate::harness) fn is_walking(&self) -> bool {
        self.walk.is_some()
    }

    pub(in crate::harness) fn sizes_stopped_at(&self) -> Option<usize> {
        self.sizes.as_ref()?.stopped_at()
    }

    fn is_piloting(&self) -> bool {
        self.sizes.as_ref().is_some_and(Sizes::is_piloting)
    }

    /// Whether a run that goes by work has planned all of its own.
    fn is_spent(&self) -> bool {
        let is_spent = self.allowances.whole.is_some_and(|whole| self.work >= whole || self.next_index >= MOST_CASES);
        is_spent && !self.is_piloting() && self.next_index.is_multiple_of(2)
    }

    /// The walk's next instance, if it comes within this much work.
    fn walk_on(&mut self, most_work: u64) -> Option<Instance> {
        let mut spent = 0;
        while spent < most_work && !self.budget.is_called_off() {
            let (item, work) = work::apart(|| without_panic(|| self.walk.as_mut()?.next()));
            let item = item.unwrap_or_else(|fault| {
                self.fault_of_walk = Some(fault);
                None
            });
            let work = work + WORK_OF_A_CANDIDATE;
            (spent, self.walk_work, self.work) = (spent + work, self.walk_work + work, self.work + work);
            match item {
                Some(Walked::Instance(instance)) => return Some(instance),
                Some(Walked::Complete(what)) => self.covered.push((self.next_index, what)),
                Some(Walked::LeftOut) => {}
                None => {
                    self.walk = None;
                    break;
                }
            }
        }
        None
    }
}

impl Iterator for Schedule {
    type Item = Task;

    fn next(&mut self) -> Option<Task> {
        let index = self.next_index;
        let task = match &self.sizes {
            _ if self.is_spent() => return None,
            None => Task { index, walked: Some(self.walk_on(u64::MAX)?), choice: None },
            Some(sizes) => {
                // Both cases of a pair have one size, so that a size is judged by both answers.
                let choice = sizes.choose(style_of(index), &mut Random::for_case(!self.seed, index / 2));
                let expected = sizes.expected_work(choice);
                let walks = match sizes.are_all_dear() {
                    true => place_of(index) % 2 == 1 && 4 * self.walk_work <= self.work,
                    false => WALK_PLACES.contains(&place_of(index)) && self.walk_work < self.allowances.walk,
                };
                let walked = if walks && self.walk.is_some() { self.walk_on(WORK_OF_A_WALK_TURN) } else { None };
                if !self.is_piloting() {
                    self.work += if walked.is_some() { self.walk_mean } else { expected };
                    self.walk_work += if walked.is_some() { self.walk_mean } else { 0 };
                }
                Task { index, walked, choice: Some(choice) }
            }
        };
        self.next_index += 1;
        Some(task)
    }
}

fn place_of(index: u64) -> usize {
    (index / 2 % STYLES.len() as u64) as usize
}

pub(in crate::harness) fn style_of(index: u64) -> Style {
    STYLES[place_of(index)]
}

/// The even cases aim at YES and the odd ones at NO.
pub(super) fn wanted_of(index: u64) -> Answer {
    index.is_multiple_of(2).into()
}

/// The pairs before this case that have its style.
pub(super) fn turn_of(index: u64) -> usize {
    let count = |styles: &[Style]| styles.iter().filter(|&&style| style == style_of(index)).count();
    (index / 2) as usize / STYLES.len() * count(&STYLES) + count(&STYLES[..place_of(index)])
}
