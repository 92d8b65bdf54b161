//! Plays one line of an escape, and learns in which positions it goes the same way.

use super::board::{Board, Note};
use crate::core::{Meter, Unproven};
use crate::games::tsume::{Kind, Move};

/// For each kind in hand the attacker's count, and then minus the defender's. Less is always better for the defender.
pub(super) type Counts = [i64; 2 * KINDS];
pub(super) const KINDS: usize = Kind::IN_HAND.len();
pub(super) const UNBOUNDED: i64 = i64::MAX;

/// A line that was played. Wherever the spots read have their first values and the hands are within `most`,
/// the defender's moves are legal, and the attacker has no check but the next one listed.
pub(super) struct Passage {
    pub notes: Vec<Note>,
    pub most: Counts,
    pub gain: Counts,
    /// With less of a kind, the attacker cannot afford some drop on the way.
    pub least: [i64; KINDS],
}

impl Passage {
    /// `answered` are the sorted moves that the certificate goes on with, if it does.
    pub(super) fn play(
        board: &mut Board,
        moves: &[Move],
        answered: Option<&[Move]>,
        meter: &mut Meter,
    ) -> Result<Self, Unproven> {
        let mut passage = Self { notes: Vec::new(), most: [UNBOUNDED; _], gain: [0; _], least: [0; _] };
        for (ply, &played) in moves.iter().enumerate() {
            // The rivals of the first move are the business of the line before.
            if ply > 0 {
                passage.rule_out_others(board, &[played], meter)?;
            }
            if !board.allows(played) {
                return Err(Unproven::rejected(format!("`{}` is not legal", played.usi(board.start.side()))));
            }
            let is_attacking = board.is_attacking();
            if let Some((kind, change)) = board.play(played) {
                passage.change_hand(is_attacking, kind as usize, change.into());
            }
            board.pay(meter)?;
        }
        answered.map_or(Ok(()), |answered| passage.rule_out_others(board, answered, meter))?;
        Ok(Self { notes: board.take_notes()?, ..passage })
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
