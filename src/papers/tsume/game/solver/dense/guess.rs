//! Guesses at how hard a move is to refute. They order the search and never change an answer.

use smallvec::SmallVec;

use super::board::{Board, Step};
use super::geometry::{Bits, bit, cells};
use crate::papers::tsume::game::Kind;

const PROOF_PER_FLIGHT: u8 = 6;

/// The squares round the defender's king, worked out once for all the checks of a position.
#[derive(Default)]
pub(super) struct Surroundings {
    /// Those on which no attacker bears.
    free: Bits,
    /// Those on which just one bears, each with that piece.
    held_once: SmallVec<[(Bits, Bits); 8]>,
}

impl Board<'_> {
    pub(super) fn surroundings(&self) -> Surroundings {
        let king = self.defending_king();
        let mut surroundings = Surroundings::default();
        for cell in cells(self.geometry.steps(self.turn, Kind::King, king) & !self.owned[self.turn.other()]) {
            match self.attackers(cell, self.turn, self.occupied()) {
                0 => surroundings.free |= bit(cell),
                holder if holder & (holder - 1) == 0 => surroundings.held_once.push((bit(cell), holder)),
                _ => {}
            }
        }
        surroundings
    }

    /// The proof and disproof numbers with which a check starts.
    pub(super) fn guess_check(&self, step: Step, surroundings: &Surroundings) -> (u8, u8) {
        let (ours, theirs) = self.forces(step);
        let (left, king) = (step.from.map_or(0, bit), self.defending_king());
        let given_up = surroundings.held_once.iter().filter(|&&(_, holder)| holder == left).map(|&(cell, _)| cell);
        let covered = self.geometry.reach(self.turn, step.after, step.to, self.occupied() & !(left | bit(king)));
        let flights = (surroundings.free | given_up.sum::<Bits>()) & !covered & !bit(step.to);
        let can_take = ours == 1 && self.geometry.steps(self.turn, Kind::King, king) & bit(step.to) != 0;
        let flights = flights.count_ones() as u8 + u8::from(can_take);
        // A check from afar can be blocked, which is as bad as a flight.
        let flights = flights + u8::from(self.geometry.between(king, step.to) != 0);
        let proof = 1 + PROOF_PER_FLIGHT * flights + if theirs >= 2 { 2 } else { 0 };
        let is_sacrifice = ours <= theirs && step.captured.is_none();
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
        (count(self.turn) + u32::from(step.from.is_none()), count(self.turn.other()))
    }
}
