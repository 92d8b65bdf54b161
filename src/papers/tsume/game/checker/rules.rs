//! The rules of shogi, written a second time. They take every drop to be affordable; the caller minds the hands.

use itertools::{chain, iproduct};
use smallvec::SmallVec;

use super::board::{Board, Spot, Value};
use crate::core::{Exhausted, Meter, Player, Square};
use crate::papers::tsume::game::{Hand, Kind, Move, Piece};

/// Files to the side and ranks ahead, as the piece's owner sees the board.
type Way = (i32, i32);

/// The king's eight steps, and then the knight's two jumps.
const NEAR: [Way; 10] = [(0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1), (1, 2), (-1, 2)];

/// The ways in which a kind steps once, and those in which it slides.
fn gait(kind: Kind) -> (&'static [Way], &'static [Way]) {
    let (straight, diagonal) = (&NEAR[..4], &NEAR[4..8]);
    match kind {
        Kind::Pawn => (&NEAR[..1], &[]),
        Kind::Lance => (&[], &NEAR[..1]),
        Kind::Knight => (&NEAR[8..], &[]),
        Kind::Silver => (&[(0, 1), (1, 1), (-1, 1), (1, -1), (-1, -1)], &[]),
        Kind::Gold | Kind::Tokin | Kind::PromotedLance | Kind::PromotedKnight | Kind::PromotedSilver => {
            (&NEAR[..6], &[])
        }
        Kind::King => (&NEAR[..8], &[]),
        Kind::Bishop => (&[], diagonal),
        Kind::Rook => (&[], straight),
        Kind::Horse => (straight, diagonal),
        Kind::Dragon => (diagonal, straight),
    }
}

/// The square so many steps of `player`'s away. A negative count goes back to where the steps would start.
fn go(from: Square, player: Player, (aside, ahead): Way, count: i32) -> Square {
    from + (aside * count, ahead * count * player.forward())
}

/// The squares between two squares of one line, and otherwise none.
fn between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let (dx, dy) = to - from;
    let length = if dx == 0 || dy == 0 || dx.abs() == dy.abs() { dx.abs().max(dy.abs()) } else { 0 };
    (1..length).map(move |count| from + (dx.signum() * count, dy.signum() * count))
}

fn shifts(from: Square, to: Square) -> [Move; 2] {
    [false, true].map(|promote| Move::Shift { from, to, promote })
}

impl Board<'_> {
    /// Whether the move is legal and, if it is the attacker's, gives check.
    pub(super) fn allows(&mut self, candidate: Move) -> bool {
        let must_check = self.is_attacking();
        self.is_legal(candidate, must_check)
    }

    /// The legal replies to a check, for a defender who holds `hand`.
    pub(super) fn replies(&mut self, hand: Hand, meter: &mut Meter) -> Result<Vec<Move>, Exhausted> {
        let (mut replies, blocks) = self.ways_out();
        self.keep_allowed(&mut replies, meter)?;
        for to in blocks {
            let mut blockers = self.arrivals(to);
            blockers.extend(hand.kinds().map(|kind| Move::Drop { kind, to }));
            self.keep_allowed(&mut blockers, meter)?;
            replies.extend(blockers);
        }
        replies.sort_unstable();
        replies.dedup();
        Ok(replies)
    }

    /// The checks that are no drops. The piece comes near the king, or is a slider, or stood in a slider's way.
    pub(super) fn shift_checks(&mut self, meter: &mut Meter) -> Result<Vec<Move>, Exhausted> {
        let attacker = self.start.attacker();
        let mut checks = Vec::new();
        let Some(king) = self.place_of(Spot::King(attacker.other())) else { return Ok(checks) };
        for to in NEAR.map(|way| go(king, attacker, way, -1)) {
            if self.piece(to).is_none_or(|piece| piece.owner != attacker) {
                for (from, piece) in self.bearing_on(to, attacker) {
                    let mut forms = chain([piece.kind], piece.kind.promoted());
                    if forms.any(|kind| self.reaches(Piece::new(attacker, kind), to, king)) {
                        checks.extend(shifts(from, to));
                    }
                }
            }
        }
        for from in self.sliders().into_iter().flat_map(|slider| chain([slider], between(slider, king))) {
            self.pay(meter)?;
            if let Some(piece) = self.piece(from).filter(|piece| piece.owner == attacker) {
                self.find_square(piece, from, 1, |_, to| {
                    checks.extend(shifts(from, to));
                    false
                });
            }
        }
        self.keep_allowed(&mut checks, meter)?;
        Ok(checks)
    }

    /// Whether the attacker could check by a drop of `kind` that is not among the sorted moves `known`.
    pub(super) fn has_other_drop(&mut self, kind: Kind, known: &[Move]) -> bool {
        let attacker = self.start.attacker();
        self.place_of(Spot::King(attacker.other())).is_some_and(|king| {
            self.find_square(Piece::new(attacker, kind), king, -1, |board, to| {
                let drop = Move::Drop { kind, to };
                known.binary_search(&drop).is_err() && board.allows(drop)
            })
        })
    }

    /// Tries the squares that the piece reaches from `origin`, or with `sign` -1 those from which it reaches `origin`.
    fn find_square(
        &mut self,
        piece: Piece,
        origin: Square,
        sign: i32,
        mut is_wanted: impl FnMut(&mut Self, Square) -> bool,
    ) -> bool {
        let (steps, slides) = gait(piece.kind);
        for (&way, reach) in chain(iproduct!(steps, [1]), iproduct!(slides, [self.start.side()])) {
            for square in (1..=reach).map(|count| go(origin, piece.owner, way, sign * count)) {
                if !self.is_on_board(square) {
                    break;
                } else if is_wanted(self, square) {
                    return true;
                } else if self.piece(square).is_some() {
                    break;
                }
            }
        }
        false
    }

    fn keep_allowed(&mut self, candidates: &mut Vec<Move>, meter: &mut Meter) -> Result<(), Exhausted> {
        let mut paid = Ok(());
        candidates.retain(|&candidate| {
            paid = paid.and_then(|()| self.pay(meter));
            paid.is_ok() && self.allows(candidate)
        });
        paid
    }

    /// What might answer a check: the king's steps and the captures of a checker, and the squares on which to block.
    fn ways_out(&mut self) -> (Vec<Move>, impl Iterator<Item = Square> + use<>) {
        let (mover, mut moves, mut lines) = (self.mover(), Vec::new(), Vec::new());
        if let Some(king) = self.place_of(Spot::King(mover)) {
            let flight = |&way| Move::Shift { from: king, to: go(king, mover, way, 1), promote: false };
            moves.extend(NEAR[..8].iter().map(flight));
            for (checker, _) in self.bearing_on(king, mover.other()) {
                moves.extend(self.arrivals(checker));
                lines.push(between(king, checker));
            }
        }
        (moves, lines.into_iter().flatten())
    }

    fn arrivals(&mut self, to: Square) -> Vec<Move> {
        let mover = self.mover();
        self.bearing_on(to, mover).into_iter().flat_map(|(from, _)| shifts(from, to)).collect()
    }

    /// The pieces of `player` that could move to `target` if it were empty. A slider may come twice.
    fn bearing_on(&mut self, target: Square, player: Player) -> SmallVec<[(Square, Piece); 4]> {
        let mut found = SmallVec::new();
        for from in chain(NEAR.map(|way| go(target, player, way, -1)), self.sliders()) {
            if let Some(piece) = self.piece(from)
                && piece.owner == player
                && self.reaches(piece, from, target)
            {
                found.push((from, piece));
            }
        }
        found
    }

    fn reaches(&mut self, piece: Piece, from: Square, to: Square) -> bool {
        let (aside, ahead) = (to.x - from.x, (to.y - from.y) * piece.owner.forward());
        let (steps, slides) = gait(piece.kind);
        steps.contains(&(aside, ahead))
            || (slides.contains(&(aside.signum(), ahead.signum()))
                && (aside == 0 || ahead == 0 || aside.abs() == ahead.abs())
                && between(from, to).all(|square| self.piece(square).is_none()))
    }

    fn is_checked(&mut self, player: Player) -> bool {
        self.place_of(Spot::King(player)).is_some_and(|king| !self.bearing_on(king, player.other()).is_empty())
    }

    fn is_legal(&mut self, candidate: Move, must_check: bool) -> bool {
        if !self.is_possible(candidate) {
            return false;
        }
        let (mover, moment) = (self.mover(), self.now());
        self.play(candidate);
        let is_pawn_drop = matches!(candidate, Move::Drop { kind: Kind::Pawn, .. });
        // A pawn's check cannot be blocked.
        let has_way_out = |board: &mut Self| board.ways_out().0.into_iter().any(|answer| board.is_legal(answer, false));
        let is_legal = (!must_check || self.is_checked(mover.other()))
            && !self.is_checked(mover)
            && (!is_pawn_drop || !self.is_checked(mover.other()) || has_way_out(self));
        self.rewind(moment);
        is_legal
    }

    /// Every rule that can be judged before the move is made.
    fn is_possible(&mut self, candidate: Move) -> bool {
        let (mover, to, side, zone) = (self.mover(), candidate.to(), self.start.side(), self.start.zone());
        let ranks_ahead = |square: Square| if mover.forward() < 0 { square.y } else { side - 1 - square.y };
        let could_go_on = |kind| match kind {
            Kind::Pawn | Kind::Lance => ranks_ahead(to) >= 1,
            Kind::Knight => ranks_ahead(to) >= 2,
            _ => true,
        };
        self.is_on_board(to)
            && match (candidate, self.piece(to)) {
                (Move::Drop { kind, .. }, None) => {
                    could_go_on(kind) && (kind != Kind::Pawn || self.get(Spot::Pawn(mover, to.x)) == Value::Nothing)
                }
                (Move::Drop { .. }, Some(_)) => false,
                (_, Some(target)) if target.owner == mover || target.kind == Kind::King => false,
                (Move::Shift { from, promote, .. }, _) => self.piece(from).is_some_and(|piece| {
                    let may_promote = piece.kind.promoted().is_some() && ranks_ahead(from).min(ranks_ahead(to)) < zone;
                    piece.owner == mover
                        && (if promote { may_promote } else { could_go_on(piece.kind) })
                        && self.reaches(piece, from, to)
                }),
            }
    }

    fn is_on_board(&self, square: Square) -> bool {
        [square.x, square.y].iter().all(|along| (0..self.start.side()).contains(along))
    }
}
