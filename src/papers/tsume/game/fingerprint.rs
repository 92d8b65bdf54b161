//! 128-bit hashes that stand for positions. A position's is the wrapping sum of its parts',
//! so a series of moves changes it by the same amount wherever it is played.

use super::{Hand, Kind, Piece};
use crate::core::Square;
use crate::core::hash::wide;

/// Added at every move. Twice this is zero.
pub(super) const TURN: u128 = 1 << 127;

const HAND_KEYS: [u128; 14] = {
    let mut keys = [0; 14];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = wide(!(index as u64));
        index += 1;
    }
    keys
};

pub(super) fn of_piece(square: Square, piece: Piece) -> u128 {
    wide((square.x as u64) << 34 | (square.y as u64) << 5 | (piece.kind as u64) << 1 | piece.owner as u64)
}

pub(super) fn of_hands(hands: &[Hand; 2]) -> u128 {
    let counts = hands.iter().flat_map(|hand| Kind::IN_HAND.map(|kind| u128::from(hand[kind])));
    counts.zip(HAND_KEYS).fold(0, |sum, (count, key)| sum.wrapping_add(key.wrapping_mul(count)))
}
