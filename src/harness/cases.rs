//! Where a campaign's instances come from. A case depends only on the seed and its index.

use super::judge::{Comparison, Judge, Outcome, without_panic};
use super::premise::Premise;
use super::program::{Failure, Input, Printed, Program};
use crate::core::{Answer, Budget, Error, Family, Instance, Random, checkpoint};

/// How often an instance is drawn again for the answer that it should have.
const DRAWS: usize = 40;
/// How often a case is begun again because it is outside the premise. A filter that keeps 1 in 40 still fills 96%.
pub(super) const ATTEMPTS: u64 = 128;
/// A premise may rule out every odd instance, so later attempts are plain ones.
const ODD_ATTEMPTS: u64 = 8;
/// The balance must not depend on the user's budget, or `--timeout` would change the cases.
const BALANCING_NODES: u64 = 200_000;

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
}

/// One case, as it turned out.
pub(super) struct Case {
    /// The size that it counts under.
    pub size: usize,
    /// The instances before this one, which were outside the premise.
    pub redrawn: u64,
    pub comparison: Comparison,
}

/// Each case's index, with its instance if the instances are listed and not drawn.
type Listing = Box<dyn Iterator<Item = (u64, Option<Instance>)> + Send>;

impl Cases {
    /// The reduction's own random cases, at its default size.
    pub(crate) fn new(judge: Judge, seed: u64) -> Self {
        Self { size: judge.pipeline.default_size, judge, premise: Premise::default(), origin: Origin::Random, seed }
    }

    /// The words that ask for these cases, apart from the seed.
    pub(super) fn arguments(&self) -> Vec<String> {
        let origin = match &self.origin {
            Origin::Random => Vec::new(),
            Origin::Exhaustive => vec!["--exhaustive".to_owned()],
            Origin::Program(program) => program.arguments().into(),
        };
        [self.judge.arguments(), self.premise.arguments(), origin, vec!["--size".to_owned(), self.size.to_string()]]
            .concat()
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
            return Case { size: instance.measure() as usize, redrawn: 0, comparison: self.compare(&instance) };
        }
        let mut random = Random::for_case(self.seed, index);
        let mut case = self.attempt(&mut random, index, 0);
        while case.comparison.is_skipped() && case.redrawn + 1 < ATTEMPTS && !self.judge.budget.is_called_off() {
            case = self.attempt(&mut random, index, case.redrawn + 1);
        }
        case
    }

    fn attempt(&self, random: &mut Random, index: u64, redrawn: u64) -> Case {
        let asked = draw_size(random, self.size);
        let (size, comparison) = match self.draw(random, index, asked, redrawn < ODD_ATTEMPTS) {
            Ok(Printed { instance, warnings }) => {
                let mut comparison = self.compare(&instance);
                comparison.warnings.extend(warnings);
                // A user's generator may ignore the size that it is asked for.
                let own_size = instance.extents().first().map(|&(_, size)| size as usize);
                (own_size.filter(|_| matches!(self.origin, Origin::Program(_))).unwrap_or(asked), comparison)
            }
            Err(outcome) => (asked, Comparison::unstarted(outcome, None)),
        };
        Case { size, redrawn, comparison }
    }

    /// The even cases aim at YES and the odd ones at NO. One pair in eight is degenerate.
    pub(super) fn draw(
        &self,
        random: &mut Random,
        index: u64,
        size: usize,
        may_be_odd: bool,
    ) -> Result<Printed, Outcome> {
        let wanted = index.is_multiple_of(2).into();
        if let Origin::Program(generator) = &self.origin {
            let printed = || self.generate_with(generator, random.bits() >> 33, size);
            return Ok(first_with_answer(wanted, printed, |printed| &printed.instance)?);
        }
        let family = if may_be_odd && index / 2 % 8 == 7 { Family::Degenerate } else { Family::Plain };
        let draw = || self.premise.impose(self.generate(random, size, family), random);
        match without_panic(|| self.judge.budget.confine(|| draw_balanced(wanted, draw))).map_err(Outcome::Failed)? {
            Ok(instance) => Ok(Printed { instance, warnings: Vec::new() }),
            Err(exhausted) => Err(Outcome::Undecided(format!("drawing the instance: {exhausted}"))),
        }
    }

    fn generate(&self, random: &mut Random, size: usize, family: Family) -> Instance {
        let pipeline = &self.judge.pipeline;
        let own = pipeline.stages.first().and_then(|stage| stage.generate(random, size, family));
        own.unwrap_or_else(|| pipeline.generator().generate(random, size, family))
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
        let mut random = Random::for_case(self.seed, index);
        let size = draw_size(&mut random, self.size);
        let instance = match self.origin {
            Origin::Random => plain.draw(&mut random, index, size, true).ok()?.instance,
            Origin::Exhaustive | Origin::Program(_) => listed?,
        };
        self.premise.has_shapes(&instance).then_some(instance)
    }
}

/// Calls `draw` until its instance has the answer wanted, or cannot be decided quickly, or the draws run out.
pub(crate) fn draw_balanced(wanted: Answer, mut draw: impl FnMut() -> Instance) -> Instance {
    let Ok(instance) = first_with_answer(wanted, || Ok::<_, std::convert::Infallible>(draw()), |instance| instance);
    instance
}

fn first_with_answer<T, E>(
    wanted: Answer,
    mut draw: impl FnMut() -> Result<T, E>,
    instance_in: fn(&T) -> &Instance,
) -> Result<T, E> {
    let budget = Budget::default().nodes(BALANCING_NODES);
    let mut drawn = draw()?;
    for _ in 1..DRAWS {
        if instance_in(&drawn).guess(&budget).is_none_or(|answer| answer == wanted) {
            break;
        }
        checkpoint();
        drawn = draw()?;
    }
    Ok(drawn)
}

/// A size up to `largest`, with the larger ones more likely.
pub(super) fn draw_size(random: &mut Random, largest: usize) -> usize {
    random.within(1..=largest).max(random.within(1..=largest))
}
