//! Where a campaign's instances come from, and how one case is run.

mod critical;
mod make;
mod schedule;
mod sizes;
#[cfg(test)]
mod tests;
mod walk;

use itertools::{Itertools, iproduct};

pub(crate) use self::critical::draw_balanced;
use rayon::prelude::*;

use self::critical::{DRAWS, guess};
pub(super) use self::make::Style;
use self::make::{Maker, Order};
use self::schedule::{Allowances, turn_of, wanted_of};
pub(super) use self::schedule::{Feedback, Schedule, Task, style_of};
pub(super) use self::sizes::draw_size;
use self::sizes::{Choice, Limits, Record, growing_to, is_ordinary};
use super::premise::Premise;
use super::program::{Failure, Input, Printed, Program};
use super::{Comparison, Judge, Outcome, without_panic};
use crate::core::{Error, Family, Instance, Random, Walked, work};

/// How often a case is begun again because it is outside the premise. A filter that keeps 1 in 40 still fills 96%.
pub(super) const ATTEMPTS: u64 = 128;
/// A premise may rule out every instance of some size, or of some style. So later attempts draw another size, and then
/// are plain ones.
const SIZED_ATTEMPTS: u64 = 3;
pub(super) const STYLED_ATTEMPTS: u64 = 16;
/// A size is worth a run of its own if so many draws give both answers as asked, and `DIFFERENT_AT_LEAST` instances.
const TRIAL_DRAWS: u64 = 40;
const DIFFERENT_AT_LEAST: usize = 24;
const LEAST_EXHAUSTIVE_SIZE: usize = 2;
/// It counts the candidates that are left out too.
const MOST_LISTED_BY_DEFAULT: usize = 10_000;
/// The work above which a size is drawn less often: in a run that goes by work, and in one of so many cases.
const FAIR_WORK: u64 = 1500;
const FAIR_WORK_OF_COUNTED_CASES: u64 = 50_000;

/// An instance, with the style that it really has.
pub(super) struct Drawn {
    pub instance: Instance,
    pub style: Style,
    warnings: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Origin {
    #[default]
    Random,
    /// Every instance up to the size.
    Exhaustive,
    Program(Program),
}

/// What decides each case of a campaign, and how it is compared.
#[derive(Clone)]
pub(crate) struct Cases {
    pub judge: Judge,
    pub premise: Premise,
    pub origin: Origin,
    pub seed: u64,
    /// The size that most cases keep to.
    pub size: usize,
    /// Whether some cases may be larger.
    pub may_stretch: bool,
    /// Ordinary cases up to this size get the whole budget. Any other that stays undecided gives way to one of these.
    assured_size: usize,
    /// Whether the reduction draws its own instances. Its premise is then unknown, so they are never altered.
    has_own_generator: bool,
}

/// The first cases of a campaign that has no pilot.
pub(crate) fn first_comparisons(judge: Judge, seed: u64, count: usize) -> Vec<Comparison> {
    let cases = Cases::new(judge, seed);
    let tasks: Vec<_> = cases.without_pilot().take(count).collect();
    tasks.par_iter().map(|task| cases.run(task).0.comparison).collect()
}

/// One case, as it turned out.
pub(super) struct Case {
    /// The size that it counts under.
    pub size: usize,
    /// The instances before this one, which were outside the premise.
    pub redrawn: u64,
    /// `None` for an instance of the walk.
    pub style: Option<Style>,
    /// Whether this stands in for a case that stayed undecided on its small budget.
    pub is_substitute: bool,
    /// Whether it stands in for an instance of the walk that is outside the premise.
    pub follows_refused_walk: bool,
    pub comparison: Comparison,
}

impl Case {
    pub(super) fn plain(size: usize, comparison: Comparison) -> Self {
        Self {
            size,
            redrawn: 0,
            style: Some(Style::Plain),
            is_substitute: false,
            follows_refused_walk: false,
            comparison,
        }
    }
}

impl Cases {
    /// The reduction's own random cases, at its default size.
    pub(super) fn new(judge: Judge, seed: u64) -> Self {
        let (pipeline, generator) = (&judge.pipeline, judge.pipeline.generator());
        let (size, may_stretch) = (pipeline.default_size, pipeline.may_stretch);
        let premise = Premise { shapes: pipeline.shapes.clone(), filter: None };
        // A reduction that leaves the drawing to its source gives the source's instance for every seed.
        let has_own_generator = iproduct!(0..4, [1, size]).any(|(seed, size)| {
            let own = without_panic(|| pipeline.stages[0].generate(&mut Random::new(seed), size, Family::Plain));
            let usual = || generator.generate(&mut Random::new(seed), size, Family::Plain, &premise.shapes);
            own.map_or(true, |own| own.is_some_and(|own| own.text() != usual().text()))
        });
        Self { size, may_stretch, assured_size: size, has_own_generator, judge, premise, origin: Origin::Random, seed }
    }

    /// The words that ask for these cases, apart from the seed.
    pub(super) fn arguments(&self) -> Vec<String> {
        let origin = match &self.origin {
            Origin::Random => Vec::new(),
            Origin::Exhaustive => vec!["--exhaustive".to_owned()],
            Origin::Program(program) => program.arguments().into(),
        };
        let size = if self.may_stretch { Vec::new() } else { vec!["--size".to_owned(), self.size.to_string()] };
        [self.judge.arguments(), self.premise.arguments(), origin, size].concat()
    }

    /// The work of an outside program cannot be counted, so a run with one goes by a number of cases and has no pilot.
    pub(super) fn is_work_counted(&self) -> bool {
        matches!(self.origin, Origin::Random) && self.premise.filter.is_none() && !self.judge.runs_commands()
    }

    /// Plans the run. With `default_work` its sizes are found from the smallest up, and it ends after that much work,
    /// unless it `is_endless`.
    pub(super) fn schedule(&mut self, default_work: Option<u64>, is_endless: bool) -> Result<Schedule, Error> {
        let (usual, stretch) = (self.size, self.stretch_size());
        let ordinary = match default_work {
            Some(_) if self.may_stretch => stretch.max(3 * usual).min(self.judge.pipeline.generator().max_size()),
            None if self.is_work_counted() => stretch,
            _ => usual,
        };
        self.assured_size = default_work.map_or(usual, |_| self.least_size_worth_a_run());
        let whole = default_work.filter(|_| !is_endless);
        let fair = default_work.map_or(FAIR_WORK_OF_COUNTED_CASES, |_| FAIR_WORK);
        let allowances = Allowances {
            whole,
            pilot: default_work.map_or(work::SECOND, |work| work / 4),
            walk: whole.map_or(u64::MAX, |work| work / 4),
            fair: self.is_work_counted().then_some(fair),
        };
        let limits = Limits { assured: self.assured_size, usual, ordinary, stretch };
        let (limits, walk) = match self.origin {
            Origin::Random => (Some(limits), without_panic(|| self.maker(usual).walk(usual)).ok()),
            Origin::Exhaustive => (None, Some(without_panic(|| self.maker(usual).every(usual)).map_err(Error::Usage)?)),
            Origin::Program(_) => (Some(limits), None),
        };
        Ok(Schedule::new(self.seed, self.judge.budget, limits, allowances, walk))
    }

    /// Drawn cases of the usual sizes, for a caller that runs them as it likes.
    pub(super) fn without_pilot(&self) -> Schedule {
        let limits = Limits { assured: self.size, usual: self.size, ordinary: self.size, stretch: self.stretch_size() };
        let allowances = Allowances { whole: None, pilot: 0, walk: 0, fair: None };
        Schedule::new(self.seed, self.judge.budget, Some(limits), allowances, None)
    }

    /// The size of an exhaustive run that names none: the largest whose instances are soon listed.
    pub(crate) fn exhaustive_size(&self) -> usize {
        let is_short = |&size: &usize| {
            without_panic(|| self.maker(size).every(size).nth(MOST_LISTED_BY_DEFAULT).is_none()).unwrap_or(false)
        };
        (LEAST_EXHAUSTIVE_SIZE + 1..=self.size).take_while(is_short).last().unwrap_or(LEAST_EXHAUSTIVE_SIZE)
    }

    fn stretch_size(&self) -> usize {
        if self.may_stretch { self.judge.pipeline.generator().stretch_size().max(self.size) } else { self.size }
    }

    /// It asks nothing of the reduction, so it is quick however dear the images are.
    fn least_size_worth_a_run(&self) -> usize {
        let is_worth = |&size: &usize| {
            let draw = |index| {
                let order = Order { style: Style::Plain, size, wanted: wanted_of(index), turn: 0 };
                let (instance, _) = self.maker(size).make(order, &mut Random::for_case(self.seed, index));
                let is_as_asked = guess(&instance).is_none_or(|answer| answer == order.wanted);
                (is_as_asked && self.premise.shapes.hold(&instance)).then(|| instance.text())
            };
            let texts = without_panic(|| self.judge.budget.confine(|| (0..TRIAL_DRAWS).map(draw).collect()));
            let texts: Option<Vec<String>> = texts.ok().and_then(Result::ok).flatten();
            texts.is_some_and(|texts| texts.iter().unique().count() >= DIFFERENT_AT_LEAST)
        };
        growing_to(self.size).skip(1).find(is_worth).unwrap_or(self.size)
    }

    pub(super) fn run(&self, task: &Task) -> (Case, Feedback) {
        let (case, work) = work::apart(|| match (&task.walked, task.choice) {
            (Some(instance), choice) => self.run_walked(task.index, instance, choice),
            (None, choice) => self.run_drawn(task.index, choice.expect("a task has an instance or a choice"), false),
        });
        let decided = u64::from(case.comparison.is_decided() && !case.is_substitute);
        let choice = task.choice.filter(|_| task.walked.is_none());
        (case, Feedback { choice, record: Record { cases: 1, decided, work } })
    }

    fn run_walked(&self, index: u64, instance: &Instance, substitute: Option<Choice>) -> Case {
        let Some(choice) = substitute else {
            return Case { style: None, ..Case::plain(instance.measure() as usize, self.compare(instance)) };
        };
        let size = own_size(instance);
        let is_assured = size.is_some_and(|size| size <= self.assured_size);
        let comparison = if is_assured { self.compare(instance) } else { self.compare_briefly(instance, true) };
        match comparison.outcome {
            _ if self.judge.budget.is_called_off() => {}
            Outcome::Refused(_) => {
                let case = self.run_drawn(index, choice, false);
                return Case { redrawn: case.redrawn + 1, follows_refused_walk: true, ..case };
            }
            Outcome::Undecided(_) if !is_assured => return self.run_drawn(index, choice, true),
            _ => {}
        }
        Case { style: None, ..Case::plain(size.unwrap_or(1), comparison) }
    }

    /// Draws until an instance is inside the premise, and compares that.
    fn run_drawn(&self, index: u64, first: Choice, mut is_substitute: bool) -> Case {
        let (mut random, mut redrawn) = (Random::for_case(self.seed, index), 0);
        loop {
            let Choice { mut style, mut size } = first;
            if is_substitute {
                (style, size) = (Style::Critical, self.assured_size);
            }
            if redrawn >= STYLED_ATTEMPTS {
                style = Style::Plain;
            }
            if redrawn >= SIZED_ATTEMPTS && is_ordinary(style) {
                size = draw_size(&mut random, self.size);
            }
            let is_assured = is_substitute || is_ordinary(style) && size <= self.assured_size;
            let case = self.attempt(&mut random, index, Choice { style, size }, is_assured);
            let goes_on = !self.judge.budget.is_called_off();
            match case.comparison.outcome {
                Outcome::Refused(_) if goes_on && redrawn + 1 < ATTEMPTS => redrawn += 1,
                Outcome::Undecided(_) if goes_on && !is_assured => is_substitute = true,
                _ => return Case { redrawn, is_substitute, ..case },
            }
        }
    }

    fn attempt(&self, random: &mut Random, index: u64, choice: Choice, is_assured: bool) -> Case {
        let Drawn { instance, style, warnings } = match self.draw(random, index, choice.size, choice.style) {
            Ok(drawn) => drawn,
            Err(outcome) => return Case::plain(choice.size, Comparison::unstarted(outcome, None)),
        };
        // A large style that the problem lacks has given an ordinary instance.
        let size =
            if is_ordinary(style) && !is_ordinary(choice.style) { choice.size.min(self.size) } else { choice.size };
        let mut comparison = match is_assured || is_ordinary(style) && size <= self.assured_size {
            true => self.compare(&instance),
            false => self.compare_briefly(&instance, is_ordinary(style) && size <= self.size),
        };
        comparison.warnings.extend(warnings);
        Case { style: Some(style), ..Case::plain(own_size(&instance).unwrap_or(size), comparison) }
    }

    /// On a small budget. A reduction is polynomial, so one that cannot even build the image of a usual instance may
    /// never end: it gets the whole budget to show that.
    fn compare_briefly(&self, instance: &Instance, is_usual: bool) -> Comparison {
        let mut cases = self.clone();
        cases.judge.budget = cases.judge.budget.small();
        let comparison = cases.compare(instance);
        let is_unbuilt = matches!(comparison.outcome, Outcome::Undecided(_))
            && comparison.links.len() <= self.judge.pipeline.stages.len();
        if is_usual && is_unbuilt { self.compare(instance) } else { comparison }
    }

    pub(super) fn draw(&self, random: &mut Random, index: u64, size: usize, style: Style) -> Result<Drawn, Outcome> {
        if let Origin::Program(generator) = &self.origin {
            let size = if is_ordinary(style) { size } else { draw_size(random, self.size) };
            let print = |_| self.generate_with(generator, random.bits() >> 33, size);
            let suits = |printed: &Printed| guess(&printed.instance).is_none_or(|answer| answer == wanted_of(index));
            let printed = (0..DRAWS).map(print).find_or_last(|printed| printed.as_ref().map_or(true, suits));
            let Printed { instance, warnings } = printed.expect("there are draws")?;
            return Ok(Drawn { instance, style: Style::Plain, warnings });
        }
        let order = Order { style, size, wanted: wanted_of(index), turn: turn_of(index) };
        let maker = self.maker(if is_ordinary(style) { size.max(self.assured_size) } else { self.size });
        let made = without_panic(|| self.judge.budget.confine(|| maker.make(order, random)));
        let gave_up = |why| Outcome::Undecided(format!("drawing the instance: {why}"));
        let (instance, style) = made.map_err(Outcome::Failed)?.map_err(gave_up)?;
        Ok(Drawn { instance, style, warnings: Vec::new() })
    }

    fn maker(&self, usual_size: usize) -> Maker<'_> {
        let pipeline = &self.judge.pipeline;
        Maker {
            generator: pipeline.generator(),
            own: self.has_own_generator.then(|| &pipeline.stages[0]),
            shapes: &self.premise.shapes,
            usual_size,
        }
    }

    /// The generator finds its seed and size on standard input and in its environment.
    pub(super) fn generate_with(&self, generator: &Program, seed: u64, size: usize) -> Result<Printed, Failure> {
        let environment = vec![("REDUCTIO_SEED", seed.to_string()), ("REDUCTIO_SIZE", size.to_string())];
        let input = Input { text: format!("{seed} {size}\n"), extension: "txt", environment };
        let pipeline = &self.judge.pipeline;
        generator.print(&input, &self.judge.budget, &|output| pipeline.source.read(output, &pipeline.given))
    }

    /// Compares an instance, if it is inside the premise.
    pub(super) fn compare(&self, instance: &Instance) -> Comparison {
        match self.premise.admits(instance, &self.judge.budget) {
            Ok(true) => self.judge.compare(instance),
            Ok(false) => Comparison::unstarted(Outcome::Refused("outside the premise".to_owned()), Some(instance)),
            Err(failure) => Comparison::unstarted(failure.into(), Some(instance)),
        }
    }

    /// What the source problem alone gives for the first cases, within the shapes: with no filter, and no reduction to
    /// narrow or refuse them.
    pub(super) fn unrestricted(&self, count: usize) -> Vec<Instance> {
        let mut plain = Self { has_own_generator: false, assured_size: self.size, ..self.clone() };
        plain.judge.pipeline.stages.clear();
        let draw = |index| {
            let mut random = Random::for_case(self.seed, index);
            let size = draw_size(&mut random, self.size);
            Some(plain.draw(&mut random, index, size, style_of(index)).ok()?.instance)
        };
        let listed = |item| if let Walked::Instance(instance) = item { Some(instance) } else { None };
        let instances = match self.origin {
            Origin::Exhaustive => plain.maker(self.size).every(self.size).filter_map(listed).take(count).collect_vec(),
            _ => (0..count as u64).filter_map(draw).collect(),
        };
        instances.into_iter().filter(|instance| self.premise.shapes.hold(instance)).collect()
    }
}

/// What is pared, stretched or printed by a user's generator need not have the size that was asked for.
fn own_size(instance: &Instance) -> Option<usize> {
    instance.extents().first().filter(|(name, _)| *name != "size").map(|&(_, size)| size as usize)
}
