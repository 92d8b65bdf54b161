//! Tsume-Geister: can the solver win within a number of plies, whatever the hidden colours are?

mod belief;
pub(crate) mod census;
mod composer;
mod generate;
mod notation;
mod picture;
mod proof_numbers;
mod puzzle;
mod rules;
mod square;
mod strategy;

pub use puzzle::{Geister, Purple};
pub(crate) use rules::{Reading, Rules};

#[cfg(test)]
mod tests;
