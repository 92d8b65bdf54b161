//! Where a campaign's instances come from. A case depends only on the seed and its index.

use super::{Premise, Program};
use crate::core::{Answer, Budget, Instance, Pipeline, Random, Source};

/// How often a case is drawn again for the answer that it should have.
const DRAWS: usize = 40;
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

impl Origin {
    pub(super) fn arguments(&self) -> Vec<String> {
        match self {
            Self::Random => Vec::new(),
            Self::Exhaustive => vec!["--exhaustive".to_owned()],
            Self::Program(program) => program.arguments().into(),
        }
    }
}

/// Calls `draw` until its instance has the answer wanted, or cannot be decided quickly, or the draws run out.
pub(crate) fn draw_balanced(wanted: Answer, mut draw: impl FnMut() -> Instance) -> Instance {
    let budget = Budget::default().nodes(BALANCING_NODES);
    let mut instance = draw();
    for _ in 1..DRAWS {
        if instance.guess(&budget).is_none_or(|answer| answer == wanted) {
            break;
        }
        instance = draw();
    }
    instance
}

/// A size up to `largest`, with the larger ones more likely.
pub(super) fn draw_size(random: &mut Random, largest: usize) -> usize {
    random.within(1..=largest).max(random.within(1..=largest))
}

/// The even cases aim at YES and the odd ones at NO. One pair in eight is degenerate.
pub(super) fn random_case(
    pipeline: &Pipeline,
    premise: &Premise,
    random: &mut Random,
    index: u64,
    size: usize,
) -> Instance {
    let is_degenerate = index / 2 % 8 == 7;
    draw_balanced(index.is_multiple_of(2).into(), || {
        let instance = if is_degenerate {
            pipeline.stages[0].degenerate(random, size)
        } else {
            pipeline.stages[0].generate(random, size)
        };
        premise.impose(instance, random)
    })
}

/// The program finds its seed and size on standard input and in its environment.
pub(super) fn generated_case(
    pipeline: &Pipeline,
    program: &Program,
    random: &mut Random,
    size: usize,
    budget: &Budget,
) -> Result<Instance, String> {
    let seed = random.bits() >> 33;
    let environment = [("REDUCTIO_SEED", seed.to_string()), ("REDUCTIO_SIZE", size.to_string())];
    let mut finished = program.output(&format!("{seed} {size}\n"), &environment, budget)?;
    let output = Source::new("its output", std::mem::take(&mut finished.stdout));
    pipeline.source.read(&output, &pipeline.given).map_err(|error| finished.fault(format!("printed nonsense: {error}")))
}
