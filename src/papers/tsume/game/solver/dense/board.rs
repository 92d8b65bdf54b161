//! A position on a board of at most 11 x 11 squares.

use super::geometry::{Bits, Geometry, PerCell, SquareIndex, bit, cells};
use crate::core::Player;
use crate::papers::tsume::game::solver::game::Key;
use crate::papers::tsume::game::solver::stock::Stock;
use crate::papers::tsume::game::{Kind, Move, Position};

const TURN_KEY: u64 = crate::core::hash::mix(1 << 63);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::papers::tsume::game::solver) struct Step {
    /// None for a drop.
    pub(super) from: Option<SquareIndex>,
    pub(super) to: SquareIndex,
    pub(super) before: Kind,
    pub(super) after: Kind,
    pub(super) captured: Option<Kind>,
}

/// The ways of moving. A horse is a bishop and a king, and a dragon a rook and a king.
fn gaits(kind: Kind) -> &'static [Kind] {
    match kind {
        Kind::Horse => &[Kind::Bishop, Kind::King],
        Kind::Dragon => &[Kind::Rook, Kind::King],
        _ if kind.is_promoted() => &[Kind::Gold],
        _ => std::slice::from_ref(&Kind::ALL[kind as usize]),
    }
}

pub(super) struct Board<'a> {
    pub geometry: &'a Geometry,
    pub attacker: Player,
    pub turn: Player,
    pub hands: [Stock; 2],
    pub kings: [Option<SquareIndex>; 2],
    pub kinds: PerCell<Option<Kind>>,
    pub owned: [Bits; 2],
    /// The pieces of both players that move as each unpromoted kind does.
    by_gait: [Bits; 8],
    hash: u64,
}

impl<'a> Board<'a> {
    pub(super) fn new(geometry: &'a Geometry, position: &Position) -> Self {
        let stock = |player| {
            let hand = position.hand(player);
            hand.kinds().fold(Stock::EMPTY, |stock, kind| stock + Stock::of(kind, hand[kind]))
        };
        let mut board = Self {
            geometry,
            attacker: position.attacker(),
            turn: position.turn(),
            hands: Player::BOTH.map(stock),
            kings: [None; 2],
            kinds: PerCell::new(|_| None),
            owned: [0; 2],
            by_gait: [0; 8],
            hash: if position.turn() == position.attacker() { 0 } else { TURN_KEY },
        };
        for (square, piece) in position.pieces() {
            board.put(piece.owner, piece.kind, geometry.cell(square));
        }
        board
    }

    pub(super) fn step_of(&self, played: Move) -> Step {
        let to = self.geometry.cell(played.to());
        match played {
            Move::Drop { kind, .. } => Step { from: None, to, before: kind, after: kind, captured: None },
            Move::Shift { from, promote, .. } => {
                let from = self.geometry.cell(from);
                let before = self.kinds[from].expect("a move starts from a piece");
                let after = before.promoted().filter(|_| promote).unwrap_or(before);
                Step { from: Some(from), to, before, after, captured: self.kinds[to] }
            }
        }
    }

    pub(super) fn key(&self) -> Key {
        Key { board: self.hash, hand: self.hands[self.attacker] }
    }

    pub(super) fn key_after(&self, step: Step) -> Key {
        let mut board = self.hash ^ TURN_KEY ^ self.geometry.key(self.turn, step.after, step.to);
        if let Some(from) = step.from {
            board ^= self.geometry.key(self.turn, step.before, from);
        }
        if let Some(captured) = step.captured {
            board ^= self.geometry.key(self.turn.other(), captured, step.to);
        }
        let hand = self.hands[self.attacker];
        Key { board, hand: if self.turn == self.attacker { hand + step.won() - step.dropped() } else { hand } }
    }

    pub(super) fn occupied(&self) -> Bits {
        self.owned[0] | self.owned[1]
    }

    pub(super) fn moving_as(&self, kind: Kind) -> Bits {
        self.by_gait[kind as usize % 8]
    }

    /// The ranged pieces of `player` that would bear on `target` on an empty board.
    #[inline]
    pub(super) fn aimed_at(&self, target: SquareIndex, player: Player) -> Bits {
        let aimed = self.geometry.straights[target] & self.moving_as(Kind::Rook)
            | self.geometry.diagonals[target] & self.moving_as(Kind::Bishop)
            | self.geometry.ahead(player.other(), target) & self.moving_as(Kind::Lance);
        aimed & self.owned[player]
    }

    /// The pieces of `player` that bear on `target` when the `occupied` squares block.
    #[inline]
    pub(super) fn attackers(&self, target: SquareIndex, player: Player, occupied: Bits) -> Bits {
        let near = |kind| self.geometry.steps(player.other(), kind, target) & self.moving_as(kind);
        let near = near(Kind::Pawn) | near(Kind::Knight) | near(Kind::Silver) | near(Kind::Gold) | near(Kind::King);
        let far =
            cells(self.aimed_at(target, player)).filter(|&from| self.geometry.between(from, target) & occupied == 0);
        far.fold(near & self.owned[player], |found, from| found | bit(from))
    }

    /// The pieces that stand alone between `king` and a ranged piece of `enemy`.
    pub(super) fn screens(&self, king: SquareIndex, enemy: Player) -> Bits {
        let between = cells(self.aimed_at(king, enemy)).map(|from| self.geometry.between(from, king) & self.occupied());
        between.filter(|pieces| pieces & pieces.wrapping_sub(1) == 0).fold(0, |screens, piece| screens | piece)
    }

    pub(super) fn make(&mut self, step: Step) {
        if let Some(from) = step.from {
            self.take(self.turn, step.before, from);
        }
        if let Some(captured) = step.captured {
            self.take(self.turn.other(), captured, step.to);
        }
        self.put(self.turn, step.after, step.to);
        self.hands[self.turn] = self.hands[self.turn] + step.won() - step.dropped();
        self.pass_turn();
    }

    pub(super) fn unmake(&mut self, step: Step) {
        self.pass_turn();
        self.hands[self.turn] = self.hands[self.turn] + step.dropped() - step.won();
        self.take(self.turn, step.after, step.to);
        if let Some(captured) = step.captured {
            self.put(self.turn.other(), captured, step.to);
        }
        if let Some(from) = step.from {
            self.put(self.turn, step.before, from);
        }
    }

    fn pass_turn(&mut self) {
        self.turn = self.turn.other();
        self.hash ^= TURN_KEY;
    }

    fn put(&mut self, owner: Player, kind: Kind, cell: SquareIndex) {
        self.toggle(owner, kind, cell);
        self.kinds[cell] = Some(kind);
        if kind == Kind::King {
            self.kings[owner] = Some(cell);
        }
    }

    fn take(&mut self, owner: Player, kind: Kind, cell: SquareIndex) {
        self.toggle(owner, kind, cell);
        self.kinds[cell] = None;
    }

    fn toggle(&mut self, owner: Player, kind: Kind, cell: SquareIndex) {
        self.owned[owner] ^= bit(cell);
        self.hash ^= self.geometry.key(owner, kind, cell);
        for &gait in gaits(kind) {
            self.by_gait[gait as usize % 8] ^= bit(cell);
        }
    }
}

impl Step {
    pub(super) fn dropped(self) -> Stock {
        if self.from.is_none() { Stock::of(self.after, 1) } else { Stock::EMPTY }
    }

    fn won(self) -> Stock {
        self.captured.map_or(Stock::EMPTY, |kind| Stock::of(kind.base(), 1))
    }
}
