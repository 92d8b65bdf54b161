//! A problem as a value, which a registry can hold and a user can name.

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::Arc;

use super::{Draw, Error, Generate, Instance, Random, Setting, Settings, Shape, Shrink, Source};

type Reader = dyn Fn(&Source, &Settings) -> Result<Instance, Error> + Send + Sync;

#[derive(Clone)]
pub(crate) struct ProblemKind {
    pub name: String,
    pub summary: &'static str,
    pub extension: &'static str,
    pub settings: &'static [Setting],
    instance_type: TypeId,
    reader: Arc<Reader>,
    generator: Option<Arc<dyn Generator>>,
}

impl ProblemKind {
    /// A problem that can be read, solved and drawn, but only ever as a target.
    pub(crate) fn of<P: Draw>() -> Self {
        Self {
            name: P::NAME.to_owned(),
            summary: P::SUMMARY,
            extension: P::EXTENSION,
            settings: P::SETTINGS,
            instance_type: TypeId::of::<P>(),
            reader: Arc::new(|source, settings| Ok(Instance::new(source.read_with(P::read)?.configure(settings)?))),
            generator: None,
        }
    }

    pub(crate) fn of_source<P: Generate + Shrink + Draw>() -> Self {
        Self { generator: Some(Arc::new(PhantomData::<P>)), ..Self::of::<P>() }
    }

    /// The same problem under a name that is only known at run time. Its instances go by that name too.
    pub(crate) fn named(self, name: &str) -> Self {
        let (read, alias) = (self.reader, Arc::<str>::from(name));
        let reader =
            Arc::new(move |source: &Source, settings: &Settings| Ok(read(source, settings)?.named(Arc::clone(&alias))));
        Self { name: name.to_owned(), reader, ..self }
    }

    pub(crate) fn read(&self, source: &Source, settings: &Settings) -> Result<Instance, Error> {
        (self.reader)(source, settings)
    }

    pub(crate) fn generator(&self) -> Result<&Arc<dyn Generator>, Error> {
        self.generator
            .as_ref()
            .ok_or_else(|| Error::Usage(format!("{} has no generator, so it can only be a target", self.name)))
    }

    /// Whether an instance of the one is an instance of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        (&self.name, self.instance_type) == (&other.name, other.instance_type)
    }

    pub(crate) fn checked_size(&self, size: usize) -> Result<usize, Error> {
        match self.generator()?.max_size() {
            most if (1..=most).contains(&size) => Ok(size),
            most => Err(Error::Usage(format!("--size {size} is outside the limit of 1 to {most} for {}", self.name))),
        }
    }
}

/// Which of a generator's families an instance comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Plain,
    Degenerate,
}

/// [`Generate`] and [`Shrink`] as an object.
pub(crate) trait Generator: Send + Sync {
    fn default_size(&self) -> usize;
    fn max_size(&self) -> usize;
    fn stretch_size(&self) -> usize;
    fn settings(&self) -> &'static [Setting];
    fn shapes(&self) -> Vec<AnyShape>;
    fn generate(&self, random: &mut Random, size: usize, family: Family) -> Instance;
    fn overconstrained(&self, random: &mut Random, size: usize) -> Option<Instance>;
    fn constraints(&self, instance: &Instance) -> usize;
    fn keeping(&self, instance: &Instance, kept: &[usize]) -> Instance;
    fn stretched(&self, instance: &Instance, turn: usize, size: usize, random: &mut Random) -> Option<Instance>;
    fn enumerate(&self, size: usize) -> Option<Box<dyn Iterator<Item = Instance> + Send>>;
    fn publish(&self, random: &mut Random, size: usize, settings: &Settings) -> Result<Option<String>, Error>;
    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a>;
    fn likeness(&self, instance: &Instance) -> u64;
}

impl<P: Generate + Shrink + Draw> Generator for PhantomData<P> {
    fn default_size(&self) -> usize {
        P::DEFAULT_SIZE
    }

    fn max_size(&self) -> usize {
        P::MAX_SIZE
    }

    fn stretch_size(&self) -> usize {
        P::STRETCH_SIZE
    }

    fn settings(&self) -> &'static [Setting] {
        P::GENERATOR_SETTINGS
    }

    fn shapes(&self) -> Vec<AnyShape> {
        let erased = |&Shape { name, summary, default_bound, holds, impose }: &Shape<P>| AnyShape {
            name,
            summary,
            default_bound,
            holds: Arc::new(move |instance, bound| holds(instance.get(), bound)),
            impose: Arc::new(move |instance, bound, random| {
                Instance::new(impose(instance.get::<P>().clone(), bound, random))
            }),
        };
        P::SHAPES.iter().map(erased).collect()
    }

    fn generate(&self, random: &mut Random, size: usize, family: Family) -> Instance {
        Instance::new(match family {
            Family::Plain => P::generate(random, size),
            Family::Degenerate => P::degenerate(random, size),
        })
    }

    fn overconstrained(&self, random: &mut Random, size: usize) -> Option<Instance> {
        P::overconstrained(random, size).map(Instance::new)
    }

    fn constraints(&self, instance: &Instance) -> usize {
        instance.get::<P>().constraints()
    }

    fn keeping(&self, instance: &Instance, kept: &[usize]) -> Instance {
        Instance::new(instance.get::<P>().keeping(kept))
    }

    fn stretched(&self, instance: &Instance, turn: usize, size: usize, random: &mut Random) -> Option<Instance> {
        instance.get::<P>().stretched(turn, size, random).map(Instance::new)
    }

    fn enumerate(&self, size: usize) -> Option<Box<dyn Iterator<Item = Instance> + Send>> {
        Some(Box::new(P::enumerate(size)?.map(Instance::new)))
    }

    fn publish(&self, random: &mut Random, size: usize, settings: &Settings) -> Result<Option<String>, Error> {
        P::publish(random, size, settings)
    }

    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a> {
        Box::new(instance.get::<P>().shrink().map(Instance::new))
    }

    fn likeness(&self, instance: &Instance) -> u64 {
        instance.get::<P>().likeness()
    }
}

type ShapeTest = dyn Fn(&Instance, usize) -> bool + Send + Sync;
type ShapeChange = dyn Fn(&Instance, usize, &mut Random) -> Instance + Send + Sync;

/// A [`Shape`] of some problem.
#[derive(Clone)]
pub(crate) struct AnyShape {
    pub name: &'static str,
    pub summary: &'static str,
    pub default_bound: Option<usize>,
    pub holds: Arc<ShapeTest>,
    pub impose: Arc<ShapeChange>,
}
