//! An author's own gadgets, for a rules file or a Python game: what each really does, how to mend or find one, and
//! mazes built from them.

pub(super) mod anneal;
mod automaton;
pub(super) mod behaviour;
pub(super) mod claim;
pub(super) mod edits;
pub(super) mod file;
pub(super) mod gadget;
pub(super) mod game;
pub(super) mod motion;
mod picture;
pub(crate) mod survey;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use anneal::{Ports, Wanted, find};
pub(crate) use behaviour::{Behaviour, Kind};
pub(crate) use claim::Claim;
pub(crate) use file::{GadgetFile, gadget_files};
pub(crate) use gadget::Gadget;
pub(crate) use game::Game;
