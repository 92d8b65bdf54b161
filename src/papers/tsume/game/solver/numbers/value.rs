//! What the search knows of a position.

use crate::papers::tsume::game::solver::stock::Stock;

/// A length that no mate has.
pub(super) const NEVER: u32 = u32::MAX;
/// Above every proof number and disproof number.
pub(super) const INFINITE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// Undecided, with an estimate of the work of proving mate and of disproving it.
    Open { proof: u32, disproof: u32 },
    /// Mate within `plies`, if the attacker holds at least `hand`.
    Mate { plies: u32, hand: Stock },
    /// No mate in fewer than `plies`, if the attacker holds at most `hand`.
    Escape { plies: u32, hand: Stock, cycle: Option<Cycle> },
}

impl Value {
    pub(super) fn is_loss_for(self, attacking: bool) -> bool {
        matches!((self, attacking), (Self::Escape { .. }, true) | (Self::Mate { .. }, false))
    }

    pub(super) fn is_sure_win_for(self, attacking: bool) -> bool {
        matches!((self, attacking), (Self::Mate { .. }, true) | (Self::Escape { cycle: None, .. }, false))
    }
}

/// A proviso on an escape: unless the mate leads through a position of the current line at a depth in this range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cycle {
    pub shallowest: u32,
    pub deepest: u32,
}

impl Cycle {
    pub(super) fn union(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        one.into_iter().chain(other).reduce(|one, other| Self {
            shallowest: one.shallowest.min(other.shallowest),
            deepest: one.deepest.max(other.deepest),
        })
    }

    /// What is left of the proviso for the position at `depth` itself, whose shortest mate does not return to it.
    pub(super) fn above(self, depth: u32) -> Option<Self> {
        (self.shallowest < depth).then(|| Self { deepest: self.deepest.min(depth - 1), ..self })
    }
}
