//! Where the character can go, in the cubes' frame. Captures only ever enlarge that region.

use crate::papers::iq::game::{Iq, Site};

/// Two free columns on each side stand for the endless stage: room to stand and to be rolled one cell along.
const MARGIN: i64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ground {
    Cube,
    Free,
    Reached,
}

/// The board with its margins, the cubes that still stand, and the cells within reach.
#[derive(Clone, Debug)]
pub(crate) struct Floor {
    width: i64,
    ground: Vec<Ground>,
}

impl Floor {
    pub(crate) fn new(board: &Iq) -> Self {
        let width = board.width() as i64 + 2 * MARGIN;
        let mut floor = Self { width, ground: vec![Ground::Free; width as usize * board.height()] };
        for (cell, _) in board.cubes() {
            floor.set(cell, Ground::Cube);
        }
        floor.flood(board.character());
        floor
    }

    /// The number of cells, margins included.
    pub(super) fn area(&self) -> usize {
        self.ground.len()
    }

    /// A number below [`area`](Self::area), for a cell of the floor.
    pub(super) fn index(&self, cell: Site) -> Option<usize> {
        let index = usize::try_from(cell.y * self.width + cell.x + MARGIN).ok()?;
        ((-MARGIN..self.width - MARGIN).contains(&cell.x) && index < self.ground.len()).then_some(index)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Site> + use<> {
        let width = self.width;
        (0..self.ground.len() as i64).map(move |index| Site { x: index % width - MARGIN, y: index / width })
    }

    pub(super) fn is_free(&self, cell: Site) -> bool {
        self.get(cell) != Ground::Cube
    }

    pub(crate) fn is_reached(&self, cell: Site) -> bool {
        self.get(cell) == Ground::Reached
    }

    /// Whether the character can wait here while the cubes roll.
    pub(super) fn is_shelter(&self, cell: Site) -> bool {
        self.is_reached(cell) && self.is_free(cell.shifted(1, 0))
    }

    /// The nearest cell within reach on the cube's left. A mark there meets the cube after as many turns
    /// as the two are apart.
    pub(crate) fn marking_spot(&self, cube: Site) -> Option<Site> {
        (-MARGIN..cube.x).rev().map(|x| Site { x, ..cube }).find(|&cell| self.is_reached(cell))
    }

    pub(crate) fn capture(&mut self, cube: Site) {
        self.set(cube, Ground::Free);
        if cube.neighbours().into_iter().any(|cell| self.is_reached(cell)) {
            self.flood(cube);
        }
    }

    fn flood(&mut self, start: Site) {
        self.set(start, Ground::Reached);
        let mut frontier = vec![start];
        while let Some(cell) = frontier.pop() {
            for next in cell.neighbours() {
                if self.get(next) == Ground::Free {
                    self.set(next, Ground::Reached);
                    frontier.push(next);
                }
            }
        }
    }

    fn get(&self, cell: Site) -> Ground {
        self.index(cell).map_or(Ground::Cube, |index| self.ground[index])
    }

    fn set(&mut self, cell: Site, ground: Ground) {
        if let Some(index) = self.index(cell) {
            self.ground[index] = ground;
        }
    }
}
