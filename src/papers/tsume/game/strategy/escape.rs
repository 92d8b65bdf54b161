//! The defender's way out of every check, in either of its forms.

use crate::papers::tsume::game::Move;
use crate::search::runs::Playbook;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::papers::tsume::game) enum Escape {
    /// The attacker's stock is his hand.
    Playbook(Playbook<Move>),
    PawnCount(PawnCount),
}

/// Why the attacker cannot collect the pawns that mate costs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::papers::tsume::game) struct PawnCount {
    /// They cover all play, which starts at fork 0.
    pub runs: Vec<StoredRun>,
    /// The defender's strategy. Its moves are runs.
    pub steps: Vec<Vec<(usize, usize)>>,
}

/// Moves from one fork to another. After the first, the attacker never has a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::papers::tsume::game) struct StoredRun {
    pub forks: [usize; 2],
    /// The earlier runs whose changes give a board on which it can be played.
    pub after: Vec<usize>,
    pub moves: Vec<Move>,
}
