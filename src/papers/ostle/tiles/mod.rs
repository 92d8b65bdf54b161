//! The nine Ostle tiles. They are reconstructions: the paper's figures are lost.

mod claim;
mod claim_game;
mod contract;
mod pattern;
pub(super) mod read_back;
#[cfg(test)]
mod tests;
mod tile;

pub(crate) use self::pattern::{PITCH, Pattern, SIDE, Symmetry};
pub(crate) use self::tile::{Role, Tile};
use super::game::Cell;
use crate::gadgets::{Gadgets, Medium};

impl Default for Gadgets<Tile> {
    fn default() -> Self {
        let medium = Medium::Grid { symbols: Cell::ALL.into_iter().map(Cell::symbol).collect(), fixed: String::new() };
        Self::new("ostle", medium, tile::FILES, Tile::read).expect("the built-in tiles are well formed")
    }
}
