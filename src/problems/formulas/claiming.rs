//! The rules of `pos-cnf`.

use itertools::Itertools;

use crate::core::{Meter, Player};
use crate::problems::question::{ByMoves, PlayKind};
use crate::sat::{Cnf, Variable};
use crate::search::{Rules, Turn, Undecided};

pub(super) struct Claiming;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position {
    /// The unclaimed variables of each clause that is not yet true.
    clauses: Vec<Vec<Variable>>,
    /// With those that are in none of these clauses, and are therefore all alike.
    unclaimed: usize,
    mover: Player,
}

pub(super) fn game(cnf: &Cnf) -> ByMoves<Claiming> {
    let clauses = cnf.clauses().iter().map(|clause| clause.iter().map(|it| it.variable()).sorted().dedup().collect());
    let start = Position { clauses: clauses.collect(), unclaimed: cnf.variable_count(), mover: Player::First };
    ByMoves { rules: Claiming, start, play: PlayKind::Game }
}

impl Rules for Claiming {
    type Position = Position;
    /// `None` claims a variable that no longer matters.
    type Move = Option<Variable>;

    fn turn(&self, position: &Position, meter: &mut Meter) -> Result<Turn<Self::Move>, Undecided> {
        let Position { clauses, unclaimed, mover } = position;
        if clauses.is_empty() || clauses.iter().any(Vec::is_empty) {
            return Ok(Turn::WonBy(Player::first_if(clauses.is_empty())));
        }
        meter.charge(clauses.len() as u64 / 4)?;
        // The variables of short clauses are the urgent ones.
        let by_urgency = clauses.iter().sorted_by_key(|clause| clause.len()).flatten().copied().unique();
        let mut moves = by_urgency.map(Some).collect_vec();
        moves.extend((moves.len() < *unclaimed).then_some(None));
        Ok(Turn::ToMove(*mover, moves))
    }

    fn play(&self, position: &Position, claimed: &Self::Move) -> Position {
        let (mut clauses, is_claimed) = (position.clauses.clone(), |&variable: &Variable| Some(variable) == *claimed);
        match position.mover {
            Player::First => clauses.retain(|clause| !clause.iter().any(is_claimed)),
            Player::Second => clauses.iter_mut().for_each(|clause| clause.retain(|variable| !is_claimed(variable))),
        }
        clauses.sort_unstable();
        Position { clauses, unclaimed: position.unclaimed - 1, mover: position.mover.other() }
    }

    fn name(&self, claimed: &Self::Move) -> String {
        claimed.map_or_else(|| "idle".to_owned(), |variable| variable.to_string())
    }
}
