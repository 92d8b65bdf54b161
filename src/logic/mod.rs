//! Propositional and quantified formulas. varisat is used here and nowhere else.

mod cnf;
mod critical;
mod dimacs;
mod engine;
mod literal;
pub mod qbf;
mod quantified;
pub mod sat;

pub use literal::{Literal, Variable};
