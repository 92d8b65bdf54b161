//! Random positions, and smaller ones.

use std::collections::BTreeMap;

use itertools::chain;

use super::board::{Cell, Point};
use super::{CORNER_TRAP, Ostle};
use crate::core::{Generate, Random, Shrink};

impl Generate for Ostle {
    const DEFAULT_SIZE: usize = 8;
    const MAX_SIZE: usize = 2000;

    /// A skirmish round one hole on a board of about this side. The corner trap keeps it short.
    fn generate(random: &mut Random, size: usize) -> Self {
        let side = size.max(2) + 4;
        let mut cells = BTreeMap::new();
        let inside =
            |random: &mut Random| Point::new(random.within(2..=side - 2) as i32, random.within(2..=side - 2) as i32);
        for _ in 0..random.within(2..=side * side / 4) {
            cells.insert(inside(random), if random.one_in(2) { Cell::BLACK } else { Cell::WHITE });
        }
        cells.insert(inside(random), Cell::Hole);
        cells.extend(CORNER_TRAP);
        Self { width: side, height: side, points: 1, cells: cells.into_iter().collect() }
    }

    /// Anything at all on a tiny board, for one or two points.
    fn degenerate(random: &mut Random, size: usize) -> Self {
        let (width, height) = (random.within(1..=size.min(4)), random.within(1..=size.min(3)));
        let mut cells = BTreeMap::new();
        for _ in 0..random.below(7) {
            let point = Point::new(random.below(width) as i32, random.below(height) as i32);
            cells.insert(point, [Cell::BLACK, Cell::WHITE, Cell::Hole][random.below(5) / 2]);
        }
        Self { width, height, points: random.within(1..=2) as u32, cells: cells.into_iter().collect() }
    }
}

impl Shrink for Ostle {
    fn shrink(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        let fewer_points = (self.points > 1).then(|| Self { points: self.points - 1, ..self.clone() });
        let rows = (0..self.height).rev().filter(|_| self.height > 1).map(|row| self.without_row(row));
        let columns = (0..self.width).rev().filter(|_| self.width > 1);
        let columns = columns.map(|column| self.transposed().without_row(column).transposed());
        let things = (0..self.cells.len()).map(|index| {
            let mut smaller = self.clone();
            smaller.cells.remove(index);
            smaller
        });
        Box::new(chain!(fewer_points, rows, columns, things))
    }
}

impl Ostle {
    fn without_row(&self, row: usize) -> Self {
        let kept = self.cells.iter().filter(|(point, _)| point.y != row as i32);
        let cells = kept.map(|&(Point { x, y }, cell)| (Point::new(x, y - i32::from(y > row as i32)), cell)).collect();
        Self { height: self.height - 1, cells, ..*self }
    }

    fn transposed(&self) -> Self {
        let mut cells: Vec<_> = self.cells.iter().map(|&(Point { x, y }, cell)| (Point::new(y, x), cell)).collect();
        cells.sort_unstable();
        Self { width: self.height, height: self.width, points: self.points, cells }
    }
}
