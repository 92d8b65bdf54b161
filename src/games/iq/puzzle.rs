//! An I.Q board with its turn limit, and its file format.

use super::plan::Plan;
use super::{simulator, solver};
use crate::core::grid::read_grid;
use crate::core::{Answer, Error, InputError, Meter, Problem, Setting, Settings, Source, Unproven};

const MAX_SIDE: usize = 100_000;
const MAX_CELLS: usize = 200_000_000;
const TURNS: Setting = Setting::valued("turns", "K", "I.Q: the turns allowed");

/// A cell, counted from the top left of the grid. The stage goes on past both ends of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub x: i64,
    pub y: i64,
}

impl Cell {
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
pub(crate) type Square = Option<Cube>;

impl Cube {
    pub(crate) fn must_be_captured(self) -> bool {
        self != Self::Forbidden
    }

    /// The outer `None` is for a letter that names nothing.
    pub(crate) fn from_letter(letter: char) -> Option<Square> {
        let squares = [None, Some(Self::Normal), Some(Self::Forbidden), Some(Self::Advantage)];
        squares.into_iter().find(|&square| Self::letter(square).eq_ignore_ascii_case(&letter))
    }

    pub(crate) fn letter(square: Square) -> char {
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
    width: usize,
    squares: Vec<Square>,
    /// Never on a cube.
    character: Cell,
    pub(crate) turns: Option<u64>,
}

impl Iq {
    /// A board full of `filler`, but for the character's cell, which must lie in the grid.
    pub(crate) fn filled(width: usize, height: usize, filler: Square, character: Cell) -> Self {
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

    pub(crate) fn character(&self) -> Cell {
        self.character
    }

    /// The cube that starts on `cell`.
    pub(crate) fn at(&self, cell: Cell) -> Square {
        self.squares[self.index(cell)?]
    }

    /// Does nothing outside the grid, and puts no cube on the character.
    pub(crate) fn set(&mut self, cell: Cell, square: Square) {
        if let Some(index) = self.index(cell) {
            self.squares[index] = square.filter(|_| cell != self.character);
        }
    }

    pub(crate) fn cubes(&self) -> impl Iterator<Item = (Cell, Cube)> + '_ {
        let cubes = self.squares.iter().enumerate();
        cubes.filter_map(|(index, square)| Some((Cell::new(index % self.width, index / self.width), (*square)?)))
    }

    /// The cubes that must be captured, row by row.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cubes().filter(|(_, cube)| cube.must_be_captured()).map(|(cell, _)| cell)
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (usize::try_from(cell.x).ok()?, usize::try_from(cell.y).ok()?);
        (x < self.width && y < self.height()).then(|| y * self.width + x)
    }
}

impl Problem for Iq {
    const NAME: &'static str = "iq";
    const SUMMARY: &'static str = "Can the I.Q board be cleared within the turns allowed?";
    const EXTENSION: &'static str = "iq";
    const DEFAULT_NODES: u64 = 50_000_000;
    const SETTINGS: &'static [Setting] = &[TURNS];

    type Certificate = Plan;
    type Solver = solver::LeastTurns;

    fn read(source: &Source) -> Result<Self, InputError> {
        let mut lines = source.lines().peekable();
        let limit = lines.next_if(|line| line.value_of("turns").is_some()).and_then(|line| line.value_of("turns"));
        let turns = limit.map(|value| value.number("the number of turns", 0..=u64::MAX)).transpose()?;
        let (mut squares, mut character) = (Vec::new(), None);
        let extent = read_grid(source, lines, MAX_SIDE, |x, y, letter, token| {
            if letter == '@' && character.replace(Cell::new(x, y)).is_some() {
                return Err(token.error("a second character `@`"));
            }
            if squares.len() == MAX_CELLS {
                return Err(token.error(format!("the board is past the limit of {MAX_CELLS} cells")));
            }
            let square = if letter == '@' { Some(None) } else { Cube::from_letter(letter) };
            squares.push(square.ok_or_else(|| token.expected("one of . N F A @"))?);
            Ok(())
        })?;
        let character = character.ok_or_else(|| source.error_at_end("the board has no character `@`"))?;
        Ok(Self { width: extent.width, squares, character, turns })
    }

    fn write(&self) -> String {
        let mut text = self.turns.map(|turns| format!("turns: {turns}\n")).unwrap_or_default();
        for (y, row) in self.squares.chunks(self.width).enumerate() {
            let letter = |(x, &square)| if Cell::new(x, y) == self.character { '@' } else { Cube::letter(square) };
            text.extend(row.iter().enumerate().map(letter));
            text.push('\n');
        }
        text
    }

    fn configure(self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self { turns: settings.get(&TURNS)?.or(self.turns), ..self })
    }

    fn size(&self) -> u64 {
        self.squares.len() as u64
    }

    fn certify(&self, plan: &Plan, meter: &mut Meter) -> Result<Answer, Unproven> {
        let taken = simulator::replay(self, plan, meter)?.last().map_or(0, |capture| capture.turn);
        match self.turns {
            Some(limit) if taken > limit => {
                Err(Unproven::rejected(format!("the plan takes {taken} turns, not {limit}")))
            }
            _ => Ok(Answer::Yes),
        }
    }

    fn explain(&self, plan: &Plan) -> Option<String> {
        Some(format!("plan that ends in turn {}", plan.turns.len().saturating_sub(1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{Generate, Random};
    use crate::testing::{parse, read_error};

    #[test]
    fn case_and_spacing_do_not_matter() {
        assert_eq!(parse::<Iq>("# note\nTurns : 3\n@ n\tf\n.a. # note\n").write(), "turns: 3\n@NF\n.A.\n");
    }

    #[test]
    fn each_fault_is_named_with_its_place() {
        for (text, error) in [
            ("@N\n.X", "test:2:2: expected one of . N F A @, found `X`"),
            ("@N\n...", "test:2:4: this row has 3 cells, but the first has 2"),
            ("@@", "test:1:2: a second character `@`"),
            (".N", "test:1:3: the board has no character `@`"),
            ("turns: -1\n@", "test:1:8: expected the number of turns, found `-1`"),
            ("turns: 1", "test:1:9: the file has no board"),
        ] {
            assert_eq!(read_error::<Iq>(text), error);
        }
    }

    #[test]
    fn writing_and_reading_round_trip() {
        let mut random = Random::new(4);
        for size in (1..9).cycle().take(200) {
            let board = Iq::generate(&mut random, size);
            assert_eq!(parse::<Iq>(&board.write()), board);
        }
    }
}
