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

mod built_in;
mod cli;
mod core;
pub mod gadgets;
mod harness;
mod layout;
mod papers;
mod problems;
mod python;
mod registry;
mod report;
mod rules_files;
mod sat;
pub mod search;

pub use crate::built_in::{rewrite_gadget, rewrite_instance};
pub use crate::cli::run_command_line;
pub use crate::core::{
    Answer, Budget, Decision, Draw, Error, Evidence, Exhausted, Generate, Goal, InputError, Line, Meter,
    MeteredAllocator, PartCounts, Pipeline, Player, Problem, Random, Reduced, Reduction, Refusal, Setting, Settings,
    Shape, Shrink, Solution, Solved, Solver, Source, Token, Unproven, Verdict, decide, picture,
};
pub use crate::harness::{
    Balance, Campaign, Counts, Mismatch, Outcome, Report, Shrinking, Standing, Summary, Trouble, compare, property,
};
pub use crate::papers::anpanman::game::Anpanman;
pub use crate::papers::geister::game::{Geister, Purple};
pub use crate::papers::iq::game::Iq;
pub use crate::papers::ostle::game::Ostle;
pub use crate::papers::tsume::game::Tsume;
pub use crate::papers::tsume::hamilton::Hamilton;
pub use crate::problems::geography::Geography;
pub use crate::registry::Registry;
pub use crate::sat::{Cnf, Literal, Qbf, Quantifier, Variable};
pub use crate::search::game::{Game, Position, SourceGame};

#[cfg(test)]
mod testing;
