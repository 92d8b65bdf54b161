//! The problems, reductions and gadget sets that can be named.

mod built_in;
mod entries;

pub use built_in::{rewrite_gadget, rewrite_instance};
pub use entries::Registry;
pub(crate) use entries::find;
