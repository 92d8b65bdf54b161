//! A gadget set as a reduction sees it, with the type of its contracts.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use itertools::Itertools;

use super::set::{GadgetSet, typed};
use super::sheets::{Reader, Sheet};
use super::{Contract, Medium};
use crate::core::{Error, InputError, Settings, Unproven};

/// A named set of gadgets of the type `G`. Clones share them.
pub struct Gadgets<G>(pub(crate) GadgetSet, PhantomData<G>);

impl<G: Contract> Gadgets<G> {
    /// A set from each gadget's name and file. `read` gives a file its meaning, and so each of its edits.
    pub fn new(
        name: &str,
        medium: Medium,
        files: &[(&str, &str)],
        read: impl Fn(&Sheet) -> Result<G, InputError> + Send + Sync + 'static,
    ) -> Result<Self, InputError> {
        let reader =
            Arc::new(Reader { set: name.to_owned(), medium, read: Box::new(move |it| Ok(Box::new(read(it)?))) });
        let gadgets: Vec<_> = files.iter().map(|(name, text)| reader.built_in(name, text)).try_collect()?;
        Ok(Self::of(GadgetSet::new::<G>(name, gadgets)))
    }

    /// The gadget of this name. It panics if the set has none.
    pub fn get(&self, name: &str) -> &G {
        typed(&*self.0.gadget(name).contract)
    }

    /// All of the gadgets, in the order of their files.
    pub fn iter(&self) -> impl Iterator<Item = &G> {
        self.0.gadgets.iter().map(|gadget| typed(&*gadget.contract))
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
    pub(crate) fn redrawn(&self, name: &str, drawing: super::drawing::Drawing) -> Self {
        Self::of(self.0.redrawn(self.0.index_of(name), drawing).expect("the set reads the drawing"))
    }

    pub(crate) fn painted(&self, name: &str, cells: &[(crate::core::Point, char)]) -> Self {
        self.redrawn(name, self.0.gadget(name).drawing.edited(&super::drawing::Edit::Cells(cells.to_vec())))
    }

    pub(crate) fn of(set: GadgetSet) -> Self {
        Self(set, PhantomData)
    }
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
