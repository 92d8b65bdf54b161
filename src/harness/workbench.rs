//! The gadget sets with their types erased, for the `gadgets` commands.

use rayon::prelude::*;

use super::Observer;
use super::mutation::{self, Plan, Trial};
use crate::core::picture::Picture;
use crate::core::{Budget, Error, InputError, Settings};
use crate::gadgets::{Dropped, Finding, GadgetSet, Gadgets, Tiled, require_known_gadgets};

/// One gadget, as the commands show it.
pub(crate) struct Exhibit {
    pub name: &'static str,
    pub description: String,
    /// Its file in the current format version.
    pub text: String,
    /// The same for the built-in gadget of its name.
    pub built_in_text: String,
    pub dropped: Dropped,
    pub warnings: Vec<InputError>,
}

/// A claim's outcome, with the gadget or pair that it is about.
pub(crate) struct Checked {
    pub subject: String,
    pub finding: Finding,
    /// Whether it comes from the files' own ports and claims, and not only from the built-in ones.
    pub is_stated: bool,
}

/// A gadget set with the reduction that builds from it. `settings` may name a user's folder.
pub(crate) trait Workbench: Send + Sync {
    fn name(&self) -> &'static str;
    fn exhibits(&self, settings: &Settings) -> Result<Vec<Exhibit>, Error>;
    fn picture(&self, settings: &Settings, gadget: &str) -> Result<Picture, Error>;
    /// Every stated or built-in claim of the named gadgets, and of every pair that holds one of them.
    fn check(&self, settings: &Settings, names: &[&str], budget: &Budget) -> Result<Vec<Checked>, Error>;
    fn mutate(&self, settings: &Settings, plan: &Plan, observer: &dyn Observer) -> Result<Vec<Trial>, Error>;
}

fn load<S: GadgetSet>(settings: &Settings) -> Result<Gadgets<S>, Error> {
    let built_in = Gadgets::built_in();
    require_known_gadgets(settings, &built_in.names())?;
    Ok(Gadgets::from_settings(settings)?.unwrap_or(built_in))
}

impl<R: Tiled> Workbench for R {
    fn name(&self) -> &'static str {
        R::Set::NAME
    }

    fn exhibits(&self, settings: &Settings) -> Result<Vec<Exhibit>, Error> {
        let (gadgets, built_in) = (load::<R::Set>(settings)?, Gadgets::<R::Set>::built_in());
        let exhibits = gadgets.entries().iter().zip(built_in.entries()).map(|(entry, original)| Exhibit {
            name: entry.name,
            description: entry.description.clone(),
            text: entry.text.clone(),
            built_in_text: original.text.clone(),
            dropped: entry.dropped.clone(),
            warnings: entry.warnings.clone(),
        });
        Ok(exhibits.collect())
    }

    fn picture(&self, settings: &Settings, gadget: &str) -> Result<Picture, Error> {
        Ok(R::Set::draw(load::<R::Set>(settings)?.get(gadget)))
    }

    fn check(&self, settings: &Settings, names: &[&str], budget: &Budget) -> Result<Vec<Checked>, Error> {
        let gadgets = load::<R::Set>(settings)?;
        let subjects: Vec<_> =
            gadgets.subjects().filter(|subject| names.iter().any(|name| subject.involves(name))).collect();
        let checked = subjects.into_par_iter().flat_map_iter(|subject| {
            let stated = subject.check(|entry| &entry.gadget, budget);
            let unstated = subject.check_unstated(&stated, budget);
            let findings = stated.into_iter().map(|it| (it, true)).chain(unstated.into_iter().map(|it| (it, false)));
            findings.map(move |(finding, is_stated)| Checked { subject: subject.to_string(), finding, is_stated })
        });
        Ok(checked.collect())
    }

    fn mutate(&self, settings: &Settings, plan: &Plan, observer: &dyn Observer) -> Result<Vec<Trial>, Error> {
        mutation::run(self, &load(settings)?, plan, observer)
    }
}
