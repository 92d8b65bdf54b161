//! Sparse storage for the pieces of a board of any size.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Piece;
use crate::core::grid::{Offset, Square};

pub(super) const CHUNK_SIDE: i32 = 8;
/// Up to this side, walking along a line is cheaper than keeping an index of lines.
const LONGEST_WALK: i32 = 32;
const EMPTY_CHUNK: u32 = 0;

/// A square block of cells, row by row.
pub(super) type Chunk = [Option<Piece>; (CHUNK_SIDE * CHUNK_SIDE) as usize];
/// A chunk's column and row.
pub(super) type ChunkKey = (i32, i32);

/// The chunk of a square, and the square's index in it.
pub(super) fn locate(square: Square) -> (ChunkKey, usize) {
    let key = (square.x.div_euclid(CHUNK_SIDE), square.y.div_euclid(CHUNK_SIDE));
    (key, (square.y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + square.x.rem_euclid(CHUNK_SIDE)) as usize)
}

/// The inverse of [`locate`].
pub(super) fn square_at((column, row): ChunkKey, index: usize) -> Square {
    Square::new(column * CHUNK_SIDE + index as i32 % CHUNK_SIDE, row * CHUNK_SIDE + index as i32 / CHUNK_SIDE)
}

/// A square's place on a line: the line's axis, its number, and the distance along it.
type LinePlace = (u8, i32, i32);

fn line_place(square: Square, direction: Offset) -> LinePlace {
    match direction {
        (0, _) => (0, square.x, square.y),
        (_, 0) => (1, square.y, square.x),
        (dx, dy) if dx == dy => (2, square.x - square.y, square.x),
        _ => (3, square.x + square.y, square.x),
    }
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    side: i32,
    chunks: Vec<Chunk>,
    chunk_numbers: FxHashMap<ChunkKey, u32>,
    /// Play stays near the king, so the 3 x 3 chunks from `near_corner` are found without hashing.
    near: [[u32; 3]; 3],
    near_corner: ChunkKey,
    /// Every piece on each of its four lines, if rays are needed and may be long.
    lines: Option<BTreeSet<LinePlace>>,
}

impl Grid {
    pub(super) fn new(side: i32, needs_rays: bool) -> Self {
        Self {
            side,
            chunks: vec![[None; _]],
            chunk_numbers: FxHashMap::default(),
            near: [[EMPTY_CHUNK; 3]; 3],
            near_corner: (-1, -1),
            lines: (needs_rays && side > LONGEST_WALK).then(BTreeSet::new),
        }
    }

    pub(super) fn side(&self) -> i32 {
        self.side
    }

    /// Squares off the board are empty.
    #[inline]
    pub(super) fn get(&self, square: Square) -> Option<Piece> {
        let (key, index) = locate(square);
        self.chunk(key)[index]
    }

    #[inline]
    pub(super) fn chunk(&self, key: ChunkKey) -> &Chunk {
        &self.chunks[self.chunk_number(key) as usize]
    }

    /// Returns what stood there.
    pub(super) fn replace(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        let (key, index) = locate(square);
        let mut number = self.chunk_number(key);
        if number == EMPTY_CHUNK {
            number = self.chunks.len() as u32;
            self.chunks.push([None; _]);
            self.chunk_numbers.insert(key, number);
            if let Some((column, row)) = self.near_place(key) {
                self.near[row][column] = number;
            }
        }
        if let Some(lines) = &mut self.lines {
            for place in [(0, 1), (1, 0), (1, 1), (1, -1)].map(|axis| line_place(square, axis)) {
                match piece {
                    Some(_) => lines.insert(place),
                    None => lines.remove(&place),
                };
            }
        }
        std::mem::replace(&mut self.chunks[number as usize][index], piece)
    }

    /// Makes the squares round `centre` quick to read.
    pub(super) fn focus(&mut self, centre: Square) {
        let ((column, row), _) = locate(centre);
        if self.near_corner != (column - 1, row - 1) {
            self.near_corner = (column - 1, row - 1);
            self.near = [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| self.hashed_number((column + dx, row + dy))));
        }
    }

    /// The first piece beyond `from` in one of the eight directions.
    pub(super) fn first_piece(&self, from: Square, direction: Offset) -> Option<(Square, Piece)> {
        let Some(lines) = &self.lines else {
            let mut ray = from.ray(direction).take_while(|square| square.is_within(self.side));
            return ray.find_map(|square| Some((square, self.get(square)?)));
        };
        let (axis, line, along) = line_place(from, direction);
        let found = if line_place(from + direction, direction).2 > along {
            lines.range((axis, line, along + 1)..=(axis, line, i32::MAX)).next()
        } else {
            lines.range((axis, line, i32::MIN)..(axis, line, along)).next_back()
        };
        let steps = (found?.2 - along).abs();
        let square = from + (direction.0 * steps, direction.1 * steps);
        Some((square, self.get(square)?))
    }

    /// Every piece, in no particular order.
    pub(super) fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.chunk_numbers.iter().flat_map(|(&key, &number)| {
            let cells = self.chunks[number as usize].iter().enumerate();
            cells.filter_map(move |(index, &cell)| Some((square_at(key, index), cell?)))
        })
    }

    #[inline]
    fn near_place(&self, (column, row): ChunkKey) -> Option<(usize, usize)> {
        let (column, row) = ((column - self.near_corner.0) as usize, (row - self.near_corner.1) as usize);
        (column < 3 && row < 3).then_some((column, row))
    }

    #[inline]
    fn chunk_number(&self, key: ChunkKey) -> u32 {
        match self.near_place(key) {
            Some((column, row)) => self.near[row][column],
            None => self.hashed_number(key),
        }
    }

    fn hashed_number(&self, key: ChunkKey) -> u32 {
        self.chunk_numbers.get(&key).copied().unwrap_or(EMPTY_CHUNK)
    }
}
