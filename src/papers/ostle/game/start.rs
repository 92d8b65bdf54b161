//! A position before the first move.

use itertools::Itertools;

use super::{Cell, MAX_SIDE};
use crate::core::{Error, Refusal, Setting, Settings, Square};

pub(crate) const MAX_POINTS: u32 = 1000;
pub(crate) const MAX_THINGS: usize = 40_000_000;
pub(crate) const POINTS: Setting = Setting::valued("points", "K", "Ostle: the points that win the game");

/// The paper's win gadget: White scores here in two moves, and Black cannot prevent it.
pub(crate) const CORNER_TRAP: [(Square, Cell); 3] =
    [(Square::new(0, 0), Cell::BLACK), (Square::new(2, 0), Cell::WHITE), (Square::new(1, 1), Cell::WHITE)];

/// The value of `--points`.
pub(crate) fn points_in(settings: &Settings) -> Result<Option<u32>, Error> {
    match settings.get(&POINTS)? {
        Some(points) if !(1..=MAX_POINTS).contains(&points) => {
            Err(Error::Usage(format!("--points {points}: outside the limit of 1 to {MAX_POINTS}")))
        }
        points => Ok(points),
    }
}

/// An Ostle position before the first move, which is Black's. The question is whether Black can force a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ostle {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) points: u32,
    /// The occupied cells, in reading order.
    pub(super) cells: Vec<(Square, Cell)>,
}

impl Ostle {
    /// A board with these pieces and holes, played to `points`. Cells are (x, y) from the top left.
    pub fn new(
        (width, height): (usize, usize),
        points: u32,
        black: &[(usize, usize)],
        white: &[(usize, usize)],
        holes: &[(usize, usize)],
    ) -> Result<Self, Refusal> {
        let axis = |value| i32::try_from(value).unwrap_or(i32::MAX);
        let kinds = [(black, Cell::BLACK), (white, Cell::WHITE), (holes, Cell::Hole)].into_iter();
        let cells = kinds.flat_map(|(all, cell)| all.iter().map(move |&(x, y)| (Square::new(axis(x), axis(y)), cell)));
        Self::of_cells((width, height), points, cells.collect())
    }

    /// `cells` are the occupied ones, in any order.
    pub(crate) fn of_cells(
        (width, height): (usize, usize),
        points: u32,
        mut cells: Vec<(Square, Cell)>,
    ) -> Result<Self, Refusal> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Refusal(format!(
                "a board of {width} x {height} is outside the limit of 1 to {MAX_SIDE} a side"
            )));
        }
        if !(1..=MAX_POINTS).contains(&points) || cells.len() > MAX_THINGS {
            return Err(Refusal(format!("the limits are 1 to {MAX_POINTS} points and {MAX_THINGS} pieces and holes")));
        }
        cells.sort_unstable_by_key(|&(point, _)| point);
        let all = || cells.iter().map(|&(point, _)| point);
        if let Some(outside) = all().find(|point| point.x as usize >= width || point.y as usize >= height) {
            return Err(Refusal(format!("{outside} is off the board")));
        }
        if let Some((twice, _)) = all().tuple_windows().find(|(first, second)| first == second) {
            return Err(Refusal(format!("{twice} is occupied twice")));
        }
        Ok(Self { width, height, points, cells })
    }

    /// The columns and the rows.
    pub(crate) fn extent(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The points that win the game.
    pub fn points(&self) -> u32 {
        self.points
    }

    /// The occupied cells, in reading order.
    pub(crate) fn cells(&self) -> &[(Square, Cell)] {
        &self.cells
    }
}
