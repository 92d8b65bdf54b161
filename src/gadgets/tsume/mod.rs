//! The gadget set `tsume`: 17 tiles through which the attacker chases the king.

mod claim;
mod contract;
mod lines;
mod picture;
mod ports;
mod stay;
#[cfg(test)]
mod tests;
mod tile;

use itertools::{Itertools, iproduct};

pub(crate) use self::claim::{Outcome, Visit};
pub(crate) use self::lines::{End, best_check, exit_of, notation};
pub(crate) use self::ports::Zone;
pub(crate) use self::stay::Stay;
pub(crate) use self::tile::{DROP_FILE, Purpose, TILE_SIDE, Tile};
use super::{Finding, GadgetSet, Mutant, Sheet};
use crate::core::picture::Picture;
use crate::core::{Budget, InputError};
use crate::games::tsume::{Kind, Piece, Square};

#[derive(Debug)]
pub(crate) struct TsumeTiles;

macro_rules! tile_files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../fixtures/gadgets/tsume/", $name, ".txt")))),*]
    };
}

impl GadgetSet for TsumeTiles {
    const NAME: &'static str = "tsume";
    const BUILT_IN: &'static [(&'static str, &'static str)] = tile_files!(
        "wire_S_N" "wire_N_S" "wire_W_E" "wire_E_W"
        "wire_S_W" "wire_S_E" "wire_N_W" "wire_N_E" "wire_W_N" "wire_W_S" "wire_E_N" "wire_E_S"
        "asplit_W_ES" "dsplit_N_WE" "merge_WE_S" "toll_W_E" "home_W_E"
    );

    type Gadget = Tile;

    fn read(sheet: &Sheet) -> Result<Tile, InputError> {
        Tile::read(sheet)
    }

    fn check(tile: &Tile, budget: &Budget) -> Vec<Finding> {
        contract::check(tile, budget)
    }

    fn check_neighbours(first: &Tile, second: &Tile, budget: &Budget) -> Vec<Finding> {
        contract::check_neighbours(first, second, budget)
    }

    /// Each square but the king's is emptied, or given a knight, silver, gold or pawn of either player.
    fn mutants(tile: &Tile) -> Vec<Mutant<Tile>> {
        let contents = ".NSGPnsgp".chars().map(Piece::from_letter);
        let squares = iproduct!(0..TILE_SIDE, 0..TILE_SIDE).map(|(y, x)| Square::new(x, y));
        let edits = squares.cartesian_product(contents).filter(|&(square, content)| {
            tile.piece_at(square) != content && tile.piece_at(square).is_none_or(|piece| piece.kind != Kind::King)
        });
        let mutant = |(square, content): (Square, Option<Piece>)| Mutant {
            edit: format!("({},{}) {} to {}", square.x, square.y, letter(tile.piece_at(square)), letter(content)),
            cell: Some((square.x.into(), square.y.into())),
            is_removal: content.is_none(),
            gadget: tile.with(square, content),
        };
        edits.map(mutant).collect()
    }

    fn draw(tile: &Tile) -> Picture {
        picture::draw(tile)
    }
}

fn letter(content: Option<Piece>) -> String {
    content.map_or_else(|| ".".to_owned(), |piece| piece.to_string())
}
