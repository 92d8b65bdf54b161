//! The board round the tiles: the margin, the corner trap, and the islands for more than one point.

use crate::core::{Point, Refusal, Square};
use crate::papers::ostle::game::{CORNER_TRAP, Cell, MAX_SIDE};
use crate::papers::ostle::tiles::{PITCH, SIDE};

/// The empty cells between the tiles and the edge.
const MARGIN: i32 = 5;
const ISLAND: [Cell; 4] = [Cell::Hole, Cell::BLACK, Cell::WHITE, Cell::Hole];
const ISLAND_ROW: i32 = 4;
const ISLAND_PITCH: i32 = 10;
/// The rows by which the islands move the tiles down.
const ISLAND_BAND: i32 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub points: u32,
}

impl Frame {
    /// Refuses a drawing that no board could hold, before its tiles are listed.
    pub(super) fn require_room(places: usize) -> Result<(), Refusal> {
        match places * PITCH as usize {
            side if side > MAX_SIDE => {
                Err(Refusal(format!("the board's side of {side} is past the limit of {MAX_SIDE}")))
            }
            _ => Ok(()),
        }
    }

    /// Each is a point for whoever plays there first, so both players come to need one.
    fn islands(self) -> i32 {
        2 * (self.points as i32 - 1)
    }

    /// Everything that belongs to no tile.
    pub(super) fn fixtures(self) -> impl Iterator<Item = (Square, Cell)> {
        let island = |number| (number * ISLAND_PITCH..).zip(ISLAND).map(|(x, cell)| (Square::new(x, ISLAND_ROW), cell));
        CORNER_TRAP.into_iter().chain((1..=self.islands()).flat_map(island))
    }

    /// The top left cell of a place.
    pub(super) fn corner(self, (column, row): Point) -> Square {
        let top = MARGIN + if self.islands() > 0 { ISLAND_BAND } else { 0 };
        Square::new(MARGIN + PITCH * column as i32, top + PITCH * row as i32)
    }

    /// The place that holds a cell, and the cell within it.
    pub(super) fn locate(self, point: Square) -> Option<(Point, Square)> {
        let origin = self.corner((0, 0));
        let Square { x, y } = point.offset(-origin.x, -origin.y);
        let (place, within) = (((x / PITCH).into(), (y / PITCH).into()), Square::new(x % PITCH, y % PITCH));
        (x.min(y) >= 0 && within.x.max(within.y) < SIDE).then_some((place, within))
    }

    /// The side of the smallest square board for so many places.
    pub(super) fn side(self, columns: usize, rows: usize) -> usize {
        let Square { x, y } = self.corner((columns as i64, rows as i64));
        (x.max(y).max(ISLAND_PITCH * (self.islands() + 1)) + MARGIN - 1) as usize
    }
}
