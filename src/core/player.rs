//! The two players of every game.

use serde::{Deserialize, Serialize};

/// One of the two players of a [`Game`](crate::Game), or of any [`Rules`](crate::search::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The player of whom a [`Position`](crate::Position) asks whether it can force a win.
    First,
    /// The other one. Endless play counts for this player.
    Second,
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];
    /// The players' names in most board games.
    pub(crate) const BLACK: Self = Self::First;
    pub(crate) const WHITE: Self = Self::Second;

    /// The opponent.
    #[must_use]
    #[inline]
    pub fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }

    /// [`First`](Self::First) exactly if the condition holds.
    pub(crate) fn first_if(condition: bool) -> Self {
        if condition { Self::First } else { Self::Second }
    }

    pub(crate) fn colour(self) -> &'static str {
        if self == Self::BLACK { "Black" } else { "White" }
    }
}
