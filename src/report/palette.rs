//! The colours and outlines that every kind of drawing shares.

use crate::core::picture::{Board, Form, Ink};

pub(super) const OUTLINE: &str = "#22272e";
pub(super) const PAPER: &str = "#f6f1e4";
const LINE: &str = "#d62f6e";

pub(super) fn colour(ink: Ink) -> &'static str {
    match ink {
        Ink::Black => "#2d333b",
        Ink::White => "#ffffff",
        Ink::Grey => "#b4b9bf",
        Ink::Red => "#d1342b",
        Ink::Orange => "#f0a030",
        Ink::Yellow => "#f3d98b",
        Ink::Green => "#3a9a5c",
        Ink::Blue => "#2f6fd0",
        Ink::Purple => "#8a4fc7",
    }
}

/// The colour of a board's path of this index.
pub(super) fn stroke(board: &Board, path: usize) -> &'static str {
    board.strokes.inks.get(path).map_or(if board.is_graph { OUTLINE } else { LINE }, |&ink| colour(ink))
}

/// The colour of a shape's rim. Squares that fill their cells are parted by paper, unless they are as pale as it.
pub(super) fn edge_colour(form: Form, ink: Ink) -> &'static str {
    match form {
        Form::Ring => colour(ink),
        Form::Square if ink != Ink::White => PAPER,
        _ => OUTLINE,
    }
}

/// The colour of text on a shape.
pub(super) fn text_colour(form: Form, ink: Ink) -> &'static str {
    let is_light = form == Form::Ring || matches!(ink, Ink::White | Ink::Grey | Ink::Orange | Ink::Yellow);
    if is_light { OUTLINE } else { "#ffffff" }
}

/// The corners of a form within a cell of side 10 whose centre is the origin; none for the round forms.
pub(super) fn corners(form: Form) -> &'static [(f64, f64)] {
    match form {
        Form::Square => &[(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)],
        Form::Block => &[(-4.2, -4.2), (4.2, -4.2), (4.2, 4.2), (-4.2, 4.2)],
        Form::WedgeUp => &[(0.0, -4.7), (3.3, -3.0), (4.3, 4.5), (-4.3, 4.5), (-3.3, -3.0)],
        Form::WedgeDown => &[(0.0, 4.7), (3.3, 3.0), (4.3, -4.5), (-4.3, -4.5), (-3.3, 3.0)],
        Form::Disc | Form::Ring => &[],
    }
}
