//! Guesses at how hard a move is to refute. They order the search and never change an answer.

use super::board::{Board, Step};
use crate::games::tsume::Kind;

const PROOF_PER_FLIGHT: u8 = 6;

impl Board<'_> {
    /// The proof and disproof numbers with which a check starts.
    pub(super) fn guess_check(&mut self, step: Step) -> (u8, u8) {
        let (ours, theirs) = self.forces(step);
        let is_sacrifice = ours <= theirs && step.captured.is_none();
        self.make(step);
        let flights = self.flights(self.defending_king()).count_ones() as u8;
        self.unmake(step);
        let proof = 1 + PROOF_PER_FLIGHT * flights + if theirs >= 2 { 2 } else { 0 };
        if is_sacrifice { (proof + 2, 2) } else { (proof, 4) }
    }

    /// The proof and disproof numbers with which a reply starts.
    pub(super) fn guess_reply(&self, step: Step) -> (u8, u8) {
        match (step.captured, step.before) {
            (Some(_), _) => (4, 1),
            (None, Kind::King) => (2, 4),
            _ if matches!(self.forces(step), (ours, theirs) if ours > theirs) => (4, 1),
            _ => (2, 2),
        }
    }

    /// Whether `step` is tried only when the one before it has failed. That holds for interposed drops, whose mates
    /// mostly follow from the first one's, and for declining a promotion that could only add moves.
    pub(super) fn defers(&self, step: Step, previous: Step) -> bool {
        match (step.from, previous.from) {
            (None, None) => self.turn != self.attacker,
            (from, previous_from) => {
                (from, step.to) == (previous_from, previous.to)
                    && matches!(step.after, Kind::Pawn | Kind::Bishop | Kind::Rook)
            }
        }
    }

    /// The pieces of the mover, with the one that moves, and of his opponent that bear on the step's target.
    fn forces(&self, step: Step) -> (u32, u32) {
        let count = |player| self.attackers(step.to, player, self.occupied()).count_ones();
        (count(self.turn) + u32::from(step.from.is_none()), count(self.turn.opponent()))
    }
}
