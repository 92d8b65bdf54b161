//! Propositional and quantified formulas.

pub mod qbf;
pub mod sat;
