//! Anpanman shogi, classical and quantum: who wins, and in how many plies?
//!
//! The classical game is the quantum game with every piece decided, so one set of rules serves both.

mod catalogue;
mod generate;
mod notation;
pub(crate) mod paper_tables;
mod picture;
mod position;
mod puzzle;
pub(crate) mod reachable;
mod strategy;
mod table;
mod team;
#[cfg(test)]
mod tests;

pub(crate) use position::{Goal, Variant};
pub use puzzle::Anpanman;
pub(crate) use table::{Table, Value};
pub(crate) use team::Collapse;
