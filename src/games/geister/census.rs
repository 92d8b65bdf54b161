//! Every board with one blue and one red a side, by retrograde analysis. Any capture ends such a game.

use super::rules::{After, Position, Rules};
use super::square::Square;
use crate::core::{Exhausted, Meter};
use crate::search::and_or::Side;
use crate::search::retrograde::{Successor, plies_to_win};

const PLACEMENTS: u32 = 36 * 36 * 36 * 36;

/// The boards with the solver to move. No symmetry is folded, and a blue may stand on an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Census {
    pub boards: u64,
    pub wins: u64,
    pub longest: u16,
}

pub(crate) fn two_against_two(revealed: bool, rules: Rules, meter: &mut Meter) -> Result<Census, Exhausted> {
    let expand = |index: u32, successors: &mut Vec<Successor>| {
        let solver_moves_next = index < PLACEMENTS;
        let successor = |after| match after {
            After::Won => Successor::WonBy(Side::Attacker),
            After::Lost => Successor::WonBy(Side::Defender),
            After::Open(next) => Successor::Position(index_of(&next) + if solver_moves_next { PLACEMENTS } else { 0 }),
        };
        match position_at(index % PLACEMENTS, revealed) {
            // A capture that may show either colour lists the losing one first.
            Some(position) if solver_moves_next => {
                successors.extend(
                    position.solver_moves(rules).map(|played| successor(position.after_solver(played, rules)[0])),
                );
            }
            Some(position) => {
                successors.extend(position.enemy_moves(rules).map(|played| successor(position.after_enemy(played))))
            }
            None => {}
        }
        if solver_moves_next { Side::Attacker } else { Side::Defender }
    };
    let plies = plies_to_win(2 * PLACEMENTS, expand, meter)?;
    let wins = plies[..PLACEMENTS as usize].iter().flatten();
    let boards = (0..PLACEMENTS).filter(|&index| position_at(index, revealed).is_some()).count() as u64;
    Ok(Census { boards, wins: wins.clone().count() as u64, longest: wins.copied().max().unwrap_or(0) })
}

/// Two hidden pieces are alike, so only the index with the lower square first is in use.
fn position_at(index: u32, revealed: bool) -> Option<Position> {
    let [blue, red, first, second] =
        [36 * 36 * 36, 36 * 36, 36, 1].map(|place| Square((index / place % 36) as u8).bit());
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
