//! An author's own gadgets, for a rules file or a Python game: what each really does, how to mend or find one, and
//! mazes built from them.

mod anneal;
mod automaton;
mod behaviour;
mod claim;
mod file;
mod gadget;
mod game;
mod hunt;
pub(crate) mod maze;
mod motion;
mod picture;
pub(crate) mod repair;
mod sketch;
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
pub(crate) use hunt::Hunt;
