//! The defender's way out of every check, in either of its forms.

use crate::papers::tsume::game::Move;
use crate::search::runs::Playbook;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::papers::tsume::game) enum Escape {
    /// The attacker's stock is his hand.
    Playbook(Playbook<Move>),
    Shortfall(Shortfall),
}

/// Why the attacker cannot collect the pawns that mate costs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::papers::tsume::game) struct Shortfall {
    /// They cover all play, which starts at fork 0.
    pub roads: Vec<Road>,
    /// The defender's strategy. Its moves are roads.
    pub steps: Vec<Vec<(usize, usize)>>,
}

/// Moves from one fork to another. After the first, the attacker never has a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::papers::tsume::game) struct Road {
    pub forks: [usize; 2],
    /// The earlier roads whose changes give a board on which it can be played.
    pub after: Vec<usize>,
    pub moves: Vec<Move>,
}
