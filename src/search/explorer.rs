//! Lays any [`Rules`] out as a board that is played in place, for the search and the checker.
//!
//! Types are erased here: a position becomes its number, and a move its rank among the moves of its position.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::and_or::{Cursor, Search};
use super::checker::{self, Referee};
use super::{Key, Rules, Step, Strategy, Turn, Undecided};
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};

/// The effort of one search before the other has its turn.
const TURN: u64 = 1 << 15;

/// Finds the winner's strategy. [`certify`] it before its answer is used.
pub fn solve<R: Rules + ?Sized>(rules: &R, start: R::Position, meter: &mut Meter) -> Result<Strategy, Undecided> {
    let mut explorer = Explorer::new(rules, start);
    explorer.solve(meter).map_err(|why| explorer.failure.unwrap_or(why.into()))
}

/// [`solve`] for a puzzle, in which only `First` moves: a shortest way to the goal, or else all that can be reached.
pub(crate) fn solve_puzzle<R: Rules>(rules: &R, start: R::Position, meter: &mut Meter) -> Result<Strategy, Undecided> {
    let mut explorer = Explorer::new(rules, start);
    explorer.breadth_first(meter).map_err(|why| explorer.failure.unwrap_or(why.into()))
}

/// The answer that a strategy proves: whether [`Player::First`] wins.
pub fn certify<R: Rules + ?Sized>(
    rules: &R,
    start: R::Position,
    strategy: &Strategy,
    meter: &mut Meter,
) -> Result<Answer, Undecided> {
    let mut explorer = Explorer::new(rules, start);
    explorer.certify(strategy, meter).map_err(|fault| explorer.failure.unwrap_or(fault.into()))
}

/// The positions met so far, of which the start is number 0. The rules are asked about each at most once.
pub(crate) struct Explorer<'a, R: Rules + ?Sized> {
    rules: &'a R,
    positions: IndexMap<R::Position, Option<Turn<R::Move>>, FxBuildHasher>,
    /// The positions after each move of the current line.
    path: Vec<usize>,
    /// Moves that may be played soon, the likeliest last. They fill up a batch.
    frontier: Vec<(usize, usize)>,
    /// What the rules said when they stopped the work.
    failure: Option<Undecided>,
}

impl<'a, R: Rules + ?Sized> Explorer<'a, R> {
    pub(crate) fn new(rules: &'a R, start: R::Position) -> Self {
        let positions = [(start, None)].into_iter().collect();
        Self { rules, positions, path: Vec::new(), frontier: Vec::new(), failure: None }
    }

    /// The table that a strategy without memory makes against every reply. `choose` gives the rank of its move.
    pub(crate) fn follow(
        &mut self,
        winner: Player,
        mut choose: impl FnMut(&R::Position, &[R::Move]) -> Option<usize>,
        meter: &mut Meter,
    ) -> Result<Strategy<usize>, Exhausted> {
        // A step has the number of its position.
        let mut steps = Vec::new();
        while steps.len() < self.positions.len() {
            meter.tick()?;
            let at = steps.len();
            let ranks = match self.ranks(at, meter)? {
                Turn::ToMove(mover, all) if mover != winner => all,
                Turn::ToMove(..) => choose(self.position(at), self.moves(at)).into_iter().collect(),
                Turn::WonBy(_) => Vec::new(),
            };
            steps.push(ranks.into_iter().map(|rank| (rank, self.after(at, rank))).collect());
        }
        Ok(Strategy { winner, steps })
    }

    pub(crate) fn check(&mut self, strategy: &Strategy<usize>, meter: &mut Meter) -> Result<Answer, Unproven> {
        checker::check(self, strategy.winner, &Step::all_of(&strategy.steps), meter)
    }

    /// Each move of a valid strategy's main line, with the position before it.
    pub(crate) fn main_line(&self, strategy: &Strategy<usize>) -> Vec<(&R::Position, &R::Move)> {
        let ply = |at: &mut usize, &rank: &usize| {
            let (position, played) = (self.position(*at), &self.moves(*at)[rank]);
            *at = self.positions.get_index_of(&self.rules.play(position, played))?;
            Some((position, played))
        };
        strategy.main_line().into_iter().scan(0, ply).collect()
    }

    pub(super) fn solve(&mut self, meter: &mut Meter) -> Result<Strategy, Exhausted> {
        // Sharing effort suits games of long forced lines, and depth first suits open ones. So the two take turns.
        let (mut search, mut other) = (Search::new(), Search::depth_first());
        while search.advance(self, TURN, meter)?.is_none() {
            if search.is_bushy() || search.is_depth_first {
                std::mem::swap(&mut search, &mut other);
            }
        }
        let Strategy { winner, steps: ranked } = search.strategy();
        // The search numbers the steps as it first refers to them.
        let (mut positions, mut steps) = (vec![0], Vec::new());
        for branches in ranked {
            meter.poll()?;
            let (at, mut named) = (positions[steps.len()], Vec::new());
            for (rank, next) in branches {
                positions.extend((next == positions.len()).then(|| self.after(at, rank)));
                named.push((self.rules.name(&self.moves(at)[rank]), next));
            }
            steps.push(named);
        }
        Ok(Strategy { winner, steps })
    }

    fn breadth_first(&mut self, meter: &mut Meter) -> Result<Strategy, Exhausted> {
        // Positions are numbered as they are met, so the numbers are the queue.
        let (mut came_by, mut steps) = (vec![(0, 0)], Vec::new());
        while steps.len() < came_by.len() {
            let at = steps.len();
            meter.tick()?;
            if self.positions[at].is_none() {
                self.frontier = came_by[at + 1..].iter().take(self.rules.batch() - 1).copied().collect();
            }
            let turn = self.ranks(at, meter)?;
            if turn == Turn::WonBy(Player::First) {
                let back = std::iter::successors(Some(at), |&at| Some(came_by[at].0)).take_while(|&at| at != 0);
                let names: Vec<_> = back.map(|at| self.rules.name(&self.moves(came_by[at].0)[came_by[at].1])).collect();
                return Ok(Strategy::of_path(names.into_iter().rev()));
            }
            let mut step = Vec::new();
            for &rank in turn.choice().1 {
                meter.poll()?;
                step.push(self.after(at, rank));
                came_by.extend((step[rank] == came_by.len()).then_some((at, rank)));
            }
            steps.push(step);
        }
        let named = steps.into_iter().enumerate().map(|(at, step)| {
            meter.poll().map(|()| self.moves(at).iter().map(|each| self.rules.name(each)).zip(step).collect())
        });
        Ok(Strategy { winner: Player::Second, steps: named.collect::<Result<_, _>>()? })
    }

    /// Finds each name among the moves of the position in which its step is first reached, and checks the result.
    pub(super) fn certify(&mut self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        let mut steps = vec![Vec::new(); strategy.steps.len()];
        // Breadth first, so that there are many positions to ask about at once.
        let (mut queue, mut is_queued) = (VecDeque::from([(0, 0, (0, 0))]), FxHashSet::from_iter([0]));
        while let Some((step, at, _)) = queue.pop_front() {
            let Some(named) = strategy.steps.get(step) else { continue };
            meter.poll()?;
            if self.positions[at].is_none() {
                self.frontier = queue.iter().take(self.rules.batch() - 1).map(|&(.., came_by)| came_by).collect();
            }
            self.ranks(at, meter)?;
            let mut unlisted: Vec<_> = self.moves(at).iter().map(|each| Some(self.rules.name(each))).collect();
            for (name, next) in named {
                meter.poll()?;
                let illegal = || Unproven::Rejected(format!("step {step}: `{}` is not legal", name.escape_debug()));
                let rank = unlisted.iter().position(|known| known.as_ref() == Some(name)).ok_or_else(illegal)?;
                unlisted[rank] = None;
                steps[step].push((rank, *next));
                if is_queued.insert(*next) {
                    queue.push_back((*next, self.after(at, rank), (at, rank)));
                }
            }
        }
        self.check(&Strategy { winner: strategy.winner, steps }, meter)
    }

    fn here(&self) -> usize {
        self.path.last().copied().unwrap_or(0)
    }

    fn position(&self, at: usize) -> &R::Position {
        self.positions.get_index(at).expect("the position has been met").0
    }

    fn moves(&self, at: usize) -> &[R::Move] {
        self.positions[at].as_ref().map_or(&[], |turn| turn.choice().1)
    }

    fn after(&mut self, at: usize, rank: usize) -> usize {
        let entry = self.positions.entry(self.rules.play(self.position(at), &self.moves(at)[rank]));
        let number = entry.index();
        entry.or_insert(None);
        number
    }

    fn ranks(&mut self, at: usize, meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        if self.positions[at].is_none() {
            self.ask(at, meter).map_err(|fault| Exhausted::from(self.failure.insert(fault).clone()))?;
        }
        Ok(match self.positions[at].as_ref().expect("the rules have answered") {
            Turn::ToMove(mover, moves) => Turn::ToMove(*mover, (0..moves.len()).collect()),
            Turn::WonBy(winner) => Turn::WonBy(*winner),
        })
    }

    fn ask(&mut self, needed: usize, meter: &mut Meter) -> Result<(), Undecided> {
        let mut asked = vec![needed];
        while asked.len() < self.rules.batch()
            && let Some((at, rank)) = self.frontier.pop()
        {
            let next = self.after(at, rank);
            asked.extend((self.positions[next].is_none() && !asked.contains(&next)).then_some(next));
        }
        meter.charge(asked.len() as u64 - 1)?;
        let turns = self.rules.turns(&asked.iter().map(|&at| self.position(at)).collect::<Vec<_>>(), meter)?;
        if turns.len() != asked.len() {
            return Err(Undecided::RulesFailed(format!("{} answers for {} positions", turns.len(), asked.len())));
        }
        asked.into_iter().zip(turns).for_each(|(at, turn)| self.positions[at] = Some(turn));
        Ok(())
    }
}

impl<R: Rules + ?Sized> Cursor<usize> for Explorer<'_, R> {
    fn turn(&mut self, meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        let here = self.here();
        let turn = self.ranks(here, meter)?;
        if self.rules.batch() > 1 {
            self.frontier.extend(turn.choice().1.iter().rev().map(|&rank| (here, rank)));
        }
        Ok(turn)
    }

    fn play(&mut self, rank: usize) {
        let next = self.after(self.here(), rank);
        self.path.push(next);
    }

    fn undo(&mut self) {
        self.path.pop();
    }

    fn key(&self) -> Key {
        [self.here() as u64, 0]
    }
}

/// Nothing is pruned here, so the board that is searched can also referee.
impl<R: Rules + ?Sized> Referee<usize> for Explorer<'_, R> {
    fn turn(&mut self, _: &[usize], meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        meter.tick()?;
        self.ranks(self.here(), meter)
    }

    fn play(&mut self, rank: usize) {
        Cursor::play(self, rank);
    }

    fn undo(&mut self) {
        Cursor::undo(self);
    }

    fn key(&self) -> Option<Key> {
        Some(Cursor::key(self))
    }

    fn name(&self, rank: usize) -> String {
        self.rules.name(&self.moves(self.here())[rank])
    }
}
