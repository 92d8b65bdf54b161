//! Every board with one blue and one red a side, by retrograde analysis. Any capture ends such a game.

use super::rules::{After, Position, Variant};
use super::square::PackedSquare;
use crate::core::{Exhausted, Meter, Player};
use crate::search::{Rules, Turn, Undecided, plies_to_win};

const PLACEMENTS: u32 = 36 * 36 * 36 * 36;
/// The placements are numbered with the solver to move, then with the enemy to move. The two ends come last.
const WON: u32 = 2 * PLACEMENTS;
const LOST: u32 = WON + 1;

/// The boards with the solver to move. No symmetry is folded, and a blue may stand on an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Census {
    pub boards: u64,
    pub wins: u64,
    pub longest: u16,
}

struct Placements {
    revealed: bool,
    rules: Variant,
}

/// A move is the number that it leads to.
impl Rules for Placements {
    type Position = u32;
    type Move = u32;

    fn turn(&self, &index: &u32, _: &mut Meter) -> Result<Turn<u32>, Undecided> {
        let Some(position) = position_at(index % PLACEMENTS, self.revealed).filter(|_| index < WON) else {
            return Ok(Turn::WonBy(Player::first_if(index == WON)));
        };
        let number = |after| match after {
            After::Won => WON,
            After::Lost => LOST,
            After::Open(next) => index_of(&next) + if index < PLACEMENTS { PLACEMENTS } else { 0 },
        };
        Ok(if index < PLACEMENTS {
            // A capture that may show either colour lists the losing one first.
            let worst = |played| number(position.after_solver(played, self.rules)[0]);
            Turn::ToMove(Player::First, position.solver_moves(self.rules).map(worst).collect())
        } else {
            let replies = position.enemy_moves(self.rules);
            Turn::ToMove(Player::Second, replies.map(|reply| number(position.after_enemy(reply))).collect())
        })
    }

    fn play(&self, _: &u32, &next: &u32) -> u32 {
        next
    }

    fn name(&self, next: &u32) -> String {
        next.to_string()
    }
}

pub(crate) fn two_against_two(revealed: bool, rules: Variant, meter: &mut Meter) -> Result<Census, Exhausted> {
    let plies = plies_to_win(&Placements { revealed, rules }, LOST + 1, meter)?;
    let wins = plies[..PLACEMENTS as usize].iter().flatten();
    let boards = (0..PLACEMENTS).filter(|&index| position_at(index, revealed).is_some()).count() as u64;
    Ok(Census { boards, wins: wins.clone().count() as u64, longest: wins.copied().max().unwrap_or(0) })
}

/// Two hidden pieces are alike, so only the index with the lower square first is in use.
fn position_at(index: u32, revealed: bool) -> Option<Position> {
    let [blue, red, first, second] =
        [36 * 36 * 36, 36 * 36, 36, 1].map(|place| PackedSquare((index / place % 36) as u8).bit());
    let (hidden, enemy_blue, enemy_red) = if revealed { (0, first, second) } else { (first | second, 0, 0) };
    let is_valid = (blue | red | first | second).count_ones() == 4 && (revealed || first < second);
    is_valid.then_some(Position { blue, red, hidden, enemy_blue, enemy_red, blues_left: 1, reds_left: 1 })
}

fn index_of(position: &Position) -> u32 {
    let last_hidden = position.hidden & position.hidden.wrapping_sub(1);
    let squares =
        [position.blue, position.red, position.enemy_blue | position.hidden, position.enemy_red | last_hidden];
    squares.into_iter().fold(0, |index, set| 36 * index + set.trailing_zeros())
}
