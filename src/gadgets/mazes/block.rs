//! Parts of a board whose loose corridors all end on their bottom row, and the ways to bend those.
//!
//! Corridors stay a wall apart: every pin is at least two columns from the next, and whatever is added round a block
//! keeps two cells from it.

use itertools::Itertools;

use super::network::End;
use crate::core::{Point, Side, checkpoint};

/// What a cell that is no wall holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    Corridor,
    /// A cell of a gadget's picture, or of the three that its port keeps. Its walls count too.
    Drawn(char),
    Start,
    Goal,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub cells: Vec<(Point, Holds)>,
    /// Each gadget, with its top left and bottom right.
    pub gadgets: Vec<(usize, Point, Point)>,
    /// The last column and the last row. The first of each is 0.
    pub last: Point,
    /// From left to right, each with the end that its corridor belongs to.
    pub pins: Vec<(i64, End)>,
}

impl Block {
    pub(super) fn dig(&mut self, corners: &[Point]) {
        checkpoint();
        for (&from, &to) in corners.iter().tuple_windows() {
            let cells = itertools::iproduct!(from.0.min(to.0)..=from.0.max(to.0), from.1.min(to.1)..=from.1.max(to.1));
            self.cells.extend(cells.map(|cell| (cell, Holds::Corridor)));
            self.last = (self.last.0.max(from.0).max(to.0), self.last.1.max(from.1).max(to.1));
        }
    }

    pub(super) fn shift(&mut self, (right, down): Point) {
        let corners = self.gadgets.iter_mut().flat_map(|(_, from, to)| [from, to]);
        let points = self.cells.iter_mut().map(|(cell, _)| cell).chain(corners).chain([&mut self.last]);
        points.for_each(|it| *it = (it.0 + right, it.1 + down));
        self.pins.iter_mut().for_each(|(x, _)| *x += right);
    }

    /// Leads the pins down from the row `from` to the row `to`.
    pub(super) fn lower(&mut self, from: i64, to: i64) {
        self.pins.clone().into_iter().for_each(|(x, _)| self.dig(&[(x, from), (x, to)]));
        self.last.1 = self.last.1.max(to);
    }

    /// Leads the first pin round the left side up to the top left corner.
    pub(super) fn lift(&mut self) {
        self.shift((2, 0));
        let ((x, _), bottom) = (self.pins.remove(0), self.last.1);
        self.dig(&[(x, bottom), (x, bottom + 2), (0, bottom + 2), (0, 0)]);
        self.lower(bottom, bottom + 2);
    }

    /// Leads the first pin on over the top, so that it becomes the last.
    pub(super) fn wrap(&mut self) {
        let (_, end) = self.pins[0];
        self.lift();
        self.shift((0, 2));
        let (right, bottom) = (self.last.0 + 2, self.last.1);
        self.dig(&[(0, 2), (0, 0), (right, 0), (right, bottom)]);
        self.pins.push((right, end));
    }

    /// Joins each two neighbouring pins that belong to one end, until there are none.
    pub(super) fn close(&mut self) {
        while let Some(at) = self.pins.windows(2).position(|pair| pair[0].1 == pair[1].1) {
            let ([(left, _), (right, _)], bottom) = ([self.pins.remove(at), self.pins.remove(at)], self.last.1);
            self.dig(&[(left, bottom), (left, bottom + 2), (right, bottom + 2), (right, bottom)]);
            self.lower(bottom, bottom + 2);
        }
    }

    /// A picture with a margin for its ports' corridors. `tips` are the far ends of the corridors that are on a wire.
    /// Those go round the nearer side to the bottom, where they stand in anticlockwise order.
    pub(super) fn round(mut self, mut tips: Vec<(Point, Side, End)>) -> Self {
        // On each side, the corridor that has the least way to go keeps nearest.
        tips.sort_by_key(|&((x, y), side, _)| (side == Side::North, if side == Side::North { -x } else { -y }));
        let count = |sides: &[Side]| tips.iter().filter(|tip| sides.contains(&tip.1)).count() as i64;
        let margin = (2 * count(&[Side::West]), 2 * count(&[Side::North]));
        self.shift(margin);
        let ((mut right, bottom), (mut left, mut top)) = (self.last, margin);
        for ((x, y), side, end) in tips {
            let tip @ (x, y) = (x + margin.0, y + margin.1);
            match side {
                Side::West => left -= 2,
                Side::North => (top, right) = (top - 2, right + 2),
                Side::East => right += 2,
                Side::South => {}
            }
            let way = match side {
                Side::South => vec![tip],
                Side::West => vec![tip, (left, y), (left, bottom)],
                Side::East => vec![tip, (right, y), (right, bottom)],
                Side::North => vec![tip, (x, top), (right, top), (right, bottom)],
            };
            self.dig(&way);
            self.pins.push((way[way.len() - 1].0, end));
        }
        self.pins.sort_unstable();
        self
    }
}
