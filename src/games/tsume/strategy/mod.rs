//! The certificates of both answers: how they are written out and stored.

mod lines;
mod policy;
mod replay;
mod stored;

pub use lines::Strategy;
pub(super) use lines::{Escape, Line};
pub(crate) use policy::Choice;
