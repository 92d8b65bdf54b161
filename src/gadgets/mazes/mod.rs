//! Mazes: planar networks of traversal gadgets, and their boards.

mod block;
mod embedding;
mod generate;
mod network;
mod reduction;
mod tree;

use std::sync::Arc;

use self::generate::Mazes;
use self::network::{Maze, NAME};
pub(crate) use self::reduction::pipelines;
use crate::core::ProblemKind;
use crate::problems::question::data_kind;

pub(crate) fn kind() -> ProblemKind {
    let summary = "Can the agent get from start to goal through this network of gadgets?";
    data_kind(NAME, summary, |source| Maze::read(source, &[])).generated_by(Arc::new(Mazes::of_the_literature()))
}
