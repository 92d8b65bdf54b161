//! Reductions with their types erased, and chains of them.

use std::sync::Arc;

use super::erased::certificate_of;
use super::{
    AnyCertificate, Budget, Error, Evidence, Exhausted, Goal, Instance, Meter, Problem, ProblemKind, Random, Reduced,
    Reduction, Refusal, Setting, Settings, Solution, Solved, Unproven,
};

/// An instance with its checked solution.
pub(crate) type AnySolved<'a> = (&'a Instance, &'a Solution<AnyCertificate>);

/// Why a stage gave no target.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Unbuilt {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
    /// An outside program crashed, hung or printed nonsense.
    #[error("{0}")]
    Failed(String),
}

/// A [`Reduction`] as an object; the methods mean the same. The defaults are those of a bare outside program.
pub(crate) trait Stage: Send + Sync {
    fn name(&self) -> String;
    fn configure(self: Arc<Self>, settings: &Settings) -> Result<Arc<dyn Stage>, Error>;
    fn generate(&self, random: &mut Random, size: usize) -> Instance;
    fn degenerate(&self, random: &mut Random, size: usize) -> Instance;
    fn reduce(&self, source: &Instance, budget: &Budget) -> Result<Reduced<Instance>, Unbuilt>;

    fn is_program(&self) -> bool {
        false
    }

    fn settings(&self) -> &'static [Setting] {
        &[]
    }

    fn goal(&self) -> Goal {
        Goal::Answer
    }

    fn parts(&self) -> Vec<String> {
        Vec::new()
    }

    fn offers(&self, evidence: Evidence) -> bool {
        evidence == Evidence::Solved
    }

    /// Checks the size bound and the promised form.
    fn inspect(&self, _source: &Instance, _target: &Instance) -> Result<(), Unproven> {
        Ok(())
    }

    fn examine(&self, _source: AnySolved, _target: AnySolved, _meter: &mut Meter) -> Result<(), Unproven> {
        Ok(())
    }

    fn carry(&self, _source: AnySolved, _target: &Instance, _: &mut Meter) -> Result<Option<AnyCertificate>, Unproven> {
        Ok(None)
    }

    fn read_back(&self, _source: &Instance, _target: &Instance, _meter: &mut Meter) -> Result<Instance, Unproven> {
        Err(Unproven::rejected("this reduction has no contracts"))
    }

    fn blame(&self, _source: &Instance, _target: AnySolved, _meter: &mut Meter) -> Option<String> {
        None
    }
}

struct Typed<R>(R);

fn solved<P: Problem>((instance, solution): AnySolved<'_>) -> Solved<'_, P> {
    let certificate = solution.certificate.as_ref().map(certificate_of::<P>);
    Solved {
        instance: instance.get(),
        solution: Solution { answer: solution.answer, value: solution.value, certificate },
    }
}

impl<R: Reduction> Stage for Typed<R> {
    fn name(&self) -> String {
        self.0.name()
    }

    fn configure(self: Arc<Self>, settings: &Settings) -> Result<Arc<dyn Stage>, Error> {
        Ok(Arc::new(Self(self.0.configure(settings)?)))
    }

    fn generate(&self, random: &mut Random, size: usize) -> Instance {
        Instance::new(self.0.generate(random, size))
    }

    fn degenerate(&self, random: &mut Random, size: usize) -> Instance {
        Instance::new(self.0.degenerate(random, size))
    }

    fn reduce(&self, source: &Instance, budget: &Budget) -> Result<Reduced<Instance>, Unbuilt> {
        let Reduced { target, parts, .. } = budget.confine(|| self.0.reduce(source.get()))??;
        Ok(Reduced::new(Instance::new(target), parts))
    }

    fn settings(&self) -> &'static [Setting] {
        R::SETTINGS
    }

    fn goal(&self) -> Goal {
        R::GOAL
    }

    fn parts(&self) -> Vec<String> {
        self.0.parts()
    }

    fn offers(&self, evidence: Evidence) -> bool {
        self.0.offers(evidence)
    }

    fn inspect(&self, source: &Instance, target: &Instance) -> Result<(), Unproven> {
        let (size, bound) = (target.measure(), self.0.size_bound(source.get()));
        if size > bound {
            return Err(Unproven::Rejected(format!("the target has size {size}, over the declared bound of {bound}")));
        }
        self.0.inspect(source.get(), target.get())
    }

    fn examine(&self, source: AnySolved, target: AnySolved, meter: &mut Meter) -> Result<(), Unproven> {
        self.0.examine(solved(source), solved(target), meter)
    }

    fn carry(
        &self,
        source: AnySolved,
        target: &Instance,
        meter: &mut Meter,
    ) -> Result<Option<AnyCertificate>, Unproven> {
        let carried = self.0.carry(solved(source), target.get(), meter)?;
        Ok(carried.map(|certificate| Arc::new(certificate) as AnyCertificate))
    }

    fn read_back(&self, source: &Instance, target: &Instance, meter: &mut Meter) -> Result<Instance, Unproven> {
        self.0.read_back(source.get(), target.get(), meter).map(Instance::new)
    }

    fn blame(&self, source: &Instance, target: AnySolved, meter: &mut Meter) -> Option<String> {
        self.0.blame(source.get(), solved(target), meter)
    }
}

/// What `verify`, `check` and `reduce` run: one reduction, or several end to end.
#[derive(Clone)]
pub(crate) struct Pipeline {
    pub name: String,
    pub summary: String,
    /// The words that choose it on the command line.
    pub selector: Vec<String>,
    pub source: ProblemKind,
    pub stages: Vec<Arc<dyn Stage>>,
    pub default_size: usize,
    pub default_cases: u64,
    /// The flags that it was configured with, for replay commands.
    pub given: Settings,
}

impl Pipeline {
    pub(crate) fn of<R: Reduction>(reduction: R) -> Self {
        Self {
            name: reduction.name(),
            summary: reduction.summary(),
            source: ProblemKind::of::<R::Source>(),
            selector: vec![reduction.name()],
            default_size: reduction.default_size(),
            default_cases: reduction.default_cases(),
            stages: vec![Arc::new(Typed(reduction))],
            given: Settings::default(),
        }
    }

    /// `first` and then `second`, named `source-target` after the two far ends.
    pub(crate) fn chain<A: Reduction, B: Reduction<Source = A::Target>>(first: A, second: B) -> Self {
        let mut chain = Self::of(first);
        chain.summary = format!("{}, then {}", chain.name, second.name());
        chain.name = format!("{}-{}", A::Source::NAME, B::Target::NAME);
        chain.selector = vec![chain.name.clone()];
        chain.stages.push(Arc::new(Typed(second)));
        chain
    }

    /// Sets the largest source size and the number of cases of a default campaign.
    pub(crate) fn with_defaults(self, default_size: usize, default_cases: u64) -> Self {
        Self { default_size, default_cases, ..self }
    }

    /// Known-wrong variants are named `NAME:FAULT`.
    pub(crate) fn is_known_wrong(&self) -> bool {
        self.name.contains(':')
    }

    /// A random source instance, from the first stage if there is one.
    pub(crate) fn generate(&self, random: &mut Random, size: usize, is_degenerate: bool) -> Instance {
        match (self.stages.first(), is_degenerate) {
            (Some(stage), true) => stage.degenerate(random, size),
            (Some(stage), false) => stage.generate(random, size),
            (None, true) => self.source.degenerate(random, size),
            (None, false) => self.source.generate(random, size),
        }
    }

    /// Whether the last stage can give this evidence.
    pub(crate) fn offers(&self, evidence: Evidence) -> bool {
        self.stages.last().is_some_and(|stage| stage.offers(evidence))
    }

    pub(crate) fn parts(&self) -> Vec<String> {
        self.stages.iter().flat_map(|stage| stage.parts()).collect()
    }

    /// The flags that its stages read.
    pub(crate) fn settings(&self) -> Vec<Setting> {
        self.stages.iter().flat_map(|stage| stage.settings()).copied().collect()
    }

    /// Applies those of `settings` that its stages read.
    pub(crate) fn configure(&self, settings: &Settings) -> Result<Self, Error> {
        let given = settings.only(&self.settings());
        let stages = self.stages.iter().map(|stage| Arc::clone(stage).configure(&given)).collect::<Result<_, _>>()?;
        Ok(Self { stages, given, ..self.clone() })
    }
}
