//! Pictures of puzzles and their solutions.

use super::square::PackedSquare;
use super::strategy::{Ply, Strategy};
use super::{Geister, Purple, Reading};
use crate::core::Draw;
use crate::core::picture::{Board, Form, Glyph, Ink, Picture, Point, Step};

const PIECES: [(char, Form, Ink, &str); 5] = [
    ('B', Form::WedgeUp, Ink::Blue, "solver's blue"),
    ('R', Form::WedgeUp, Ink::Red, "solver's red"),
    ('u', Form::WedgeDown, Ink::Purple, "hidden"),
    ('b', Form::WedgeDown, Ink::Blue, "revealed blue"),
    ('r', Form::WedgeDown, Ink::Red, "revealed red"),
];

fn glyph(letter: char) -> Option<Glyph> {
    PIECES
        .iter()
        .find(|piece| piece.0 == letter)
        .map(|&(_, form, ink, _)| Glyph::lettered(letter.to_string(), form, ink))
}

fn point(square: PackedSquare) -> Point {
    (square.file().into(), square.row().into())
}

fn steps(line: Vec<Ply>) -> Vec<Step> {
    let step = |(position, played): Ply| {
        let arrival = played.to.map(|to| (point(to), glyph(position.letter(played.from))));
        Step { label: played.to_string(), changes: [(point(played.from), None)].into_iter().chain(arrival).collect() }
    };
    line.into_iter().map(step).collect()
}

impl Draw for Geister {
    fn draw(&self) -> Picture {
        let Self { position, plies } = self;
        let caption = format!(
            "Geister: win by ply {plies}; the enemy has {} blue, {} red",
            position.blues_left, position.reds_left
        );
        let mut board = Board::new(caption, 6, 6);
        board.glyphs =
            PackedSquare::all().filter_map(|square| Some((point(square), glyph(position.letter(square))?))).collect();
        board.legend =
            PIECES.iter().filter_map(|&(letter, .., meaning)| Some((glyph(letter)?, meaning.to_owned()))).collect();
        Picture::Board(board)
    }

    fn steps(&self, strategy: &Strategy) -> Vec<Step> {
        steps(strategy.main_line(self, Reading::Hidden))
    }
}

impl Draw for Purple {
    fn draw(&self) -> Picture {
        self.puzzle.draw()
    }

    fn steps(&self, strategy: &Strategy) -> Vec<Step> {
        steps(strategy.main_line(&self.puzzle, self.reading))
    }
}
