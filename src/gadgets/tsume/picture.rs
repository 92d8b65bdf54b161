//! A tile with its port zones and the king's paths.

use itertools::Itertools;

use super::contract::{lines_of_play, local};
use super::ports::Zone;
use super::{TILE_SIDE, Tile};
use crate::core::Player;
use crate::core::picture::{Board, Form, Glyph, Ink, Picture, Point};
use crate::games::tsume::{Kind, Move, Piece, Square};

/// The zones reach this far beyond the tile.
const MARGIN: i32 = 4;
const ENTRY: Glyph = Glyph::plain("i", Form::Square, Ink::Green);
const EXIT: Glyph = Glyph::plain("o", Form::Square, Ink::Orange);

pub(super) fn draw(tile: &Tile) -> Picture {
    let side = (TILE_SIDE + 2 * MARGIN) as u64;
    let mut board = Board::new(format!("{}: {}", tile.name, tile.claims.iter().join(" ")), side, side);
    board.origin = point(Square::new(-MARGIN, -MARGIN));
    let entries = tile.entries.iter().map(|&side| (Zone::of_entry(side), ENTRY));
    for (zone, mark) in entries.chain(tile.exits.iter().map(|&side| (Zone::of_exit(side), EXIT))) {
        board.glyphs.extend(zone.outside().map(|spot| (point(spot.square), mark.clone())));
    }
    board.glyphs.extend(tile.pieces.iter().map(|&(square, piece)| (point(square), glyph(piece))));
    board.paths =
        lines_of_play(tile).iter().map(|(_, line, _)| kings_path(line.moves.iter().map(|made| made.played))).collect();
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

/// A reply that starts where the last one ended is the king's; so is the first, unless it captures the checker.
fn kings_path(moves: impl Iterator<Item = Move>) -> Vec<Point> {
    let mut path = Vec::new();
    for (check, reply) in moves.tuples() {
        if let Move::Shift { from, to, .. } = reply
            && path.last().map_or(to != check.to(), |&king| king == from)
        {
            path.extend([from, to]);
        }
    }
    path.into_iter().dedup().map(|square| point(local(square))).collect()
}

fn point(square: Square) -> Point {
    (square.x.into(), square.y.into())
}

fn glyph(piece: Piece) -> Glyph {
    let (form, ink) = match (piece.owner, piece.kind) {
        (Player::BLACK, _) => (Form::WedgeUp, Ink::Yellow),
        (Player::WHITE, Kind::King) => (Form::WedgeDown, Ink::Red),
        (Player::WHITE, _) => (Form::WedgeDown, Ink::Blue),
    };
    Glyph::lettered(piece.to_string(), form, ink)
}
