//! Where a campaign's instances come from. A case depends only on the seed and its index.

mod critical;
mod make;
mod walk;

use itertools::{Itertools, iproduct};

pub(crate) use self::critical::draw_balanced;
use self::critical::{DRAWS, guess};
pub(super) use self::make::Style;
use self::make::{Maker, Order};
use super::judge::{Comparison, Judge, Outcome, without_panic};
use super::premise::Premise;
use super::program::{Failure, Input, Printed, Program};
use crate::core::{Answer, Error, Family, Instance, Random};

/// How often a case is begun again because it is outside the premise. A filter that keeps 1 in 40 still fills 96%.
pub(super) const ATTEMPTS: u64 = 128;
/// A premise may rule out every instance of some style, so later attempts are plain ones.
pub(super) const STYLED_ATTEMPTS: u64 = 16;
/// The styles of the pairs of cases, over and over. Their number is prime, so that every shard gets all of them.
const STYLES: [Style; 11] = {
    use Style::*;
    [Critical, Critical, Plain, Stretch, Critical, Degenerate, Critical, Stretch, Critical, Critical, Stretch]
};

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
    pub size: usize,
    pub stretch_size: usize,
    /// An instance of a larger measure is drawn again.
    pub most_measure: Option<u64>,
    /// Whether the reduction draws its own instances. Its premise is then unknown, so they are never altered.
    has_own_generator: bool,
}

/// One case, as it turned out.
pub(super) struct Case {
    /// The size that it counts under.
    pub size: usize,
    /// The instances before this one, which were outside the premise.
    pub redrawn: u64,
    pub style: Style,
    /// Whether this stands in for a stretch case that stayed undecided.
    pub is_substitute: bool,
    pub comparison: Comparison,
}

impl Case {
    pub(super) fn plain(size: usize, comparison: Comparison) -> Self {
        Self { size, redrawn: 0, style: Style::Plain, is_substitute: false, comparison }
    }
}

/// Each case's index, with its instance if the instances are listed and not drawn.
type Listing = Box<dyn Iterator<Item = (u64, Option<Instance>)> + Send>;

impl Cases {
    /// The reduction's own random cases, at its default size.
    pub(crate) fn new(judge: Judge, seed: u64) -> Self {
        let (pipeline, generator) = (&judge.pipeline, judge.pipeline.generator());
        let size = pipeline.default_size;
        let stretch_size = if pipeline.may_stretch { generator.stretch_size() } else { size };
        let premise = Premise { shapes: pipeline.shapes.clone(), filter: None };
        // A reduction that leaves the drawing to its source gives the source's instance for every seed.
        let has_own_generator = iproduct!(0..4, [1, size]).any(|(seed, size)| {
            let own = without_panic(|| pipeline.stages[0].generate(&mut Random::new(seed), size, Family::Plain));
            let usual = || generator.generate(&mut Random::new(seed), size, Family::Plain, &premise.shapes);
            own.map_or(true, |own| own.is_some_and(|own| own.text() != usual().text()))
        });
        let most_measure = pipeline.default_measure;
        Self { size, stretch_size, most_measure, has_own_generator, judge, premise, origin: Origin::Random, seed }
    }

    /// The words that ask for these cases, apart from the seed.
    pub(super) fn arguments(&self) -> Vec<String> {
        let origin = match &self.origin {
            Origin::Random => Vec::new(),
            Origin::Exhaustive => vec!["--exhaustive".to_owned()],
            Origin::Program(program) => program.arguments().into(),
        };
        let size = if self.size == self.stretch_size && self.most_measure.is_none() {
            vec!["--size".to_owned(), self.size.to_string()]
        } else {
            Vec::new()
        };
        [self.judge.arguments(), self.premise.arguments(), origin, size].concat()
    }

    pub(super) fn listing(&self) -> Result<Listing, Error> {
        let source = &self.judge.pipeline.source;
        let Origin::Exhaustive = self.origin else { return Ok(Box::new((0..).map(|index| (index, None)))) };
        match self.judge.pipeline.generator().enumerate(self.size) {
            Some(instances) => Ok(Box::new((0..).zip(instances.map(Some)))),
            None => Err(Error::Usage(format!("--exhaustive: the instances of {} cannot be listed", source.name))),
        }
    }

    /// Compares the listed instance, or else draws until one is inside the premise and compares that.
    pub(super) fn run(&self, index: u64, listed: Option<Instance>) -> Case {
        if let Some(instance) = listed {
            return Case::plain(instance.measure() as usize, self.compare(&instance));
        }
        let mut random = Random::for_case(self.seed, index);
        let (mut style, mut redrawn, mut is_substitute) = (style_of(index), 0, false);
        loop {
            let case = self.attempt(&mut random, index, if redrawn < STYLED_ATTEMPTS { style } else { Style::Plain });
            let goes_on = !self.judge.budget.is_called_off();
            match case.comparison.outcome {
                Outcome::Refused(_) if goes_on && redrawn + 1 < ATTEMPTS => redrawn += 1,
                Outcome::Undecided(_) if goes_on && case.style == Style::Stretch => {
                    (style, is_substitute) = (Style::Critical, true)
                }
                _ => return Case { redrawn, is_substitute, ..case },
            }
        }
    }

    fn attempt(&self, random: &mut Random, index: u64, style: Style) -> Case {
        let asked = draw_size(random, self.size);
        let Drawn { instance, style, warnings } = match self.draw(random, index, asked, style) {
            Ok(drawn) => drawn,
            Err(outcome) => return Case::plain(asked, Comparison::unstarted(outcome, None)),
        };
        let mut comparison =
            if style == Style::Stretch { self.on_small_budget().compare(&instance) } else { self.compare(&instance) };
        comparison.warnings.extend(warnings);
        // What is pared, stretched or printed by a user's generator need not have the size that was asked for.
        let own_size = instance.extents().first().filter(|(name, _)| *name != "size").map(|&(_, size)| size as usize);
        Case { style, ..Case::plain(own_size.unwrap_or(asked), comparison) }
    }

    fn on_small_budget(&self) -> Self {
        let mut cases = self.clone();
        cases.judge.budget = cases.judge.budget.small();
        cases
    }

    /// The even cases aim at YES and the odd ones at NO.
    pub(super) fn draw(&self, random: &mut Random, index: u64, size: usize, style: Style) -> Result<Drawn, Outcome> {
        if let Origin::Program(generator) = &self.origin {
            let print = |_| self.generate_with(generator, random.bits() >> 33, size);
            let suits = |printed: &Printed| guess(&printed.instance).is_none_or(|answer| answer == wanted_of(index));
            let printed = (0..DRAWS).map(print).find_or_last(|printed| printed.as_ref().map_or(true, suits));
            let Printed { instance, warnings } = printed.expect("there are draws")?;
            return Ok(Drawn { instance, style: Style::Plain, warnings });
        }
        let made = without_panic(|| self.judge.budget.confine(|| self.make_within(random, index, size, style)));
        let gave_up = |why| Outcome::Undecided(format!("drawing the instance: {why}"));
        let (instance, style) = made.map_err(Outcome::Failed)?.map_err(gave_up)?;
        Ok(Drawn { instance, style, warnings: Vec::new() })
    }

    /// Where the style has nothing within the largest measure, the next smaller size stands in, with more room.
    fn make_within(&self, random: &mut Random, index: u64, size: usize, style: Style) -> (Instance, Style) {
        let Some(most) = self.most_measure else { return self.make(random, index, size, style) };
        let fitting = (0..DRAWS).map(|_| self.make(random, index, size, style)).find(|made| made.0.measure() <= most);
        let (less, most_measure) = (self.size - 1, (self.size > 2).then_some(most + most / 3));
        let smaller = Self { size: less, stretch_size: less, most_measure, ..self.clone() };
        fitting.unwrap_or_else(|| smaller.make_within(random, index, size.min(less), style))
    }

    fn make(&self, random: &mut Random, index: u64, size: usize, style: Style) -> (Instance, Style) {
        let size = if style == Style::Stretch { self.stretch_size } else { size };
        let turn = if style == Style::Stretch { stretches_before(index) } else { index as usize / 2 / STYLES.len() };
        self.maker().make(Order { style, size, wanted: wanted_of(index), turn }, random)
    }

    fn maker(&self) -> Maker<'_> {
        let pipeline = &self.judge.pipeline;
        Maker {
            generator: pipeline.generator(),
            own: self.has_own_generator.then(|| &pipeline.stages[0]),
            shapes: &self.premise.shapes,
            usual_size: self.size,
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

    /// What the source problem alone gives for these cases, within the shapes: with no filter, and no reduction to
    /// narrow or refuse them. Nothing for a user's generator.
    pub(super) fn unrestricted(&self, index: u64, listed: Option<Instance>) -> Option<Instance> {
        let mut plain = self.clone();
        plain.judge.pipeline.stages.clear();
        plain.has_own_generator = false;
        let mut random = Random::for_case(self.seed, index);
        let size = draw_size(&mut random, self.size);
        let instance = match self.origin {
            Origin::Random => plain.draw(&mut random, index, size, style_of(index)).ok()?.instance,
            Origin::Exhaustive | Origin::Program(_) => listed?,
        };
        self.premise.shapes.hold(&instance).then_some(instance)
    }
}

pub(super) fn style_of(index: u64) -> Style {
    STYLES[(index / 2 % STYLES.len() as u64) as usize]
}

fn wanted_of(index: u64) -> Answer {
    index.is_multiple_of(2).into()
}

/// The pairs of stretch cases before this case.
fn stretches_before(index: u64) -> usize {
    let (pair, count) =
        ((index / 2) as usize, |styles: &[Style]| styles.iter().filter(|&&it| it == Style::Stretch).count());
    pair / STYLES.len() * count(&STYLES) + count(&STYLES[..pair % STYLES.len()])
}

/// A size up to `largest`, with the larger ones more likely.
pub(super) fn draw_size(random: &mut Random, largest: usize) -> usize {
    random.within(1..=largest).max(random.within(1..=largest))
}
