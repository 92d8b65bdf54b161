//! A problem as a value, which a registry can hold and a user can name.

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::Arc;

use super::{Counter, Draw, Error, Generate, Generator, Instance, Setting, Settings, Shapes, Shrink, Source};

type Reader = dyn Fn(&Source, &Settings) -> Result<Instance, Error> + Send + Sync;

#[derive(Clone)]
pub(crate) struct ProblemKind {
    pub name: String,
    /// The word that chooses it on the command line: its name, or the path of its rules.
    pub selector: String,
    pub summary: &'static str,
    pub extension: &'static str,
    pub settings: &'static [Setting],
    instance_type: TypeId,
    reader: Arc<Reader>,
    generator: Option<Arc<dyn Generator>>,
    pub counter: Option<Counter>,
}

impl ProblemKind {
    /// A problem that can be read, solved and drawn, but only ever as a target.
    pub(crate) fn of<P: Draw>() -> Self {
        let read = |source: &Source, settings: &Settings| Ok(Instance::new(P::read(source)?.configure(settings)?));
        Self {
            settings: P::SETTINGS,
            instance_type: TypeId::of::<P>(),
            ..Self::new(P::NAME, P::SUMMARY, P::EXTENSION, read)
        }
    }

    /// A problem that is told from others by its name alone.
    pub(crate) fn new(
        name: &str,
        summary: &'static str,
        extension: &'static str,
        read: impl Fn(&Source, &Settings) -> Result<Instance, Error> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            selector: name.to_owned(),
            summary,
            extension,
            settings: &[],
            instance_type: TypeId::of::<()>(),
            reader: Arc::new(read),
            generator: None,
            counter: None,
        }
    }

    pub(crate) fn generated_by(self, generator: impl Generator + 'static) -> Self {
        Self { generator: Some(Arc::new(generator)), ..self }
    }

    pub(crate) fn of_source<P: Generate + Shrink + Draw>() -> Self {
        Self::of::<P>().generated_by(PhantomData::<P>)
    }

    /// The same problem under a name that is only known at run time. Its instances go by that name too.
    pub(crate) fn named(self, name: &str) -> Self {
        let (read, alias) = (self.reader, Arc::<str>::from(name));
        let reader =
            Arc::new(move |source: &Source, settings: &Settings| Ok(read(source, settings)?.named(Arc::clone(&alias))));
        Self { name: name.to_owned(), selector: name.to_owned(), reader, ..self }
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

    /// `place` says in an error where the shapes were requested.
    pub(crate) fn shapes(&self, requests: &[String], place: &str) -> Result<Shapes, Error> {
        let known = self.generator.iter().flat_map(|generator| generator.shapes()).collect::<Vec<_>>();
        Shapes::chosen(&known, requests, &self.name, place)
    }

    pub(crate) fn checked_size(&self, size: usize) -> Result<usize, Error> {
        match self.generator()?.max_size() {
            most if (1..=most).contains(&size) => Ok(size),
            most => Err(Error::Usage(format!("--size {size} is outside the limit of 1 to {most} for {}", self.name))),
        }
    }
}
