//! Where the parts go, and how many turns the intended play takes.

use itertools::Itertools;

use crate::core::{PartCounts, Reduced, Refusal, checkpoint, checkpoint_before};
use crate::gadgets::Gadgets;
use crate::papers::iq::game::{Cube, Iq, Site};
use crate::papers::iq::parts::{BAND, Part};
use crate::sat::{Cnf, Literal, Variable};

const VARIABLE_WIDTH: usize = 6;
const CLAUSE_WIDTH: usize = 2;
const DOOR_WIDTH: usize = 6;

/// A formula as the board holds it: at least one variable, no empty clause, and no literal twice in a clause.
pub(super) struct Blueprint {
    pub variables: usize,
    pub clauses: Vec<Vec<Literal>>,
}

impl Blueprint {
    pub(super) fn new(cnf: &Cnf) -> Self {
        let proper = cnf.clauses().iter().filter(|clause| !clause.is_empty());
        let mut clauses: Vec<Vec<_>> = proper.map(|clause| clause.iter().copied().unique().collect()).collect();
        let mut variables = cnf.variable_count();
        // A wall without a door would shut the character out. A new variable that must be both true and false says the same.
        if clauses.len() < cnf.clauses().len() {
            clauses.extend([true, false].map(|value| vec![Variable::from_index(variables).literal(value)]));
            variables += 1;
        }
        Self { variables: variables.max(1), clauses }
    }

    /// The paper's k, which counts three cubes a clause.
    pub(super) fn paper_turns(&self) -> u64 {
        let (m, n) = (self.variables as u64, self.clauses.len() as u64);
        n * n + 2 * n * m + 12 * m + 4 * n
    }

    /// k for the cubes that there are: each one beyond a clause's first costs one turn.
    pub(super) fn turns(&self) -> u64 {
        self.paper_turns() + self.clauses.iter().map(|clause| clause.len() as u64).sum::<u64>()
            - 3 * self.clauses.len() as u64
    }

    /// The cube of part 1 that stands for `literal`.
    pub(super) fn literal_cube(literal: Literal) -> Site {
        Site::new(4, BAND * literal.variable().index() + if literal.is_positive() { 2 } else { 6 })
    }

    pub(super) fn clause_cube(clause: usize, literal: Literal) -> Site {
        Site { x: (Self::corridor(clause) + 1) as i64, ..Self::literal_cube(literal) }
    }

    pub(super) fn door_cube(&self, literal: Literal) -> Site {
        Site { x: (Self::corridor(self.clauses.len()) + 3) as i64, ..Self::literal_cube(literal) }
    }

    /// The column on the left of a clause's wall. One more follows the last clause.
    fn corridor(clause: usize) -> usize {
        VARIABLE_WIDTH + CLAUSE_WIDTH * clause
    }

    pub(super) fn build(&self, parts: &Gadgets<Part>) -> Result<Reduced<Iq>, Refusal> {
        let (width, height) = (Self::corridor(self.clauses.len()) + DOOR_WIDTH, BAND * self.variables + 1);
        if !Iq::fits(width, height) {
            return Err(Refusal(format!("the board would have {width} x {height} cells, which is past the limit")));
        }
        checkpoint_before(width * height);
        let mut board = Iq::filled(width, height, None, Site::new(0, 0));
        let mut counts = PartCounts::new();
        let columns = (0..self.clauses.len()).map(|clause| ("clause", Self::corridor(clause), 0..self.variables));
        let (doors, last) = (Self::corridor(self.clauses.len()), self.variables - 1);
        let ends = [("variable", 0, 0..last + 1), ("door", doors, 0..last), ("last-door", doors, last..last + 1)];
        for (name, x, bands) in columns.chain(ends).filter(|(_, _, bands)| !bands.is_empty()) {
            *counts.entry(name.to_owned()).or_default() += bands.len() as u64;
            checkpoint();
            let part = parts.get(name);
            for band in bands {
                part.squares
                    .iter()
                    .copied()
                    .for_each(|(cell, square)| board.set(cell.shifted(x as i64, (BAND * band + 1) as i64), square));
            }
        }
        self.wall_up(&mut board);
        board.turns = Some(self.turns());
        Ok(Reduced::new(board, counts))
    }

    /// Closes the corridors at both ends, and each clause's wall wherever its literal is not in the clause.
    fn wall_up(&self, board: &mut Iq) {
        let height = board.height();
        for (corridor, y) in itertools::iproduct!(0..=self.clauses.len(), [1, height - 2, height - 1]) {
            board.set(Site::new(Self::corridor(corridor), y), Some(Cube::Forbidden));
        }
        for (index, clause) in self.clauses.iter().enumerate() {
            checkpoint();
            let cubes = clause.iter().map(|&literal| Self::clause_cube(index, literal));
            let doors: Vec<_> = cubes.map(|cell| (cell, board.at(cell))).collect();
            for (variable, value) in itertools::iproduct!(0..self.variables, [true, false]) {
                board.set(
                    Self::clause_cube(index, Variable::from_index(variable).literal(value)),
                    Some(Cube::Forbidden),
                );
            }
            doors.into_iter().for_each(|(cell, square)| board.set(cell, square));
        }
    }
}
