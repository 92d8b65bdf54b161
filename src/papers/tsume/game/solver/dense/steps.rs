//! Checks and replies on the dense board. A test holds them equal to those of the plain rules.

use super::board::{Board, Step};
use super::geometry::{Bits, SquareIndex, bit, cells};
use crate::papers::tsume::game::Kind;

/// Cheap pieces first.
const DROP_ORDER: [Kind; 7] =
    [Kind::Pawn, Kind::Lance, Kind::Knight, Kind::Silver, Kind::Gold, Kind::Bishop, Kind::Rook];

impl Board<'_> {
    pub(super) fn defending_king(&self) -> SquareIndex {
        self.kings[self.attacker.other()].expect("the defender has a king")
    }

    /// A promotion comes just before the same move without it.
    pub(super) fn checks(&mut self, list: &mut Vec<Step>) {
        let (us, king, occupied) = (self.turn, self.defending_king(), self.occupied());
        let checking = |kind| self.geometry.reach(us.other(), kind, king, occupied);
        let (straight, diagonal, around) = (checking(Kind::Rook), checking(Kind::Bishop), checking(Kind::King));
        let checking = |kind| match kind {
            Kind::Lance => straight & self.geometry.ahead(us.other(), king),
            Kind::Rook => straight,
            Kind::Bishop => diagonal,
            Kind::Dragon => straight | around,
            Kind::Horse => diagonal | around,
            _ => self.geometry.steps(us.other(), kind, king),
        };
        let screens = self.screens(king, us);
        for from in cells(self.owned[us]) {
            let Some(kind) = self.kinds[from] else { continue };
            let uncovering = if screens & bit(from) == 0 { 0 } else { !self.geometry.ray_through(king, from) };
            let plain = checking(kind) | uncovering;
            let promoted = kind.promoted().map_or(0, |promoted| checking(promoted) | uncovering);
            let reach = self.geometry.reach(us, kind, from, occupied) & !self.owned[us];
            for to in cells(reach & (plain | promoted)) {
                self.shifts(from, to, kind, plain, promoted, list);
            }
        }
        for kind in DROP_ORDER.into_iter().filter(|&kind| self.hands[us].has(kind)) {
            list.extend(cells(checking(kind) & !occupied).filter_map(|to| self.drop_at(kind, to)));
        }
        if let Some(own_king) = self.kings[us] {
            list.retain(|&step| self.spares(own_king, step));
        }
        list.retain(|&step| !self.is_pawn_drop_mate(step));
    }

    /// Drops come last, square by square from the king outwards.
    pub(super) fn replies(&mut self, list: &mut Vec<Step>) {
        let (us, king, occupied) = (self.turn, self.defending_king(), self.occupied());
        for to in cells(self.flights(king)) {
            list.push(Step { from: Some(king), to, before: Kind::King, after: Kind::King, captured: self.kinds[to] });
        }
        let Some(checker) = self.lone_checker() else { return };
        let gap = self.geometry.between(king, checker);
        let free = !(self.screens(king, us.other()) | bit(king));
        for to in cells(gap | bit(checker)) {
            for from in cells(self.attackers(to, us, occupied) & free) {
                let Some(kind) = self.kinds[from] else { continue };
                self.shifts(from, to, kind, Bits::MAX, Bits::MAX, list);
            }
        }
        let mut gap = gap;
        while gap != 0 {
            let to = if checker > king { gap.trailing_zeros() } else { gap.ilog2() } as SquareIndex;
            gap ^= bit(to);
            for kind in DROP_ORDER {
                if self.hands[us].has(kind)
                    && let Some(step) = self.drop_at(kind, to)
                    && !self.is_pawn_drop_mate(step)
                {
                    list.push(step);
                }
            }
        }
    }

    pub(super) fn lone_checker(&self) -> Option<SquareIndex> {
        let checkers = self.attackers(self.defending_king(), self.attacker, self.occupied());
        checkers.is_power_of_two().then(|| checkers.trailing_zeros() as SquareIndex)
    }

    /// The squares to which the king of the player to move can go.
    fn flights(&self, king: SquareIndex) -> Bits {
        let (enemy, occupied) = (self.turn.other(), self.occupied() ^ bit(king));
        let around = self.geometry.steps(self.turn, Kind::King, king) & !self.owned[self.turn];
        cells(around).filter(|&to| self.attackers(to, enemy, occupied) == 0).fold(0, |safe, to| safe | bit(to))
    }

    /// Adds the move with promotion if `to` is in `promoted`, and without if it is in `plain`, as the rules allow.
    fn shifts(
        &self,
        from: SquareIndex,
        to: SquareIndex,
        kind: Kind,
        plain: Bits,
        promoted: Bits,
        list: &mut Vec<Step>,
    ) {
        let step = Step { from: Some(from), to, before: kind, after: kind, captured: self.kinds[to] };
        if let Some(after) = kind.promoted()
            && promoted & bit(to) != 0
            && self.geometry.zones[self.turn] & (bit(from) | bit(to)) != 0
        {
            list.push(Step { after, ..step });
        }
        if plain & self.geometry.alive(self.turn, kind) & bit(to) != 0 {
            list.push(step);
        }
    }

    fn drop_at(&self, kind: Kind, to: SquareIndex) -> Option<Step> {
        let doubled = kind == Kind::Pawn && self.geometry.files[to] & self.moving_as(kind) & self.owned[self.turn] != 0;
        let allowed = !doubled && self.geometry.alive(self.turn, kind) & bit(to) != 0;
        allowed.then_some(Step { from: None, to, before: kind, after: kind, captured: None })
    }

    /// Whether the king of the player to move is safe after the step.
    fn spares(&self, king: SquareIndex, step: Step) -> bool {
        let occupied = self.occupied() & !step.from.map_or(0, bit) | bit(step.to);
        let king = if step.from == Some(king) { step.to } else { king };
        self.attackers(king, self.turn.other(), occupied) & !bit(step.to) == 0
    }

    fn is_pawn_drop_mate(&mut self, step: Step) -> bool {
        let (None, Kind::Pawn, Some(king)) = (step.from, step.after, self.kings[self.turn.other()]) else {
            return false;
        };
        if self.geometry.steps(self.turn, Kind::Pawn, step.to) != bit(king) {
            return false;
        }
        self.make(step);
        let mut captures = Vec::new();
        let mates = self.flights(king) == 0 && {
            for from in cells(self.attackers(step.to, self.turn, self.occupied())) {
                let Some(kind) = self.kinds[from] else { continue };
                self.shifts(from, step.to, kind, Bits::MAX, Bits::MAX, &mut captures);
            }
            !captures.into_iter().any(|capture| self.spares(king, capture))
        };
        self.unmake(step);
        mates
    }
}
