//! The text files of a registered set, such as a paper's tiles.

pub(super) mod misspelt;
pub(crate) mod sheet;

pub use sheet::Sheet;
pub(crate) use sheet::visits;
