//! What a game must say for itself.

use std::hash::Hash;

use crate::core::{Exhausted, Meter, Player, Unproven};

/// Stands for a position on a board that is played in place. Equal keys must mean equal games.
pub(crate) type Key = [u64; 2];

/// In halves, a key needs less alignment in the search's tables.
pub(crate) fn key_of(bits: u128) -> Key {
    [bits as u64, (bits >> 64) as u64]
}

/// The rules of a game of perfect information.
///
/// The question is always whether [`Player::First`] can force a win in finitely many moves. Positions may repeat, and
/// the players need not alternate. A puzzle is a game in which only `First` moves, and wins at the goal.
pub trait Rules {
    /// Equal positions must be equal games.
    type Position: Clone + Eq + Hash;
    /// Whatever [`play`](Self::play) needs. It may be the next position itself.
    type Move;

    /// The state of play. The caller charges a node for it; charge `meter` for any work beyond.
    fn turn(&self, position: &Self::Position, meter: &mut Meter) -> Result<Turn<Self::Move>, Undecided>;

    /// The position after one of the moves that [`turn`](Self::turn) gave.
    fn play(&self, position: &Self::Position, chosen: &Self::Move) -> Self::Position;

    /// What a [`Strategy`](super::Strategy) calls a move. The moves of one position need different names.
    fn name(&self, chosen: &Self::Move) -> String;

    /// The most positions to ask for at once. Where each call is dear, as over a pipe, raise this and write
    /// [`turns`](Self::turns). The search then also asks for positions that it is likely to need soon.
    fn batch(&self) -> usize {
        1
    }

    /// The [`turn`](Self::turn) of each position, in order.
    fn turns(&self, positions: &[&Self::Position], meter: &mut Meter) -> Result<Vec<Turn<Self::Move>>, Undecided> {
        positions.iter().map(|position| self.turn(position, meter)).collect()
    }
}

/// The state of play in one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn<M> {
    /// This player chooses one of these moves, which come best guesses first, and loses if there is none.
    ToMove(Player, Vec<M>),
    /// The game is over. A draw counts for [`Player::Second`].
    WonBy(Player),
}

impl<M> Turn<M> {
    /// The mover and the moves. In a finished game the loser is to move, and cannot.
    pub(super) fn choice(&self) -> (Player, &[M]) {
        match self {
            Self::ToMove(mover, moves) => (*mover, moves),
            Self::WonBy(winner) => (winner.other(), &[]),
        }
    }
}

/// Why there is no answer. None of these is a verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undecided {
    /// The budget is spent.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
    /// The rules could not answer, for this reason.
    #[error("the rules failed: {0}")]
    RulesFailed(String),
    /// The strategy is wrong, for this reason.
    #[error("{0}")]
    Rejected(String),
}

impl From<Unproven> for Undecided {
    fn from(fault: Unproven) -> Self {
        match fault {
            Unproven::Rejected(reason) => Self::Rejected(reason),
            Unproven::Exhausted(why) => Self::Exhausted(why),
        }
    }
}

/// For a [`Solver`](crate::Solver), which can only say that it stopped.
impl From<Undecided> for Exhausted {
    fn from(fault: Undecided) -> Self {
        if let Undecided::Exhausted(why) = fault { why } else { Self::RulesFailed }
    }
}

/// For a checker. Rules that fail say nothing against the certificate.
impl From<Undecided> for Unproven {
    fn from(fault: Undecided) -> Self {
        if let Undecided::Rejected(reason) = fault { Self::Rejected(reason) } else { Self::Exhausted(fault.into()) }
    }
}
