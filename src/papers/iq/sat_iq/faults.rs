//! Known-wrong variants of `sat-iq`, each an edit of the sound board.

use super::SatIq;
use super::board::Blueprint;
use crate::core::{Reduced, Reduction, Refusal};
use crate::papers::iq::game::{Cube, Iq, Site};
use crate::papers::known_wrong::KnownWrong;
use crate::sat::{Cnf, Variable};

pub(in crate::papers) fn variants() -> [KnownWrong<SatIq>; 2] {
    [
        KnownWrong::new(SatIq::default(), ("paper-k", "the paper's k, even where a clause repeats a literal"), paper_k),
        KnownWrong::new(
            SatIq::default(),
            ("parallel-doors", "the parts 3 side by side instead of in series"),
            parallel_doors,
        ),
    ]
}

/// A repeated literal gives its clause fewer than three cubes, which the paper's k does not allow for.
fn paper_k(sound: &SatIq, cnf: &Cnf) -> Result<Reduced<Iq>, Refusal> {
    // The paper speaks of three literals a clause. A shorter clause is one that repeats a literal.
    if cnf.clauses().iter().any(|clause| !(1..=3).contains(&clause.len())) {
        return Err(Refusal("the paper's k is for clauses of one to three literals".to_owned()));
    }
    let mut board = sound.reduce(cnf)?.target;
    board.turns = Some(Blueprint::new(cnf).paper_turns());
    Ok(board.into())
}

/// The doors of all variables share one chamber on each side, so one door is enough.
fn parallel_doors(sound: &SatIq, cnf: &Cnf) -> Result<Reduced<Iq>, Refusal> {
    let mut board = sound.reduce(cnf)?.target;
    let wall = Blueprint::new(cnf).door_cube(Variable::from_index(0).literal(true)).x;
    for y in 2..board.height() as i64 - 2 {
        let cell = Site { x: wall, y };
        board.set(cell.shifted(-1, 0), None);
        board.set(cell, board.at(cell).or(Some(Cube::Forbidden)));
        board.set(cell.shifted(1, 0), None);
    }
    Ok(board.into())
}
