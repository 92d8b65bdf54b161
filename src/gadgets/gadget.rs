//! One gadget of a set: its file as data, and what the set made of it.

use std::sync::Arc;

use itertools::Itertools;

use super::contract::{Contract, Finding};
use super::drawing::{Drawing, Medium};
use super::sheets::misspelt;
use super::sheets::Sheet;
use crate::core::picture::Picture;
use crate::core::{Budget, Exhausted, InputError, Source, Token};

type Reading = Result<Box<dyn Contract>, InputError>;

/// All that is a set's own, with its type erased.
pub(super) struct Reader {
    pub medium: Medium,
    pub read: Box<dyn Fn(&Sheet) -> Reading + Send + Sync>,
    pub check_beside: fn(&dyn Contract, &dyn Contract, &Budget) -> Vec<Finding>,
    pub check_among: fn(&dyn Contract, &[&dyn Contract], &Budget) -> Vec<Finding>,
}

pub(crate) struct Entry {
    pub name: String,
    pub description: String,
    pub drawing: Drawing,
    pub warnings: Vec<InputError>,
    /// The built-in ports, if this file has others or another order.
    pub dropped_ports: Vec<String>,
    /// The built-in claims that this file does not state.
    pub dropped_claims: Vec<String>,
    pub(crate) header: String,
    pub stated: Box<dyn Contract>,
    /// The drawing with the built-in ports and claims, if the file states others. The construction relies on those.
    pub(super) relied_on: Option<Reading>,
    /// The built-in gadget, if this one takes its place.
    replaces: Option<Arc<Entry>>,
}

fn texts<'a>(words: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    words.iter().map(|word| word.text())
}

impl Reader {
    pub(super) fn entry(&self, name: &str, source: &Source, old: Option<&Arc<Entry>>) -> Result<Entry, InputError> {
        let replaces = old.map(|old| Arc::clone(old.replaces.as_ref().unwrap_or(old)));
        let original = replaces.as_ref().map(|entry| Source::new(format!("built-in {name}.txt"), entry.text()));
        let mut sheet = Sheet::read(name, source, &self.medium)?;
        let built_in = original.as_ref().map_or_else(|| Ok(sheet.clone()), |it| Sheet::read(name, it, &self.medium))?;
        sheet.inherit(&built_in);
        let ports_differ = !texts(&built_in.ports).eq(texts(&sheet.ports));
        let departs = ports_differ || !texts(&built_in.claims).eq(texts(&sheet.claims));
        let is_dropped = |claim: &&str| !sheet.claims.iter().any(|word| word.is(claim));
        let relied_on = || Sheet { ports: built_in.ports.clone(), claims: built_in.claims.clone(), ..sheet.clone() };
        Ok(Entry {
            name: name.to_owned(),
            description: sheet.description.to_owned(),
            warnings: misspelt::review(&sheet, |meant| (self.read)(meant).is_ok())?,
            dropped_ports: texts(&built_in.ports).filter(|_| ports_differ).map_into().collect(),
            dropped_claims: texts(&built_in.claims).filter(is_dropped).map_into().collect(),
            header: sheet.header(),
            stated: (self.read)(&sheet)?,
            relied_on: departs.then(|| (self.read)(&relied_on())),
            drawing: sheet.drawing,
            replaces,
        })
    }
}

impl Entry {
    /// Its file in the current format version.
    pub(crate) fn text(&self) -> String {
        format!("{}{}", self.header, self.drawing)
    }

    pub(crate) fn has_built_in_claims(&self) -> bool {
        self.relied_on.is_none()
    }

    pub(crate) fn picture(&self) -> Picture {
        self.stated.draw().unwrap_or_else(|| self.drawing.picture())
    }

    /// Its file and what it does, so that a diff can tell a mere redrawing from a change of behaviour.
    pub(crate) fn snapshot(&self, budget: &Budget) -> Result<String, Exhausted> {
        Ok(self.stated.behaviour(budget)?.iter().fold(self.text(), |text, line| text + line + "\n"))
    }

    /// The built-in gadget's snapshot and this one's, if their files differ. Past the budget, just the files.
    pub(crate) fn departure(&self, budget: &Budget) -> Option<[String; 2]> {
        let built_in = self.replaces.as_deref().filter(|built_in| built_in.text() != self.text())?;
        match [built_in, self].map(|entry| entry.snapshot(budget)) {
            [Ok(old), Ok(new)] => Some([old, new]),
            _ => Some([built_in.text(), self.text()]),
        }
    }
}
