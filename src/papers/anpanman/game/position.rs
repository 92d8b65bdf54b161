//! Positions, and the rules in their plain form.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::team::{Collapse, SquareIndex, Step, Team, turned};
use crate::core::Player;

/// When a possible leader on the far row wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Goal {
    /// On arrival, even if it could be taken there.
    #[default]
    AtOnce,
    /// Only by a move to a square of that row where it cannot be taken.
    Safe,
}

impl FromStr for Goal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "at-once" => Ok(Self::AtOnce),
            "safe" => Ok(Self::Safe),
            _ => Err("expected `at-once` or `safe`"),
        }
    }
}

impl FromStr for Collapse {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "exact" => Ok(Self::Exact),
            "eager" => Ok(Self::Eager),
            _ => Err("expected `exact` or `eager`"),
        }
    }
}

/// The readings on which the sources leave room for doubt. The default is the paper's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variant {
    pub goal: Goal,
    pub collapse: Collapse,
}

/// A starts on row 5 and moves first.
pub(super) const A: Player = Player::First;
pub(super) const B: Player = Player::Second;

pub(super) fn letter_of(side: Player) -> char {
    if side == A { 'A' } else { 'B' }
}

/// Between a player's view of a square and the printed board, either way.
pub(super) fn view(side: Player, square: SquareIndex) -> SquareIndex {
    if side == A { square } else { turned(square) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Position {
    pub(super) side: Player,
    pub(super) mover: Team,
    pub(super) other: Team,
}

/// In the squares of the printed board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Move {
    pub(super) from: SquareIndex,
    pub(super) to: SquareIndex,
}

impl Position {
    /// Each legal move with the position that it leads to, or `None` if it wins.
    pub(super) fn moves(self, rules: Variant) -> impl Iterator<Item = (Move, Option<Self>)> {
        self.mover.steps(rules.collapse).map(move |step| {
            (Move { from: view(self.side, step.from), to: view(self.side, step.to) }, self.after(&step, rules))
        })
    }

    fn after(self, step: &Step, rules: Variant) -> Option<Self> {
        let target = turned(step.to);
        let other = if self.other.at(target) == 0 { self.other } else { self.other.without(target)? };
        let wins = step.reaches_goal()
            && (rules.goal == Goal::AtOnce || other.steps(rules.collapse).all(|reply| reply.to != target));
        (!wins).then_some(Self { side: self.side.other(), mover: other, other: step.team })
    }

    pub(super) fn overlaps(self) -> bool {
        self.mover.pieces().any(|(square, _)| self.other.at(turned(square)) != 0)
    }

    pub(super) fn is_finished(self, rules: Variant) -> bool {
        rules.goal == Goal::AtOnce && (self.mover.has_leader_on_goal() || self.other.has_leader_on_goal())
    }
}
