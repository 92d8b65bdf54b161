//! The rules: which moves are legal, and which of them give check.

use smallvec::SmallVec;

use super::square::DIRECTIONS;
use super::{Kind, Move, Piece, Position};
use crate::core::Player;
use crate::core::grid::{Offset, Square};

/// The offsets at which a knight of `player` that attacks a square stands from it.
pub(super) fn knight_sources(player: Player) -> [Offset; 2] {
    [(-1, -2 * player.forward()), (1, -2 * player.forward())]
}

impl Position {
    /// Whether the player to move may make this move.
    pub(super) fn is_legal(&mut self, candidate: Move) -> bool {
        self.is_possible(candidate) && self.after(candidate, |after| after.was_legal(candidate))
    }

    /// Whether the move is legal and gives check.
    pub(super) fn is_legal_check(&mut self, candidate: Move) -> bool {
        self.is_possible(candidate)
            && self.after(candidate, |after| after.is_in_check(after.turn()) && after.was_legal(candidate))
    }

    pub(crate) fn is_in_check(&self, player: Player) -> bool {
        self.king_of(player).is_some_and(|king| !self.attackers(king, player.other()).is_empty())
    }

    /// The pieces of `player` that bear on `target`, whatever stands there.
    pub(super) fn attackers(&self, target: Square, player: Player) -> SmallVec<[Square; 10]> {
        let mut found = SmallVec::new();
        for offset in DIRECTIONS.into_iter().chain(knight_sources(player)) {
            let from = target + offset;
            if self.piece_at(from).is_some_and(|piece| piece.owner == player && piece.steps(target - from)) {
                found.push(from);
            }
        }
        if self.is_ranged() {
            for (dx, dy) in DIRECTIONS {
                if let Some((from, piece)) = self.grid.first_piece(target, (dx, dy))
                    && piece.owner == player
                    && piece.slides((-dx, -dy))
                    && from.distance(target) > 1
                {
                    found.push(from);
                }
            }
        }
        found
    }

    /// Whether the piece could never move again from this square.
    pub(super) fn is_dead(&self, piece: Piece, square: Square) -> bool {
        self.ranks_ahead(piece.owner, square) < piece.kind.dead_ranks()
    }

    /// Whether the square is in the zone where `player` promotes.
    pub(crate) fn is_in_zone(&self, player: Player, square: Square) -> bool {
        self.ranks_ahead(player, square) < self.zone()
    }

    fn ranks_ahead(&self, player: Player, square: Square) -> i32 {
        match player {
            Player::BLACK => square.y,
            Player::WHITE => self.side() - 1 - square.y,
        }
    }

    /// Every rule that can be judged before the move is made.
    fn is_possible(&self, candidate: Move) -> bool {
        let mover = self.turn();
        if !candidate.to().is_within(self.side()) {
            return false;
        }
        match candidate {
            Move::Drop { kind, to } => {
                self.hands[mover][kind] > 0
                    && self.piece_at(to).is_none()
                    && !self.is_dead(Piece::new(mover, kind), to)
                    && !(kind == Kind::Pawn && self.has_pawn_on_file(mover, to.x))
            }
            Move::Shift { from, to, promote } => self.piece_at(from).is_some_and(|piece| {
                let may_end_so = if promote {
                    piece.kind.promoted().is_some() && (self.is_in_zone(mover, from) || self.is_in_zone(mover, to))
                } else {
                    !self.is_dead(piece, to)
                };
                piece.owner == mover
                    && may_end_so
                    && self.piece_at(to).is_none_or(|target| target.owner != mover)
                    && self.reaches(piece, from, to)
            }),
        }
    }

    fn reaches(&self, piece: Piece, from: Square, to: Square) -> bool {
        piece.steps(to - from)
            || from.direction_to(to).filter(|&direction| piece.slides(direction)).is_some_and(|direction| {
                let blocker = self.grid.first_piece(from, direction);
                blocker.is_none_or(|(blocker, _)| from.distance(blocker) >= from.distance(to))
            })
    }

    /// The rules that are judged after the move: the mover's king is safe, and no dropped pawn mates.
    fn was_legal(&mut self, made: Move) -> bool {
        let mover = self.turn().other();
        if self.is_in_check(mover) {
            return false;
        }
        match made {
            Move::Drop { kind: Kind::Pawn, to } if self.king_of(self.turn()) == Some(to + (0, mover.forward())) => {
                self.can_answer_pawn(to, to + (0, mover.forward()))
            }
            _ => true,
        }
    }

    /// A pawn checks from the next square, so the king must move or the pawn must be taken.
    fn can_answer_pawn(&mut self, pawn: Square, king: Square) -> bool {
        let flights = DIRECTIONS.map(|direction| (king, king + direction));
        let captures = self.attackers(pawn, self.turn()).into_iter().map(|from| (from, pawn));
        let mut answers = flights.into_iter().chain(captures);
        answers
            .any(|(from, to)| [false, true].into_iter().any(|promote| self.is_legal(Move::Shift { from, to, promote })))
    }

    fn after(&mut self, candidate: Move, judge: impl FnOnce(&mut Self) -> bool) -> bool {
        let played = self.make(candidate);
        let verdict = judge(self);
        self.unmake(played);
        verdict
    }
}
