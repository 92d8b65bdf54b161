//! Lays any [`Rules`] out as a board that is played in place, for the search and the checker.
//!
//! Types are erased here: a position becomes its number, and a move its rank among the moves of its position.

use std::collections::VecDeque;
use std::fmt::Debug;

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::and_or::{Cursor, Jump};
use super::checker::{self, Referee};
use super::{Key, Rules, Step, Strategy, Turn, Undecided};
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};

/// A batch is filled with guesses only while the positions asked for stay within this many times those that were needed.
const ASKED_PER_NEEDED: usize = 4;

/// What a strategy calls a move.
pub(crate) type Namer<'a, R, N> = &'a dyn Fn(&<R as Rules>::Move) -> N;

/// The answer that a strategy proves: whether [`Player::First`] wins.
pub fn certify<R: Rules + ?Sized>(
    rules: &R,
    start: R::Position,
    strategy: &Strategy,
    meter: &mut Meter,
) -> Result<Answer, Undecided> {
    let mut explorer = Explorer::new(rules, start);
    explorer.certify(strategy, meter).map_err(|fault| explorer.failure_or(fault))
}

/// The positions met so far, of which the start is number 0. The rules are asked about each at most once.
pub(crate) struct Explorer<'a, R: Rules + ?Sized> {
    rules: &'a R,
    positions: IndexMap<R::Position, Option<Turn<R::Move>>, FxBuildHasher>,
    /// The positions after each move of the current line.
    path: Vec<usize>,
    /// Moves that may be played soon, the likeliest last. They fill up a batch.
    frontier: Vec<(usize, usize)>,
    /// The positions that a search has needed, and not merely been guessed to.
    needed: FixedBitSet,
    /// How many more guesses may be made.
    guesses_left: usize,
    /// What the rules said when they stopped the work.
    failure: Option<Undecided>,
}

impl<'a, R: Rules + ?Sized> Explorer<'a, R> {
    pub(crate) fn new(rules: &'a R, start: R::Position) -> Self {
        let positions = [(start, None)].into_iter().collect();
        Self {
            rules,
            positions,
            path: Vec::new(),
            frontier: Vec::new(),
            needed: FixedBitSet::new(),
            guesses_left: rules.batch(),
            failure: None,
        }
    }

    pub(super) fn failure_or(&mut self, fault: impl Into<Undecided>) -> Undecided {
        self.failure.take().unwrap_or_else(|| fault.into())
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

    /// A search's strategy, with names in place of the ranks.
    pub(super) fn named<N>(
        &mut self,
        Strategy { winner, steps: ranked }: Strategy<usize>,
        name: Namer<R, N>,
        meter: &mut Meter,
    ) -> Result<Strategy<N>, Exhausted> {
        // The search numbers the steps as it first refers to them.
        let (mut positions, mut steps) = (vec![0], Vec::new());
        for branches in ranked {
            meter.poll()?;
            let (at, mut named) = (positions[steps.len()], Vec::new());
            for (rank, next) in branches {
                positions.extend((next == positions.len()).then(|| self.after(at, rank)));
                named.push((name(&self.moves(at)[rank]), next));
            }
            steps.push(named);
        }
        Ok(Strategy { winner, steps })
    }

    /// The positions after each move. `None` if `First` has won.
    pub(super) fn successors(&mut self, at: usize, meter: &mut Meter) -> Result<Option<Box<[u32]>>, Exhausted> {
        let turn = self.ranks(at, meter)?;
        let onward = turn.choice().1.iter().map(|&rank| meter.poll().map(|()| self.after(at, rank) as u32));
        onward.collect::<Result<_, _>>().map(|onward| (turn != Turn::WonBy(Player::First)).then_some(onward))
    }

    /// Says which moves are played after this position, in case the rules must be asked about it.
    pub(super) fn expect(&mut self, at: usize, moves: impl Iterator<Item = (usize, usize)>) {
        if self.positions[at].is_none() {
            self.frontier = moves.take(self.rules.batch() - 1).collect();
            self.frontier.reverse();
        }
    }

    pub(super) fn certify(&mut self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        let rules = self.rules;
        self.certify_named(strategy, &|played| rules.name(played), meter)
    }

    /// Finds each name among the moves of the position in which its step is first reached, and checks the result.
    pub(super) fn certify_named<N: PartialEq + Debug>(
        &mut self,
        strategy: &Strategy<N>,
        name: Namer<R, N>,
        meter: &mut Meter,
    ) -> Result<Answer, Unproven> {
        let mut steps = vec![Vec::new(); strategy.steps.len()];
        // Breadth first, so that there are many positions to ask about at once.
        let (mut queue, mut is_queued) = (VecDeque::from([(0, 0, (0, 0))]), FxHashSet::from_iter([0]));
        while let Some((step, at, _)) = queue.pop_front() {
            let Some(named) = strategy.steps.get(step) else { continue };
            meter.poll()?;
            self.expect(at, queue.iter().map(|&(.., came_by)| came_by));
            self.ranks(at, meter)?;
            let mut unlisted: Vec<_> = self.moves(at).iter().map(|each| Some(name(each))).collect();
            for (listed, next) in named {
                meter.poll()?;
                let illegal = || Unproven::Rejected(format!("step {step}: {listed:?} is not legal"));
                let rank = unlisted.iter().position(|known| known.as_ref() == Some(listed)).ok_or_else(illegal)?;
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

    pub(super) fn moves(&self, at: usize) -> &[R::Move] {
        self.positions[at].as_ref().map_or(&[], |turn| turn.choice().1)
    }

    fn after(&mut self, at: usize, rank: usize) -> usize {
        let entry = self.positions.entry(self.rules.play(self.position(at), &self.moves(at)[rank]));
        let number = entry.index();
        entry.or_insert(None);
        number
    }

    fn ranks(&mut self, at: usize, meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        if self.rules.batch() > 1 && !self.needed.contains(at) {
            self.needed.grow_and_insert(at);
            self.guesses_left += ASKED_PER_NEEDED - 1;
        }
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
        while asked.len() < self.rules.batch().min(1 + self.guesses_left)
            && let Some((at, rank)) = self.frontier.pop()
        {
            let next = self.after(at, rank);
            asked.extend((self.positions[next].is_none() && !asked.contains(&next)).then_some(next));
        }
        self.guesses_left -= asked.len() - 1;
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

impl<R: Rules + ?Sized> Jump<usize> for Explorer<'_, R> {
    fn jump(&mut self, [at, _]: Key) {
        self.path = vec![at as usize];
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
