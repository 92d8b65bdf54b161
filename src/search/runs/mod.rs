//! Search by runs, for large boards on which most moves are forced.
//!
//! A *run* is one move and the forced moves after it, up to the next *fork*, where a player has a choice. It is played
//! once, with a note of all that it reads, and then serves in every position that agrees on that. A result rests on a
//! tree of runs, so it too depends on only part of the position, and is reused wherever that part recurs. That gives
//! backjumping in any game.
//!
//! The proof is a [`Playbook`]. Its checker works out for itself which positions each step is good for.

mod board;
pub(crate) mod checker;
mod noting;
mod playbook;
mod search;

pub(crate) use board::{Patch, Recording, RunBoard, State, Stock, Terms, UNBOUNDED};
pub(crate) use noting::{Noting, Recorder};
pub(crate) use playbook::{Playbook, Then};
pub(crate) use search::RunSearch;
