//! Running reductions on many instances: comparing, shrinking, saving, and driving outside programs.

pub(crate) mod audit;
mod campaign;
mod cases;
mod counts;
mod coverage;
mod judge;
mod merge;
mod mismatch;
mod options;
mod outside;
mod premise;
mod process;
mod program;
pub mod property;
pub(crate) mod replay;
mod shrink;
mod slips;
mod store;
mod summary;
#[cfg(test)]
pub(crate) mod tests;

pub use campaign::Campaign;
pub(crate) use campaign::{Length, Observer};
pub(crate) use cases::{Origin, draw_balanced, first_comparisons};
pub(crate) use counts::Shard;
pub use counts::{Balance, Counts};
pub(crate) use judge::{Authority, Comparison, Judge, Link, without_panic};
pub use judge::{Outcome, compare};
pub(crate) use merge::merge;
pub(crate) use mismatch::Finding;
pub use mismatch::Mismatch;
pub(crate) use outside::{foreign_problem, outside_pipeline};
pub(crate) use process::Resident;
pub(crate) use program::Program;
pub use shrink::Shrinking;
pub(crate) use slips::Survivor;
pub(crate) use summary::{End, MOST_DISTINCT, SCHEMA, Stop};
pub use summary::{Report, Standing, Summary, Trouble};
