//! The certificate of a mate, and its checker.

mod policy;
mod replay;
mod stored;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub(crate) use policy::Choice;
use replay::Replay;

use super::{Hand, Move, Position};
use crate::core::{Meter, Unproven};

/// The attacker's strategy against every legal defence, as a table of lines. Play starts with the first line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "stored::Table", try_from = "stored::Table")]
pub struct Strategy {
    /// The board's side, without which moves have no names.
    pub(super) side: i32,
    pub(super) lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    /// All that the attacker needs in hand, if the line serves several hands. The defender gets the rest.
    hand: Option<Hand>,
    /// Check, only reply, check, and so on, ending with a check.
    moves: Vec<Move>,
    /// Every reply to the last check, sorted, with the later line that answers it. None at all means mate.
    replies: Vec<(Move, usize)>,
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
        let mut replay = Replay::new(start);
        let mut starts = vec![None; self.lines.len()];
        let mut pending = vec![(0, None, 0)];
        while let Some((plies, reply, number)) = pending.pop() {
            let rejected = |reason: &str| Unproven::rejected(format!("line {number}: {reason}"));
            let line: &Line = &self.lines[number];
            replay.rewind(plies);
            reply.into_iter().for_each(|reply| replay.play(reply));
            if line.hand.is_some_and(|hand| !replay.cut_hand(hand)) {
                return Err(rejected("the attacker does not hold its hand"));
            }
            let fingerprint = replay.position.fingerprint();
            match starts[number].replace(fingerprint) {
                Some(earlier) if earlier == fingerprint => continue,
                Some(_) => return Err(rejected("it is reached in two different positions")),
                None => {}
            }
            line.play(&mut replay, meter).map_err(|fault| match fault {
                Unproven::Rejected(reason) => rejected(&reason),
                exhausted => exhausted,
            })?;
            for &(reply, next) in &line.replies {
                if next <= number || next >= self.lines.len() {
                    return Err(rejected(&format!("it refers to line {next}, which is not a later line")));
                }
                pending.push((replay.history.len(), Some(reply), next));
            }
        }
        Ok(())
    }

    /// The longest path through the lines of a valid strategy. It is legal play unless a line names a hand.
    pub(crate) fn main_line(&self) -> Vec<Move> {
        self.longest_path(|_| true)
    }

    /// The main line without the drops that the defender could make only with the attacker's spare pieces.
    pub(super) fn legal_main_line(&self, start: &Position) -> Vec<Move> {
        let mut position = start.clone();
        self.longest_path(|next| position.is_legal(next).then(|| position.make(next)).is_some())
    }

    /// Follows the longest lines as far as `play` takes their moves.
    fn longest_path(&self, mut play: impl FnMut(Move) -> bool) -> Vec<Move> {
        let mut plies = vec![0; self.lines.len()];
        for (number, line) in self.lines.iter().enumerate().rev() {
            let longest = line.replies.iter().filter_map(|&(_, next)| plies.get(next)).max();
            plies[number] = line.moves.len() + longest.map_or(0, |plies| plies + 1);
        }
        let mut path = Vec::new();
        let mut extend = |next: Move| play(next).then(|| path.push(next)).is_some();
        let mut number = 0;
        while let Some(line) = self.lines.get(number)
            && line.moves.iter().all(|&next| extend(next))
        {
            let mut replies = line.replies.iter().sorted_by_key(|&&(_, next)| plies.get(next)).rev();
            let Some(&(_, next)) = replies.find(|&&(reply, next)| next > number && extend(reply)) else { break };
            number = next;
        }
        path
    }
}

impl Line {
    fn play(&self, replay: &mut Replay, meter: &mut Meter) -> Result<(), Unproven> {
        if self.moves.len().is_multiple_of(2) {
            return Err(Unproven::rejected("it does not end with a check"));
        }
        let side = replay.position.side();
        for turn in self.moves.chunks(2) {
            let check = turn[0];
            if !replay.position.is_legal_check(check) {
                return Err(Unproven::rejected(format!("{} is not a legal check", check.usi(side))));
            }
            replay.play(check);
            let legal = replay.position.options(meter)?;
            let listed = match turn {
                &[_, only] => vec![only],
                _ => self.replies.iter().map(|&(reply, _)| reply).collect(),
            };
            if listed != legal {
                let fault = match legal.iter().find(|reply| listed.binary_search(reply).is_err()) {
                    Some(missing) => format!("the reply {} is not answered", missing.usi(side)),
                    None => "a listed reply is not legal".into(),
                };
                return Err(Unproven::rejected(format!("after {}, {fault}", check.usi(side))));
            }
            if let &[_, only] = turn {
                replay.play(only);
            }
        }
        Ok(())
    }
}
