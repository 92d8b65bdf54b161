//! Known-wrong variants of `sat-iq`, each an edit of the sound board.

use super::SatIq;
use super::board::Blueprint;
use crate::core::{Reduced, Reduction, Refusal};
use crate::papers::iq::game::{Cube, Iq, Site};
use crate::sat::{Cnf, Variable};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Faulty {
    /// The paper's k, though a repeated literal gives its clause fewer than three cubes.
    PaperK,
    /// The doors of all variables share one chamber on each side, so one door is enough.
    ParallelDoors,
}

impl Reduction for Faulty {
    type Source = Cnf;
    type Target = Iq;

    fn name(&self) -> String {
        match self {
            Self::PaperK => "sat-iq:paper-k".to_owned(),
            Self::ParallelDoors => "sat-iq:parallel-doors".to_owned(),
        }
    }

    fn summary(&self) -> String {
        match self {
            Self::PaperK => "the paper's k, even where a clause repeats a literal".to_owned(),
            Self::ParallelDoors => "the parts 3 side by side instead of in series".to_owned(),
        }
    }

    fn reduce(&self, cnf: &Cnf) -> Result<Reduced<Iq>, Refusal> {
        let mut board = SatIq::default().reduce(cnf)?.target;
        let blueprint = Blueprint::new(cnf);
        match self {
            // The paper speaks of three literals a clause. A shorter clause is one that repeats a literal.
            Self::PaperK if cnf.clauses().iter().any(|clause| !(1..=3).contains(&clause.len())) => {
                return Err(Refusal("the paper's k is for clauses of one to three literals".to_owned()));
            }
            Self::PaperK => board.turns = Some(blueprint.paper_turns()),
            Self::ParallelDoors => join_chambers(&blueprint, &mut board),
        }
        Ok(board.into())
    }

    fn size_bound(&self, cnf: &Cnf) -> u64 {
        SatIq::default().size_bound(cnf)
    }
}

fn join_chambers(blueprint: &Blueprint, board: &mut Iq) {
    let wall = blueprint.door_cube(Variable::from_index(0).literal(true)).x;
    for y in 2..board.height() as i64 - 2 {
        let cell = Site { x: wall, y };
        board.set(cell.shifted(-1, 0), None);
        board.set(cell, board.at(cell).or(Some(Cube::Forbidden)));
        board.set(cell.shifted(1, 0), None);
    }
}
