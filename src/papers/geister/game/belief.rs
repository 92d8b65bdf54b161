//! The real game, solved over sets of colourings by iterative deepening.
//!
//! The search keeps every colouring of the enemy's pieces that is still possible, and splits the set at each
//! capture. It has its own rules and shares no reasoning with the purple solver, whose claim it is there to test.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Geister;
use super::rules::{Position, Reading};
use super::square::{ENEMY_EXITS, Move, PackedSquare, SOLVER_EXITS, Squares, each};
use super::strategy::Strategy;
use crate::core::{Answer, Exhausted, Goal, Meter, Solution, Solver};

/// The built-in solver of [`Geister`]. It always finds the least number of plies.
#[derive(Debug)]
pub struct OverColourings;

impl Solver<Geister> for OverColourings {
    fn solve(puzzle: &Geister, _: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let mut search = Search::new(puzzle.position, meter);
        let start = search.start;
        // The enemy's pieces always border two squares, so it never has to take the last red: wins have odd length.
        for moves in 1..=puzzle.plies.div_ceil(2) {
            if search.solver_wins(&start, moves)? {
                let choose = |position: &Position| search.quickest.get(&position.key()).map(|&(_, played)| played);
                let strategy = Strategy::collect(puzzle, Reading::Hidden.into(), choose, search.meter)?;
                return Ok(Solution::new(Answer::Yes).with_value(u64::from(2 * moves - 1)).with_certificate(strategy));
            }
        }
        let failures = LazyCell::new(|| search.failures());
        let fails = |position: &Position, moves| failures.get(&position.key()).is_some_and(|&most| moves <= most);
        Ok(Strategy::no(puzzle, Reading::Hidden.into(), fails, search.meter))
    }
}

/// The enemy's pieces have numbers below 8. A colouring is the set of those that are blue, as a byte.
#[derive(Clone, Copy)]
struct State {
    blue: Squares,
    red: Squares,
    /// `None` once taken.
    enemies: [Option<PackedSquare>; 8],
    /// An index into [`Search::beliefs`].
    belief: u32,
}

/// The colourings that are still possible.
struct Belief {
    colourings: Vec<u8>,
    /// The pieces that are blue in at least one of them.
    maybe_blue: u8,
}

/// The solver wins in `won_in` moves and does not in `fails_in`.
#[derive(Clone, Copy)]
struct Bounds {
    fails_in: u8,
    won_in: u8,
}

struct Search<'m> {
    start: State,
    /// The pieces shown from the start, by number.
    revealed: u8,
    beliefs: Vec<Belief>,
    belief_ids: FxHashMap<Vec<u8>, u32>,
    bounds: FxHashMap<(Squares, Squares, u64, u32), Bounds>,
    /// By [`Position::key`]: the move of the quickest win found, for the certificate.
    quickest: FxHashMap<u128, (u8, Move)>,
    meter: &'m mut Meter,
}

impl<'m> Search<'m> {
    fn new(position: Position, meter: &'m mut Meter) -> Self {
        let mut enemies = [None; 8];
        enemies.iter_mut().zip(each(position.enemies())).for_each(|(slot, square)| *slot = Some(square));
        let numbers = |squares: Squares| {
            numbered(&enemies).filter(|(_, square)| squares & square.bit() != 0).fold(0, |set, (bit, _)| set | bit)
        };
        let (blue, hidden) = (numbers(position.enemy_blue), numbers(position.hidden));
        let colourings = (0..=u8::MAX)
            .filter(|set| set & !hidden == blue && set.count_ones() == u32::from(position.blues_left))
            .collect();
        let start = State { blue: position.blue, red: position.red, enemies, belief: 0 };
        let (beliefs, belief_ids) = (Vec::new(), FxHashMap::default());
        let (bounds, quickest) = (FxHashMap::default(), FxHashMap::default());
        let mut search = Self { start, revealed: !hidden, beliefs, belief_ids, bounds, quickest, meter };
        search.belief_of(colourings);
        search
    }

    fn belief_of(&mut self, colourings: Vec<u8>) -> u32 {
        *self.belief_ids.entry(colourings).or_insert_with_key(|colourings| {
            self.beliefs.push(Belief {
                colourings: colourings.clone(),
                maybe_blue: colourings.iter().fold(0, |all, set| all | set),
            });
            self.beliefs.len() as u32 - 1
        })
    }

    /// No win is quicker than a blue's walk and escape, or than taking every piece that may be blue; and the
    /// latter needs a piece that cannot be, or in some colouring the last red is taken first.
    fn least_moves(&self, state: &State) -> u8 {
        let escape = each(state.blue).map(|square| square.steps_to_exit() + 1).min().unwrap_or(u8::MAX);
        let maybe_blue = self.beliefs[state.belief as usize].maybe_blue;
        let has_certain_red = numbered(&state.enemies).any(|(bit, _)| maybe_blue & bit == 0);
        if has_certain_red { escape.min(maybe_blue.count_ones() as u8) } else { escape }
    }

    /// Whether the solver, to move, wins in at most `moves` moves of its own.
    fn solver_wins(&mut self, state: &State, moves: u8) -> Result<bool, Exhausted> {
        if self.least_moves(state) > moves {
            return Ok(false);
        }
        self.meter.tick()?;
        let enemies = u64::from_le_bytes(state.enemies.map(|slot| slot.map_or(u8::MAX, |square| square.0)));
        let key = (state.blue, state.red, enemies, state.belief);
        let mut bounds = self.bounds.get(&key).copied().unwrap_or(Bounds { fails_in: 0, won_in: u8::MAX });
        if moves >= bounds.won_in || moves <= bounds.fails_in {
            return Ok(moves >= bounds.won_in);
        }
        let winning = self.winning_move(state, moves)?;
        match winning {
            Some(played) => {
                bounds.won_in = moves;
                let quickest = self.quickest.entry(self.position_of(state).key()).or_insert((moves, played));
                *quickest = if moves < quickest.0 { (moves, played) } else { *quickest };
            }
            None => bounds.fails_in = moves,
        }
        // A deeper visit to this same position may have found a quicker win meanwhile.
        let stored = self.bounds.entry(key).or_insert(bounds);
        *stored = Bounds { fails_in: stored.fails_in.max(bounds.fails_in), won_in: stored.won_in.min(bounds.won_in) };
        Ok(winning.is_some())
    }

    fn winning_move(&mut self, state: &State, moves: u8) -> Result<Option<Move>, Exhausted> {
        if let Some(from) = each(state.blue & SOLVER_EXITS).next() {
            return Ok(Some(Move { from, to: None }));
        }
        let own = state.blue | state.red;
        let mut steps: SmallVec<[(PackedSquare, PackedSquare); 32]> =
            each(own).flat_map(|from| each(from.neighbours() & !own).map(move |to| (from, to))).collect();
        steps.sort_by_key(|&(from, to)| to.steps_to_exit() + if state.blue & from.bit() == 0 { 2 } else { 0 });
        for (from, to) in steps {
            if self.step_wins(state, from, to, moves - 1)? {
                return Ok(Some(Move { from, to: Some(to) }));
            }
        }
        Ok(None)
    }

    /// Whether this step leaves a win in `moves` more.
    fn step_wins(&mut self, state: &State, from: PackedSquare, to: PackedSquare, moves: u8) -> Result<bool, Exhausted> {
        let moved = |set: Squares| if set & from.bit() == 0 { set } else { set ^ from.bit() ^ to.bit() };
        let next = State { blue: moved(state.blue), red: moved(state.red), ..*state };
        match next.enemies.iter().position(|&slot| slot == Some(to)) {
            Some(number) => self.capture_wins(next, number, moves),
            None => self.enemy_loses(&next, moves),
        }
    }

    /// The taken piece shows its colour, which splits the colourings in two. The solver must win both parts.
    fn capture_wins(&mut self, mut state: State, number: usize, moves: u8) -> Result<bool, Exhausted> {
        state.enemies[number] = None;
        let remaining = numbered(&state.enemies).fold(0, |set, (bit, _)| set | bit);
        let before = state.belief as usize;
        for was_blue in [false, true] {
            let part = self.beliefs[before].colourings.iter().filter(|&set| (set >> number & 1 == 1) == was_blue);
            let part: Vec<u8> = part.map(|set| set & remaining).collect();
            let wins = match part.first() {
                None | Some(0) => true,
                Some(&blues) if blues == remaining => false,
                Some(_) => {
                    state.belief = self.belief_of(part);
                    self.enemy_loses(&state, moves)?
                }
            };
            if !wins {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether every move of the enemy leaves the solver a win in `moves`.
    fn enemy_loses(&mut self, state: &State, moves: u8) -> Result<bool, Exhausted> {
        let maybe_blue = self.beliefs[state.belief as usize].maybe_blue;
        let escapes =
            numbered(&state.enemies).any(|(bit, square)| maybe_blue & bit != 0 && square.bit() & ENEMY_EXITS != 0);
        if escapes || self.least_moves(state) > moves {
            return Ok(false);
        }
        let occupied = numbered(&state.enemies).fold(0, |set, (_, square)| set | square.bit());
        let steps = numbered(&state.enemies)
            .flat_map(|(bit, from)| each(from.neighbours() & !occupied).map(move |to| (bit, to)));
        let mut steps: SmallVec<[(u8, PackedSquare); 32]> = steps.collect();
        steps.sort_by_key(|&(_, to)| {
            (state.blue & to.bit() == 0, PackedSquare(35 - to.0).steps_to_exit().min(to.steps_to_exit() + 1))
        });
        for (bit, to) in steps {
            let mut next = State { blue: state.blue & !to.bit(), red: state.red & !to.bit(), ..*state };
            next.enemies[bit.trailing_zeros() as usize] = Some(to);
            if next.blue == 0 || (next.red != 0 || state.red == 0) && !self.solver_wins(&next, moves)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// By [`Position::key`]: the most moves that are known not to win, for the certificate.
    fn failures(&self) -> FxHashMap<u128, u8> {
        let mut failures = FxHashMap::default();
        for (&(blue, red, enemies, belief), bounds) in &self.bounds {
            let enemies = enemies.to_le_bytes().map(|slot| (slot != u8::MAX).then_some(PackedSquare(slot)));
            let most = failures.entry(self.position_of(&State { blue, red, enemies, belief }).key()).or_default();
            *most = bounds.fails_in.max(*most);
        }
        failures
    }

    /// What the solver sees of a state.
    fn position_of(&self, state: &State) -> Position {
        let blues = self.beliefs[state.belief as usize].colourings[0];
        let squares = |set: u8| {
            numbered(&state.enemies).filter(|(bit, _)| set & bit != 0).fold(0, |all, (_, square)| all | square.bit())
        };
        let (enemy_blue, enemy_red) = (squares(self.revealed & blues), squares(self.revealed & !blues));
        let (blues_left, reds_left) = (blues.count_ones() as u8, squares(!blues).count_ones() as u8);
        let hidden = squares(!self.revealed);
        Position { blue: state.blue, red: state.red, hidden, enemy_blue, enemy_red, blues_left, reds_left }
    }
}

/// Each enemy piece on the board, as its bit in a colouring and its square.
fn numbered(enemies: &[Option<PackedSquare>; 8]) -> impl Iterator<Item = (u8, PackedSquare)> + '_ {
    enemies.iter().enumerate().filter_map(|(number, slot)| Some((1 << number, (*slot)?)))
}

impl Geister {
    /// Every first move of a shortest win, in the order of the board.
    pub(crate) fn shortest_first_moves(&self, meter: &mut Meter) -> Result<Vec<String>, Exhausted> {
        let mut search = Search::new(self.position, meter);
        let (start, mut found) = (search.start, Vec::new());
        for moves in 1..=self.plies.div_ceil(2) {
            for played in self.position.solver_moves(Reading::Hidden.into()) {
                if played.to.map_or(Ok(true), |to| search.step_wins(&start, played.from, to, moves - 1))? {
                    found.push(played.to_string());
                }
            }
            if !found.is_empty() {
                break;
            }
        }
        Ok(found)
    }
}
