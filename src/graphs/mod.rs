//! Games on graphs.

pub(crate) mod dot;
pub(crate) mod file;
mod format;
pub mod geography;
pub mod hamilton;
