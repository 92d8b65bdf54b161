//! All that the checker may know of a position: where the pieces stand, and nothing of how they move.

use super::{Hand, Piece, Position};
use crate::core::{Player, Square};

/// The position is private, so the checker cannot reach the solvers' move generator through it.
#[derive(Clone, Copy)]
pub(super) struct Start<'a>(&'a Position);

impl<'a> Start<'a> {
    pub(super) fn of(position: &'a Position) -> Self {
        Self(position)
    }

    pub(super) fn side(self) -> i32 {
        self.0.side()
    }

    pub(super) fn zone(self) -> i32 {
        self.0.zone()
    }

    pub(super) fn attacker(self) -> Player {
        self.0.attacker()
    }

    pub(super) fn hand(self, player: Player) -> Hand {
        self.0.hand(player)
    }

    pub(super) fn piece_at(self, square: Square) -> Option<Piece> {
        self.0.piece_at(square)
    }

    pub(super) fn pieces(self) -> impl Iterator<Item = (Square, Piece)> {
        self.0.pieces()
    }
}
