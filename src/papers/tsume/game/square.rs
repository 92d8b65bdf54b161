//! The lines between squares, and their names. Rows are counted as Black sees the board.

use crate::core::grid::{Offset, Square};

pub(super) const DIRECTIONS: [Offset; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

impl Square {
    pub(super) fn is_within(self, side: i32) -> bool {
        (0..side).contains(&self.x) && (0..side).contains(&self.y)
    }

    /// The number of king's steps to `other`.
    pub(super) fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The direction of `other`, if it is another square of the same rank, file or diagonal.
    pub(super) fn direction_to(self, other: Self) -> Option<Offset> {
        let (dx, dy) = other - self;
        (self != other && (dx == 0 || dy == 0 || dx.abs() == dy.abs())).then_some((dx.signum(), dy.signum()))
    }

    /// The squares in one direction, without this one and without end.
    pub(super) fn ray(self, (dx, dy): Offset) -> impl Iterator<Item = Self> {
        (1..).map(move |steps| self + (dx * steps, dy * steps))
    }

    /// The USI name: the file from 1 at the right, then the rank in letters, which go on `z`, `aa`, `ab`.
    pub(crate) fn usi(self, side: i32) -> String {
        let mut name = (side - self.x).to_string();
        let digits = name.len();
        let mut rank = self.y + 1;
        while rank > 0 {
            name.insert(digits, char::from(b'a' + ((rank - 1) % 26) as u8));
            rank = (rank - 1) / 26;
        }
        name
    }

    /// The square whose USI name starts `text`, and the rest of the text.
    pub(super) fn strip_usi(text: &str, side: i32) -> Option<(Self, &str)> {
        let (file, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (rank, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_lowercase).count());
        let rank =
            rank.bytes().try_fold(0i32, |n, letter| n.checked_mul(26)?.checked_add(i32::from(letter - b'a') + 1));
        let square = Self::new(side.checked_sub(file.parse().ok()?)?, rank? - 1);
        square.is_within(side).then_some((square, rest))
    }
}
