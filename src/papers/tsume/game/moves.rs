//! Moves and their USI notation.

use super::{Kind, Piece};
use crate::core::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Move {
    Shift { from: Square, to: Square, promote: bool },
    Drop { kind: Kind, to: Square },
}

impl Move {
    pub(crate) fn to(self) -> Square {
        match self {
            Self::Shift { to, .. } | Self::Drop { to, .. } => to,
        }
    }

    /// As in `7g7f`, `2c2b+` and `G*5b`.
    pub(crate) fn usi(self, side: i32) -> String {
        match self {
            Self::Shift { from, to, promote } => from.usi(side) + &to.usi(side) + if promote { "+" } else { "" },
            Self::Drop { kind, to } => format!("{}*{}", kind.letter(), to.usi(side)),
        }
    }

    pub(super) fn from_usi(text: &str, side: i32) -> Option<Self> {
        if let Some((letter, square)) = text.split_once('*') {
            let kind = Piece::from_letter(letter.parse().ok()?)?.kind;
            let (to, rest) = Square::strip_usi(square, side)?;
            return (kind != Kind::King && rest.is_empty()).then_some(Self::Drop { kind, to });
        }
        let (from, rest) = Square::strip_usi(text, side)?;
        let (to, rest) = Square::strip_usi(rest, side)?;
        matches!(rest, "" | "+").then_some(Self::Shift { from, to, promote: rest == "+" })
    }
}

/// A move that was made, with what it takes to unmake it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Played {
    pub played: Move,
    pub captured: Option<Kind>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Random;
    use crate::testing::for_all;

    #[test]
    fn usi_names_round_trip_on_any_board() {
        for side in [1, 9, 26, 27, 703, 50_000_000] {
            let moves = |random: &mut Random| {
                let [from, to] = [(); 2].map(|()| Square::new(random.below(side) as i32, random.below(side) as i32));
                [
                    Move::Shift { from, to, promote: random.one_in(2) },
                    Move::Drop { kind: Kind::IN_HAND[random.below(7)], to },
                ]
            };
            let read_back = |chosen: Move| Move::from_usi(&chosen.usi(side as i32), side as i32);
            for_all(100, moves, |moves, _| assert_eq!(moves.map(read_back), moves.map(Some)));
        }
    }

    #[test]
    fn files_count_from_the_right_and_ranks_go_on_after_z() {
        assert_eq!(Square::new(2, 6).usi(9), "7g");
        assert_eq!(Square::new(0, 26).usi(30), "30aa");
    }

    #[test]
    fn malformed_moves_are_refused() {
        for text in ["", "7g", "7g7f=", "0a1a", "10a1a", "1j1a", "K*5e", "P*5e+", "PP*5e", "1zzzzzzzzzz1a", "é*1a"] {
            assert_eq!(Move::from_usi(text, 9), None, "{text}");
        }
    }
}
