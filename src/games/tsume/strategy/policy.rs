//! Writes out a strategy by playing a policy against every defence.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Line, Strategy};
use crate::core::{Meter, Unproven};
use crate::games::tsume::{Move, Played, Position};

/// A position in which the attacker has several checks.
pub(crate) struct Choice<'a> {
    pub position: &'a Position,
    pub checks: &'a [Move],
    /// The moves so far, of both players, that were made where there were several.
    pub decisions: &'a [Move],
}

/// A line whose replies are being answered.
struct OpenLine {
    start: u128,
    line: Line,
    answered: usize,
    plies: usize,
    decisions: usize,
}

struct Writer<'a, P> {
    position: Position,
    policy: P,
    meter: &'a mut Meter,
    history: Vec<Played>,
    decisions: Vec<Move>,
}

impl Strategy {
    /// The strategy that plays the only check where there is one, and asks `policy` where there are several.
    /// It is rejected if the policy gives `None`, or if some defence leaves no check or repeats a position.
    pub(crate) fn from_policy(
        start: &Position,
        meter: &mut Meter,
        policy: impl FnMut(Choice<'_>) -> Option<Move>,
    ) -> Result<Self, Unproven> {
        let mut writer = Writer { position: start.clone(), policy, meter, history: Vec::new(), decisions: Vec::new() };
        let mut lines = Vec::new();
        let mut finished = FxHashMap::default();
        let mut entered = FxHashSet::from_iter([start.fingerprint()]);
        let mut open = vec![writer.line()?];
        while let Some(top) = open.last_mut() {
            let Some((reply, next)) = top.line.replies.get_mut(top.answered) else {
                finished.insert(top.start, lines.len());
                lines.extend(open.pop().map(|done| done.line));
                continue;
            };
            writer.position.rewind(&mut writer.history, top.plies);
            writer.decisions.truncate(top.decisions);
            writer.play(*reply, true);
            let fingerprint = writer.position.fingerprint();
            if let Some(&number) = finished.get(&fingerprint) {
                *next = number;
                top.answered += 1;
            } else if entered.insert(fingerprint) {
                open.push(writer.line()?);
            } else {
                return Err(writer.failure("the position repeats"));
            }
        }
        // Lines were finished after those that they refer to.
        lines.reverse();
        let last = lines.len() - 1;
        for (_, next) in lines.iter_mut().flat_map(|line| &mut line.replies) {
            *next = last - *next;
        }
        Ok(Self { side: start.side(), lines })
    }
}

impl<P: FnMut(Choice<'_>) -> Option<Move>> Writer<'_, P> {
    /// Plays on until the defender has no reply or several.
    fn line(&mut self) -> Result<OpenLine, Unproven> {
        let start = self.position.fingerprint();
        let first_ply = self.history.len();
        let mut landmark = start;
        for turns in 1usize.. {
            let checks = self.position.options(self.meter)?;
            let check = match checks[..] {
                [] => return Err(self.failure("no check is left")),
                [only] => Some(only),
                _ => (self.policy)(Choice { position: &self.position, checks: &checks, decisions: &self.decisions }),
            };
            let check = check.filter(|check| checks.contains(check));
            let check = check.ok_or_else(|| self.failure("the policy picks no check"))?;
            self.play(check, checks.len() > 1);
            let replies = self.position.options(self.meter)?;
            let [only] = replies[..] else {
                let moves = self.history[first_ply..].iter().map(|made| made.played).collect();
                let line = Line { moves, replies: replies.into_iter().map(|reply| (reply, 0)).collect() };
                return Ok(OpenLine {
                    start,
                    line,
                    answered: 0,
                    plies: self.history.len(),
                    decisions: self.decisions.len(),
                });
            };
            self.play(only, false);
            // Brent's test for a cycle.
            if self.position.fingerprint() == landmark {
                break;
            }
            if turns.is_power_of_two() {
                landmark = self.position.fingerprint();
            }
        }
        Err(self.failure("the position repeats"))
    }

    fn play(&mut self, chosen: Move, is_decision: bool) {
        self.history.push(self.position.make(chosen));
        self.decisions.extend(is_decision.then_some(chosen));
    }

    fn failure(&self, what: &str) -> Unproven {
        let king = self.position.king().usi(self.position.side());
        Unproven::rejected(format!("after {} plies, with the king on {king}, {what}", self.history.len()))
    }
}
