//! An unchecked arrangement of pieces, and what can be wrong with one.

use super::{Hand, Kind, Piece};
use crate::core::{Player, Square};

pub(crate) const MAX_SIDE: i32 = 50_000_000;
pub(crate) const MAX_PIECES: usize = 50_000_000;
pub(crate) const MAX_IN_HAND: u32 = 1_000_000_000;

/// What [`Tsume::new`](super::Tsume::new) validates. The attacker is to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub side: i32,
    /// The number of far ranks in which each player promotes.
    pub zone: i32,
    pub attacker: Player,
    pub pieces: Vec<(Square, Piece)>,
    /// Indexed by [`Player`].
    pub hands: [Hand; 2],
}

impl Setup {
    /// An empty board with the default zone, on which Black attacks.
    pub(crate) fn new(side: i32) -> Self {
        Self { side, zone: default_zone(side), attacker: Player::BLACK, pieces: Vec::new(), hands: Default::default() }
    }

    /// Whether a ranged piece can ever stand on the board while the attacker checks at every move.
    ///
    /// The attacker may drop what he holds and what he captures, and a capture unpromotes: a promoted lance moves as
    /// a gold, but comes back as a lance. Promotion adds no range. What the defender holds or captures does not count,
    /// since he is always in check, and so drops only to block a piece that is ranged already.
    pub(super) fn has_ranged_play(&self) -> bool {
        let usable = |Piece { owner, kind }| if owner == self.attacker { kind } else { kind.base() };
        let on_board = self.pieces.iter().map(|&(_, piece)| usable(piece));
        on_board.chain(self.hands[self.attacker].kinds()).any(Kind::is_ranged)
    }

    /// Gives the defender every piece of the supply that is not in use.
    pub(crate) fn fill_defender_hand(&mut self) {
        self.fill_hand(self.attacker.other());
    }

    pub(super) fn fill_hand(&mut self, player: Player) {
        let used = census(self.pieces.iter().map(|&(_, piece)| piece), &self.hands);
        for kind in Kind::IN_HAND {
            let unused = kind.supply(self.side).saturating_sub(used[kind as usize]);
            self.hands[player][kind] += unused as u32;
        }
    }
}

pub(super) fn default_zone(side: i32) -> i32 {
    side / 3
}

/// The number of pieces of each base kind, on the board and in hand.
pub(super) fn census(board: impl Iterator<Item = Piece>, hands: &[Hand; 2]) -> [u64; 8] {
    let mut counts = [0; 8];
    for piece in board {
        counts[piece.kind.base() as usize] += 1;
    }
    for kind in Kind::IN_HAND {
        counts[kind as usize] += hands.iter().map(|hand| u64::from(hand[kind])).sum::<u64>();
    }
    counts
}

/// Why a [`Setup`] is no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Illegal {
    #[error("the board's side is {0}, outside the limit of 1 to {MAX_SIDE}")]
    Side(i32),
    #[error("the board holds more than the limit of {MAX_PIECES} pieces")]
    TooManyPieces,
    #[error("a hand holds more than the limit of {MAX_IN_HAND} pieces of one kind")]
    HandTooLarge,
    #[error("a promotion zone of {zone} ranks does not fit a board of side {side}")]
    Zone { zone: i32, side: i32 },
    #[error("a piece stands off the board")]
    OffBoard(Square),
    #[error("two pieces stand on one square")]
    SharedSquare(Square),
    #[error("{} has a {} that could never move", .1.owner.colour(), .1.kind.name())]
    DeadPiece(Square, Piece),
    #[error("{} has two unpromoted pawns on one file", .1.colour())]
    TwoPawns(Square, Player),
    #[error("{} has two kings", .1.colour())]
    TwoKings(Square, Player),
    #[error("{} has no king to be mated (the player to move attacks)", .0.colour())]
    NoKing(Player),
    #[error("{} is in check, but it is the other player's move (the player to move attacks)", .1.colour())]
    DefenderInCheck(Square, Player),
}

impl Illegal {
    /// The square at fault, if there is one.
    pub(crate) fn square(self) -> Option<Square> {
        match self {
            Self::OffBoard(square)
            | Self::SharedSquare(square)
            | Self::DeadPiece(square, _)
            | Self::TwoPawns(square, _)
            | Self::TwoKings(square, _)
            | Self::DefenderInCheck(square, _) => Some(square),
            _ => None,
        }
    }
}
