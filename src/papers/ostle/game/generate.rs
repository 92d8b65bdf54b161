//! Random positions, and smaller ones.

use std::collections::BTreeMap;

use itertools::chain;

use super::{CORNER_TRAP, Cell, Ostle};
use crate::core::{Generate, Random, Shrink, Side, Square};

impl Generate for Ostle {
    const DEFAULT_SIZE: usize = 8;
    const MAX_SIZE: usize = 2000;

    /// About `size` pairs of a white piece with a black one behind it, each aimed at a cell that the hole may wander
    /// to. The corner trap keeps the game short.
    fn generate(random: &mut Random, size: usize) -> Self {
        let side = 9 + 2 * size.isqrt();
        let hole = Square::new(side as i32 / 2, side as i32 / 2);
        let any_way = |random: &mut Random| Side::ALL[random.below(4)];
        let mut cells = BTreeMap::new();
        let mut way = vec![hole];
        for _ in 0..size {
            let from = *random.pick(&way).expect("the way holds the hole");
            let (target, arm) = (from.next(any_way(random)), any_way(random));
            let pair = [(target.next(arm), Cell::WHITE), (target.shifted(arm, 2), Cell::BLACK)];
            let is_free = |point: Square| [point.x, point.y].iter().all(|&axis| (2..side as i32 - 1).contains(&axis));
            if pair.iter().all(|&(point, _)| is_free(point) && point != hole) && target != hole {
                cells.extend(pair);
                way.push(target);
            }
        }
        cells.extend(CORNER_TRAP.into_iter().chain([(hole, Cell::Hole)]));
        Self { width: side, height: side, points: 1, cells: cells.into_iter().collect() }
    }

    /// Anything at all on a tiny board, for one or two points.
    fn degenerate(random: &mut Random, size: usize) -> Self {
        let (width, height) = (random.within(1..=size.min(4)), random.within(1..=size.min(3)));
        let mut cells = BTreeMap::new();
        for _ in 0..random.below(7) {
            let point = Square::new(random.below(width) as i32, random.below(height) as i32);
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
        let cells =
            kept.map(|&(Square { x, y }, cell)| (Square::new(x, y - i32::from(y > row as i32)), cell)).collect();
        Self { height: self.height - 1, cells, ..*self }
    }

    fn transposed(&self) -> Self {
        let mut cells: Vec<_> = self.cells.iter().map(|&(Square { x, y }, cell)| (Square::new(y, x), cell)).collect();
        cells.sort_unstable();
        Self { width: self.height, height: self.width, points: self.points, cells }
    }
}
