//! A finished drawing: a cell for each vertex and a path of cells for each edge.

use std::fmt;

use itertools::Itertools;

/// A grid cell as (column, row) from the top left.
pub(crate) type Cell = (i64, i64);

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

    /// The cell on this side of `cell`.
    pub(crate) fn of(self, (x, y): Cell) -> Cell {
        match self {
            Self::North => (x, y - 1),
            Self::East => (x + 1, y),
            Self::South => (x, y + 1),
            Self::West => (x - 1, y),
        }
    }

    /// The direction from a cell to another in its row or column.
    fn from_to(from: Cell, to: Cell) -> Self {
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

/// The path of one edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wire {
    /// The tail's cell, each bend, and the head's cell.
    pub corners: Vec<Cell>,
}

impl Wire {
    /// The wire through `points`, of which some may repeat or lie on a straight stretch.
    pub(super) fn through(points: impl Iterator<Item = Cell>) -> Self {
        let mut corners: Vec<Cell> = Vec::new();
        for point in points.dedup() {
            if let [.., before, last] = corners[..]
                && Side::from_to(before, last) == Side::from_to(last, point)
            {
                corners.pop();
            }
            corners.push(point);
        }
        Self { corners }
    }

    /// The side by which it leaves its tail.
    pub(crate) fn tail_side(&self) -> Side {
        Side::from_to(self.corners[0], self.corners[1])
    }

    /// The side by which it enters its head.
    pub(crate) fn head_side(&self) -> Side {
        let last = self.corners.len() - 1;
        Side::from_to(self.corners[last], self.corners[last - 1])
    }

    /// Each cell between tail and head, with the sides by which the wire enters and leaves it.
    /// There is none if the two vertices touch.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, Side, Side)> + '_ {
        let steps = self.legs().flat_map(|(from, to)| std::iter::repeat_n(Side::from_to(from, to), distance(from, to)));
        steps.tuple_windows().scan(self.corners[0], |cell, (arriving, leaving)| {
            *cell = arriving.of(*cell);
            Some((*cell, arriving.opposite(), leaving))
        })
    }

    fn legs(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        self.corners.iter().copied().tuple_windows()
    }
}

fn distance(from: Cell, to: Cell) -> usize {
    (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as usize
}

/// A graph on a grid. No cell is used twice, and cells that are not joined may touch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Drawing {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The cell of each vertex.
    pub vertices: Vec<Cell>,
    /// The wire of each edge.
    pub wires: Vec<Wire>,
}

impl Drawing {
    /// These vertices and wires, moved to the top left.
    pub(super) fn new(vertices: Vec<Cell>, wires: Vec<Wire>) -> Self {
        let mut drawing = Self { width: 0, height: 0, vertices, wires };
        let (left, right) = drawing.points().map(|point| point.0).minmax().into_option().unwrap_or((0, -1));
        let (top, bottom) = drawing.points().map(|point| point.1).minmax().into_option().unwrap_or((0, -1));
        drawing.points().for_each(|point| *point = (point.0 - left, point.1 - top));
        Self { width: (right - left + 1) as usize, height: (bottom - top + 1) as usize, ..drawing }
    }

    /// The steps from cell to cell of all wires together.
    pub(super) fn length(&self) -> usize {
        self.wires.iter().flat_map(Wire::legs).map(|(from, to)| distance(from, to)).sum()
    }

    /// What the layout tries to make small: the wires, and the square that holds them.
    pub(super) fn cost(&self) -> usize {
        self.length() + self.width + self.height + self.width.max(self.height).pow(2) / 16
    }

    pub(super) fn transposed(mut self) -> Self {
        self.points().for_each(|point| *point = (point.1, point.0));
        Self { width: self.height, height: self.width, ..self }
    }

    fn points(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.vertices.iter_mut().chain(self.wires.iter_mut().flat_map(|wire| &mut wire.corners))
    }
}
