//! Reductio tests hardness proofs of games.

mod audit;
mod cli;
mod core;
mod gadgets;
mod games;
mod graphs;
mod harness;
mod layout;
mod logic;
mod reductions;
mod report;
mod search;

pub use crate::cli::run_command_line;
pub use crate::core::{
    Answer, Budget, Decision, Draw, Error, Evidence, Exhausted, Generate, Goal, InputError, Line, Meter,
    MeteredAllocator, PartCounts, Problem, Random, Reduced, Reduction, Refusal, Setting, Settings, Shape, Shrink,
    Solution, Solved, Solver, Source, Token, Unproven, Verdict, decide, picture,
};
#[cfg(fuzzing)]
pub use crate::gadgets::fuzzing::rewrite_gadget;
pub use crate::games::anpanman::Anpanman;
pub use crate::games::geister::{Geister, Purple};
pub use crate::games::iq::Iq;
pub use crate::games::ostle::Ostle;
pub use crate::games::tsume::Tsume;
pub use crate::graphs::geography::Geography;
pub use crate::graphs::hamilton::Hamilton;
pub use crate::harness::{Outcome, compare, property};
pub use crate::logic::qbf::{Qbf, Quantifier};
pub use crate::logic::sat::Cnf;
pub use crate::logic::{Literal, Variable};
pub use crate::search::game::{Game, Player, Position};

#[cfg(test)]
mod testing;
