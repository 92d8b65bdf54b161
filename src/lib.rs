//! Reductio tests hardness proofs of games.

mod core;
mod gadgets;
mod games;
mod graphs;
mod layout;
mod logic;
mod reductions;
mod search;

pub use crate::core::{
    Answer, Budget, Decision, Draw, Error, Evidence, Exhausted, Generate, Goal, InputError, Line, Meter,
    MeteredAllocator, PartCounts, Problem, Random, Reduced, Reduction, Refusal, Setting, Settings, Shape, Shrink,
    Solution, Solved, Solver, Source, Token, Unproven, Verdict, decide, picture,
};

#[cfg(test)]
mod testing;
