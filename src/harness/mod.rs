//! Running reductions on many instances: comparing, shrinking, saving, and driving outside programs.

mod campaign;
mod cases;
mod counts;
mod judge;
mod merge;
mod mismatch;
pub(crate) mod mutation;
mod outside;
mod premise;
mod process;
mod program;
pub mod property;
pub(crate) mod replay;
mod shrink;
mod store;
mod summary;
#[cfg(test)]
mod tests;
mod workbench;

pub(crate) use campaign::{Campaign, Observer};
pub(crate) use cases::{Origin, draw_balanced};
pub(crate) use counts::{Counts, Shard};
pub(crate) use judge::{Authority, Comparison, Judge, Link};
pub use judge::{Outcome, compare};
pub(crate) use merge::merge;
pub(crate) use mismatch::Mismatch;
pub(crate) use outside::outside_pipeline;
pub(crate) use premise::Premise;
pub(crate) use program::Program;
pub(crate) use shrink::Shrinking;
pub(crate) use store::Store;
pub(crate) use summary::{End, MOST_DISTINCT, Report, SCHEMA, Standing, Stop, Summary};
pub(crate) use workbench::{Checked, Exhibit, Workbench};
