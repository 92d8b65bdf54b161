//! The solver: AND/OR search over whole positions, which leaves out only the moves that lose a race (see `race`).
//!
//! Where nothing is urgent a player has every move, and on a large board that is thousands. So three searches take
//! turns. Two hold one player to a few promising moves, and count only if that player wins all the same. The third is
//! exact. Where every move is urgent and the search keeps going over the same ground, the search by runs joins in.

mod race;

use self::race::Moves;
use super::{Cell, Move, Ostle, Position, Strategy};
use crate::core::{Exhausted, Goal, Meter, Player, Solution, Solver, Square};
use crate::search::and_or::{Cursor, Search};
use crate::search::runs::{Recorder, RunSearch};
use crate::search::{Key, Turn};

const FIRST_SLICE: u64 = 256;
/// The exact search gets this fraction of a slice. Where it can succeed, the held ones soon end and leave it alone.
const EXACT_SHARE: u64 = 8;
/// The search by runs joins in after a node for each piece and so many more, and gets this many times a slice.
const NODES_BEFORE_RUNS: u64 = 1 << 19;
const RUN_SHARE: u64 = 8;
/// Two moves are near each other if they start within this many cells.
const NEARBY: u32 = 10;

/// The moves that a held player may make, besides captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    /// Threats that continue his attack and leave the opponent no capture nearby.
    Steady,
    /// All parries and threats.
    Sharp,
}

/// The solver for [`Ostle`]. It gives a strategy for either answer.
#[derive(Debug)]
pub struct OstleSolver;

impl Position {
    /// If the game is over, or the mover wins a race. That is a win, so no other move can do better.
    fn won_turn(&mut self, meter: &mut Meter) -> Result<Option<Turn<Move>>, Exhausted> {
        match self.winner() {
            Some(winner) => Ok(Some(Turn::WonBy(winner))),
            None => Ok(self.race_winning_move(meter)?.map(|winning| Turn::ToMove(self.mover(), vec![winning]))),
        }
    }

    /// If the mover must act or lose a race, the moves that do not lose it, most promising first.
    fn forced_moves(&mut self, meter: &mut Meter) -> Result<Option<Moves>, Exhausted> {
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
    fn promising_moves(&mut self, style: Style, meter: &mut Meter) -> Result<Vec<Move>, Exhausted> {
        let (mover, opponent, last) = (self.mover(), self.mover().other(), self.last_own_shift());
        let (needs, danger) = ([self.needs(mover), self.needs(opponent)], self.captures(opponent).len());
        let captures = self.captures(mover);
        let mut ranked = Vec::new();
        for candidate in self.sharp_moves(meter)? {
            let from = candidate.from();
            let near = |other: &Move| from.x.abs_diff(other.from().x).max(from.y.abs_diff(other.from().y)) <= NEARBY;
            if style == Style::Steady && last.as_ref().is_some_and(|last| !near(last)) && !captures.contains(&candidate)
            {
                continue;
            }
            let moves_piece = self.at(from) != Some(Cell::Hole);
            self.probe(candidate);
            let (scores, threatens) = (self.needs(mover) < needs[0], !self.captures(mover).is_empty());
            let ripostes = self.captures(opponent);
            let suits = match style {
                Style::Steady => threatens && !ripostes.iter().any(near),
                Style::Sharp => threatens || ripostes.len() < danger,
            };
            if scores || suits && self.needs(opponent) == needs[1] {
                ranked.push((!scores, !threatens, ripostes.len(), moves_piece, candidate));
            }
            self.undo();
            self.pay(meter)?;
        }
        ranked.sort_unstable();
        Ok(ranked.into_iter().map(|(.., candidate)| candidate).collect())
    }
}

/// The mover's options, with the cells on which it depends that he has no other.
type Options = (Vec<Move>, Vec<Square>);

/// For the proofs of tiles: the mover's options if one of the players wins a race. `None` if he may play anywhere.
pub(crate) fn race_options(position: &mut Position, meter: &mut Meter) -> Result<Option<Options>, Exhausted> {
    match position.race_winning_move(meter)? {
        Some(winning) => Ok(Some((vec![winning], Vec::new()))),
        None => Ok(position.defences(meter)?.map(|(moves, cells)| (moves.into_vec(), cells))),
    }
}

/// The checker's tests compare it with the pruning, which it cannot otherwise reach.
#[cfg(test)]
pub(super) fn is_pruned(position: &mut Position, played: Move) -> bool {
    position.loses_race(played, &mut crate::testing::unlimited()).unwrap()
}

struct Game {
    position: Position,
    /// The player who is held to promising moves.
    held: Option<(Player, Style)>,
    /// Whether that has ever cost him a move.
    has_dropped_moves: bool,
}

impl Cursor<Move> for Game {
    fn key(&self) -> Key {
        self.position.key()
    }

    fn turn(&mut self, meter: &mut Meter) -> Result<Turn<Move>, Exhausted> {
        let (mover, position) = (self.position.mover(), &mut self.position);
        if let Some(won) = position.won_turn(meter)? {
            return Ok(won);
        }
        let style = self.held.filter(|&(held, _)| held == mover).map(|(_, style)| style);
        // Against a threat to win at once there are few defences, and a held player keeps them all.
        if (style.is_none() || position.needs(mover.other()) == 1)
            && let Some(forced) = position.forced_moves(meter)?
        {
            return Ok(Turn::ToMove(mover, forced.into_vec()));
        }
        let mut promising = position.promising_moves(style.unwrap_or(Style::Sharp), meter)?;
        if style.is_some() {
            self.has_dropped_moves = true;
            return Ok(Turn::ToMove(mover, promising));
        }
        let mut moves = promising.clone();
        promising.sort_unstable();
        for quiet in position.legal_moves().filter(|each| promising.binary_search(each).is_err()) {
            moves.push(quiet);
            position.pay(meter)?;
        }
        meter.charge(moves.len() as u64 / 8)?;
        // Whoever has no move, Black has not won.
        Ok(if moves.is_empty() { Turn::WonBy(Player::WHITE) } else { Turn::ToMove(mover, moves) })
    }

    fn play(&mut self, chosen: Move) {
        self.position.play(chosen);
    }

    fn undo(&mut self) {
        self.position.undo();
    }
}

/// For the search by runs, which is given up in the first quiet position.
impl Cursor<Move> for Position {
    fn key(&self) -> Key {
        Self::key(self)
    }

    fn turn(&mut self, meter: &mut Meter) -> Result<Turn<Move>, Exhausted> {
        if let Some(won) = self.won_turn(meter)? {
            return Ok(won);
        }
        let forced = self.forced_moves(meter)?.ok_or(Exhausted::Unsuited)?;
        Ok(Turn::ToMove(self.mover(), forced.into_vec()))
    }

    fn play(&mut self, chosen: Move) {
        Self::play(self, chosen);
    }

    fn undo(&mut self) {
        Self::undo(self);
    }
}

pub(super) fn solution_by_runs(search: RunSearch<Recorder<Position, Move>>, winner: Player) -> Solution<Strategy> {
    let black_wins = winner == Player::BLACK;
    let certificate = search.playbook().map(|book| Strategy { black_wins, steps: Vec::new(), playbook: Some(book) });
    Solution { certificate, ..Solution::new(black_wins.into()) }
}

impl Solver<Ostle> for OstleSolver {
    fn solve(instance: &Ostle, _goal: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let mut game = Game { position: Position::new(instance, meter)?, held: None, has_dropped_moves: false };
        let mut searches = vec![(Some((Player::BLACK, Style::Steady)), Search::new())];
        let (mut slice, mut turn) = (FIRST_SLICE, 0);
        let (mut runs, mut runs_from) = (None, meter.nodes() + NODES_BEFORE_RUNS + instance.cells.len() as u64);
        loop {
            let was_exact = !game.has_dropped_moves;
            if was_exact && meter.nodes() > runs_from {
                (runs, runs_from) = (Some(RunSearch::new(Recorder::new(game.position.clone()))), u64::MAX);
            }
            if let Some(mut search) = runs.take() {
                match search.advance(meter, meter.nodes().saturating_add(slice.saturating_mul(RUN_SHARE))) {
                    Ok(Some(winner)) => return Ok(solution_by_runs(search, winner)),
                    Ok(None) => runs = Some(search),
                    Err(Exhausted::Unsuited | Exhausted::Memory) => {}
                    Err(exhausted) => return Err(exhausted),
                }
            }
            let (held, search) = &mut searches[turn];
            game.held = *held;
            match search.advance(&mut game, if held.is_some() { slice } else { slice / EXACT_SHARE }, meter)? {
                // Holding a player back only harms him, and his opponent kept every move: his win is a real one.
                Some(winner) if !game.has_dropped_moves || held.is_none_or(|(held, _)| winner == held) => {
                    let strategy = Strategy {
                        black_wins: winner == Player::BLACK,
                        steps: search.strategy().steps,
                        playbook: None,
                    };
                    return Ok(Solution::new(strategy.black_wins.into()).with_certificate(strategy));
                }
                Some(_) => match *held {
                    Some((colour, Style::Steady)) => searches[turn] = (Some((colour, Style::Sharp)), Search::new()),
                    _ => _ = searches.remove(turn),
                },
                None => turn += 1,
            }
            if was_exact && game.has_dropped_moves {
                searches.extend([(Some((Player::WHITE, Style::Steady)), Search::new()), (None, Search::new())]);
            }
            if turn == searches.len() {
                (slice, turn) = (slice.saturating_add(slice / 2), 0);
            }
        }
    }
}
