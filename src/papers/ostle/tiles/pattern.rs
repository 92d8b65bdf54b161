//! The cells of a tile, and the eight ways to lay it down.

use std::ops::{Index, IndexMut};

use itertools::Itertools;

use crate::core::{Side, Square};
use crate::papers::ostle::game::Cell;

pub(crate) const SIDE: i32 = 21;
/// One empty line separates neighbours.
pub(crate) const PITCH: i32 = SIDE + 1;
const MIDDLE: i32 = SIDE / 2;

/// The cell that lies this far outside the port on `side`.
pub(super) fn port_cell(side: Side, beyond: i32) -> Square {
    Square::new(MIDDLE, MIDDLE).shifted(side, MIDDLE + beyond)
}

/// `BW.WB` across the wire, this far outside the port on `side`.
pub(super) fn port_arms(side: Side, beyond: i32) -> [(Square, Cell); 4] {
    [(-2, Cell::BLACK), (-1, Cell::WHITE), (1, Cell::WHITE), (2, Cell::BLACK)]
        .map(|(offset, cell)| (port_cell(side, beyond).shifted(side.turned(1), offset), cell))
}

/// How many cells a point lies outside a tile: 0 on its border, and less inside.
pub(super) fn ring(point: Square) -> i32 {
    (point.x - MIDDLE).abs().max((point.y - MIDDLE).abs()) - MIDDLE
}

/// A reflection from left to right, or none, and then some quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symmetry {
    mirrored: bool,
    quarters: i64,
}

impl Symmetry {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        [false, true].into_iter().cartesian_product(0..4).map(|(mirrored, quarters)| Self { mirrored, quarters })
    }

    pub(crate) fn side(self, side: Side) -> Side {
        let flips = self.mirrored && matches!(side, Side::East | Side::West);
        side.turned(self.quarters + 2 * i64::from(flips))
    }

    pub(crate) fn point(self, Square { x, y }: Square) -> Square {
        let mirrored = Square::new(if self.mirrored { SIDE - 1 - x } else { x }, y);
        (0..self.quarters).fold(mirrored, |Square { x, y }, _| Square::new(SIDE - 1 - y, x))
    }
}

/// The cells of one tile.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pattern([[Cell; SIDE as usize]; SIDE as usize]);

impl Pattern {
    pub(crate) const EMPTY: Self = Self([[Cell::Empty; SIDE as usize]; SIDE as usize]);

    /// In reading order.
    pub(super) fn points() -> impl Iterator<Item = Square> + Clone {
        (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| Square::new(x, y)))
    }

    /// The cells within the border.
    pub(crate) fn inner_points() -> impl Iterator<Item = Square> {
        Self::points().filter(|&point| ring(point) < 0)
    }

    /// In reading order.
    pub(crate) fn occupied(&self) -> impl Iterator<Item = (Square, Cell)> + '_ {
        Self::points().map(|point| (point, self[point])).filter(|&(_, cell)| cell != Cell::Empty)
    }

    pub(crate) fn laid(&self, symmetry: Symmetry) -> Self {
        self.occupied().map(|(point, cell)| (symmetry.point(point), cell)).collect()
    }

    /// Whether it has pieces of one colour only, and none on its border, so that no play next to it can reach them.
    pub(crate) fn is_padding(&self) -> bool {
        self.occupied().all(|(point, cell)| ring(point) < 0 && cell != Cell::Hole)
            && self.occupied().map(|(_, cell)| cell).all_equal()
    }
}

impl FromIterator<(Square, Cell)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (Square, Cell)>>(cells: I) -> Self {
        let mut pattern = Self::EMPTY;
        cells.into_iter().for_each(|(point, cell)| pattern[point] = cell);
        pattern
    }
}

impl Index<Square> for Pattern {
    type Output = Cell;

    fn index(&self, point: Square) -> &Cell {
        &self.0[point.y as usize][point.x as usize]
    }
}

impl IndexMut<Square> for Pattern {
    fn index_mut(&mut self, point: Square) -> &mut Cell {
        &mut self.0[point.y as usize][point.x as usize]
    }
}
