//! An escape from every check, as a table of steps.

use crate::games::tsume::{Kind, Move};

/// Play starts at step 0. A step or a line serves in every position that agrees on what the rules read while it is
/// played, so one step may stand for very many positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::games::tsume) struct Escape {
    /// After the first move of each, every check is the only one.
    pub lines: Vec<Vec<Move>>,
    /// Each lists a line for every check, or one line for the defender, and what follows that line.
    pub steps: Vec<Vec<(usize, Then)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games::tsume) enum Then {
    Step(usize),
    /// The attacker has too few of this kind for the line's drops, and does not get to its end.
    Lacks(Kind),
}
