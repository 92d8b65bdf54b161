//! Games on graphs.

pub mod geography;
pub mod hamilton;
