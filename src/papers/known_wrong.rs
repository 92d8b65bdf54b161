//! A sound reduction with one mistake put in on purpose, to show that the campaigns find it.

use std::sync::Arc;

use crate::core::picture::Outline;
use crate::core::{Evidence, Meter, Random, Reduced, Reduction, Refusal, Solved, Unproven};

type Build<R> =
    dyn Fn(&R, &<R as Reduction>::Source) -> Result<Reduced<<R as Reduction>::Target>, Refusal> + Send + Sync;
type Generate<S> = dyn Fn(&mut Random, usize) -> S + Send + Sync;

#[derive(Clone)]
pub(super) struct KnownWrong<R: Reduction> {
    /// It reads boards back and blames their tiles.
    pub base: R,
    pub fault: &'static str,
    pub summary: &'static str,
    pub build: Arc<Build<R>>,
    /// For a fault that shows only on some instances: the generator of those.
    pub generate: Option<Arc<Generate<R::Source>>>,
    pub default_size: usize,
    pub default_cases: u64,
    /// Whether the image's form is checked. Most variants skip that, so that their answers are compared.
    pub inspects: bool,
}

impl<R: Reduction> KnownWrong<R> {
    pub(super) fn new(
        base: R,
        (fault, summary): (&'static str, &'static str),
        build: impl Fn(&R, &R::Source) -> Result<Reduced<R::Target>, Refusal> + Send + Sync + 'static,
    ) -> Self {
        let (default_size, default_cases) = (base.default_size(), base.default_cases());
        let build = Arc::new(build);
        Self { base, fault, summary, build, generate: None, default_size, default_cases, inspects: false }
    }
}

impl<R: Reduction> Reduction for KnownWrong<R> {
    type Source = R::Source;
    type Target = R::Target;

    fn name(&self) -> String {
        format!("{}:{}", self.base.name(), self.fault)
    }

    fn summary(&self) -> String {
        self.summary.to_owned()
    }

    fn reduce(&self, source: &R::Source) -> Result<Reduced<R::Target>, Refusal> {
        (self.build)(&self.base, source)
    }

    fn size_bound(&self, source: &R::Source) -> u64 {
        self.base.size_bound(source)
    }

    fn default_size(&self) -> usize {
        self.default_size
    }

    fn default_cases(&self) -> u64 {
        self.default_cases
    }

    fn generate(&self, random: &mut Random, size: usize) -> R::Source {
        if let Some(generate) = &self.generate { generate(random, size) } else { self.base.generate(random, size) }
    }

    fn degenerate(&self, random: &mut Random, size: usize) -> R::Source {
        if let Some(generate) = &self.generate { generate(random, size) } else { self.base.degenerate(random, size) }
    }

    fn inspect(&self, source: &R::Source, target: &R::Target) -> Result<(), Unproven> {
        if self.inspects { self.base.inspect(source, target) } else { Ok(()) }
    }

    fn offers(&self, evidence: Evidence) -> bool {
        evidence != Evidence::Certified && self.base.offers(evidence)
    }

    fn read_back(&self, source: &R::Source, target: &R::Target, meter: &mut Meter) -> Result<R::Source, Unproven> {
        self.base.read_back(source, target, meter)
    }

    fn blame(&self, source: &R::Source, target: Solved<R::Target>, meter: &mut Meter) -> Option<String> {
        self.base.blame(source, target, meter)
    }

    fn outlines(&self, source: &R::Source, target: Solved<R::Target>, meter: &mut Meter) -> Vec<Outline> {
        self.base.outlines(source, target, meter)
    }
}
