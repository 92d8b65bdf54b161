//! Sheets: the text files of a registered set, such as a paper's tiles.

mod folder;
mod format;
mod misspelt;
mod sheet;

pub use folder::TILES;
pub(crate) use folder::require_known_gadgets;
pub(super) use format::Reader;
pub use sheet::Sheet;
pub(crate) use sheet::visits;
