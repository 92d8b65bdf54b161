//! An I.Q board with its turn limit.

pub(super) const MAX_SIDE: usize = 100_000;
pub(super) const MAX_CELLS: usize = 200_000_000;

/// A place on the stage, counted from the top left of the grid. The stage goes on past both ends of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub x: i64,
    pub y: i64,
}

impl Site {
    pub(crate) fn new(x: usize, y: usize) -> Self {
        Self { x: x as i64, y: y as i64 }
    }

    pub(crate) fn shifted(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    pub(crate) fn neighbours(self) -> [Self; 4] {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| self.shifted(dx, dy))
    }

    /// The nine cells of an area centred here.
    pub(super) fn area(self) -> impl Iterator<Item = Self> + Clone {
        itertools::iproduct!(-1..=1, -1..=1).map(move |(dx, dy)| self.shifted(dx, dy))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cube {
    Normal,
    Forbidden,
    Advantage,
}

/// What a cell holds.
pub(crate) type Cell = Option<Cube>;

impl Cube {
    pub(crate) fn must_be_captured(self) -> bool {
        self != Self::Forbidden
    }

    /// The outer `None` is for a letter that names nothing.
    pub(crate) fn from_letter(letter: char) -> Option<Cell> {
        let squares = [None, Some(Self::Normal), Some(Self::Forbidden), Some(Self::Advantage)];
        squares.into_iter().find(|&square| Self::letter(square).eq_ignore_ascii_case(&letter))
    }

    pub(crate) fn letter(square: Cell) -> char {
        match square {
            None => '.',
            Some(Self::Normal) => 'N',
            Some(Self::Forbidden) => 'F',
            Some(Self::Advantage) => 'A',
        }
    }
}

/// A board of I.Q Intelligent Qube, with or without a turn limit: the problem `iq`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Iq {
    pub(super) width: usize,
    pub(super) squares: Vec<Cell>,
    /// Never on a cube.
    pub(super) character: Site,
    pub(crate) turns: Option<u64>,
}

impl Iq {
    /// A board full of `filler`, but for the character's cell, which must lie in the grid.
    pub(crate) fn filled(width: usize, height: usize, filler: Cell, character: Site) -> Self {
        let mut board = Self { width, squares: vec![filler; width * height], character, turns: None };
        board.set(character, None);
        board
    }

    /// Whether a board of this size could be read back.
    pub(crate) fn fits(width: usize, height: usize) -> bool {
        width.max(height) <= MAX_SIDE && width * height <= MAX_CELLS
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.squares.len() / self.width
    }

    pub(crate) fn character(&self) -> Site {
        self.character
    }

    /// The cube that starts on `cell`.
    pub(crate) fn at(&self, cell: Site) -> Cell {
        self.squares[self.index(cell)?]
    }

    /// Does nothing outside the grid, and puts no cube on the character.
    pub(crate) fn set(&mut self, cell: Site, square: Cell) {
        if let Some(index) = self.index(cell) {
            self.squares[index] = square.filter(|_| cell != self.character);
        }
    }

    pub(crate) fn cubes(&self) -> impl Iterator<Item = (Site, Cube)> + '_ {
        let cubes = self.squares.iter().enumerate();
        cubes.filter_map(|(index, square)| Some((Site::new(index % self.width, index / self.width), (*square)?)))
    }

    /// The cubes that must be captured, row by row.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Site> + '_ {
        self.cubes().filter(|(_, cube)| cube.must_be_captured()).map(|(cell, _)| cell)
    }

    fn index(&self, cell: Site) -> Option<usize> {
        let (x, y) = (usize::try_from(cell.x).ok()?, usize::try_from(cell.y).ok()?);
        (x < self.width && y < self.height()).then(|| y * self.width + x)
    }
}
