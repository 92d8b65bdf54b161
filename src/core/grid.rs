//! Squares and their sides, and the reader for boards written as one character a cell.

use std::fmt;
use std::ops::{Add, Sub};

use super::picture::Point;
use super::{InputError, Line, Source, Token};

/// A place on a game's board, counted from 0 at the top left. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Square {
    pub y: i32,
    pub x: i32,
}

/// A difference of squares, as `(dx, dy)`.
pub(crate) type Offset = (i32, i32);

impl Square {
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { y, x }
    }

    #[inline]
    pub(crate) fn offset(self, right: i32, down: i32) -> Self {
        self + (right, down)
    }

    #[inline]
    pub(crate) fn shifted(self, towards: Side, squares: i32) -> Self {
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][towards as usize];
        self + (dx * squares, dy * squares)
    }

    #[inline]
    pub(crate) fn next(self, towards: Side) -> Self {
        self.shifted(towards, 1)
    }
}

impl Add<Offset> for Square {
    type Output = Self;

    fn add(self, (dx, dy): Offset) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

impl Sub for Square {
    type Output = Offset;

    fn sub(self, other: Self) -> Offset {
        (self.x - other.x, self.y - other.y)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl From<Square> for Point {
    fn from(square: Square) -> Self {
        (square.x.into(), square.y.into())
    }
}

/// A side of a cell, or the direction that leads out through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    /// The sides in clockwise order.
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The side after this many quarter turns clockwise.
    pub(crate) fn turned(self, quarters: i64) -> Self {
        Self::ALL[(self as i64 + quarters).rem_euclid(4) as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        self.turned(2)
    }

    /// The clockwise quarter turns, 0 to 3, that lead from this side to `other`.
    pub(crate) fn quarters_to(self, other: Self) -> i64 {
        (other as i64 - self as i64).rem_euclid(4)
    }

    /// What a move in this direction is called.
    pub(crate) fn heading(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    /// The cell on this side of `cell`.
    pub(crate) fn of(self, (x, y): Point) -> Point {
        match self {
            Self::North => (x, y - 1),
            Self::East => (x + 1, y),
            Self::South => (x, y + 1),
            Self::West => (x - 1, y),
        }
    }

    /// The direction from a cell to another in its row or column.
    pub(crate) fn from_to(from: Point, to: Point) -> Self {
        match (to.0 - from.0, to.1 - from.1) {
            (1.., _) => Self::East,
            (..=-1, _) => Self::West,
            (_, 1..) => Self::South,
            _ => Self::North,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["N", "E", "S", "W"][*self as usize])
    }
}

/// A grid's columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub width: usize,
    pub height: usize,
}

/// Calls `place(x, y, character, token)` for each cell of `rows`. White space between cells is skipped,
/// and all rows must be equally long.
pub(crate) fn read_grid<'a>(
    source: &Source,
    rows: impl Iterator<Item = Line<'a>>,
    max_side: usize,
    mut place: impl FnMut(usize, usize, char, Token<'a>) -> Result<(), InputError>,
) -> Result<Extent, InputError> {
    let mut extent = Extent { width: 0, height: 0 };
    for (y, row) in rows.enumerate() {
        let mut width = 0;
        for (character, token) in row.characters().filter(|(character, _)| !character.is_whitespace()) {
            if width >= max_side || y >= max_side {
                return Err(token.error(format!("the board's side is past the limit of {max_side}")));
            }
            place(width, y, character, token)?;
            width += 1;
        }
        if y > 0 && width != extent.width {
            return Err(row.end().error(format!("this row has {width} cells, but the first has {}", extent.width)));
        }
        extent = Extent { width, height: y + 1 };
    }
    if extent.height == 0 { Err(source.error_at_end("the file has no board")) } else { Ok(extent) }
}
