//! The typed edge of a gadget set: all that is compiled once for each.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::contract::Contract;
use super::drawing::{Change, Drawing, Medium};
use super::gadget::Reader;
use super::set::Collection;
use super::sheets::Sheet;
use crate::core::picture::Point;
use crate::core::{Error, InputError, Pipeline, Settings, Unproven};

/// A named set of gadgets of the type `G`. Clones share them.
pub struct Gadgets<G>(pub(crate) Collection, PhantomData<G>);

impl<G: Contract> Gadgets<G> {
    /// A set from each gadget's name and file. `read` gives a file its meaning, and so each of its edits.
    pub fn new(
        name: &str,
        medium: Medium,
        files: &[(&str, &str)],
        read: impl Fn(&Sheet) -> Result<G, InputError> + Send + Sync + 'static,
    ) -> Result<Self, InputError> {
        let reader = Reader {
            medium,
            read: Box::new(move |sheet| Ok(Box::new(read(sheet)?))),
            check_beside: |first, second, budget| typed::<G>(first).check_beside(typed(second), budget),
            check_among: |centre, set, budget| {
                typed::<G>(centre).check_among(&set.iter().map(|&each| typed(each)).collect::<Vec<_>>(), budget)
            },
        };
        Collection::new(name, reader, files).map(Self::of)
    }

    /// The gadget of this name. It panics if the set has none.
    pub fn get(&self, name: &str) -> &G {
        typed(&*self.0.entry(name).stated)
    }

    /// All of the gadgets, in the order of their files.
    pub fn iter(&self) -> impl Iterator<Item = &G> {
        self.0.entries.iter().map(|entry| typed(&*entry.stated))
    }

    /// For [`Reduction::parts`](crate::Reduction::parts), by which `--tiles` knows its files and mutation testing its boards.
    pub fn names(&self) -> Vec<String> {
        self.0.names()
    }

    /// For [`Reduction::configure`](crate::Reduction::configure): this set with the files of `--tiles` laid over it.
    pub fn configure(&self, settings: &Settings) -> Result<Self, Error> {
        self.0.configure(settings).map(Self::of)
    }

    /// Checks, once for all clones, that these drawings keep the built-in contracts, alone and in pairs.
    pub fn prove(&self) -> Result<(), Unproven> {
        self.0.prove()
    }

    /// For faults that are put in on purpose.
    pub(crate) fn redrawn(&self, name: &str, drawing: &Drawing) -> Self {
        Self::of(self.0.redrawn(name, drawing).expect("the set reads the drawing"))
    }

    pub(crate) fn painted(&self, name: &str, cells: &[(Point, char)]) -> Self {
        let paint = |drawing: Drawing, &(cell, symbol): &_| drawing.with(Change::Cell(cell, symbol));
        self.redrawn(name, &cells.iter().fold(self.0.entry(name).drawing.clone(), paint))
    }

    pub(crate) fn of(set: Collection) -> Self {
        Self(set, PhantomData)
    }
}

fn typed<G: Contract>(gadget: &dyn Contract) -> &G {
    (gadget as &dyn Any).downcast_ref().expect("a set holds only what its own reader made")
}

impl<G> Clone for Gadgets<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<G> fmt::Debug for Gadgets<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gadgets({})", self.0.name)
    }
}

/// A gadget set with the reduction that builds from it, or from any edit of it.
#[derive(Clone)]
pub(crate) struct Tiled {
    pub set: Collection,
    pub build: Arc<dyn Fn(Collection) -> Pipeline + Send + Sync>,
}

/// The names and files of a built-in set.
macro_rules! files {
    ($set:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/gadgets/", $set, "/", $name, ".txt")))),*]
    };
}
pub(crate) use files;
