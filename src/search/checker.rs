//! The checker of every strategy and closed set. It plays the table against every reply, and does not search.

use std::fmt::Display;

use itertools::Itertools;

use super::{Key, Step, Turn};
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};

/// A rejection shows this many of the moves that led to the fault.
const MOVES_SHOWN: usize = 12;

/// The plain rules, on a board that is played in place. A solver's pruned [`Cursor`](super::and_or::Cursor) is none.
pub(crate) trait Referee<M> {
    /// The state of play, at a charge to `meter`. `listed` are the strategy's moves here, sorted. Where moves are
    /// many, an unlisted one may be left out if it is the strategy's own, or if it is proved to lose for the opponent.
    fn turn(&mut self, listed: &[M], meter: &mut Meter) -> Result<Turn<M>, Exhausted>;

    fn play(&mut self, legal: M);

    /// Takes back the last move.
    fn undo(&mut self);

    /// With `None` the step is checked again on each arrival, so all play from here must end.
    fn key(&self) -> Option<Key>;

    /// What a message calls a move of the current position.
    fn name(&self, played: M) -> String;

    /// Called on each arrival at a step, for what a stored form says of it beyond its moves.
    fn enter(&mut self, _step: usize) -> Result<(), String> {
        Ok(())
    }
}

/// The answer that the steps prove, if `winner` wins by them.
///
/// Each step passes only if it keeps the play inside the table, and no game ends there in the opponent's favour. That
/// is all that `Second` needs. For `First` no step may lie on its own line either, so all play ends, in a win.
pub(crate) fn check<M: Copy + Ord>(
    referee: &mut dyn Referee<M>,
    winner: Player,
    steps: &[Step<M>],
    meter: &mut Meter,
) -> Result<Answer, Unproven> {
    let mut play = CheckedLine { referee, winner, line: Vec::new(), listed: Vec::new() };
    // The position of each step, and its depth in `path` when it was checked.
    let mut visits: Vec<Option<(Key, usize)>> = vec![None; steps.len()];
    // The steps of the current line, each with the plies up to its branches.
    let mut path: Vec<(usize, usize)> = Vec::new();
    let mut pending = vec![(0, None, 0)];
    while let Some((depth, played, number)) = pending.pop() {
        path.truncate(depth);
        play.rewind(path.last().map_or(0, |&(_, plies)| plies));
        if let Some(played) = played {
            play.make(played);
        }
        let step = steps.get(number).ok_or_else(|| play.fault(format!("there is no step {number}")))?;
        play.referee.enter(number).map_err(|cause| play.fault(cause))?;
        match (play.referee.key(), visits[number]) {
            (Some(key), Some((earlier, _))) if key != earlier => {
                return Err(play.fault(format!("step {number} stands for two positions")));
            }
            (Some(_), Some((_, at))) if winner == Player::First && path.get(at).is_some_and(|on| on.0 == number) => {
                return Err(play.fault("play goes round in a circle"));
            }
            (Some(_), Some(_)) => continue,
            (Some(key), None) => visits[number] = Some((key, depth)),
            (None, _) => {}
        }
        play.follow(step.forced, step.branches.iter().map(|&(played, _)| played), meter)?;
        path.push((number, play.line.len()));
        pending.extend(step.branches.iter().rev().map(|&(played, next)| (depth + 1, Some(played), next)));
    }
    Ok((winner == Player::First).into())
}

/// Plays on after a legal first move, while each move is the only one listed, to where `branches` are listed.
pub(super) fn play_line<M: Copy + Ord>(
    referee: &mut dyn Referee<M>,
    winner: Player,
    moves: &[M],
    branches: &[M],
    meter: &mut Meter,
) -> Result<(), Unproven> {
    let mut play = CheckedLine { referee, winner, line: Vec::new(), listed: Vec::new() };
    moves.iter().take(1).for_each(|&first| play.make(first));
    play.follow(moves.get(1..).unwrap_or_default(), branches.iter().copied(), meter)
}

struct CheckedLine<'a, M> {
    referee: &'a mut dyn Referee<M>,
    winner: Player,
    line: Vec<M>,
    listed: Vec<M>,
}

impl<M: Copy + Ord> CheckedLine<'_, M> {
    fn make(&mut self, legal: M) {
        self.referee.play(legal);
        self.line.push(legal);
    }

    fn rewind(&mut self, plies: usize) {
        self.line.drain(plies..).for_each(|_| self.referee.undo());
    }

    fn follow(&mut self, forced: &[M], branches: impl Iterator<Item = M>, meter: &mut Meter) -> Result<(), Unproven> {
        for &only in forced {
            self.judge([only], meter)?;
            self.make(only);
        }
        self.judge(branches, meter)
    }

    /// The moves listed in this position must be one legal move of the winner's, or just those of the opponent.
    fn judge(&mut self, listed: impl IntoIterator<Item = M>, meter: &mut Meter) -> Result<(), Unproven> {
        self.listed.clear();
        self.listed.extend(listed);
        self.listed.sort_unstable();
        let (is_own, mut legal) = match self.referee.turn(&self.listed, meter)? {
            Turn::ToMove(mover, legal) => (mover == self.winner, legal),
            Turn::WonBy(player) if player == self.winner => (false, Vec::new()),
            Turn::WonBy(_) => return Err(self.fault("the game goes to the opponent")),
        };
        legal.sort_unstable();
        let stray = |moves: &[M], among: &[M]| moves.iter().copied().find(|each| among.binary_search(each).is_err());
        let cause = if let Some(illegal) = stray(&self.listed, &legal) {
            format!("`{}` is not legal", self.referee.name(illegal))
        } else if !is_own && let Some(reply) = stray(&legal, &self.listed) {
            format!("the reply `{}` is not answered", self.referee.name(reply))
        } else if self.listed.len() > if is_own { 1 } else { legal.len() } {
            "too many moves are listed".to_owned()
        } else if is_own && self.listed.is_empty() {
            "the strategy has no legal move".to_owned()
        } else {
            return Ok(());
        };
        Err(self.fault(cause))
    }

    /// Ends the check, and names the place by the moves that led there.
    fn fault(&mut self, cause: impl Display) -> Unproven {
        let plies = self.line.len();
        let last = self.line.iter().rev().take(MOVES_SHOWN).map(|&played| {
            self.referee.undo();
            self.referee.name(played)
        });
        let shown = last.collect_vec().iter().rev().join("; ");
        Unproven::Rejected(match plies {
            0 => format!("at the start: {cause}"),
            1..=MOVES_SHOWN => format!("after {shown}: {cause}"),
            _ => format!("after {plies} plies that end in {shown}: {cause}"),
        })
    }
}
