//! The problems, reductions, gadget sets and audits that can be named.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use crate::core::{Budget, Draw, Error, Generate, Pipeline, ProblemKind, Reduction, Shrink, Source, work};
use crate::gadgets::boards::Games;
use crate::gadgets::kits::{KitFile, TILING};
use crate::gadgets::{Contract, GadgetSet, Gadgets, mazes};
use crate::harness::audit::Audit;
use crate::{problems, python, rules_files};

/// Everything that the command line offers by name. The default is empty.
///
/// A crate that adds its own gets every command for them:
///
/// ```no_run
/// # use reductio::{Pipeline, Registry};
/// # let my_reduction = Registry::built_in().reduction("my_proof.py").unwrap();
/// Registry::built_in().with_reduction(my_reduction).run_command_line();
/// ```
#[derive(Clone, Default)]
pub struct Registry {
    pub(crate) problems: Vec<ProblemKind>,
    pub(crate) reductions: Vec<Pipeline>,
    pub(crate) gadget_sets: Vec<GadgetSet>,
    pub(crate) audits: Vec<Audit>,
    /// What each call of an author's code may take.
    pub(crate) budget: Budget,
}

impl Registry {
    /// The problems that belong to no paper.
    pub(crate) fn classical() -> Self {
        problems::kinds().into_iter().chain([mazes::kind()]).fold(Self::default(), Self::with_kind)
    }

    /// Adds a problem. Here and below, a newcomer replaces whatever had its name.
    #[must_use]
    pub fn with_problem<P: Generate + Shrink + Draw>(self) -> Self {
        self.with_kind(ProblemKind::of_source::<P>())
    }

    fn with_kind(mut self, kind: ProblemKind) -> Self {
        put(&mut self.problems, kind, |kind| &kind.name);
        self
    }

    /// Adds a [`Reduction`](crate::Reduction) or a [`Pipeline`], with the problems at its ends.
    #[must_use]
    pub fn with_reduction(mut self, reduction: impl Into<Pipeline>) -> Self {
        let pipeline = reduction.into();
        for end in [&pipeline.source, &pipeline.target] {
            // A problem that is known must not lose its generator or its counter by being an end.
            let known = self.problems.iter().find(|known| known.is(end));
            if known.is_none_or(|known| known.generator().is_err()) {
                put(&mut self.problems, end.clone(), |kind| &kind.name);
            }
        }
        put(&mut self.reductions, pipeline, |pipeline| &pipeline.name);
        self
    }

    /// Adds two reductions and their chain. The image of a formula of three variables may then be out of reach, so the
    /// chain finds its own sizes.
    pub(crate) fn with_chain(self, name: &str, first: impl Reduction, second: impl Reduction) -> Self {
        let chain = Pipeline::from(first.clone()).then(second.clone()).expect("the ends meet").named(name);
        let chain = Pipeline { default_work: Some(3 * work::SECOND), ..chain.with_defaults(3, 34) };
        self.with_reduction(first).with_reduction(second).with_reduction(chain)
    }

    pub(crate) fn with_known_wrong(self, variants: impl IntoIterator<Item: Into<Pipeline>>) -> Self {
        variants.into_iter().map(Pipeline::known_wrong).fold(self, Self::with_reduction)
    }

    /// Adds a gadget set, for the `gadgets` commands. `build` makes the reduction from it, or from a mutant of it.
    #[must_use]
    pub fn with_gadget_set<G: Contract, R: Reduction>(
        mut self,
        gadgets: Gadgets<G>,
        build: impl Fn(Gadgets<G>) -> R + Send + Sync + 'static,
    ) -> Self {
        let set = GadgetSet { build: Some(Arc::new(move |set| build(Gadgets::of(set)).into())), ..gadgets.0 };
        put(&mut self.gadget_sets, set, |set| &set.name);
        self
    }

    pub(crate) fn with_audit(mut self, audit: Audit) -> Self {
        put(&mut self.audits, audit, |audit| audit.name);
        self
    }

    /// The reduction of this name, or else the proof file at this path.
    pub fn reduction(&self, name: &str) -> Result<Pipeline, Error> {
        match find("reduction", self.reductions.clone(), |pipeline| &pipeline.name, name) {
            Err(_) if python::is_script(Path::new(name)) => self.proof(Path::new(name)),
            found => found,
        }
    }

    /// A proof whose target is a kit goes on to that kit's boards.
    fn proof(&self, path: &Path) -> Result<Pipeline, Error> {
        let proof = python::proof(path, self.budget, &|name, folder| self.problem_in(folder, name))?;
        let kit = (proof.target.name == TILING).then(|| self.kit(proof.target.selector.as_ref())).transpose()?;
        let Some(kit) = kit.flatten() else { return Ok(proof) };
        let Pipeline { name, selector, default_cases, .. } = proof.clone();
        Ok(Pipeline { name, selector, default_cases, ..proof.then(kit.to_boards()?)? })
    }

    /// `None` if the file is no kit.
    fn kit(&self, path: &Path) -> Result<Option<KitFile>, Error> {
        let source = Source::open(path).ok().filter(KitFile::is_in);
        source.map(|source| KitFile::read(path, &source, &mut Games::default(), self.budget)).transpose()
    }

    /// `first` and then each of the named reductions.
    pub(crate) fn chain(&self, first: Pipeline, then: &[String]) -> Result<Pipeline, Error> {
        let chain = then.iter().try_fold(first, |chain, name| chain.then(self.reduction(name)?))?;
        // A chain that is registered has defaults that suit it.
        Ok(match self.reductions.iter().find(|known| !then.is_empty() && known.stage_names().eq(chain.stage_names())) {
            Some(known) => Pipeline {
                default_work: known.default_work,
                ..chain.with_defaults(known.default_size, known.default_cases)
            },
            None => chain,
        })
    }

    pub(crate) fn problem(&self, name: &str) -> Result<ProblemKind, Error> {
        self.problem_in(Path::new(""), name)
    }

    /// The problem of this name, or else the game whose rules are at this path from `folder`.
    fn problem_in(&self, folder: &Path, name: &str) -> Result<ProblemKind, Error> {
        let path = folder.join(name);
        match find("problem", self.problems.clone(), |kind| &kind.name, name) {
            Err(_) if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) => {
                self.kit(&path)?.map_or_else(|| rules_files::kind(&path), |kit| Ok(kit.problem()))
            }
            Err(_) if python::is_script(&path) => {
                python::problem(&path, self.budget, &|name, folder| self.problem_in(folder, name))
            }
            found => found,
        }
    }

    pub(crate) fn gadget_set(&self, name: &str) -> Result<GadgetSet, Error> {
        find("gadget set", self.gadget_sets.clone(), |set| &set.name, name)
    }

    pub(crate) fn audit(&self, name: &str) -> Result<Audit, Error> {
        find("paper", self.audits.clone(), |audit| audit.name, name)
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
