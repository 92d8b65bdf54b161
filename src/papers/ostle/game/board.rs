//! Cells, moves, and a board that stores only the parts that were ever occupied.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::core::{InputError, Player, Side, Square, Token, stored_as_text};

/// A move stores its cell in 16 bits an axis.
pub(crate) const MAX_SIDE: usize = u16::MAX as usize;
const CHUNK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cell {
    Empty,
    Piece(Player),
    Hole,
}

impl Cell {
    pub(crate) const BLACK: Self = Self::Piece(Player::BLACK);
    pub(crate) const WHITE: Self = Self::Piece(Player::WHITE);
    pub(crate) const ALL: [Self; 4] = [Self::Empty, Self::BLACK, Self::WHITE, Self::Hole];

    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Empty => '.',
            Self::BLACK => 'B',
            Self::WHITE => 'W',
            Self::Hole => 'O',
        }
    }

    pub(crate) fn read(symbol: char, token: Token) -> Result<Self, InputError> {
        let cell = Self::ALL.into_iter().find(|cell| cell.symbol() == symbol.to_ascii_uppercase());
        cell.ok_or_else(|| token.expected("a cell: `.`, `B`, `W` or `O`"))
    }
}

/// A piece or a hole, and where it goes. It is written `12,7 up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Move {
    y: u16,
    x: u16,
    pub direction: Side,
}

impl Move {
    /// `from` must be on a board.
    pub(crate) fn new(from: Square, direction: Side) -> Self {
        Self { x: from.x as u16, y: from.y as u16, direction }
    }

    pub(crate) fn from(self) -> Square {
        Square::new(self.x.into(), self.y.into())
    }

    pub(crate) fn to(self) -> Square {
        self.from().next(self.direction)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{} {}", self.x, self.y, self.direction.heading())
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let ((x, y), name) = text.split_once(' ').and_then(|(cell, name)| Some((cell.split_once(',')?, name)))?;
            let direction = Side::ALL.into_iter().find(|direction| direction.heading().eq_ignore_ascii_case(name))?;
            Some(Self { x: x.parse().ok()?, y: y.parse().ok()?, direction })
        };
        parse().ok_or_else(|| format!("expected a move such as `12,7 up`, found {text:?}"))
    }
}

stored_as_text!(Move);

/// Square chunks behind a table. Chunk 0 stays empty and stands for every chunk that was never written.
#[derive(Clone)]
pub(super) struct Board {
    pub width: i32,
    pub height: i32,
    chunks_across: usize,
    table: Vec<u32>,
    chunks: Vec<[[Cell; CHUNK]; CHUNK]>,
    /// The top left cell of each chunk from 1 on.
    corners: Vec<Square>,
}

impl Board {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let chunks_across = width.div_ceil(CHUNK);
        Self {
            width: width as i32,
            height: height as i32,
            chunks_across,
            table: vec![0; chunks_across * height.div_ceil(CHUNK)],
            chunks: vec![[[Cell::Empty; CHUNK]; CHUNK]],
            corners: Vec::new(),
        }
    }

    /// `None` off the board.
    #[inline]
    pub(super) fn get(&self, point: Square) -> Option<Cell> {
        let (x, y) = (point.x as usize, point.y as usize);
        (x < self.width as usize && y < self.height as usize)
            .then(|| self.chunks[self.table[y / CHUNK * self.chunks_across + x / CHUNK] as usize][y % CHUNK][x % CHUNK])
    }

    /// Returns what was there. `point` must be on the board.
    #[inline]
    pub(super) fn replace(&mut self, point: Square, cell: Cell) -> Cell {
        let (x, y) = (point.x as usize, point.y as usize);
        let chunk = &mut self.table[y / CHUNK * self.chunks_across + x / CHUNK];
        if *chunk == 0 {
            *chunk = self.chunks.len() as u32;
            self.chunks.push([[Cell::Empty; CHUNK]; CHUNK]);
            self.corners.push(Square::new((x - x % CHUNK) as i32, (y - y % CHUNK) as i32));
        }
        std::mem::replace(&mut self.chunks[*chunk as usize][y % CHUNK][x % CHUNK], cell)
    }

    /// The number of cells between `point` and the nearest edge.
    #[inline]
    pub(super) fn depth(&self, point: Square) -> i32 {
        point.x.min(point.y).min(self.width - 1 - point.x).min(self.height - 1 - point.y)
    }

    /// Every cell that may be occupied.
    pub(super) fn stored_points(&self) -> impl Iterator<Item = Square> + '_ {
        self.corners.iter().flat_map(|corner| {
            let columns = corner.x..self.width.min(corner.x + CHUNK as i32);
            let rows = corner.y..self.height.min(corner.y + CHUNK as i32);
            rows.flat_map(move |y| columns.clone().map(move |x| Square::new(x, y)))
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.table[..]) + size_of_val(&self.chunks[..])) as u64
    }
}
