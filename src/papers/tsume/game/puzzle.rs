//! A mating problem before the first move.

use super::{Illegal, Position, Setup};

/// A legal shogi position on an n x n board. The player to move attacks.
///
/// [`Problem::read`](crate::Problem::read) makes one from SFEN of any size, a USI position with moves, KIF or CSA.
#[derive(Clone, Debug)]
pub struct Tsume(pub(super) Position);

impl Tsume {
    pub(crate) fn new(setup: &Setup) -> Result<Self, Illegal> {
        Position::new(setup).map(Self)
    }

    /// The position, which can be cloned to play in.
    pub(crate) fn position(&self) -> &Position {
        &self.0
    }

    /// The number of files, which is also the number of ranks.
    pub fn side(&self) -> usize {
        self.0.side() as usize
    }

    /// The number of pieces on the board.
    pub(crate) fn piece_count(&self) -> usize {
        self.0.pieces().count()
    }
}
