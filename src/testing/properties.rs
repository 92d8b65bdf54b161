//! Property tests under proptest, from a fixed seed. A failure is shrunk and printed.
//!
//! A property may count what it sees, so that its test can demand enough of each answer afterwards.
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` set another number of cases and another seed.

use std::cell::RefCell;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::rc::Rc;

use itertools::iproduct;
use proptest::prelude::{Rng, Strategy};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use crate::core::{Generate, Problem, Random, Shrink};
use crate::harness::property::Drawn;

/// For a property of every valid instance. A failure shrinks by the problem's [`Shrink`].
pub(crate) fn for_instances<P: Shrink>(cases: u32, draw: impl Fn(&mut Random) -> P, mut property: impl FnMut(&P)) {
    let draw: &dyn Fn(u64) -> P = &|seed| draw(&mut Random::new(seed));
    run(cases, Drawn(draw), &mut |instance| property(&instance), &|instance| instance.write());
}

/// For a property of what `draw` makes, or one that makes choices of its own. A failure shrinks by simpler choices.
pub(crate) fn for_drawn<P: Problem>(
    cases: u32,
    draw: impl Fn(&mut Random) -> P,
    mut property: impl FnMut(&P, &mut Random),
) {
    run_on_choices(cases, &mut |random| property(&draw(random), random), &|random| draw(random).write());
}

/// [`for_drawn`] for a value that is no instance.
pub(crate) fn for_all<T: Debug>(cases: u32, draw: impl Fn(&mut Random) -> T, mut property: impl FnMut(T, &mut Random)) {
    run_on_choices(cases, &mut |random| property(draw(random), random), &|random| format!("{:?}", draw(random)));
}

/// Draws instances of these sizes, one in `degenerate_one_in` of them degenerate.
pub(crate) fn mixed<P: Generate>(sizes: RangeInclusive<usize>, degenerate_one_in: usize) -> impl Fn(&mut Random) -> P {
    move |random| {
        let size = random.within(sizes.clone());
        if random.one_in(degenerate_one_in) { P::degenerate(random, size) } else { P::generate(random, size) }
    }
}

/// Draws plain instances of these sizes.
pub(crate) fn plain<P: Generate>(sizes: RangeInclusive<usize>) -> impl Fn(&mut Random) -> P {
    move |random| {
        let size = random.within(sizes.clone());
        P::generate(random, size)
    }
}

fn run<S: Strategy>(cases: u32, strategy: S, property: &mut dyn FnMut(S::Value), show: &dyn Fn(S::Value) -> String) {
    let mut config = Config { failure_persistence: None, max_shrink_iters: 20_000, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let property = RefCell::new(property);
    let holds = |value| {
        property.borrow_mut()(value);
        Ok(())
    };
    match TestRunner::new(config).run(&strategy, holds) {
        Err(TestError::Fail(reason, smallest)) => panic!("{reason}\nsmallest failing value:\n{}", show(smallest)),
        outcome => outcome.unwrap(),
    }
}

fn run_on_choices(cases: u32, property: &mut dyn FnMut(&mut Random), show: &dyn Fn(&mut Random) -> String) {
    run(cases, Choices, &mut |random| property(&mut random.borrow_mut()), &|random| show(&mut random.borrow_mut()));
}

/// The strategy whose value is a [`Random`], and which shrinks the choices that a failing test took from it.
#[derive(Debug)]
struct Choices;

impl Strategy for Choices {
    type Tree = Tape;
    type Value = Rc<RefCell<Random>>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let stream = Random::new(runner.rng().next_u64());
        let lent = Rc::new(stream.clone().into());
        Ok(Tape { stream, lent, failing: None, candidate: None, untried: Box::new(std::iter::empty()) })
    }
}

struct Tape {
    stream: Random,
    /// The source that the last test was given.
    lent: Rc<RefCell<Random>>,
    failing: Option<Vec<usize>>,
    candidate: Option<Vec<usize>>,
    untried: Box<dyn Iterator<Item = Vec<usize>>>,
}

impl ValueTree for Tape {
    type Value = Rc<RefCell<Random>>;

    fn current(&self) -> Self::Value {
        let script = self.candidate.as_ref().or(self.failing.as_ref()).cloned().unwrap_or_default();
        self.lent.replace(self.stream.clone().replaying(script));
        Rc::clone(&self.lent)
    }

    fn simplify(&mut self) -> bool {
        // A test can outrun its script. Only fewer choices or else lower ones are progress, so shrinking ends.
        let made = self.lent.borrow().choices().to_vec();
        if self.failing.as_ref().is_none_or(|failing| (made.len(), &made) < (failing.len(), failing)) {
            self.untried = Box::new(simpler(made.clone()));
            self.failing = Some(made);
        }
        self.complicate()
    }

    fn complicate(&mut self) -> bool {
        self.candidate = self.untried.next();
        self.candidate.is_some()
    }
}

/// Each script with one choice lowered; then with one to four left out; then both, as when a counted list loses an item.
fn simpler(choices: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    let count = choices.len();
    let positive: Vec<_> = choices.iter().copied().enumerate().filter(|&(_, choice)| choice > 0).collect();
    let lowered = iproduct!(positive.clone(), [1, 2, 8, usize::MAX]);
    let lowered = lowered.map(|((at, choice), part)| (Some((at, choice - choice.div_ceil(part))), 0..0));
    let cut = iproduct!(0..count, 1..=4).map(|(from, length)| (None, from..from + length));
    let both = iproduct!(positive, 1..=16, 1..=4);
    let both = both.map(|((at, choice), gap, length)| (Some((at, choice - 1)), at + gap..at + gap + length));
    lowered.chain(cut).chain(both).filter(move |(_, cut)| cut.end <= count).map(move |(lowered, cut)| {
        let mut script = choices.clone();
        if let Some((at, choice)) = lowered {
            script[at] = choice;
        }
        script.drain(cut);
        script
    })
}

#[test]
fn a_false_property_is_reported_with_a_least_value() {
    let report = |test: fn()| *std::panic::catch_unwind(test).unwrap_err().downcast::<String>().unwrap();
    let lists = report(|| {
        // On zeros alone, this would draw for ever.
        let positive = |random: &mut Random| std::iter::repeat_with(|| random.below(1000)).find(|&item| item > 0);
        let list = |random: &mut Random| (0..random.below(12)).filter_map(|_| positive(random)).collect::<Vec<_>>();
        for_all(100, list, |list, _| assert!(list.iter().all(|&item| item < 700), "too large"));
    });
    assert_eq!(lists, "too large\nsmallest failing value:\n[700]");
    let formulas = report(|| for_instances(100, plain(5..=5), |cnf: &crate::Cnf| assert!(cnf.clauses().is_empty())));
    assert!(formulas.ends_with("smallest failing value:\np cnf 0 1\n0\n"), "{formulas}");
}
