//! Propositional and quantified formulas. varisat is used here and nowhere else.

mod dimacs;
mod engine;
mod literal;
pub mod qbf;
pub mod sat;

pub use literal::{Literal, Variable};
