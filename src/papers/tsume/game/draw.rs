//! Pictures of positions and of a mate's main line.

use itertools::Itertools;

use super::{Kind, Move, Piece, Position, Strategy, Tsume, sfen};
use crate::core::picture::{Board, Form, Glyph, Ink, Picture, Point, Step, gather};
use crate::core::{Draw, Player, Square};

/// A board with a longer side is cropped to its pieces.
const LARGEST_WHOLE_BOARD: i32 = 40;
const MARGIN: i32 = 2;

impl Draw for Tsume {
    fn draw(&self) -> Picture {
        let position = self.position();
        let pieces = position.setup().pieces;
        let span = |coordinate: fn(Square) -> i32| {
            let bounds = pieces.iter().map(|&(square, _)| coordinate(square)).minmax().into_option();
            match bounds.filter(|_| position.side() > LARGEST_WHOLE_BOARD) {
                Some((low, high)) => (low - MARGIN).max(0)..(high + 1 + MARGIN).min(position.side()),
                None => 0..position.side(),
            }
        };
        let (columns, rows) = (span(|square| square.x), span(|square| square.y));
        let mut board = Board::new(caption(position), columns.len() as u64, rows.len() as u64);
        board.origin = Point::from(Square::new(columns.start, rows.start));
        board.focus = Some(Point::from(position.king()));
        board.glyphs = gather(pieces.iter().map(|&(square, piece)| (Point::from(square), glyph(piece))));
        let shown = pieces.iter().map(|&(_, piece)| piece).unique().sorted();
        board.legend = shown.map(|piece| (glyph(piece), description(piece))).collect();
        Picture::Board(board)
    }

    fn steps(&self, strategy: &Strategy) -> Vec<Step> {
        let mut position = self.position().clone();
        let step = |played: Move| {
            position.make(played);
            let mut changes = vec![(Point::from(played.to()), position.piece_at(played.to()).map(glyph))];
            if let Move::Shift { from, .. } = played {
                changes.insert(0, (Point::from(from), None));
            }
            Step { label: played.usi(position.side()), changes }
        };
        strategy.legal_main_line(self.position()).into_iter().map(step).collect()
    }
}

fn caption(position: &Position) -> String {
    let [black, white] = Player::BOTH.map(|player| {
        let hand = sfen::write_hand(player, position.hand(player));
        if hand.is_empty() { "nothing".into() } else { hand }
    });
    let (side, attacker) = (position.side(), position.attacker());
    format!("{side} x {side}, {} attacks. Black holds {black}, White holds {white}.", attacker.colour())
}

fn glyph(piece: Piece) -> Glyph {
    const TEXTS: [[&str; 14]; 2] = [
        ["P", "L", "N", "S", "B", "R", "G", "K", "+P", "+L", "+N", "+S", "+B", "+R"],
        ["p", "l", "n", "s", "b", "r", "g", "k", "+p", "+l", "+n", "+s", "+b", "+r"],
    ];
    let (form, ink) = match piece.owner {
        Player::BLACK => (Form::WedgeUp, Ink::Yellow),
        Player::WHITE => (Form::WedgeDown, Ink::Blue),
    };
    let ink = if piece.kind == Kind::King { Ink::Red } else { ink };
    Glyph::lettered(TEXTS[piece.owner][piece.kind as usize], form, ink)
}

fn description(piece: Piece) -> String {
    let promoted = if piece.kind.is_promoted() { "promoted " } else { "" };
    format!("{}'s {promoted}{}", piece.owner.colour(), piece.kind.name())
}
