//! One-line tests of a [`Reduction`], and instances for proptest and quickcheck.
//!
//! Each `assert_` function runs the reduction's default number of cases from a fixed seed. It panics with a shrunk
//! counterexample on a mismatch, and also if the run is inconclusive: a test that decided nothing does not pass.
//! `PROPTEST_CASES` and `QUICKCHECK_TESTS` set another number for those two runners.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use proptest::prelude::{Rng, Strategy, TestCaseError};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};

use super::cases::{ATTEMPTS, Case, STYLED_ATTEMPTS, Style, draw_size, style_of};
use super::shrink::{Shrinking, shrink};
use super::{Campaign, Comparison, Counts, Outcome, Standing, Summary};
use crate::core::{Generate, Instance, Problem, Random, Reduction, Shrink};

const SEED: u64 = 1;

/// Tests `reduction` with the campaign that `reductio verify` runs.
#[track_caller]
pub fn assert_sound(reduction: impl Reduction) {
    let summary = Campaign::new(reduction, SEED).summarise(&()).expect("a campaign that saves nothing cannot fail");
    if let Some(mismatch) = summary.mismatches.first() {
        panic!("{}", counterexample(&mismatch.reason, &mismatch.instance, mismatch.shrinking));
    }
    assert_conclusive(&summary);
}

/// Tests `reduction` under proptest's runner, which also does the shrinking.
#[track_caller]
pub fn assert_with_proptest<R: Reduction>(reduction: R) {
    let tally = Tally::new(reduction, "PROPTEST_CASES");
    let mut config = Config { failure_persistence: None, max_shrink_iters: 100_000, ..Config::default() };
    config.cases = tally.planned.try_into().unwrap_or(u32::MAX);
    config.max_global_rejects = config.cases.saturating_mul(ATTEMPTS as u32);
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(SEED);
    }
    let strategy = Drawn(|seed| tally.draw(seed).get::<R::Source>().clone());
    let result = TestRunner::new(config).run(&strategy, |source| match tally.compare(&Instance::new(source)).outcome {
        Outcome::Mismatch(reason) => Err(TestCaseError::fail(reason)),
        Outcome::Refused(reason) => Err(TestCaseError::reject(reason)),
        _ => Ok(()),
    });
    if let Err(TestError::Fail(reason, source)) = result {
        panic!("{}", counterexample(reason.message(), &source.write(), Shrinking::Done));
    }
    assert_conclusive(&tally.summary());
}

/// Tests `reduction` under quickcheck's runner.
#[track_caller]
pub fn assert_with_quickcheck(reduction: impl Reduction) {
    let tally = Tally::new(reduction, "QUICKCHECK_TESTS");
    let runner = QuickCheck::new().rng(Gen::from_size_and_seed(100, SEED));
    runner.tests(tally.planned).max_tests(tally.planned.saturating_mul(ATTEMPTS)).quickcheck(tally.clone());
    assert_conclusive(&tally.summary());
}

fn counterexample(reason: &str, instance: &str, shrinking: Shrinking) -> String {
    let caveat =
        if shrinking == Shrinking::Flaky { "\nit is flaky: the same instance does not always disagree" } else { "" };
    format!("mismatch: {reason}{caveat}\nsmallest source instance:\n{instance}")
}

#[track_caller]
fn assert_conclusive(summary: &Summary) {
    let first = summary.problems.first().map(|problem| format!("; the first: {}", problem.reason)).unwrap_or_default();
    assert!(summary.standing() == Standing::Agrees, "inconclusive: {}{first}", summary.shortfall().unwrap_or_default());
}

/// Comparisons under another crate's runner, counted as a campaign counts them.
#[derive(Clone)]
struct Tally {
    campaign: Campaign,
    planned: u64,
    summary: Rc<RefCell<Summary>>,
}

impl Tally {
    /// `variable` is how that runner's users set its number of cases.
    fn new(reduction: impl Reduction, variable: &str) -> Self {
        let mut campaign = Campaign::new(reduction, SEED);
        // The runner could not tell a stretch case, which may stay undecided, from any other.
        campaign.cases.may_stretch = false;
        let asked = std::env::var(variable)
            .ok()
            .map(|text| text.trim().parse().unwrap_or_else(|cause| panic!("{variable}: {cause}")));
        let planned = asked.unwrap_or(campaign.cases.judge.pipeline.default_cases);
        Self { planned, summary: Rc::new(campaign.blank_summary().into()), campaign }
    }

    fn draw(&self, seed: u64) -> Instance {
        let (cases, mut random) = (&self.campaign.cases, Random::new(seed));
        let size = draw_size(&mut random, cases.size);
        let Counts { cases: compared, redrawn, .. } = self.summary.borrow().counts;
        let style = if redrawn > STYLED_ATTEMPTS * (compared + 1) { Style::Plain } else { style_of(seed) };
        cases.draw(&mut random, seed, size, style).unwrap_or_else(|outcome| panic!("{outcome:?}")).instance
    }

    /// The runner draws another instance in place of a refused one, so that is no case.
    fn compare(&self, source: &Instance) -> Comparison {
        let case = Case::plain(0, self.campaign.cases.compare(source));
        let mut summary = self.summary.borrow_mut();
        match summary.counts.cases {
            _ if case.comparison.is_skipped() => summary.counts.redrawn += 1,
            index => summary.count(index, &case, Duration::ZERO),
        }
        case.comparison
    }

    /// The cases that the runner gave up on count as skipped.
    fn summary(&self) -> Summary {
        let mut summary = self.summary.take();
        summary.counts.skipped = self.planned.saturating_sub(summary.counts.cases);
        summary.counts.cases += summary.counts.skipped;
        summary.small_space = self.campaign.has_few_instances(summary.counts.cases);
        summary
    }
}

impl Testable for Tally {
    fn result(&self, generator: &mut Gen) -> TestResult {
        let comparison = self.compare(&self.draw(seed_from(generator)));
        match comparison.outcome {
            Outcome::Refused(_) => TestResult::discard(),
            Outcome::Mismatch(_) => {
                let (smallest, shrinking) = shrink(&self.campaign.cases, &comparison);
                let reason = smallest.outcome.reason().unwrap_or_default();
                TestResult::error(counterexample(reason, &smallest.source().text(), shrinking))
            }
            _ => TestResult::passed(),
        }
    }
}

/// quickcheck favours a few extreme numbers, so one of them is a poor seed.
fn seed_from(generator: &mut Gen) -> u64 {
    (0..4).fold(0, |seed, _| Random::new(seed ^ u64::arbitrary(generator)).bits())
}

/// One of `P`'s plain instances up to `size`, or now and then a degenerate one.
fn any_instance<P: Generate>(seed: u64, size: usize) -> P {
    let mut random = Random::new(seed);
    let size = draw_size(&mut random, size.clamp(1, P::MAX_SIZE));
    if random.one_in(8) { P::degenerate(&mut random, size) } else { P::generate(&mut random, size) }
}

/// A proptest strategy for the instances of `P` up to `size`. They shrink to valid instances.
///
/// ```
/// use proptest::prelude::*;
/// use reductio::{Cnf, Problem, Source, property::instances};
///
/// proptest!(|(cnf in instances::<Cnf>(5))| {
///     prop_assert_eq!(Cnf::read(&Source::new("written", cnf.write())).unwrap(), cnf);
/// });
/// ```
pub fn instances<P: Generate + Shrink>(size: usize) -> impl Strategy<Value = P> {
    Drawn(move |seed| any_instance::<P>(seed, size))
}

pub(crate) struct Drawn<F>(pub(crate) F);

impl<F> std::fmt::Debug for Drawn<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Instances")
    }
}

impl<P: Shrink, F: Fn(u64) -> P> Strategy for Drawn<F> {
    type Tree = Descent<P>;
    type Value = P;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(Descent { failing: (self.0)(runner.rng().next_u64()), candidate: None, untried: Vec::new().into_iter() })
    }
}

/// proptest calls `simplify` when the current value fails, and `complicate` when it passes.
pub(crate) struct Descent<P> {
    failing: P,
    candidate: Option<P>,
    untried: std::vec::IntoIter<P>,
}

impl<P: Shrink> ValueTree for Descent<P> {
    type Value = P;

    fn current(&self) -> P {
        self.candidate.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        self.failing = self.current();
        self.untried = self.failing.shrink().collect::<Vec<_>>().into_iter();
        self.complicate()
    }

    fn complicate(&mut self) -> bool {
        self.candidate = self.untried.next();
        self.candidate.is_some()
    }
}

/// Makes any problem of your own quickcheck's `Arbitrary`. The built-in problems are so already.
#[derive(Clone, Debug)]
pub struct Arbitrarily<P>(pub P);

impl<P: Generate + Shrink> Arbitrary for Arbitrarily<P> {
    fn arbitrary(generator: &mut Gen) -> Self {
        // quickcheck's default size is 100, which stands for the problem's own default.
        Self(any_instance(seed_from(generator), (P::DEFAULT_SIZE * generator.size()).div_ceil(100)))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrink().map(Self).collect::<Vec<_>>().into_iter())
    }
}

/// Implements quickcheck's `Arbitrary` for problems of this crate.
macro_rules! arbitrary {
    ($($problem:ty),*) => {$(
        impl quickcheck::Arbitrary for $problem {
            fn arbitrary(generator: &mut quickcheck::Gen) -> Self {
                <$crate::harness::property::Arbitrarily<Self> as quickcheck::Arbitrary>::arbitrary(generator).0
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                Box::new(quickcheck::Arbitrary::shrink(&$crate::harness::property::Arbitrarily(self.clone())).map(|smaller| smaller.0))
            }
        }
    )*};
}
pub(crate) use arbitrary;
