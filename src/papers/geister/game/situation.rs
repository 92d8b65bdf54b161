//! The plain rules as a game of perfect information with a limit on plies, on which both certificates are checked.

use std::iter::repeat;

use smallvec::{SmallVec, smallvec};

use super::Geister;
use super::rules::{After, Variant};
use super::square::Move;
use crate::core::{Meter, Player};
use crate::search::{Rules, Turn, Undecided};

/// A moment of play. The solver is `First`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Situation {
    /// One, or after a capture one for each colour that the piece may show.
    pub(super) boards: SmallVec<[After; 1]>,
    pub mover: Player,
    pub plies: u8,
}

impl Situation {
    pub(super) fn start(puzzle: &Geister) -> Self {
        Self { boards: smallvec![After::Open(puzzle.position)], mover: Player::First, plies: puzzle.plies }
    }
}

/// The enemy picks the board together with his reply, so the solver must win on all.
impl Rules for Variant {
    type Position = Situation;
    type Move = (usize, Move);

    fn turn(&self, situation: &Situation, _: &mut Meter) -> Result<Turn<Self::Move>, Undecided> {
        let is_won = situation.boards.iter().all(|&board| board == After::Won);
        if is_won || situation.plies == 0 || situation.boards.contains(&After::Lost) {
            return Ok(Turn::WonBy(Player::first_if(is_won)));
        }
        let mut moves = Vec::with_capacity(16);
        for (colour, board) in situation.boards.iter().enumerate() {
            match (board.open(), situation.mover) {
                (Some(board), Player::First) => moves.extend(repeat(colour).zip(board.solver_moves(*self))),
                (Some(board), Player::Second) => moves.extend(repeat(colour).zip(board.enemy_moves(*self))),
                (None, _) => {}
            }
        }
        Ok(Turn::ToMove(situation.mover, moves))
    }

    fn play(&self, situation: &Situation, &(colour, played): &Self::Move) -> Situation {
        let board = situation.boards[colour].open().expect("only an open board has moves");
        let boards = match situation.mover {
            Player::First => board.after_solver(played, *self).into_iter().collect(),
            Player::Second => smallvec![board.after_enemy(played)],
        };
        Situation { boards, mover: situation.mover.other(), plies: situation.plies - 1 }
    }

    fn name(&self, &(colour, played): &Self::Move) -> String {
        format!("{}{played}", if colour == 0 { "" } else { "(it was blue) " })
    }
}
