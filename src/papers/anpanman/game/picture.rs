//! Pictures of positions and lines of play.

use super::Anpanman;
use super::position::{Move, Position, letter_of};
use super::strategy::Strategy;
use crate::core::Draw;
use crate::core::picture::{Board, Form, Glyph, Ink, Picture, Point, Step};

fn glyph(letter: char) -> Option<Glyph> {
    let form = if letter.is_ascii_uppercase() { Form::WedgeUp } else { Form::WedgeDown };
    let ink = if "LDSlds".contains(letter) { Ink::Yellow } else { Ink::Purple };
    (letter != '.').then(|| Glyph::lettered(letter.to_string(), form, ink))
}

fn point(square: u8) -> Point {
    ((square % 3).into(), (square / 3).into())
}

impl Draw for Anpanman {
    fn draw(&self) -> Picture {
        let mut board =
            Board::new(format!("Anpanman shogi: {} to move; A moves up", letter_of(self.position.side)), 3, 5);
        board.glyphs =
            (0..15).filter_map(|square| Some((point(square), glyph(self.position.letter(square))?))).collect();
        let known = [('L', "leader"), ('D', "diagonal"), ('S', "sideways")];
        let open = [('X', "L or D"), ('Y', "L or S"), ('Z', "D or S"), ('Q', "any")];
        let entry = |(letter, meaning): (char, &str)| Some((glyph(letter)?, meaning.to_owned()));
        board.legend = known.into_iter().chain(open).filter_map(entry).collect();
        Picture::Board(board)
    }

    fn steps(&self, strategy: &Strategy) -> Vec<Step> {
        let step = |position: &mut Position, played: &Move| {
            let before = *position;
            let changes = match before.moves(self.rules).find(|(legal, _)| legal == played)?.1 {
                Some(next) => {
                    *position = next;
                    (0..15)
                        .filter(|&at| before.letter(at) != next.letter(at))
                        .map(|at| (point(at), glyph(next.letter(at))))
                        .collect()
                }
                None => vec![(point(played.from), None), (point(played.to), glyph(before.letter(played.from)))],
            };
            Some(Step { label: played.to_string(), changes })
        };
        strategy.line.iter().scan(self.position, step).collect()
    }
}
