//! The solver: AND/OR search over whole positions, which leaves out only the moves that lose a race (see `race`).
//!
//! Where nothing is urgent a player has every move, and on a large board that is thousands. So three searches take
//! turns. Two hold one player to sharp moves, and count only if that player wins all the same. The third is exact.

use super::Ostle;
use super::board::{Cell, Colour, Move};
use super::race::Moves;
use super::rules::{Key, Position};
use super::strategy::Strategy;
use crate::core::{Exhausted, Goal, Meter, Solution, Solver};
use crate::search::and_or::{Cursor, Search, Side, Turn};

const FIRST_SLICE: u64 = 256;

/// The solver for [`Ostle`]. It gives a strategy for either answer.
#[derive(Debug)]
pub struct OstleSolver;

impl From<Colour> for Side {
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self::Attacker,
            Colour::White => Self::Defender,
        }
    }
}

impl Position {
    /// The moves worth a search, most promising first, if the mover wins a race or must avoid losing one.
    pub(crate) fn forced_moves(&mut self, meter: &mut Meter) -> Result<Option<Moves>, Exhausted> {
        if let Some(winning) = self.race_winning_move(meter)? {
            return Ok(Some(Moves::from_slice(&[winning])));
        }
        let Some(urgent) = self.urgent_moves(meter)? else { return Ok(None) };
        let mut moves = Moves::new();
        for candidate in urgent {
            if !self.loses_race(candidate, meter)? {
                moves.push(candidate);
            }
        }
        if moves.len() > 1 {
            let captures = self.captures(self.mover());
            moves.sort_by_key(|each| (!captures.contains(each), self.at(each.from()) != Some(Cell::Hole)));
        }
        Ok(Some(moves))
    }

    /// The captures, then the moves that threaten one, then those that parry.
    fn promising_moves(&mut self, meter: &mut Meter) -> Result<Vec<Move>, Exhausted> {
        let mover = self.mover();
        let (needs, danger) = ([self.needs(mover), self.needs(mover.other())], self.captures(mover.other()).len());
        let mut ranked = Vec::new();
        for candidate in self.sharp_moves() {
            let moves_piece = self.at(candidate.from()) != Some(Cell::Hole);
            self.play(candidate);
            let merits = [
                self.needs(mover) < needs[0],
                !self.captures(mover).is_empty(),
                self.captures(mover.other()).len() < danger,
            ];
            if merits.contains(&true) && self.needs(mover.other()) == needs[1] {
                ranked.push((merits.map(|merit| !merit), moves_piece, candidate));
            }
            self.undo();
            self.pay(meter)?;
        }
        ranked.sort_unstable();
        Ok(ranked.into_iter().map(|(_, _, candidate)| candidate).collect())
    }
}

struct Game {
    position: Position,
    /// The player who is held to promising moves.
    held: Option<Colour>,
    /// Whether that has ever cost him a move.
    has_dropped_moves: bool,
}

impl Cursor for Game {
    type Move = Move;
    type Key = Key;

    fn key(&self) -> Key {
        self.position.key()
    }

    fn turn(&mut self, moves: &mut Vec<Move>, meter: &mut Meter) -> Result<Turn, Exhausted> {
        let (mover, position) = (self.position.mover(), &mut self.position);
        if let Some(winner) = position.winner() {
            return Ok(Turn::WonBy(winner.into()));
        }
        if let Some(forced) = position.forced_moves(meter)? {
            moves.extend(forced);
            return Ok(Turn::ToMove(mover.into()));
        }
        let mut promising = position.promising_moves(meter)?;
        moves.extend(&promising);
        if self.held == Some(mover) {
            self.has_dropped_moves = true;
            return Ok(Turn::ToMove(mover.into()));
        }
        promising.sort_unstable();
        for quiet in position.legal_moves().filter(|each| promising.binary_search(each).is_err()) {
            moves.push(quiet);
            position.pay(meter)?;
        }
        meter.charge(moves.len() as u64 / 8)?;
        // Whoever has no move, Black has not won.
        Ok(if moves.is_empty() { Turn::WonBy(Side::Defender) } else { Turn::ToMove(mover.into()) })
    }

    fn play(&mut self, chosen: Move) {
        self.position.play(chosen);
    }

    fn undo(&mut self) {
        self.position.undo();
    }
}

impl Solver<Ostle> for OstleSolver {
    fn solve(instance: &Ostle, _goal: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let mut game = Game { position: Position::new(instance, meter)?, held: None, has_dropped_moves: false };
        let mut searches = vec![(Some(Colour::Black), Search::new())];
        let (mut slice, mut turn) = (FIRST_SLICE, 0);
        loop {
            let was_exact = !game.has_dropped_moves;
            let (held, search) = &mut searches[turn];
            game.held = *held;
            match search.advance(&mut game, slice, meter)? {
                Some(winner) if !game.has_dropped_moves || held.is_none_or(|held| winner == held.into()) => {
                    let proof = search.proof().expect("the search has a winner");
                    return Ok(Solution::new((winner == Side::Attacker).into()).with_certificate(proof.into()));
                }
                Some(_) => _ = searches.remove(turn),
                None => turn += 1,
            }
            if was_exact && game.has_dropped_moves {
                searches.extend([(Some(Colour::White), Search::new()), (None, Search::new())]);
            }
            if turn == searches.len() {
                (slice, turn) = (slice.saturating_add(slice / 2), 0);
            }
        }
    }
}
