//! Solving any [`Rules`]. No one order of search suits all games, so several take turns, and share the rules' answers.

use std::collections::VecDeque;

use super::and_or::{BreadthFirst, Search};
use super::explorer::{Explorer, Namer};
use super::{Rules, Strategy, Undecided};
use crate::core::{Exhausted, Goal, Meter, Player, work};

/// The effort of the first turns. Later ones grow with the whole, so that walking back into a search costs little.
const FIRST_TURN: u64 = 32;
const TURNS_A_DOUBLING: u64 = 32;
/// Breadth first has a puzzle to itself for so many positions, as its solution is the shortest.
const HEAD_START: usize = 1000;

/// Finds the winner's strategy. [`certify`](super::certify) it before its answer is used.
pub fn solve<R: Rules + ?Sized>(rules: &R, start: R::Position, meter: &mut Meter) -> Result<Strategy, Undecided> {
    let mut explorer = Explorer::new(rules, start);
    explorer.find_winner(&|played| rules.name(played), meter).map_err(|why| explorer.failure_or(why))
}

/// [`solve`] for a puzzle, in which only `First` moves: a way to the goal, or else all that can be reached.
/// With it comes whether no way is shorter.
pub(crate) fn solve_puzzle<R: Rules>(
    rules: &R,
    start: R::Position,
    goal: Goal,
    meter: &mut Meter,
) -> Result<(Strategy, bool), Undecided> {
    let mut explorer = Explorer::new(rules, start);
    explorer.reach_goal(goal, &|played| rules.name(played), meter).map_err(|why| explorer.failure_or(why))
}

/// One order of visiting a puzzle's positions.
struct Visit {
    is_depth_first: bool,
    /// Positions, each with the one before it and the rank of the move between.
    pending: VecDeque<[u32; 3]>,
    came_by: Vec<Option<[u32; 2]>>,
    /// One for each of its turns since the head start, plus the work that the rules did in them.
    effort: u64,
}

impl Visit {
    fn new(is_depth_first: bool) -> Self {
        Self { is_depth_first, pending: [[0; 3]].into(), came_by: Vec::new(), effort: 0 }
    }

    /// Notes the way to a position, unless there is one already.
    fn arrive(&mut self, [at, before, rank]: [u32; 3]) -> bool {
        self.came_by.resize(self.came_by.len().max(at as usize + 1), None);
        let is_new = self.came_by[at as usize].is_none();
        self.came_by[at as usize].get_or_insert([before, rank]);
        is_new
    }

    /// Breadth first knows a position's way when it is listed, and depth first only when its turn comes.
    fn next(&mut self) -> Option<usize> {
        loop {
            let arrival = self.pending.pop_front()?;
            if self.arrive(arrival) || !self.is_depth_first {
                return Some(arrival[0] as usize);
            }
        }
    }

    fn list(&mut self, at: usize, children: &[u32]) {
        let arrivals = children.iter().enumerate().map(|(rank, &child)| [child, at as u32, rank as u32]);
        if self.is_depth_first {
            arrivals.rev().for_each(|arrival| self.pending.push_front(arrival));
        } else {
            for arrival in arrivals {
                if self.arrive(arrival) {
                    self.pending.push_back(arrival);
                }
            }
        }
    }

    /// Each position on the way to this one, with the rank of the move that is made there.
    fn way_to(&self, at: usize) -> Vec<[u32; 2]> {
        let before = |at: u32| self.came_by[at as usize].filter(|_| at != 0);
        let mut way: Vec<_> = std::iter::successors(before(at as u32), |&[at, _]| before(at)).collect();
        way.reverse();
        way
    }
}

impl<R: Rules + ?Sized> Explorer<'_, R> {
    pub(crate) fn find_winner<N>(&mut self, name: Namer<R, N>, meter: &mut Meter) -> Result<Strategy<N>, Exhausted> {
        let (mut shared, mut deep, mut broad) = (Search::new(), Search::depth_first(), BreadthFirst::new());
        let started = meter.nodes();
        let ranked = loop {
            let turn = FIRST_TURN + (meter.nodes() - started) / TURNS_A_DOUBLING;
            // Sharing effort suits games of long forced lines, and depth first suits open ones.
            let turns = if shared.is_bushy() { [3 * turn, 3 * turn] } else { [5 * turn, turn] };
            if shared.advance(self, turns[0], meter)?.is_some() {
                break shared.strategy();
            } else if deep.advance(self, turns[1], meter)?.is_some() {
                break deep.strategy();
            } else if let Some(strategy) = broad.advance(self, turn, meter)? {
                break strategy;
            }
        };
        self.named(ranked, name, meter)
    }

    /// With the strategy comes whether no way to the goal is shorter.
    pub(crate) fn reach_goal<N>(
        &mut self,
        goal: Goal,
        name: Namer<R, N>,
        meter: &mut Meter,
    ) -> Result<(Strategy<N>, bool), Exhausted> {
        let (mut visits, mut children) = ([false, true].map(Visit::new), Vec::<Option<Box<[u32]>>>::new());
        for turn in 0.. {
            let is_shared = goal == Goal::Answer && turn >= HEAD_START;
            // Depth first cannot ask the rules in batches, so with equal numbers of turns it would take most of the time.
            let is_depth_first = is_shared && visits[1].effort <= visits[0].effort;
            let started = work::done();
            let visit = &mut visits[usize::from(is_depth_first)];
            let Some(at) = visit.next() else { break };
            children.resize(children.len().max(at + 1), None);
            if children[at].is_none() {
                meter.tick()?;
                self.expect(at, visit.pending.iter().map(|&[_, before, rank]| (before as usize, rank as usize)));
                let Some(onward) = self.successors(at, meter)? else {
                    let way =
                        visit.way_to(at).into_iter().map(|[at, rank]| name(&self.moves(at as usize)[rank as usize]));
                    return Ok((Strategy::of_path(way), !is_depth_first));
                };
                children[at] = Some(onward);
            }
            let onward = children[at].as_deref().unwrap_or_default();
            meter.work(8 * onward.len())?;
            visit.list(at, onward);
            if is_shared {
                visit.effort += 1 + work::done() - started;
            }
        }
        // Every position that has been met has been expanded, so a step can have the number of its position.
        let step = |(at, onward): (usize, Option<Box<[u32]>>)| {
            let onward = onward.into_iter().flatten().map(|child| child as usize);
            meter.poll().map(|()| self.moves(at).iter().map(name).zip(onward).collect())
        };
        let steps = children.into_iter().enumerate().map(step).collect::<Result<_, _>>()?;
        Ok((Strategy { winner: Player::Second, steps }, false))
    }
}
