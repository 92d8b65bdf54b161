//! Propositional and quantified formulas. varisat is used here and nowhere else.

mod clauses;
mod cnf;
mod count;
mod critical;
mod data;
mod dimacs;
mod engine;
mod glance;
mod literal;
pub mod qbf;
mod quantified;
pub(crate) mod rivals;
pub mod sat;
pub(crate) mod walk;

pub(crate) use clauses::Clauses;
pub(crate) use count::count_models;
pub use literal::{Literal, Variable};
