//! The referee of escapes. It plays one run, and learns in which positions that goes the same way.

use itertools::chain;

use super::board::{Board, Spot, Value};
use crate::core::{Meter, Unproven};
use crate::papers::tsume::game::{Kind, Move};
use crate::search::runs::checker::{KINDS, PlayedRun, RunReferee};

impl RunReferee for Board<'_> {
    type Move = Move;
    type Spot = Spot;
    type Value = Value;

    fn play_run(
        &mut self,
        moves: &[Move],
        answered: Option<&[Move]>,
        meter: &mut Meter,
    ) -> Result<PlayedRun<Self>, Unproven> {
        let mut run = PlayedRun::new(moves);
        for (ply, &played) in moves.iter().enumerate() {
            if ply > 0 {
                run.rule_out_others(self, &[played], meter)?;
            }
            if !self.allows(played) {
                return Err(Unproven::rejected(format!("`{}` is not legal", played.usi(self.start.side()))));
            }
            let is_attacking = self.is_attacking();
            if let Some((kind, change)) = self.play(played) {
                run.change_hand(is_attacking, kind as usize, change.into());
            }
            self.pay(meter)?;
        }
        answered.map_or(Ok(()), |answered| run.rule_out_others(self, answered, meter))?;
        Ok(PlayedRun { notes: self.take_notes()?, ..run })
    }

    fn put_on(&mut self, run: &PlayedRun<Self>) -> Result<(), Unproven> {
        self.settle(run.changes().map(|(spot, [_, last])| (spot, last)));
        Ok(())
    }

    fn take_off(&mut self, run: &PlayedRun<Self>) {
        self.settle(run.changes().map(|(spot, [first, _])| (spot, first)));
    }

    fn value(&mut self, spot: Spot) -> Value {
        self.get(spot)
    }

    fn stocks(&self) -> [i64; 2 * KINDS] {
        let count = |player, sign: i64| Kind::IN_HAND.map(|kind| sign * i64::from(self.start.hand(player)[kind]));
        let mut all = chain(count(self.start.attacker(), 1), count(self.start.attacker().other(), -1));
        std::array::from_fn(|_| all.next().unwrap_or_default())
    }

    fn shortage(step: usize, index: usize) -> Unproven {
        let kind = Kind::IN_HAND[index % KINDS].name();
        Unproven::rejected(match index {
            ..KINDS => format!("from step {step} on, the attacker can afford a {kind} drop that is not answered"),
            _ => format!("from step {step} on, the defender drops a {kind} that he does not have"),
        })
    }
}

impl PlayedRun<Board<'_>> {
    pub(super) fn changes(&self) -> impl Iterator<Item = (Spot, [Value; 2])> {
        self.notes.iter().copied().take_while(|(_, [first, last])| first != last)
    }

    fn change_hand(&mut self, is_attacking: bool, kind: usize, change: i64) {
        if is_attacking {
            self.gain[kind] += change;
            self.least[kind] = self.least[kind].max(-self.gain[kind]);
        } else {
            self.gain[KINDS + kind] -= change;
            self.most[KINDS + kind] = self.most[KINDS + kind].min(-self.gain[KINDS + kind]);
        }
    }

    /// The defender must have a move listed. The attacker must have no other check.
    fn rule_out_others(&mut self, board: &mut Board, listed: &[Move], meter: &mut Meter) -> Result<(), Unproven> {
        if !board.is_attacking() {
            return if listed.is_empty() { Err(Unproven::rejected("the last check has no reply")) } else { Ok(()) };
        }
        if let Some(check) = board.shift_checks(meter)?.into_iter().find(|check| listed.binary_search(check).is_err()) {
            return Err(Unproven::rejected(format!("the check `{}` is not answered", check.usi(board.start.side()))));
        }
        for kind in Kind::IN_HAND {
            // A drop that is not answered is harmless only if he starts with so few that he has none left here.
            let (most, none_left) = (&mut self.most[kind as usize], -self.gain[kind as usize]);
            if *most > none_left && board.has_other_drop(kind, listed) {
                *most = none_left;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_capture_does_not_pay_for_the_defenders_drops() {
        let (mut run, gold) = (PlayedRun::<Board>::new(&[]), Kind::Gold as usize);
        [-1, -1, 1].into_iter().for_each(|change| run.change_hand(false, gold, change));
        assert_eq!((run.most[KINDS + gold], run.gain[KINDS + gold]), (-2, 1));
    }
}
