//! The 9 x 9 board of a KIF or CSA file, which remembers where each piece was written.

use super::{Hand, Illegal, Piece, Setup, Tsume};
use crate::core::{InputError, Player, Source, Square, Token};

pub(super) const SIDE: i32 = 9;
pub(super) const MAX_IN_HAND: u32 = 99;

/// A hand as a file gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holding {
    Pieces(Hand),
    /// Every piece that is not in use.
    TheRest,
}

impl Default for Holding {
    fn default() -> Self {
        Self::Pieces(Hand::default())
    }
}

#[derive(Default)]
pub(super) struct Diagram<'a> {
    pieces: Vec<(Square, Piece, Token<'a>)>,
}

impl<'a> Diagram<'a> {
    pub(super) fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces.iter().find(|placed| placed.0 == square).map(|placed| placed.1)
    }

    pub(super) fn has(&self, piece: Piece) -> bool {
        self.pieces.iter().any(|placed| placed.1 == piece)
    }

    pub(super) fn place(&mut self, square: Square, piece: Piece, token: Token<'a>) -> Result<(), InputError> {
        if self.piece_at(square).is_some() {
            return Err(token.error(Illegal::SharedSquare(square)));
        }
        self.pieces.push((square, piece, token));
        Ok(())
    }

    pub(super) fn clear(&mut self, square: Square) {
        self.pieces.retain(|placed| placed.0 != square);
    }

    /// The problem on this board. At most one player may hold the rest.
    pub(super) fn problem(&self, source: &Source, attacker: Player, hands: [Holding; 2]) -> Result<Tsume, InputError> {
        let pieces = self.pieces.iter().map(|&(square, piece, _)| (square, piece)).collect();
        let mut setup = Setup { attacker, pieces, ..Setup::new(SIDE) };
        for player in Player::BOTH {
            if let Holding::Pieces(hand) = hands[player] {
                setup.hands[player] = hand;
            }
        }
        if let Some(player) = Player::BOTH.into_iter().find(|&player| hands[player] == Holding::TheRest) {
            setup.fill_hand(player);
        }
        Tsume::new(&setup).map_err(|illegal| {
            let at_fault = self.pieces.iter().find(|placed| Some(placed.0) == illegal.square());
            at_fault.map_or_else(|| source.error_at_end(illegal), |placed| placed.2.error(illegal))
        })
    }
}

/// The square that two digits name, as in `76`: the file from the right, then the rank.
pub(super) fn numbered_square(file: u32, rank: u32) -> Option<Square> {
    Some(Square::new(SIDE - file as i32, rank as i32 - 1)).filter(|square| square.is_within(SIDE))
}
