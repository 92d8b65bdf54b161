//! Games on graphs.

mod dot;
pub(crate) mod file;
pub mod geography;
pub mod hamilton;
pub(crate) mod isomorphism;
