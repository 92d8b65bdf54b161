//! Reductions end to end.

use std::path::PathBuf;
use std::sync::Arc;

use super::stage::Typed;
use super::{
    Budget, Draw, Error, Evidence, Generator, Instance, ProblemKind, Reduction, Setting, Settings, Shapes, Stage,
};

/// One reduction, or a chain of any length, whatever its problems' types. It is what a campaign tests.
#[derive(Clone)]
pub struct Pipeline {
    pub(crate) name: String,
    pub(crate) summary: String,
    /// The words that choose it on the command line.
    pub(crate) selector: Vec<String>,
    pub(crate) source: ProblemKind,
    pub(crate) target: ProblemKind,
    pub(crate) stages: Vec<Arc<dyn Stage>>,
    pub(crate) default_size: usize,
    pub(crate) default_cases: u64,
    /// With this, a default run goes by work and not by `default_cases`, and finds its own sizes.
    pub(crate) default_work: Option<u64>,
    /// The folders of its proof files, from the working folder. They tell the saved cases of namesakes apart.
    pub(crate) folder: PathBuf,
    /// Whether the stretch cases may be larger than the default size.
    pub(crate) may_stretch: bool,
    /// What the first stage assumes of its source.
    pub(crate) shapes: Shapes,
    pub(crate) is_known_wrong: bool,
    /// The flags that it was configured with, for replay commands.
    pub(crate) given: Settings,
}

impl<R: Reduction> From<R> for Pipeline {
    fn from(reduction: R) -> Self {
        let (summary, size, cases) = (reduction.summary(), reduction.default_size(), reduction.default_cases());
        let ends = (ProblemKind::of_source::<R::Source>(), ProblemKind::of::<R::Target>());
        Self::new(Arc::new(Typed(reduction)), summary, ends).with_defaults(size, cases)
    }
}

impl Pipeline {
    /// The source must have a generator.
    pub(crate) fn new(stage: Arc<dyn Stage>, summary: String, (source, target): (ProblemKind, ProblemKind)) -> Self {
        Self {
            name: stage.name(),
            summary,
            selector: vec![stage.name()],
            default_size: source.generator().map_or(1, |generator| generator.default_size()),
            default_cases: 200,
            default_work: None,
            folder: PathBuf::new(),
            may_stretch: true,
            shapes: Shapes::default(),
            source,
            target,
            stages: vec![stage],
            is_known_wrong: false,
            given: Settings::default(),
        }
    }

    /// A reduction that is there to be caught: `verify` runs it only when it is named.
    pub fn known_wrong(reduction: impl Into<Self>) -> Self {
        Self { is_known_wrong: true, ..reduction.into() }
    }

    /// The name in reports and on the command line.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// This, and then `next`, which must start from the problem that this ends in. Every stage is compared.
    pub fn then(mut self, next: impl Into<Self>) -> Result<Self, Error> {
        let next = next.into();
        if !self.target.is(&next.source) {
            let (end, start) = (&self.target.name, &next.source.name);
            return Err(Error::Usage(format!("{} ends in {end}, but {} starts from {start}", self.name, next.name)));
        }
        self.selector.extend(["--then".to_owned(), next.selector[0].clone()]);
        self.stages.extend(next.stages);
        Ok(Self {
            name: format!("{}+{}", self.name, next.name),
            summary: format!("{}, then {}", self.name, next.name),
            target: next.target,
            may_stretch: false,
            default_cases: self.default_cases.min(next.default_cases),
            default_work: self.default_work.max(next.default_work),
            folder: self.folder.components().chain(next.folder.components()).collect(),
            is_known_wrong: self.is_known_wrong || next.is_known_wrong,
            ..self
        })
    }

    /// The same under another name.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), selector: vec![name.to_owned()], ..self }
    }

    /// Sets the largest source size and the number of cases of a default campaign.
    #[must_use]
    pub(crate) fn with_defaults(self, size: usize, cases: u64) -> Self {
        let may_stretch = self.may_stretch && size == self.default_size;
        Self { default_size: size, default_cases: cases, default_work: None, may_stretch, ..self }
    }

    /// Applies `--name VALUE`, or a switch `--name`.
    pub fn with_flag(&self, name: &str, value: Option<&str>) -> Result<Self, Error> {
        let fits = |flag: &&Setting| flag.name == name && flag.value_name.is_some() == value.is_some();
        match (self.settings().iter().find(fits), value) {
            (Some(flag), Some(value)) => self.configure(&self.given.clone().with(flag, value)),
            (Some(flag), None) => self.configure(&self.given.clone().with_switch(flag)),
            (None, _) => Err(Error::Usage(format!("--{name} does not apply to {} in this form", self.name))),
        }
    }

    /// The image of `source`. The two types must be those of its ends.
    pub fn reduce<T: Draw, S: Draw>(&self, source: &S) -> Result<T, Error> {
        self.require(&self.target, &ProblemKind::of::<T>())?;
        let build = |instance: Instance, stage: &Arc<dyn Stage>| match stage.reduce(&instance, &Budget::default()) {
            Ok(built) => Ok(built.target),
            Err(cause) => Err(Error::Usage(format!("{} does not take this instance: {cause}", stage.name()))),
        };
        Ok(self.stages.iter().try_fold(self.admit(source)?, build)?.get::<T>().clone())
    }

    /// `source` with its type erased, if that is the type that this starts from.
    pub(crate) fn admit<S: Draw>(&self, source: &S) -> Result<Instance, Error> {
        self.require(&self.source, &ProblemKind::of::<S>()).map(|()| Instance::new(source.clone()))
    }

    fn require(&self, end: &ProblemKind, given: &ProblemKind) -> Result<(), Error> {
        let refusal = || Error::Usage(format!("{} has {} at that end, not {}", self.name, end.name, given.name));
        if end.is(given) { Ok(()) } else { Err(refusal()) }
    }

    pub(crate) fn generator(&self) -> &Arc<dyn Generator> {
        self.source.generator().expect("a pipeline's source has a generator")
    }

    pub(crate) fn stage_names(&self) -> impl Iterator<Item = String> {
        self.stages.iter().map(|stage| stage.name())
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
