//! The 6 x 6 board: squares, sets of squares, and moves.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::core::stored_as_text;

/// a1 is 0, f1 is 5 and f6 is 35. Row 1 is on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PackedSquare(pub u8);

/// A set of squares, one bit each.
pub(crate) type Squares = u64;

pub(super) const SOLVER_EXITS: Squares = 1 | 1 << 5;
pub(super) const ENEMY_EXITS: Squares = 1 << 30 | 1 << 35;

pub(super) fn each(mut squares: Squares) -> impl Iterator<Item = PackedSquare> + Clone {
    std::iter::from_fn(move || {
        let lowest = (squares != 0).then(|| PackedSquare(squares.trailing_zeros() as u8));
        squares &= squares.wrapping_sub(1);
        lowest
    })
}

impl PackedSquare {
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..36).map(Self)
    }

    pub(super) fn bit(self) -> Squares {
        1 << self.0
    }

    pub(super) fn file(self) -> u8 {
        self.0 % 6
    }

    pub(super) fn row(self) -> u8 {
        self.0 / 6
    }

    pub(super) fn neighbours(self) -> Squares {
        let (left, right) = (u64::from(self.file() > 0) << self.0 >> 1, u64::from(self.file() < 5) << self.0 << 1);
        (left | right | self.bit() >> 6 | self.bit() << 6) & ((1 << 36) - 1)
    }

    /// The steps to the solver's nearer exit.
    pub(super) fn steps_to_exit(self) -> u8 {
        self.row() + self.file().min(5 - self.file())
    }
}

impl fmt::Display for PackedSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.row() + 1)
    }
}

/// Written `e2-e1`, or `f1-out` for an escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Move {
    pub(super) from: PackedSquare,
    /// `None` leaves the board.
    pub(super) to: Option<PackedSquare>,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to {
            Some(to) => write!(f, "{}-{to}", self.from),
            None => write!(f, "{}-out", self.from),
        }
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let square = |name: &str| PackedSquare::all().find(|square| square.to_string().eq_ignore_ascii_case(name));
        let parsed = text.split_once('-').and_then(|(from, to)| {
            Some(Self {
                from: square(from)?,
                to: if to.eq_ignore_ascii_case("out") { None } else { Some(square(to)?) },
            })
        });
        parsed.ok_or_else(|| format!("`{}` is not a move such as e2-e1", text.escape_debug()))
    }
}

stored_as_text!(Move);
