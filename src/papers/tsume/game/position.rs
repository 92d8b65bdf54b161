//! A valid position, and making and unmaking moves in it.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::grid::Grid;
use super::setup::{MAX_IN_HAND, MAX_PIECES, MAX_SIDE};
use super::{Hand, Illegal, Kind, Move, Piece, Played, Setup, fingerprint};
use crate::core::{Player, Square};

/// A position of a mating problem, with either player to move.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(super) grid: Grid,
    pub(super) hands: [Hand; 2],
    zone: i32,
    attacker: Player,
    turn: Player,
    kings: [Option<Square>; 2],
    pawn_files: [FxHashSet<i32>; 2],
    /// Where the attacker's lances, bishops and rooks stand.
    pub(super) ranged_attackers: BTreeSet<Square>,
    /// Whether the rules look along lines. They need not unless [`Setup::has_ranged_play`].
    ranged: bool,
    board_fingerprint: u128,
}

impl Position {
    /// The start of a mating problem. Its rules hold only while the attacker checks at every move.
    pub(super) fn new(setup: &Setup) -> Result<Self, Illegal> {
        Self::validated(setup, setup.attacker, setup.has_ranged_play())
    }

    /// A position with `turn` to move, whose rules assume nothing about the play to come.
    pub(super) fn for_any_play(setup: &Setup, turn: Player) -> Result<Self, Illegal> {
        Self::validated(setup, turn, true)
    }

    pub(super) fn validated(setup: &Setup, turn: Player, ranged: bool) -> Result<Self, Illegal> {
        let &Setup { side, zone, attacker, hands, ref pieces } = setup;
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(Illegal::Side(side));
        }
        if !(0..=side).contains(&zone) {
            return Err(Illegal::Zone { zone, side });
        }
        if pieces.len() > MAX_PIECES {
            return Err(Illegal::TooManyPieces);
        }
        if hands.iter().any(|hand| hand.kinds().any(|kind| hand[kind] > MAX_IN_HAND)) {
            return Err(Illegal::HandTooLarge);
        }
        let mut position = Self {
            grid: Grid::new(side, ranged),
            hands,
            zone,
            attacker,
            turn,
            kings: [None; 2],
            pawn_files: Default::default(),
            ranged_attackers: BTreeSet::new(),
            ranged,
            board_fingerprint: 0,
        };
        for &(square, piece) in pieces {
            position.admit(square, piece)?;
        }
        let defender = attacker.other();
        position.kings[defender].ok_or(Illegal::NoKing(defender))?;
        let waiting = turn.other();
        match position.kings[waiting] {
            Some(king) if position.is_in_check(waiting) => Err(Illegal::DefenderInCheck(king, waiting)),
            _ => Ok(position),
        }
    }

    fn admit(&mut self, square: Square, piece: Piece) -> Result<(), Illegal> {
        if !square.is_within(self.side()) {
            Err(Illegal::OffBoard(square))
        } else if self.piece_at(square).is_some() {
            Err(Illegal::SharedSquare(square))
        } else if self.is_dead(piece, square) {
            Err(Illegal::DeadPiece(square, piece))
        } else if piece.kind == Kind::Pawn && self.has_pawn_on_file(piece.owner, square.x) {
            Err(Illegal::TwoPawns(square, piece.owner))
        } else if piece.kind == Kind::King && self.kings[piece.owner].is_some() {
            Err(Illegal::TwoKings(square, piece.owner))
        } else {
            self.put(square, piece);
            Ok(())
        }
    }

    /// The pieces in reading order, and all else but the turn.
    pub(crate) fn setup(&self) -> Setup {
        let mut pieces: Vec<_> = self.pieces().collect();
        pieces.sort_unstable_by_key(|&(square, _)| square);
        Setup { side: self.side(), zone: self.zone, attacker: self.attacker, pieces, hands: self.hands }
    }

    pub(crate) fn side(&self) -> i32 {
        self.grid.side()
    }

    pub(crate) fn zone(&self) -> i32 {
        self.zone
    }

    pub(crate) fn attacker(&self) -> Player {
        self.attacker
    }

    pub(crate) fn turn(&self) -> Player {
        self.turn
    }

    pub(crate) fn hand(&self, player: Player) -> Hand {
        self.hands[player]
    }

    #[inline]
    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        self.grid.get(square)
    }

    /// The pieces on the board, in no particular order.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.grid.pieces()
    }

    /// The square of the defender's king.
    pub(crate) fn king(&self) -> Square {
        self.kings[self.attacker.other()].expect("validation requires the defender's king")
    }

    pub(super) fn king_of(&self, player: Player) -> Option<Square> {
        self.kings[player]
    }

    pub(crate) fn has_pawn_on_file(&self, player: Player, x: i32) -> bool {
        self.pawn_files[player].contains(&x)
    }

    pub(super) fn pawn_count(&self, player: Player) -> usize {
        self.pawn_files[player].len()
    }

    pub(super) fn is_ranged(&self) -> bool {
        self.ranged
    }

    /// A hash of the board and the turn.
    pub(super) fn board_fingerprint(&self) -> u128 {
        self.board_fingerprint
    }

    /// A hash of the board, the turn and the hands.
    pub(super) fn fingerprint(&self) -> u128 {
        self.board_fingerprint.wrapping_add(fingerprint::of_hands(&self.hands))
    }

    /// The [`fingerprint`](Self::fingerprint) that a legal move leads to.
    pub(super) fn fingerprint_after(&self, played: Move) -> u128 {
        let on = |square| self.piece_at(square).map_or(0, |piece| fingerprint::of_piece(square, piece));
        let mut hands = self.hands;
        let (kind, lifted) = match played {
            Move::Drop { kind, .. } => {
                hands[self.turn][kind] -= 1;
                (kind, 0)
            }
            Move::Shift { from, to, promote } => {
                if let Some(captured) = self.piece_at(to) {
                    hands[self.turn][captured.kind.base()] += 1;
                }
                let kind = self.piece_at(from).expect("a move starts from a piece").kind;
                (kind.promoted().filter(|_| promote).unwrap_or(kind), on(from).wrapping_add(on(to)))
            }
        };
        let placed = fingerprint::of_piece(played.to(), Piece::new(self.turn, kind));
        let added = [placed, fingerprint::TURN, fingerprint::of_hands(&hands)];
        added.into_iter().fold(self.board_fingerprint.wrapping_sub(lifted), u128::wrapping_add)
    }

    /// Makes a move, which must be legal but for the safety of the mover's king.
    pub(crate) fn make(&mut self, played: Move) -> Played {
        let mut captured = None;
        match played {
            Move::Drop { kind, to } => {
                self.hands[self.turn][kind] -= 1;
                self.put(to, Piece::new(self.turn, kind));
            }
            Move::Shift { from, to, promote } => {
                if self.piece_at(to).is_some() {
                    let kind = self.take(to);
                    self.hands[self.turn][kind.base()] += 1;
                    captured = Some(kind);
                }
                let kind = self.take(from);
                self.put(to, Piece::new(self.turn, kind.promoted().filter(|_| promote).unwrap_or(kind)));
            }
        }
        self.pass_turn();
        Played { played, captured }
    }

    /// Takes back the last move.
    pub(crate) fn unmake(&mut self, Played { played, captured }: Played) {
        self.pass_turn();
        let kind = self.take(played.to());
        match played {
            Move::Drop { .. } => self.hands[self.turn][kind] += 1,
            Move::Shift { from, to, promote } => {
                self.put(from, Piece::new(self.turn, if promote { kind.base() } else { kind }));
                if let Some(kind) = captured {
                    self.hands[self.turn][kind.base()] -= 1;
                    self.put(to, Piece::new(self.turn.other(), kind));
                }
            }
        }
    }

    /// Takes back the moves of `history` until `length` are left.
    pub(crate) fn rewind(&mut self, history: &mut Vec<Played>, length: usize) {
        for played in history.drain(length..).rev() {
            self.unmake(played);
        }
    }

    /// Sets these squares and the turn, by no rule. Gives what stood on them.
    pub(super) fn rearrange(
        &mut self,
        squares: Vec<(Square, Option<Piece>)>,
        turn: Player,
    ) -> Vec<(Square, Option<Piece>)> {
        let earlier: Vec<_> = squares.iter().map(|&(square, _)| (square, self.piece_at(square))).collect();
        earlier.iter().filter(|(_, piece)| piece.is_some()).for_each(|&(square, _)| _ = self.take(square));
        for (square, piece) in squares {
            if let Some(piece) = piece {
                self.put(square, piece);
            }
        }
        if self.turn != turn {
            self.pass_turn();
        }
        earlier
    }

    fn pass_turn(&mut self) {
        self.turn = self.turn.other();
        self.board_fingerprint = self.board_fingerprint.wrapping_add(fingerprint::TURN);
    }

    fn put(&mut self, square: Square, piece: Piece) {
        self.grid.replace(square, Some(piece));
        self.board_fingerprint = self.board_fingerprint.wrapping_add(fingerprint::of_piece(square, piece));
        if piece.kind == Kind::King {
            self.kings[piece.owner] = Some(square);
            if piece.owner != self.attacker {
                self.grid.focus(square);
            }
        } else if piece.kind == Kind::Pawn {
            self.pawn_files[piece.owner].insert(square.x);
        } else if piece.kind.is_ranged() && piece.owner == self.attacker {
            self.ranged_attackers.insert(square);
        }
    }

    pub(super) fn take(&mut self, square: Square) -> Kind {
        let piece = self.grid.replace(square, None).expect("a move starts from a piece");
        self.board_fingerprint = self.board_fingerprint.wrapping_sub(fingerprint::of_piece(square, piece));
        if piece.kind == Kind::Pawn {
            self.pawn_files[piece.owner].remove(&square.x);
        } else if piece.kind.is_ranged() {
            self.ranged_attackers.remove(&square);
        }
        piece.kind
    }
}
