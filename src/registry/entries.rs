//! The registry itself: adding to it, and finding by name.

use std::sync::Arc;

use itertools::Itertools;

use crate::core::{Draw, Error, Generate, Pipeline, ProblemKind, Reduction, Shrink};
use crate::gadgets::{Contract, Gadgets, Tiled};

/// Everything that the command line offers by name. The default is empty.
///
/// A crate that adds its own gets every command for them:
///
/// ```no_run
/// # use reductio::{Pipeline, Registry};
/// # let my_reduction = Registry::built_in().reduction("sat-iq").unwrap();
/// Registry::built_in().with_reduction(my_reduction).run_command_line();
/// ```
#[derive(Clone, Default)]
pub struct Registry {
    pub(crate) problems: Vec<ProblemKind>,
    pub(crate) reductions: Vec<Pipeline>,
    pub(crate) gadget_sets: Vec<Tiled>,
}

impl Registry {
    /// Adds a problem. Here and below, a newcomer replaces whatever had its name.
    #[must_use]
    pub fn with_problem<P: Generate + Shrink + Draw>(mut self) -> Self {
        put(&mut self.problems, ProblemKind::of_source::<P>(), |kind| &kind.name);
        self
    }

    /// Adds a [`Reduction`](crate::Reduction) or a [`Pipeline`], with the problems at its ends.
    #[must_use]
    pub fn with_reduction(mut self, reduction: impl Into<Pipeline>) -> Self {
        let pipeline = reduction.into();
        for end in [&pipeline.source, &pipeline.target] {
            // A problem that is known with its generator must not lose it by being a target.
            if end.generator().is_ok() || self.problem(&end.name).is_err() {
                put(&mut self.problems, end.clone(), |kind| &kind.name);
            }
        }
        put(&mut self.reductions, pipeline, |pipeline| &pipeline.name);
        self
    }

    /// Adds a gadget set, for the `gadgets` commands. `build` makes the reduction from it, or from a mutant of it.
    #[must_use]
    pub fn with_gadget_set<G: Contract, R: Reduction>(
        mut self,
        gadgets: Gadgets<G>,
        build: impl Fn(Gadgets<G>) -> R + Send + Sync + 'static,
    ) -> Self {
        put(
            &mut self.gadget_sets,
            Tiled { set: gadgets.0, build: Arc::new(move |set| build(Gadgets::of(set)).into()) },
            |tiled| &tiled.set.name,
        );
        self
    }

    /// The reduction of this name.
    pub fn reduction(&self, name: &str) -> Result<Pipeline, Error> {
        find("reduction", self.reductions.clone(), |pipeline| &pipeline.name, name)
    }

    /// `first` and then each of the named reductions.
    pub(crate) fn chain(&self, first: Pipeline, then: &[String]) -> Result<Pipeline, Error> {
        let chain = then.iter().try_fold(first, |chain, name| chain.then(self.reduction(name)?))?;
        // A chain that is registered has defaults that suit it.
        Ok(match self.reductions.iter().find(|known| !then.is_empty() && known.stage_names().eq(chain.stage_names())) {
            Some(known) => chain.with_defaults(known.default_size, known.default_cases),
            None => chain,
        })
    }

    pub(crate) fn problem(&self, name: &str) -> Result<ProblemKind, Error> {
        find("problem", self.problems.clone(), |kind| &kind.name, name)
    }

    pub(crate) fn gadget_set(&self, name: &str) -> Result<Tiled, Error> {
        find("gadget set", self.gadget_sets.clone(), |tiled| &tiled.set.name, name)
    }
}

fn put<T>(all: &mut Vec<T>, new: T, name_of: fn(&T) -> &str) {
    match all.iter().position(|old| name_of(old).eq_ignore_ascii_case(name_of(&new))) {
        Some(index) => all[index] = new,
        None => all.push(new),
    }
}

pub(crate) fn find<T>(what: &str, mut all: Vec<T>, name_of: fn(&T) -> &str, name: &str) -> Result<T, Error> {
    match all.iter().position(|entry| name_of(entry).eq_ignore_ascii_case(name)) {
        Some(index) => Ok(all.swap_remove(index)),
        None => Err(Error::Usage(format!(
            "there is no {what} `{}`; choose from {}",
            name.escape_debug(),
            all.iter().map(name_of).join(", ")
        ))),
    }
}
