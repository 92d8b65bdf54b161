//! The certificate of a mate, and its checker.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Move, Played, Position};
use crate::core::{Meter, Unproven};

mod policy;
mod stored;

pub(crate) use policy::Choice;

/// The attacker's strategy against every legal defence, as a table of lines. Play starts with the first line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "stored::Table", try_from = "stored::Table")]
pub struct Strategy {
    /// The board's side, without which moves have no names.
    pub(super) side: i32,
    pub(super) lines: Vec<Line>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Line {
    /// Check, only reply, check, and so on, ending with a check.
    pub moves: Vec<Move>,
    /// Every reply to the last check, sorted, with the later line that answers it. None at all means mate.
    pub replies: Vec<(Move, usize)>,
}

impl Strategy {
    /// Plays every line out. Lines refer only to later lines, so all play ends, and it ends in mate.
    pub(super) fn check(&self, start: &Position, meter: &mut Meter) -> Result<(), Unproven> {
        if self.side != start.side() {
            return Err(Unproven::rejected(format!("it is for a board of side {}", self.side)));
        }
        if self.lines.is_empty() {
            return Err(Unproven::rejected("it has no line"));
        }
        let mut position = start.clone();
        let mut history = Vec::new();
        let mut starts = vec![None; self.lines.len()];
        let mut pending = vec![(0, None, 0)];
        while let Some((plies, reply, number)) = pending.pop() {
            position.rewind(&mut history, plies);
            history.extend(reply.map(|reply| position.make(reply)));
            let rejected = |reason: String| Unproven::rejected(format!("line {number}: {reason}"));
            match starts[number].replace(position.fingerprint()) {
                Some(earlier) if earlier == position.fingerprint() => continue,
                Some(_) => return Err(rejected("it is reached in two different positions".into())),
                None => {}
            }
            let line = &self.lines[number];
            line.play(&mut position, &mut history, meter).map_err(|fault| match fault {
                Unproven::Rejected(reason) => rejected(reason),
                exhausted => exhausted,
            })?;
            for &(reply, next) in &line.replies {
                if next <= number || next >= self.lines.len() {
                    return Err(rejected(format!("it refers to line {next}, which is not a later line")));
                }
                pending.push((history.len(), Some(reply), next));
            }
        }
        Ok(())
    }

    /// The longest play of a valid strategy.
    pub(crate) fn main_line(&self) -> Vec<Move> {
        let mut plies = vec![0; self.lines.len()];
        let longest = |line: &Line, plies: &[usize]| {
            line.replies
                .iter()
                .rev()
                .filter_map(|&(reply, next)| Some((reply, next, *plies.get(next)?)))
                .max_by_key(|r| r.2)
        };
        for (number, line) in self.lines.iter().enumerate().rev() {
            plies[number] = line.moves.len() + longest(line, &plies).map_or(0, |(_, _, plies)| plies + 1);
        }
        let mut moves = Vec::new();
        let mut line = self.lines.first();
        while let Some(current) = line {
            moves.extend(&current.moves);
            line = longest(current, &plies).map(|(reply, next, _)| {
                moves.push(reply);
                &self.lines[next]
            });
        }
        moves
    }
}

impl Line {
    fn play(&self, position: &mut Position, history: &mut Vec<Played>, meter: &mut Meter) -> Result<(), Unproven> {
        if self.moves.len().is_multiple_of(2) {
            return Err(Unproven::rejected("it does not end with a check"));
        }
        let side = position.side();
        for turn in self.moves.chunks(2) {
            let check = turn[0];
            if !position.is_legal_check(check) {
                return Err(Unproven::rejected(format!("{} is not a legal check", check.usi(side))));
            }
            history.push(position.make(check));
            let legal = position.options(meter)?;
            let listed = match turn {
                &[_, only] => vec![only],
                _ => self.replies.iter().map(|&(reply, _)| reply).collect_vec(),
            };
            if listed != legal {
                let fault = match legal.iter().find(|reply| listed.binary_search(reply).is_err()) {
                    Some(missing) => format!("the reply {} is not answered", missing.usi(side)),
                    None => "a listed reply is not legal".into(),
                };
                return Err(Unproven::rejected(format!("after {}, {fault}", check.usi(side))));
            }
            history.extend(turn.get(1).map(|&only| position.make(only)));
        }
        Ok(())
    }
}
