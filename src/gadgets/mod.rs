//! Gadgets with ports and contracts: the file format, and what every set offers.

mod collection;
#[cfg(fuzzing)]
pub(crate) mod fuzzing;
pub(crate) mod geography;
pub(crate) mod hamilton;
pub(crate) mod iq;
mod misspelt;
pub(crate) mod ostle;
mod set;
mod sheet;
mod subject;
pub(crate) mod tsume;

pub(crate) use collection::{Dropped, Gadgets, TILES, require_known_gadgets};
pub(crate) use set::{Finding, GadgetSet, Mutant, Tiled};
pub(crate) use sheet::Sheet;
