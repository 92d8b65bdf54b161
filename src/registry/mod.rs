//! The problems, reductions and gadget sets that can be named.

mod built_in;
mod entries;

pub use entries::Registry;
pub(crate) use entries::find;
