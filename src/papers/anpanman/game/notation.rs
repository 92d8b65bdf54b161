//! Positions as in `A qqq/.../.../.../QQQ`, and moves as in `A5-B4`.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::position::{A, B, Move, Position, letter_of, view};
use super::team::{LETTERS, SquareIndex, Team};
use crate::core::{InputError, Line, Player, Source, stored_as_text};

impl Position {
    /// Letters that say more than is possible, such as `LQ` for `LZ`, are narrowed with a warning.
    pub(super) fn read(line: Line, source: &Source) -> Result<Self, InputError> {
        let [side, board] = line
            .words()
            .collect_array()
            .ok_or_else(|| line.expected("a side and a board, as in `A qqq/.../.../.../QQQ`"))?;
        let named = [("A", A), ("B", B)].into_iter().find(|(name, _)| side.is(name));
        let (_, side) = named.ok_or_else(|| side.expected("the side A or B"))?;
        let rows: [_; 5] = board.split('/').collect_array().ok_or_else(|| board.expected("five rows"))?;
        let mut teams = [Team::default(); 2];
        for (row, first) in rows.into_iter().zip((0..).step_by(3)) {
            let cells: [_; 3] = row.characters().collect_array().ok_or_else(|| row.expected("a row of three"))?;
            for ((letter, token), square) in cells.into_iter().zip(first..) {
                let types = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter));
                let types = types.ok_or_else(|| token.expected("one of . L D S X Y Z Q"))? as u8;
                let owner = if letter.is_ascii_uppercase() { A } else { B };
                let team = &mut teams[usize::from(owner != side)];
                *team = team.with(view(owner, square), types);
            }
        }
        let exact = |team: Team, owner: Player| {
            team.exact().ok_or_else(|| {
                board.error(format!(
                    "side {} needs one to three pieces of different types, one of them the leader",
                    letter_of(owner)
                ))
            })
        };
        let position = Self { side, mover: exact(teams[0], side)?, other: exact(teams[1], side.other())? };
        if [position.mover, position.other] != teams {
            source
                .warn(board.error(format!("some letters allow types that the others rule out; read as `{position}`")));
        }
        Ok(position)
    }

    /// The letter on a square of the printed board.
    pub(super) fn letter(self, square: SquareIndex) -> char {
        let (a, b) = if self.side == A { (self.mover, self.other) } else { (self.other, self.mover) };
        match a.at(square) {
            0 => LETTERS[usize::from(b.at(view(B, square)))].to_ascii_lowercase(),
            types => LETTERS[usize::from(types)],
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = (0..5).map(|row| (0..3).map(|file| self.letter(3 * row + file)).collect::<String>());
        write!(f, "{} {}", letter_of(self.side), rows.format("/"))
    }
}

impl FromStr for Position {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let source = Source::new("", text);
        Self::read(source.token(source.text()), &source).map_err(|error| error.cause)
    }
}

fn square_name(square: SquareIndex) -> String {
    format!("{}{}", char::from(b'A' + square % 3), square / 3 + 1)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", square_name(self.from), square_name(self.to))
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let square = |name: &str| (0..15).find(|&square| square_name(square).eq_ignore_ascii_case(name));
        let squares = text.split_once('-').and_then(|(from, to)| square(from).zip(square(to)));
        squares
            .map(|(from, to)| Self { from, to })
            .ok_or_else(|| format!("`{}` is not a move such as A5-B4", text.escape_debug()))
    }
}

stored_as_text!(Position, Move);
