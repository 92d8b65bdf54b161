//! A user's program as a reduction.

use std::sync::Arc;

use clap::ValueEnum;

use super::program::{Failure, Printed, Program};
use crate::core::{
    Answer, Budget, Claim, Draw, Error, Exhausted, Goal, InputError, Instance, K, Meter, Pipeline, Problem,
    ProblemKind, Reduced, Relation, Runner, Setting, Settings, Solution, Solver, Source, Stage, Unbuilt, Unproven,
};

/// The pipeline of `--from source --to target --exec program`.
pub(crate) fn outside_pipeline(
    (source, target): (ProblemKind, ProblemKind),
    program: Program,
    claim: Claim,
) -> Result<Pipeline, Error> {
    source.generator()?;
    let relation = claim.between([&source, &target].map(|end| (&end.name[..], end.counter))).map_err(Error::Usage)?;
    let ends = ["--from", &source.selector, "--to", &target.selector].map(str::to_owned);
    let claim = claim.to_possible_value().filter(|_| claim != Claim::default());
    let claim = claim.into_iter().flat_map(|claim| ["--claim", claim.get_name()].map(str::to_owned));
    let selector = ends.into_iter().chain(program.arguments()).chain(claim).collect();
    let (name, summary) = (format!("{}-to-{}", source.name, target.name), format!("the program `{}`", program.command));
    // Between two graph problems `--k` is the source's, and the program must print the target's.
    let flags = if source.settings == [K] && target.settings == [K] { &[] } else { target.settings };
    let stage = Outside { name, target: target.clone(), program, relation, flags, settings: Settings::default() };
    Ok(Pipeline { selector, ..Pipeline::new(Arc::new(stage), summary, (source, target)) })
}

/// A problem that only the user's solver knows.
pub(crate) fn foreign_problem(name: &str) -> ProblemKind {
    ProblemKind::of::<Foreign>().named(name)
}

#[derive(Clone)]
struct Outside {
    name: String,
    target: ProblemKind,
    program: Program,
    relation: Relation,
    flags: &'static [Setting],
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
        self.flags
    }

    fn relation(&self) -> Relation {
        self.relation
    }

    fn reduce(&self, source: &Instance, budget: &Budget) -> Result<Reduced<Instance>, Unbuilt> {
        match self.program.print(&source.into(), budget, &|output| self.target.read(output, &self.settings)) {
            Ok(Printed { instance, warnings }) => Ok(Reduced { warnings, ..instance.into() }),
            Err(Failure::Fault(cause)) => Err(Unbuilt::Failed(cause)),
            Err(Failure::Slow) => Err(Exhausted::Time.into()),
        }
    }

    fn runner(&self) -> Runner {
        Runner::Command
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
        source.require_decoded().map(|()| Self(source.text().to_owned()))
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
