//! What every line of one visit must keep to, whether or not best play follows it.

use super::Zone;
use super::claim::{KingVisit, Outcome};
use super::tile::{Purpose, Tile, letter};
use crate::core::{Player, Side, Square};
use crate::gadgets::Failure;
use crate::papers::tsume::game::{Kind, Move, Piece, Position};

/// How a line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exit(Side),
    /// No check is left, or the position repeats.
    Stuck,
    Mate,
}

/// One visit to a tile on some board.
#[derive(Clone, Copy)]
pub(crate) struct Stay<'a> {
    pub tile: &'a Tile,
    /// The tile's top left square.
    pub origin: Square,
    pub visit: &'a KingVisit,
    /// The entries of this visit and those before it. The neighbours there may have changed their zones.
    pub entered: &'a [Option<Side>],
    /// The exits that earlier visits took.
    pub left: &'a [Side],
    /// The attacker's pawns in hand on arrival.
    pub pawns: u32,
}

impl Stay<'_> {
    fn local(&self, square: Square) -> Square {
        let (x, y) = square - self.origin;
        Square::new(x, y)
    }

    fn content(&self, position: &Position, local: Square) -> Option<Piece> {
        position.piece_at(self.origin + (local.x, local.y))
    }

    /// Whether the contracts fix what stands on a square during this visit.
    fn is_known(&self, local: Square) -> bool {
        let in_exit = |side: &Side| Zone::of_exit(*side).contains(local);
        !self.left.iter().any(in_exit)
            && (Tile::contains(local)
                || self.tile.exits.iter().any(in_exit)
                || self.visit.entry.is_some_and(|side| Zone::of_entry(side).contains(local)))
    }

    /// The rules read nothing, and so change nothing, that belongs to other tiles.
    pub(super) fn check_isolation(&self, position: &Position, checks: &[Move]) -> Result<(), Failure> {
        let sight =
            position.sight().ok_or_else(|| Failure::refuted("a ranged piece or an attacker's king is in play"))?;
        if let Some(at @ Square { x, y }) = sight.squares().map(|at| self.local(at)).find(|&at| !self.is_known(at)) {
            return Err(
                Failure::refuted(format!("play depends on {x},{y}, which another tile may have changed")).at(at.into())
            );
        }
        // Whether the file is open depends on the toll in the same column, and a drop would close it for that toll.
        let is_pawn_drop = |check: &Move| matches!(check, Move::Drop { kind: Kind::Pawn, .. });
        match self.tile.purpose != Purpose::Toll && checks.iter().any(is_pawn_drop) {
            true => Err(Failure::refuted("the attacker can drop a pawn, which only a toll may allow")),
            false => Ok(()),
        }
    }

    /// Checks the position in which a line ends against the claim, and against what the neighbours count on.
    pub(crate) fn check_end(&self, position: &Position, end: End) -> Result<(), Failure> {
        let king = self.local(position.king());
        match (end, &self.visit.outcome) {
            (End::Mate, Outcome::Mate) if Some(king) != self.tile.king() => {
                Err(Failure::refuted(format!("the king is mated on {},{}, where he did not start", king.x, king.y)))
            }
            (End::Exit(side), Outcome::Leaves { exits, gain, .. }) if exits.contains(&side) => {
                self.check_hand(position, *gain)?;
                self.check_zones(position, side)
            }
            (End::Exit(side), _) => Err(Failure::refuted(format!("the king leaves by {side}"))),
            _ => Ok(()),
        }
    }

    fn check_hand(&self, position: &Position, claimed: i64) -> Result<(), Failure> {
        let hand = position.hand(Player::BLACK);
        if let Some(kind) = hand.kinds().find(|&kind| kind != Kind::Pawn) {
            return Err(Failure::refuted(format!("the attacker leaves with a {} in hand", kind.name())));
        }
        match i64::from(hand[Kind::Pawn]) - i64::from(self.pawns) {
            gain if gain == claimed => Ok(()),
            gain => Err(Failure::refuted(format!("the attacker's pawns change by {gain:+}, not by {claimed:+}"))),
        }
    }

    /// The exit taken is crossed, and each half of a zone that a neighbour has yet to see is fresh.
    fn check_zones(&self, position: &Position, exit: Side) -> Result<(), Failure> {
        let crossed = Zone::of_exit(exit).spots().map(|spot| (spot.square, spot.crossed, exit));
        let other_exits = self.tile.exits.iter().filter(|&&side| side != exit && !self.left.contains(&side));
        let beyond = other_exits.flat_map(|&side| Zone::of_exit(side).outside().map(move |spot| (spot, side)));
        let other_entries = self.tile.entries.iter().filter(|&&side| !self.entered.contains(&Some(side)));
        let within = other_entries.flat_map(|&side| Zone::of_entry(side).inside().map(move |spot| (spot, side)));
        let fresh = beyond.chain(within).map(|(spot, side)| (spot.square, spot.fresh, side));
        for (square, wanted, side) in crossed.chain(fresh) {
            let (found, (x, y)) = (self.content(position, square), square.into());
            if found != wanted {
                let fault = format!("`{}` on {x},{y}, where port {side} needs `{}`", letter(found), letter(wanted));
                return Err(Failure::refuted(format!("the king leaves by {exit} with {fault}")).at((x, y)));
            }
        }
        Ok(())
    }
}
