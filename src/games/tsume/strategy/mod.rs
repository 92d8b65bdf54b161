//! The certificate of a mate: how it is written out, stored and checked.

mod lines;
mod policy;
mod replay;
mod stored;

pub use lines::Strategy;
pub(crate) use policy::Choice;
