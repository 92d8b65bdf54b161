//! How a position's value follows from those of its children.

use super::value::{Cycle, INFINITE, NEVER, Value};
use crate::papers::tsume::game::solver::game::{Game, Successor};
use crate::papers::tsume::game::solver::stock::Stock;

pub(super) struct Child<S> {
    pub successor: Successor<S>,
    /// None while it is deferred.
    pub value: Option<Value>,
    /// Whether the table had no entry for it.
    pub is_new: bool,
}

/// Proof and disproof numbers as the player to move sees them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    pub to_win: u32,
    pub to_lose: u32,
}

impl Effort {
    pub(super) const UNLIMITED: Self = Self { to_win: INFINITE, to_lose: INFINITE };

    fn of(proof: u32, disproof: u32, attacking: bool) -> Self {
        if attacking { Self { to_win: proof, to_lose: disproof } } else { Self { to_win: disproof, to_lose: proof } }
    }

    pub(super) fn value(self, attacking: bool) -> Value {
        let Self { to_win: proof, to_lose: disproof } = Self::of(self.to_win, self.to_lose, attacking);
        Value::Open { proof, disproof }
    }

    pub(super) fn is_below(self, limit: Self) -> bool {
        self.to_win < limit.to_win && self.to_lose < limit.to_lose
    }
}

pub(super) enum Assessment {
    Decided(Value),
    Open(Prospect),
}

/// An undecided position's numbers and its most promising child.
pub(super) struct Prospect {
    pub effort: Effort,
    pub best: usize,
    other_children: u32,
    second_to_win: u32,
}

impl Prospect {
    /// The numbers at which the search of the best child stops, as the child's mover sees them.
    pub(super) fn limit_for_best(&self, limit: Effort) -> Effort {
        // The margin over the second best keeps the search from switching to and fro.
        let rival = self.second_to_win.saturating_add(self.second_to_win / 4 + 1);
        Effort {
            to_win: match limit.to_lose {
                INFINITE => INFINITE,
                finite => finite.saturating_sub(self.other_children),
            },
            to_lose: limit.to_win.min(rival),
        }
    }
}

pub(super) fn assess<G: Game>(game: &G, children: &[Child<G::Step>], attacking: bool) -> Assessment {
    let mut best = None;
    let (mut least_to_win, mut second_to_win) = (INFINITE, INFINITE);
    let (mut largest, mut sum, mut count) = (0u32, 0u32, 0);
    let mut winner: Option<(&Child<G::Step>, Value)> = None;
    for (index, child) in children.iter().enumerate() {
        match child.value {
            Some(Value::Open { proof, disproof }) => {
                let effort = Effort::of(proof, disproof, attacking);
                largest = largest.max(effort.to_lose);
                (sum, count) = (sum.saturating_add(effort.to_lose), count + 1);
                if effort.to_win < least_to_win {
                    (best, second_to_win, least_to_win) = (Some(index), least_to_win, effort.to_win);
                } else {
                    second_to_win = second_to_win.min(effort.to_win);
                }
            }
            Some(value) if value.is_loss_for(attacking) => {}
            Some(value) if winner.is_none_or(|(_, earlier)| weakness(value) < weakness(earlier)) => {
                winner = Some((child, value))
            }
            _ => {}
        }
    }
    match (winner, best) {
        (Some((child, value)), _) => Assessment::Decided(through(game, &child.successor, value)),
        (None, None) if attacking => Assessment::Decided(all_checks_fail(game, children)),
        (None, None) => Assessment::Decided(all_replies_fail(game, children)),
        (None, Some(best)) => {
            // Many checks transpose, and a sum would count their escapes twice. So the disproof number is the largest
            // plus one for each other check (the "weak" number). Replies seldom transpose, and are summed.
            let others = if attacking { count - 1 } else { sum - largest };
            let to_lose = largest.saturating_add(others).min(INFINITE - 1);
            let other_children = to_lose - largest;
            let effort = Effort { to_win: least_to_win, to_lose };
            Assessment::Open(Prospect { effort, best, other_children, second_to_win })
        }
    }
}

/// Of several winning moves, the short mate or the escape with the least proviso says most.
fn weakness(value: Value) -> (u32, u32) {
    match value {
        Value::Escape { plies, cycle, .. } => (cycle.map_or(0, |cycle| NEVER - cycle.shallowest), NEVER - plies),
        Value::Mate { plies, .. } => (0, plies),
        Value::Open { .. } => (NEVER, NEVER),
    }
}

/// A child's decided value as it bears on the parent: one ply longer, and with the hand before the move.
fn through<G: Game>(game: &G, successor: &Successor<G::Step>, value: Value) -> Value {
    let (before, after) = (game.key().hand, successor.key.hand);
    let undone = |hand: Stock| (hand + before.saturating_sub(after)).saturating_sub(after.saturating_sub(before));
    match value {
        Value::Mate { plies, hand } => Value::Mate { plies: plies + 1, hand: undone(hand) },
        Value::Escape { plies, hand, cycle } => {
            // The piece that the defender drops cannot be in the attacker's hand.
            let hand = undone(hand).min(game.pool() - successor.blocker);
            Value::Escape { plies: plies.saturating_add(1), hand, cycle }
        }
        open => open,
    }
}

fn all_checks_fail<G: Game>(game: &G, children: &[Child<G::Step>]) -> Value {
    // A kind that the attacker lacks would give him checks that were not tried.
    let (mut least_plies, mut largest_hand, mut cycles) = (NEVER, game.pool().of_kinds_in(game.key().hand), None);
    for child in children {
        if let Some(Value::Escape { plies, hand, cycle }) =
            child.value.map(|value| through(game, &child.successor, value))
        {
            least_plies = least_plies.min(plies);
            largest_hand = largest_hand.min(hand);
            cycles = Cycle::union(cycles, cycle);
        }
    }
    Value::Escape { plies: least_plies, hand: largest_hand, cycle: cycles }
}

fn all_replies_fail<G: Game>(game: &G, children: &[Child<G::Step>]) -> Value {
    let (mut most_plies, mut least_hand) = (0, Stock::EMPTY);
    if game.check_can_be_blocked() {
        // A kind that the defender lacks would give him drops that were not tried, so the attacker must keep it all.
        let hand = game.key().hand;
        least_hand = hand - hand.of_kinds_in(game.pool() - hand);
    }
    for child in children {
        if let Some(Value::Mate { plies, hand }) = child.value {
            most_plies = most_plies.max(plies + 1);
            least_hand = least_hand.max(hand);
        }
    }
    Value::Mate { plies: most_plies, hand: least_hand }
}
