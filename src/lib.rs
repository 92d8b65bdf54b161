//! Reductio tests hardness proofs of games: it builds positions from random instances, solves both sides with
//! independent solvers, and shrinks any disagreement.
//!
//! Every problem is read, solved and certified in the same way. A spent [`Budget`] is unknown, never no.
//!
//! ```
//! use reductio::{Budget, Goal, Iq, Problem, Source, Verdict, decide};
//!
//! let board = Iq::read(&Source::new("board", "turns: 3\n@FFN"))?;
//! let decision = decide(&board, Goal::Shortest, &Budget::default());
//! assert_eq!((decision.verdict(), decision.value()), (Verdict::Yes, Some(3)));
//! assert_eq!(decide(&board, Goal::Shortest, &Budget::default().nodes(0)).verdict(), Verdict::Unknown);
//! # Ok::<(), reductio::InputError>(())
//! ```
//!
//! Implement [`Reduction`], and one line tests it. For a game of your own, implement [`Game`] too.
//!
//! ```
//! use reductio::{Cnf, Problem, Qbf, Reduced, Reduction, Refusal};
//!
//! /// A formula is satisfiable exactly when it is true with every variable existential.
//! #[derive(Clone)]
//! struct SatQbf;
//!
//! impl Reduction for SatQbf {
//!     type Source = Cnf;
//!     type Target = Qbf;
//!
//!     fn name(&self) -> String {
//!         "sat-qbf".to_owned()
//!     }
//!
//!     fn reduce(&self, cnf: &Cnf) -> Result<Reduced<Qbf>, Refusal> {
//!         Ok(Qbf::new([], cnf.clone()).into())
//!     }
//!
//!     fn size_bound(&self, cnf: &Cnf) -> u64 {
//!         cnf.size()
//!     }
//! }
//!
//! reductio::property::assert_sound(SatQbf);
//! ```
//!
//! What the command line does with a name, a [`Registry`] and a [`Campaign`] do with a value.
//!
//! ```
//! use reductio::{Campaign, Cnf, Draw, Iq, Problem, Registry, Source, Standing};
//!
//! let wrong = Registry::built_in().reduction("sat-iq:paper-k")?;
//! let report = Campaign::new(wrong.clone(), 1).until(Some(20), None).size(3)?.run()?;
//! assert_eq!(report.standing(), Standing::Mismatch);
//!
//! let formula = Cnf::read(&Source::new("shrunk", report.reductions[0].mismatches[0].instance.clone()))?;
//! let board: Iq = wrong.reduce(&formula)?;
//! assert!(board.draw().to_svg().starts_with("<svg"));
//! # Ok::<(), reductio::Error>(())
//! ```

mod audit;
mod catalogue;
mod cli;
mod core;
pub mod gadgets;
mod games;
mod graphs;
mod harness;
mod layout;
mod logic;
mod method;
mod python;
mod reductions;
mod registry;
mod report;
mod rewriting;
pub mod search;
mod workbench;

pub use crate::cli::run_command_line;
pub use crate::core::{
    Answer, Budget, Decision, Draw, Error, Evidence, Exhausted, Generate, Goal, InputError, Line, Meter,
    MeteredAllocator, PartCounts, Pipeline, Player, Problem, Random, Reduced, Reduction, Refusal, Setting, Settings,
    Shape, Shrink, Solution, Solved, Solver, Source, Token, Unproven, Verdict, decide, picture,
};
pub use crate::games::anpanman::Anpanman;
pub use crate::games::geister::{Geister, Purple};
pub use crate::games::iq::Iq;
pub use crate::games::ostle::Ostle;
pub use crate::games::tsume::Tsume;
pub use crate::graphs::geography::Geography;
pub use crate::graphs::hamilton::Hamilton;
pub use crate::harness::{
    Balance, Campaign, Counts, Mismatch, Outcome, Report, Shrinking, Standing, Summary, Trouble, compare, property,
};
pub use crate::logic::qbf::{Qbf, Quantifier};
pub use crate::logic::sat::Cnf;
pub use crate::logic::{Literal, Variable};
pub use crate::registry::Registry;
pub use crate::registry::{rewrite_gadget, rewrite_instance};
pub use crate::search::game::{Game, Position, SourceGame};

#[cfg(test)]
mod testing;
