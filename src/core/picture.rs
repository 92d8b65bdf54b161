//! Pictures as plain data. A problem says what stands where; the reports render it as text, SVG, TikZ or HTML.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Problem;
use super::graphic::Graphic;
pub use super::ink::Ink;

/// A problem whose instances can be shown. An empty `impl` shows the instance's text.
pub trait Draw: Problem {
    /// The instance as a picture, of a size in proportion to the instance.
    fn draw(&self) -> Picture {
        Picture::Text(self.write())
    }

    /// The main line of a valid certificate, as changes to the [`Board`] that [`draw`](Self::draw) gives.
    fn steps(&self, _certificate: &Self::Certificate) -> Vec<Step> {
        Vec::new()
    }
}

/// Something to look at.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Picture {
    /// Lines of text.
    Text(String),
    /// Things on a grid.
    Board(Board),
    /// A directed graph. The renderer places it.
    Graph(Graph),
}

/// A cell as (x, y) from the top left.
pub type Point = (i64, i64);

/// A sparse grid.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Board {
    /// The line above the picture.
    pub caption: String,
    /// The top left cell of the part shown.
    pub origin: Point,
    /// The columns shown.
    pub width: u64,
    /// The rows shown.
    pub height: u64,
    /// What stands where. Where two share a cell, the later one is on top.
    pub glyphs: Vec<(Point, Glyph)>,
    /// Lines through cell centres, with an arrow at the end.
    pub paths: Vec<Vec<Point>>,
    /// The cell that a small window must show, such as the king's.
    pub focus: Option<Point>,
    /// What the glyphs mean.
    pub legend: Vec<(Glyph, String)>,
    /// Set by the renderer on a graph that it has placed: no squares, and the paths are edges.
    pub(crate) is_graph: bool,
    /// What the terminal shows of an empty cell, if not a dot.
    pub(crate) floor: Option<char>,
    pub(crate) strokes: Strokes,
    pub(crate) ruling: Ruling,
    /// What is drawn under the glyphs, and over them.
    pub(crate) below: Vec<Graphic>,
    pub(crate) above: Vec<Graphic>,
    /// What tells this panel from those beside it. It stands under the drawing, even of a bare figure.
    pub(crate) name: String,
    /// What the graphics say, for the terminal, which cannot draw them.
    pub(crate) words: String,
}

/// The lines that are printed on an empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ruling {
    /// Round each cell.
    #[default]
    Squares,
    /// At the corners of the cells.
    Dots,
    /// Through the centres, as in Go.
    Lines,
    None,
}

/// The place of one tile on a board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Outline {
    /// The top left cell.
    pub from: Point,
    /// The bottom right cell.
    pub to: Point,
    /// Whether it is the part at fault.
    pub is_blamed: bool,
}

impl Outline {
    pub(crate) fn square(from: Point, side: i32, is_blamed: bool) -> Self {
        Self { from, to: (from.0 + i64::from(side) - 1, from.1 + i64::from(side) - 1), is_blamed }
    }
}

/// How the paths of a board, or the edges of a graph, are drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Strokes {
    pub lack_arrows: bool,
    /// A colour for each, or none for the usual one.
    pub inks: Vec<Ink>,
}

impl Board {
    /// An empty board with its origin at (0, 0).
    pub fn new(caption: impl Into<String>, width: u64, height: u64) -> Self {
        Self { caption: caption.into(), width, height, ..Self::default() }
    }

    /// A figure that has no cells.
    pub(crate) fn of_graphics(above: Vec<Graphic>, words: String) -> Self {
        Self { above, words, ruling: Ruling::None, ..Self::default() }
    }

    /// Only the cells from one corner to the other, and the graphics that lie on them.
    pub(crate) fn cropped(mut self, from: Point, to: Point) -> Self {
        let is_inside = |&(x, y): &(f64, f64)| {
            (from.0 as f64 - 0.6..to.0 as f64 + 0.6).contains(&x)
                && (from.1 as f64 - 0.6..to.1 as f64 + 0.6).contains(&y)
        };
        self.glyphs.retain(|&((x, y), _)| is_inside(&(x as f64, y as f64)));
        [&mut self.below, &mut self.above]
            .into_iter()
            .for_each(|all| all.retain(|it| it.extremes().iter().all(is_inside)));
        Self { origin: from, width: from.0.abs_diff(to.0) + 1, height: from.1.abs_diff(to.1) + 1, ..self }
    }

    /// Grows the part shown until it holds this cell.
    pub(crate) fn include(&mut self, (x, y): Point) {
        let end = ((self.origin.0 + self.width as i64).max(x + 1), (self.origin.1 + self.height as i64).max(y + 1));
        self.origin = (self.origin.0.min(x), self.origin.1.min(y));
        (self.width, self.height) = (self.origin.0.abs_diff(end.0), self.origin.1.abs_diff(end.1));
    }

    /// Makes the changes of these moves.
    pub(crate) fn play(&mut self, steps: &[Step]) {
        let changes: BTreeMap<_, _> = steps.iter().flat_map(|step| step.changes.clone()).collect();
        self.glyphs.retain(|(cell, _)| !changes.contains_key(cell));
        self.glyphs.extend(changes.into_iter().filter_map(|(cell, glyph)| Some((cell, glyph?))));
    }
}

/// The [`Board::glyphs`] of a board that may be too large for the budget.
pub(crate) fn gather(glyphs: impl Iterator<Item = (Point, Glyph)>) -> Vec<(Point, Glyph)> {
    glyphs.inspect(|_| super::checkpoint()).collect()
}

/// One thing on a board. In JSON it is its text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Glyph {
    /// What the terminal shows: one or two narrow characters.
    pub text: Cow<'static, str>,
    /// Its outline in a drawing.
    pub form: Form,
    /// Its colour.
    pub ink: Ink,
    /// Whether a drawing writes the text on it too.
    pub lettered: bool,
    /// What a drawing writes in place of the text.
    pub(crate) label: Option<Arc<str>>,
    /// For each side, clockwise from the top, whether its piece goes on into the next cell.
    pub(crate) joins: [bool; 4],
}

impl Glyph {
    /// A glyph that a drawing shows as a bare form.
    pub const fn plain(text: &'static str, form: Form, ink: Ink) -> Self {
        Self { text: Cow::Borrowed(text), form, ink, lettered: false, label: None, joins: [false; 4] }
    }

    /// A glyph that a drawing shows with its text.
    pub fn lettered(text: impl Into<Cow<'static, str>>, form: Form, ink: Ink) -> Self {
        Self { text: text.into(), form, ink, lettered: true, label: None, joins: [false; 4] }
    }
}

impl Serialize for Glyph {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text.serialize(serializer)
    }
}

/// The outline of a [`Glyph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Form {
    /// Fills the cell.
    Square,
    /// A round piece.
    Disc,
    /// A hollow circle.
    Ring,
    /// A shogi piece that points up.
    WedgeUp,
    /// A shogi piece that points down.
    WedgeDown,
    /// A square piece, a little smaller than its cell.
    #[serde(alias = "piece")]
    Block,
    /// A block with a cross on it, as in Sokoban.
    Crate,
    /// A small disc.
    Dot,
    /// A disc with rays.
    Bulb,
    /// A star of five points.
    Star,
    /// Only the text.
    None,
}

/// A directed graph to be drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Graph {
    /// The line above the picture.
    pub caption: String,
    /// The vertices.
    pub vertices: Vec<Vertex>,
    /// The edges, as indices into `vertices`.
    pub edges: Vec<(usize, usize)>,
    /// What the colours mean.
    pub legend: Vec<(Ink, String)>,
    /// Where the vertices stand, if the graph says so itself.
    pub(crate) points: Vec<Point>,
    pub(crate) strokes: Strokes,
}

/// A vertex of a [`Graph`].
#[derive(Clone, Debug, PartialEq)]
pub struct Vertex {
    /// Its name.
    pub label: String,
    /// Its colour.
    pub ink: Ink,
}

/// One move of a line of play.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Step {
    /// The move in the game's notation.
    pub label: String,
    /// The cells that it changes, in order; `None` clears one.
    pub changes: Vec<(Point, Option<Glyph>)>,
}

impl Picture {
    /// Without its title and its legend.
    pub(crate) fn bare(mut self) -> Self {
        match &mut self {
            Self::Text(_) => {}
            Self::Board(board) => (board.caption, board.legend) = Default::default(),
            Self::Graph(graph) => (graph.caption, graph.legend) = Default::default(),
        }
        self
    }

    pub(crate) fn titled(mut self, title: String) -> Self {
        match &mut self {
            Self::Text(text) => *text = format!("{title}\n{text}"),
            Self::Board(board) => board.caption = title,
            Self::Graph(graph) => graph.caption = title,
        }
        self
    }
}

impl From<Board> for Picture {
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}

/// Panels under one title.
pub(crate) fn titled(mut panels: Vec<Board>, title: String) -> Vec<Picture> {
    if let Some(first) = panels.first_mut() {
        first.caption = title;
    }
    panels.into_iter().map(Picture::Board).collect()
}
