//! The vocabulary that every problem, solver and reduction shares.

mod allocator;
mod budget;
mod decision;
mod erased;
mod error;
mod files;
mod generate;
pub(crate) mod grid;
pub(crate) mod interrupt;
pub mod picture;
mod problem;
mod random;
mod reduction;
mod settings;
mod source;
mod stage;
mod verdict;

pub use allocator::MeteredAllocator;
pub use budget::{Budget, Exhausted, Meter};
pub(crate) use decision::decide_within;
pub use decision::{Decision, decide};
pub(crate) use erased::{AnyCertificate, AnyShape, Instance, ProblemKind};
pub use error::{Error, InputError, Refusal, Unproven};
pub(crate) use files::write_atomically;
pub(crate) use generate::{COUNT, PIECES};
pub use generate::{Generate, Shape, Shrink};
pub use picture::Draw;
pub use problem::{Goal, Problem, Solution, Solver};
pub use random::Random;
pub use reduction::{PartCounts, Reduced, Reduction, Solved};
pub use settings::{Setting, Settings};
pub use source::{Line, Source, Token};
pub(crate) use stage::{Pipeline, Stage, Unbuilt};
pub use verdict::{Answer, Evidence, Verdict};
