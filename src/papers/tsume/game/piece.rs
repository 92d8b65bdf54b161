//! The pieces and hands, and how each piece moves.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::core::Player;
use crate::core::grid::Offset;

/// Black moves up the page and is written in upper case.
impl Player {
    /// The change of y in one step forward.
    pub(crate) fn forward(self) -> i32 {
        match self {
            Self::BLACK => -1,
            Self::WHITE => 1,
        }
    }
}

/// The first seven can be held in hand. A promoted kind stands eight places after its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Kind {
    Pawn,
    Lance,
    Knight,
    Silver,
    Bishop,
    Rook,
    Gold,
    King,
    Tokin,
    PromotedLance,
    PromotedKnight,
    PromotedSilver,
    Horse,
    Dragon,
}

impl Kind {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 14] = [
        Self::Pawn, Self::Lance, Self::Knight, Self::Silver, Self::Bishop, Self::Rook, Self::Gold, Self::King,
        Self::Tokin, Self::PromotedLance, Self::PromotedKnight, Self::PromotedSilver, Self::Horse, Self::Dragon,
    ];
    pub(crate) const IN_HAND: [Self; 7] =
        [Self::Pawn, Self::Lance, Self::Knight, Self::Silver, Self::Bishop, Self::Rook, Self::Gold];
    const LETTERS: &'static [u8; 8] = b"PLNSBRGK";

    pub(crate) fn promoted(self) -> Option<Self> {
        (self < Self::Gold).then(|| Self::ALL[self as usize + 8])
    }

    /// The kind without its promotion.
    pub(crate) fn base(self) -> Self {
        Self::ALL[self as usize % 8]
    }

    pub(crate) fn is_promoted(self) -> bool {
        self > Self::King
    }

    /// Whether it moves any distance along a line as it stands. Its [`base`](Self::base) may, once it is captured.
    pub(crate) fn is_ranged(self) -> bool {
        matches!(self, Self::Lance | Self::Bishop | Self::Rook | Self::Horse | Self::Dragon)
    }

    /// The number of far ranks from which it could never move again.
    pub(super) fn dead_ranks(self) -> i32 {
        match self {
            Self::Pawn | Self::Lance => 1,
            Self::Knight => 2,
            _ => 0,
        }
    }

    /// How many of this kind a board of this side is played with: the ordinary set, scaled by `side / 9`.
    pub(crate) fn supply(self, side: i32) -> u64 {
        let ordinary = match self.base() {
            Self::King => return 2,
            Self::Pawn => 18,
            Self::Bishop | Self::Rook => 2,
            _ => 4,
        };
        ordinary * side as u64 / 9
    }

    /// The upper-case letter of its base.
    pub(super) fn letter(self) -> char {
        char::from(Self::LETTERS[self.base() as usize])
    }

    pub(crate) fn name(self) -> &'static str {
        const NAMES: [&str; 8] = ["pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "king"];
        NAMES[self.base() as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Piece {
    pub owner: Player,
    pub kind: Kind,
}

impl Piece {
    pub(crate) const fn new(owner: Player, kind: Kind) -> Self {
        Self { owner, kind }
    }

    /// The unpromoted piece that an SFEN letter names.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let index = Kind::LETTERS.iter().position(|&known| char::from(known) == letter.to_ascii_uppercase())?;
        Some(Self::new(if letter.is_ascii_uppercase() { Player::BLACK } else { Player::WHITE }, Kind::ALL[index]))
    }

    /// Whether it can move by exactly `(dx, dy)` as one step, one jump or the first step of a slide.
    pub(super) fn steps(self, (dx, dy): Offset) -> bool {
        let ahead = dy * self.owner.forward();
        let adjacent = dx.abs().max(dy.abs()) == 1;
        match self.kind {
            Kind::Pawn | Kind::Lance => dx == 0 && ahead == 1,
            Kind::Knight => dx.abs() == 1 && ahead == 2,
            Kind::Silver => adjacent && (ahead == 1 || dx * dy != 0),
            Kind::Bishop => adjacent && dx * dy != 0,
            Kind::Rook => adjacent && dx * dy == 0,
            Kind::King | Kind::Horse | Kind::Dragon => adjacent,
            Kind::Gold | Kind::Tokin | Kind::PromotedLance | Kind::PromotedKnight | Kind::PromotedSilver => {
                adjacent && (ahead == 1 || dx * dy == 0)
            }
        }
    }

    /// Whether it slides in one of the eight directions.
    pub(super) fn slides(self, (dx, dy): Offset) -> bool {
        match self.kind {
            Kind::Lance => dx == 0 && dy == self.owner.forward(),
            Kind::Bishop | Kind::Horse => dx * dy != 0,
            Kind::Rook | Kind::Dragon => dx * dy == 0,
            _ => false,
        }
    }
}

/// As in SFEN: `P`, `+r`.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.kind.is_promoted() { "+" } else { "" };
        match self.owner {
            Player::BLACK => write!(f, "{sign}{}", self.kind.letter()),
            Player::WHITE => write!(f, "{sign}{}", self.kind.letter().to_ascii_lowercase()),
        }
    }
}

/// A count for each of [`Kind::IN_HAND`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hand([u32; 7]);

impl Hand {
    /// The kinds held.
    pub(crate) fn kinds(self) -> impl Iterator<Item = Kind> {
        Kind::IN_HAND.into_iter().filter(move |&kind| self[kind] > 0)
    }
}

impl Index<Kind> for Hand {
    type Output = u32;

    fn index(&self, kind: Kind) -> &u32 {
        &self.0[kind as usize]
    }
}

impl IndexMut<Kind> for Hand {
    fn index_mut(&mut self, kind: Kind) -> &mut u32 {
        &mut self.0[kind as usize]
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}
