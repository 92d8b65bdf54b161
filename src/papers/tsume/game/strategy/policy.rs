//! Writes out a strategy by playing a policy against every defence.

use rustc_hash::{FxHashMap, FxHashSet};

use super::replay::Replay;
use super::{Line, Strategy};
use crate::core::{Meter, Unproven};
use crate::papers::tsume::game::{Hand, Move, Position};
use crate::search::Landmark;

/// A position in which the attacker has several checks.
pub(crate) struct Choice<'a> {
    pub position: &'a Position,
    pub checks: &'a [Move],
}

/// A line whose replies are being answered.
struct OpenLine {
    start: u128,
    line: Line,
    answered: usize,
    plies: usize,
}

struct Writer<'a, P> {
    replay: Replay,
    policy: P,
    meter: &'a mut Meter,
}

impl Strategy {
    /// The strategy that plays the only check where there is one, and asks `policy` where there are several.
    /// It is rejected if the policy gives `None`, or if some defence leaves no check or repeats a position.
    pub(crate) fn from_policy(
        start: &Position,
        meter: &mut Meter,
        policy: impl FnMut(Choice<'_>) -> Option<Move>,
    ) -> Result<Self, Unproven> {
        Self::from_frugal_policy(start, meter, policy, |_| None)
    }

    /// The same for a policy that can tell which part of the attacker's hand it needs, so that one line serves many.
    pub(in crate::papers::tsume::game) fn from_frugal_policy(
        start: &Position,
        meter: &mut Meter,
        policy: impl FnMut(Choice<'_>) -> Option<Move>,
        needed_hand: impl Fn(&Position) -> Option<Hand>,
    ) -> Result<Self, Unproven> {
        let mut writer = Writer { replay: Replay::new(start), policy, meter };
        let mut lines: Vec<Line> = Vec::new();
        let mut finished = FxHashMap::<u128, usize>::default();
        let mut entered = FxHashSet::from_iter([start.fingerprint()]);
        let mut open = vec![writer.line()?];
        while let Some(top) = open.last_mut() {
            let Some((reply, next)) = top.line.replies.get_mut(top.answered) else {
                finished.insert(top.start, lines.len());
                lines.extend(open.pop().map(|done| done.line));
                continue;
            };
            writer.replay.rewind(top.plies);
            writer.replay.play(*reply);
            let replay = &mut writer.replay;
            let held = replay.position.hand(start.attacker());
            let hand = needed_hand(&replay.position).filter(|&hand| hand != held && replay.cut_hand(hand));
            let fingerprint = replay.position.fingerprint();
            if let Some(&number) = finished.get(&fingerprint) {
                lines[number].hand = lines[number].hand.or(hand);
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
        Ok(Self { side: start.side(), lines, escape: None })
    }
}

impl<P: FnMut(Choice<'_>) -> Option<Move>> Writer<'_, P> {
    /// Plays on until the defender has no reply or several.
    fn line(&mut self) -> Result<OpenLine, Unproven> {
        let start = self.replay.position.fingerprint();
        let first_ply = self.replay.history.len();
        let mut landmark = Landmark::new(start);
        loop {
            self.check()?;
            let replies = self.replay.position.options(self.meter)?;
            let [only] = replies[..] else {
                let moves = self.replay.history[first_ply..].iter().map(|made| made.played).collect();
                let line = Line { hand: None, moves, replies: replies.into_iter().map(|reply| (reply, 0)).collect() };
                return Ok(OpenLine { start, line, answered: 0, plies: self.replay.history.len() });
            };
            self.replay.play(only);
            if landmark.is_repeat(self.replay.position.fingerprint()) {
                return Err(self.failure("the position repeats"));
            }
        }
    }

    fn check(&mut self) -> Result<(), Unproven> {
        let checks = self.replay.position.options(self.meter)?;
        let check = match checks[..] {
            [] => return Err(self.failure("no check is left")),
            [only] => Some(only),
            _ => (self.policy)(Choice { position: &self.replay.position, checks: &checks }),
        };
        let check =
            check.filter(|check| checks.contains(check)).ok_or_else(|| self.failure("the policy picks no check"))?;
        self.replay.play(check);
        Ok(())
    }

    fn failure(&self, what: &str) -> Unproven {
        let Replay { position, history, .. } = &self.replay;
        let king = position.king().usi(position.side());
        Unproven::rejected(format!("after {} plies, with the king on {king}, {what}", history.len()))
    }
}
