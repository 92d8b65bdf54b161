//! A tile with its port zones and the king's paths.

use itertools::Itertools;

use super::Zone;
use super::contract::lines_of_play;
use super::tile::{TILE_SIDE, Tile, glyph};
use crate::core::picture::{Board, Form, Glyph, Ink, Picture, Point, Step};
use crate::core::{Budget, Player, Square};
use crate::papers::tsume::game::{Kind, Piece};

/// The zones reach this far beyond the tile.
const MARGIN: i32 = 4;
const ENTRY: Glyph = Glyph::plain("i", Form::Square, Ink::Green);
const EXIT: Glyph = Glyph::plain("o", Form::Square, Ink::Orange);

pub(super) fn draw(tile: &Tile) -> Picture {
    let side = (TILE_SIDE + 2 * MARGIN) as u64;
    let mut board = Board::new(format!("{}: {}", tile.name, tile.claims.iter().join(" ")), side, side);
    board.origin = Point::from(Square::new(-MARGIN, -MARGIN));
    let entries = tile.entries.iter().map(|&side| (Zone::of_entry(side), ENTRY));
    for (zone, mark) in entries.chain(tile.exits.iter().map(|&side| (Zone::of_exit(side), EXIT))) {
        board.glyphs.extend(zone.outside().map(|spot| (Point::from(spot.square), mark.clone())));
    }
    board.glyphs.extend(tile.pieces.iter().map(|&(square, piece)| (Point::from(square), glyph(piece))));
    board.paths =
        lines_of_play(tile, &Budget::default()).iter().flatten().map(|(_, _, steps)| kings_path(steps)).collect();
    board.paths.retain(|path| !path.is_empty());
    board.legend = vec![
        (ENTRY, "an entry's zone in the neighbour".to_owned()),
        (EXIT, "an exit's zone in the neighbour".to_owned()),
    ];
    for piece in tile.pieces.iter().map(|&(_, piece)| piece).sorted().dedup() {
        let owner = if piece.owner == Player::BLACK { "attacker" } else { "defender" };
        board.legend.push((glyph(piece), format!("the {owner}'s {}", piece.kind.name())));
    }
    Picture::Board(board)
}

fn kings_path(steps: &[Step]) -> Vec<Point> {
    let king = Some(glyph(Piece::new(Player::WHITE, Kind::King)));
    let moves = steps.iter().filter(|step| step.changes.iter().any(|(_, placed)| *placed == king));
    moves.flat_map(|step| &step.changes).map(|&(square, _)| square).dedup().collect()
}
