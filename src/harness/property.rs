//! One-line tests of a [`Reduction`], and instances for proptest and quickcheck.
//!
//! Each `assert_` function runs the reduction's default number of cases from a fixed seed. It panics with a shrunk
//! counterexample on a mismatch, and also if the run is inconclusive: a test that decided nothing does not pass.

use std::cell::RefCell;
use std::rc::Rc;

use proptest::prelude::{Rng, Strategy, TestCaseError};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};

use super::cases::{draw_size, random_case};
use super::{Campaign, Counts, Judge, Outcome, Premise, Standing, shrink};
use crate::core::{Budget, Generate, Instance, Pipeline, Problem, Random, Reduction, Shrink};
use crate::games::anpanman::Anpanman;
use crate::games::geister::{Geister, Purple};
use crate::games::iq::Iq;
use crate::games::ostle::Ostle;
use crate::games::tsume::Tsume;
use crate::graphs::geography::Geography;
use crate::graphs::hamilton::Hamilton;
use crate::logic::qbf::Qbf;
use crate::logic::sat::Cnf;

const SEED: u64 = 1;

/// Tests `reduction` with the campaign that `reductio verify` runs.
#[track_caller]
pub fn assert_sound(reduction: impl Reduction) {
    let summary = Campaign::new(judge_of(reduction), SEED).run(&()).expect("a campaign that saves nothing cannot fail");
    if let Some(mismatch) = summary.mismatches.first() {
        panic!("{}", counterexample(&mismatch.reason, &mismatch.instance));
    }
    let first = summary.problems.first().map(|problem| format!("; the first: {}", problem.reason)).unwrap_or_default();
    assert!(summary.standing() == Standing::Agrees, "inconclusive: {}{first}", summary.shortfall().unwrap_or_default());
}

/// Tests `reduction` under proptest's runner, which also does the shrinking.
#[track_caller]
pub fn assert_with_proptest<R: Reduction>(reduction: R) {
    let trials = Trials::new(reduction);
    let cases = trials.judge.pipeline.default_cases as u32;
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(SEED),
        failure_persistence: None,
        max_shrink_iters: 100_000,
        ..Config::default()
    };
    let strategy = Drawn(|seed| trials.draw(seed).get::<R::Source>().clone());
    let result = TestRunner::new(config).run(&strategy, |source| match trials.run(&Instance::new(source)).outcome {
        Outcome::Mismatch(reason) => Err(TestCaseError::fail(reason)),
        _ => Ok(()),
    });
    match result {
        Ok(()) => trials.assert_conclusive(),
        Err(TestError::Fail(reason, source)) => panic!("{}", counterexample(reason.message(), &source.write())),
        Err(abort) => panic!("{abort}"),
    }
}

/// Tests `reduction` under quickcheck's runner.
#[track_caller]
pub fn assert_with_quickcheck(reduction: impl Reduction) {
    let trials = Trials::new(reduction);
    let cases = trials.judge.pipeline.default_cases;
    QuickCheck::new().rng(Gen::from_size_and_seed(100, SEED)).tests(cases).max_tests(cases).quickcheck(trials.clone());
    trials.assert_conclusive();
}

fn judge_of(reduction: impl Reduction) -> Judge {
    Judge::new(Pipeline::of(reduction), Budget::default())
}

fn counterexample(reason: &str, instance: &str) -> String {
    format!("mismatch: {reason}\nsmallest source instance:\n{instance}")
}

/// Comparisons under another crate's runner, with a count of their outcomes.
#[derive(Clone)]
struct Trials {
    judge: Judge,
    counts: Rc<RefCell<Counts>>,
}

impl Trials {
    fn new(reduction: impl Reduction) -> Self {
        Self { judge: judge_of(reduction), counts: Rc::default() }
    }

    fn draw(&self, seed: u64) -> Instance {
        let mut random = Random::new(seed);
        let size = draw_size(&mut random, self.judge.pipeline.default_size);
        random_case(&self.judge.pipeline, &Premise::default(), &mut random, seed, size)
    }

    fn run(&self, source: &Instance) -> super::Comparison {
        let comparison = self.judge.compare(source);
        self.counts.borrow_mut().add(Counts::of(&comparison.outcome));
        comparison
    }

    #[track_caller]
    fn assert_conclusive(&self) {
        if let Some(shortfall) = self.counts.borrow().shortfall() {
            panic!("inconclusive: {shortfall}");
        }
    }
}

impl Testable for Trials {
    fn result(&self, generator: &mut Gen) -> TestResult {
        let comparison = self.run(&self.draw(seed_from(generator)));
        if !matches!(comparison.outcome, Outcome::Mismatch(_)) {
            return TestResult::passed();
        }
        let smallest = shrink::minimise(&self.judge, &Premise::default(), comparison);
        TestResult::error(counterexample(
            smallest.outcome.reason().unwrap_or_default(),
            &smallest.links[0].instance.text(),
        ))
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

struct Drawn<F>(F);

impl<F> std::fmt::Debug for Drawn<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Instances")
    }
}

impl<P: Shrink, F: Fn(u64) -> P> Strategy for Drawn<F> {
    type Tree = Shrinking<P>;
    type Value = P;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(Shrinking { failing: (self.0)(runner.rng().next_u64()), candidate: None, untried: Vec::new().into_iter() })
    }
}

/// proptest calls `simplify` when the current value fails, and `complicate` when it passes.
struct Shrinking<P> {
    failing: P,
    candidate: Option<P>,
    untried: std::vec::IntoIter<P>,
}

impl<P: Shrink> ValueTree for Shrinking<P> {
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

macro_rules! arbitrary {
    ($($problem:ty),*) => {$(
        impl Arbitrary for $problem {
            fn arbitrary(generator: &mut Gen) -> Self {
                Arbitrarily::arbitrary(generator).0
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                Box::new(Arbitrarily(self.clone()).shrink().map(|smaller| smaller.0))
            }
        }
    )*};
}

arbitrary!(Cnf, Qbf, Geography, Hamilton, Iq, Ostle, Tsume, Geister, Purple, Anpanman);
