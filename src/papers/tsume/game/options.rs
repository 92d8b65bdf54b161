//! The moves of a mating problem: the attacker's checks and the defender's replies.
//!
//! Candidates are found from the king outwards, so the cost does not grow with the board,
//! and `rules` judges each one.

use std::ops::RangeInclusive;

use itertools::iproduct;

use super::rules::knight_sources;
use super::square::DIRECTIONS;
use super::{Kind, Move, Piece, Position};
use crate::core::grid::{Offset, Square};
use crate::core::{Exhausted, Meter, Player};

/// One list of moves costs a node, and one more for each so many candidates.
const CANDIDATES_PER_NODE: u32 = 32;
/// The same where judging a candidate means looking along lines.
const RANGED_CANDIDATES_PER_NODE: u32 = 2;

/// The squares on which [`Position::options`] depends. Beyond them it reads the attacker's hand and,
/// only if the square in front of the king is empty, whether the attacker has a pawn on the king's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sight {
    pub x: RangeInclusive<i32>,
    pub y: RangeInclusive<i32>,
}

impl Sight {
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        iproduct!(self.y.clone(), self.x.clone()).map(|(y, x)| Square::new(x, y))
    }
}

impl Position {
    /// Every legal check if the attacker is to move, and otherwise every legal reply to the check. Sorted.
    pub(crate) fn options(&mut self, meter: &mut Meter) -> Result<Vec<Move>, Exhausted> {
        meter.tick()?;
        let attacking = self.turn() == self.attacker();
        let mut list = MoveList { position: self, meter, attacking, candidates: 0, moves: Vec::new() };
        if attacking { list.add_checks() } else { list.add_replies() }?;
        let mut moves = list.moves;
        moves.sort_unstable();
        moves.dedup();
        Ok(moves)
    }

    /// What the rules can see now. There is no such bound if a ranged piece is in play or the attacker has a king.
    pub(crate) fn sight(&self) -> Option<Sight> {
        let Square { x, y } = self.king();
        // A knight checks from two ranks before the king. It comes from two ranks further,
        // and the defender's knight that takes a checker behind the king stands three ranks behind him.
        let y = match self.attacker() {
            Player::BLACK => y - 3..=y + 4,
            Player::WHITE => y - 4..=y + 3,
        };
        (!self.is_ranged() && self.king_of(self.attacker()).is_none()).then_some(Sight { x: x - 2..=x + 2, y })
    }
}

struct MoveList<'a> {
    position: &'a mut Position,
    meter: &'a mut Meter,
    attacking: bool,
    candidates: u32,
    moves: Vec<Move>,
}

impl MoveList<'_> {
    fn add_checks(&mut self) -> Result<(), Exhausted> {
        let (attacker, king) = (self.position.attacker(), self.position.king());
        for offset in DIRECTIONS.into_iter().chain(knight_sources(attacker)) {
            let to = king + offset;
            self.add_arrivals(to)?;
            self.add_drops(to, |piece| piece.steps(king - to))?;
        }
        if self.position.is_ranged() {
            for direction in DIRECTIONS {
                self.add_checks_along(king, direction)?;
            }
            for from in self.position.ranged_attackers.clone() {
                for to in crossings(from, king) {
                    self.add_shift(from, to)?;
                }
            }
        }
        Ok(())
    }

    /// Distant drops on one ray from the king, captures of the piece that ends it, and discovered checks.
    fn add_checks_along(&mut self, king: Square, direction: Offset) -> Result<(), Exhausted> {
        let attacker = self.position.attacker();
        let aims = |piece: Piece| piece.owner == attacker && piece.slides((-direction.0, -direction.1));
        if self.position.hand(attacker).kinds().any(|kind| aims(Piece::new(attacker, kind))) {
            for to in self.open_ray(king, direction) {
                self.add_drops(to, aims)?;
            }
        }
        let Some((screen, piece)) = self.position.grid.first_piece(king, direction) else { return Ok(()) };
        if piece.owner != attacker {
            self.add_arrivals(screen)
        } else if self.position.grid.first_piece(screen, direction).is_some_and(|(_, behind)| aims(behind)) {
            self.add_departures(screen, piece)
        } else {
            Ok(())
        }
    }

    fn add_replies(&mut self) -> Result<(), Exhausted> {
        let king = self.position.king();
        for direction in DIRECTIONS {
            self.add(Move::Shift { from: king, to: king + direction, promote: false })?;
        }
        let [checker] = self.position.attackers(king, self.position.attacker())[..] else { return Ok(()) };
        self.add_arrivals(checker)?;
        if let Some(direction) = king.direction_to(checker) {
            for to in king.ray(direction).take_while(|&square| square != checker) {
                self.add_arrivals(to)?;
                self.add_drops(to, |_| true)?;
            }
        }
        Ok(())
    }

    /// The squares of a ray up to its first piece, which is included.
    fn open_ray(&self, from: Square, direction: Offset) -> impl Iterator<Item = Square> + use<> {
        let side = self.position.side();
        let length = self.position.grid.first_piece(from, direction).map_or(side, |(end, _)| from.distance(end));
        from.ray(direction).take(length as usize).take_while(move |square| square.is_within(side))
    }

    fn add_arrivals(&mut self, to: Square) -> Result<(), Exhausted> {
        let mover = self.position.turn();
        self.count_candidate()?;
        if !to.is_within(self.position.side()) || self.position.piece_at(to).is_some_and(|piece| piece.owner == mover) {
            return Ok(());
        }
        self.position.attackers(to, mover).into_iter().try_for_each(|from| self.add_shift(from, to))
    }

    fn add_departures(&mut self, from: Square, piece: Piece) -> Result<(), Exhausted> {
        for (dx, dy) in knight_sources(piece.owner) {
            self.add_shift(from, from + (-dx, -dy))?;
        }
        for direction in DIRECTIONS {
            let reach = if piece.slides(direction) { usize::MAX } else { 1 };
            self.open_ray(from, direction).take(reach).try_for_each(|to| self.add_shift(from, to))?;
        }
        Ok(())
    }

    fn add_shift(&mut self, from: Square, to: Square) -> Result<(), Exhausted> {
        self.add(Move::Shift { from, to, promote: false })?;
        self.add(Move::Shift { from, to, promote: true })
    }

    fn add_drops(&mut self, to: Square, wanted: impl Fn(Piece) -> bool) -> Result<(), Exhausted> {
        let mover = self.position.turn();
        let kinds = self.position.hand(mover).kinds();
        kinds
            .filter(|&kind: &Kind| wanted(Piece::new(mover, kind)))
            .try_for_each(|kind| self.add(Move::Drop { kind, to }))
    }

    fn add(&mut self, candidate: Move) -> Result<(), Exhausted> {
        self.count_candidate()?;
        if if self.attacking { self.position.is_legal_check(candidate) } else { self.position.is_legal(candidate) } {
            if self.moves.len() == self.moves.capacity() {
                self.meter.reserve(size_of_val(&self.moves[..]) as u64)?;
            }
            self.moves.push(candidate);
        }
        Ok(())
    }

    fn count_candidate(&mut self) -> Result<(), Exhausted> {
        self.candidates += 1;
        let per_node = if self.position.is_ranged() { RANGED_CANDIDATES_PER_NODE } else { CANDIDATES_PER_NODE };
        if self.candidates.is_multiple_of(per_node) { self.meter.tick() } else { Ok(()) }
    }
}

/// The squares where a line through `piece` crosses a line through `king`.
fn crossings(piece: Square, king: Square) -> impl Iterator<Item = Square> {
    let (dx, dy) = king - piece;
    let axes = &DIRECTIONS[..4];
    iproduct!(axes, axes).filter_map(move |(&(ax, ay), &(bx, by))| {
        let (numerator, determinant) = (dx * by - dy * bx, ax * by - ay * bx);
        let steps = numerator.checked_div(determinant).filter(|steps| steps * determinant == numerator)?;
        Some(piece + (ax * steps, ay * steps))
    })
}
