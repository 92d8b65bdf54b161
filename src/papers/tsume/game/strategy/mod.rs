//! The certificates of both answers: how they are written out and stored.

mod escape;
mod lines;
mod policy;
mod replay;
mod stored;

pub(super) use escape::{Escape, PawnCount, StoredRun};
pub(super) use lines::Line;
pub use lines::Strategy;
pub(crate) use policy::Choice;
