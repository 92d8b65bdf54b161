//! Pictures of a board and of a line of play.

use super::{Cell, Ostle, Position, Strategy};
use crate::core::picture::{self, Form, Glyph, Ink, Picture, Step};
use crate::core::{Budget, Draw, Square};

impl Cell {
    pub(crate) fn glyph(self) -> Option<Glyph> {
        match self {
            Self::Empty => None,
            Self::BLACK => Some(Glyph::plain("B", Form::Disc, Ink::Black)),
            Self::WHITE => Some(Glyph::plain("W", Form::Disc, Ink::White)),
            Self::Hole => Some(Glyph::plain("O", Form::Ring, Ink::Red)),
        }
    }
}

pub(crate) fn draw_cells(
    caption: String,
    (width, height): (usize, usize),
    cells: impl Iterator<Item = (Square, Cell)>,
) -> picture::Board {
    let mut board = picture::Board::new(caption, width as u64, height as u64);
    board.glyphs = picture::gather(cells.filter_map(|(point, cell)| Some((point.into(), cell.glyph()?))));
    board.focus = board.glyphs.iter().rfind(|(_, glyph)| glyph.form == Form::Ring).map(|&(point, _)| point);
    let meanings = [(Cell::BLACK, "black piece"), (Cell::WHITE, "white piece"), (Cell::Hole, "hole")];
    board.legend = meanings.iter().filter_map(|&(cell, meaning)| Some((cell.glyph()?, meaning.into()))).collect();
    board
}

impl Draw for Ostle {
    fn draw(&self) -> Picture {
        let Self { width, height, points, .. } = self;
        let caption = format!("ostle: {width} x {height}, first to {points}, Black to move");
        Picture::Board(draw_cells(caption, self.extent(), self.cells.iter().copied()))
    }

    fn steps(&self, strategy: &Strategy) -> Vec<Step> {
        let Ok(mut position) = Position::new(self, &mut Budget::default().start(u64::MAX)) else { return Vec::new() };
        let step = |played| {
            (position.winner().is_none() && position.is_legal(played)).then(|| {
                let (label, span) = (format!("{} {played}", position.mover().colour()), position.span(played));
                position.play(played);
                let changes = span.filter_map(|point| Some((point.into(), position.at(point)?.glyph()))).collect();
                Step { label, changes }
            })
        };
        strategy.main_line().into_iter().map_while(step).collect()
    }
}
