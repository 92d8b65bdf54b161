//! A user's program as a reduction.

use std::sync::Arc;

use super::program::{Failure, Printed, Program};
use crate::core::{
    Answer, Budget, Draw, Error, Exhausted, Goal, InputError, Instance, Meter, Pipeline, Problem, ProblemKind, Random,
    Reduced, Setting, Settings, Solution, Solver, Source, Stage, Unbuilt, Unproven,
};

/// The pipeline of `--from source --to target_name --exec program`. `target` is `None` for an unknown format.
pub(crate) fn outside_pipeline(
    source: ProblemKind,
    target: Option<ProblemKind>,
    target_name: &str,
    program: Program,
) -> Pipeline {
    let name = format!("{}-to-{target_name}", source.name);
    let mut selector: Vec<String> = ["--from", source.name, "--to", target_name].map(str::to_owned).into();
    selector.extend(program.arguments());
    let stage = Outside {
        name: name.clone(),
        source,
        target,
        target_name: target_name.into(),
        program,
        settings: Settings::default(),
    };
    Pipeline {
        summary: format!("the program `{}`", stage.program.command),
        name,
        selector,
        source,
        stages: vec![Arc::new(stage)],
        default_size: source.default_size,
        default_cases: 200,
        given: Settings::default(),
    }
}

#[derive(Clone)]
struct Outside {
    name: String,
    source: ProblemKind,
    target: Option<ProblemKind>,
    target_name: Arc<str>,
    program: Program,
    settings: Settings,
}

impl Stage for Outside {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn configure(self: Arc<Self>, settings: &Settings) -> Result<Arc<dyn Stage>, Error> {
        Ok(Arc::new(Self { settings: settings.clone(), ..(*self).clone() }))
    }

    fn settings(&self) -> &'static [Setting] {
        self.target.map_or(&[], |kind| kind.settings)
    }

    fn generate(&self, random: &mut Random, size: usize) -> Instance {
        self.source.generate(random, size)
    }

    fn degenerate(&self, random: &mut Random, size: usize) -> Instance {
        self.source.degenerate(random, size)
    }

    fn reduce(&self, source: &Instance, budget: &Budget) -> Result<Reduced<Instance>, Unbuilt> {
        let read = |output: &Source| match self.target {
            Some(kind) => kind.read(output, &self.settings),
            None => Ok(Instance::new(Foreign::read(output)?).named(Arc::clone(&self.target_name))),
        };
        match self.program.print(&source.into(), budget, &read) {
            Ok(Printed { instance, warnings }) => Ok(Reduced { warnings, ..instance.into() }),
            Err(Failure(cause)) => Err(Unbuilt::Failed(cause)),
        }
    }

    fn is_program(&self) -> bool {
        true
    }
}

/// A target in a format that only the user's solver knows.
#[derive(Clone, Debug)]
struct Foreign(String);

impl Problem for Foreign {
    const NAME: &'static str = "target";
    const SUMMARY: &'static str = "Whatever the outside solver decides";

    type Certificate = ();
    type Solver = Self;

    fn read(source: &Source) -> Result<Self, InputError> {
        source.read_with(|source| Ok(Self(source.text().to_owned())))
    }

    fn write(&self) -> String {
        self.0.clone()
    }

    fn size(&self) -> u64 {
        self.0.len() as u64
    }

    fn certify(&self, (): &(), _: &mut Meter) -> Result<Answer, Unproven> {
        Err(Unproven::rejected("an unknown format has no certificates"))
    }
}

/// Without the user's solver, no budget is enough.
impl Solver<Self> for Foreign {
    fn solve(_: &Self, _: Goal, _: &mut Meter) -> Result<Solution<()>, Exhausted> {
        Err(Exhausted::Nodes)
    }
}

impl Draw for Foreign {}
