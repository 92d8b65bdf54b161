//! A gadget's drawing as plain data, and its edits. What a drawing means is for its contract to say.

use std::collections::HashSet;
use std::fmt;

use itertools::{Itertools, chain, iproduct};

use super::Place;
use crate::core::grid::read_grid;
use crate::core::picture::{Board, Form, Glyph, Ink, Picture, Point};
use crate::core::{InputError, Line, Source};

const MAX_SIDE: usize = 100;
const MAX_EDGES: usize = 10_000;
const WRONG_MEDIUM: &str = "an edit is made in its drawing's medium";

/// What the gadgets of a set are drawn in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Medium {
    /// Rows of one symbol a cell. A small letter that is no symbol stands for its capital.
    Grid {
        /// What an edit may put in a cell. The first is the empty cell.
        symbols: String,
        /// Further symbols, which edits neither put nor take away.
        fixed: String,
    },
    /// Lines `edge TAIL HEAD`. Another first word gives another kind of edge.
    Graph,
}

/// One line of a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The line's first word, in small letters.
    pub kind: String,
    /// The vertex that it leaves.
    pub tail: String,
    /// The vertex that it enters.
    pub head: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Drawing {
    Grid(Vec<Vec<char>>),
    Graph(Vec<Edge>),
}

/// Cells, each with the symbol that is put there.
pub(crate) type Cells = Vec<(Point, char)>;

/// One change to a drawing.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// It sets one cell, or all the cells of a piece.
    Cells(Cells),
    /// What takes the place of the edge of this index. The index after the last adds one.
    Edge(usize, Option<Edge>),
}

impl Drawing {
    pub(super) fn read(source: &Source, body: &[Line], medium: &Medium) -> Result<Self, InputError> {
        let Medium::Grid { symbols, fixed } = medium else {
            if let Some(line) = body.get(MAX_EDGES) {
                return Err(line.error(format!("the edges are past the limit of {MAX_EDGES}")));
            }
            let edge = |line: &Line| match line.words().map(|word| word.text().to_owned()).collect_tuple() {
                Some((kind, tail, head)) => Ok(Edge { kind: kind.to_lowercase(), tail, head }),
                None => Err(line.expected("`edge TAIL HEAD`")),
            };
            body.iter().try_for_each(|line| line.require_decoded())?;
            return body.iter().map(edge).try_collect().map(Self::Graph);
        };
        let (known, mut rows) = (chain(symbols.chars(), fixed.chars()).collect_vec(), Vec::new());
        read_grid(source, body.iter().copied(), MAX_SIDE, |_, y, typed, token| {
            let symbol = [typed, typed.to_ascii_uppercase()].into_iter().find(|symbol| known.contains(symbol));
            rows.resize(y + 1, Vec::new());
            rows[y].push(symbol.ok_or_else(|| token.expected(&format!("one of {}", known.iter().join(" "))))?);
            Ok(())
        })?;
        Ok(Self::Grid(rows))
    }

    /// In reading order. A graph has none.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Point, char)> {
        let rows = if let Self::Grid(rows) = self { &rows[..] } else { &[] };
        (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row).map(move |(x, &symbol)| ((x, y), symbol)))
    }

    /// A grid has none.
    pub(super) fn edges(&self) -> &[Edge] {
        if let Self::Graph(edges) = self { edges } else { &[] }
    }

    /// Every edit of one cell or one edge. The order is fixed, so that a seed names a sample.
    pub(super) fn edits(&self, medium: &Medium) -> Vec<Edit> {
        let Medium::Grid { symbols, fixed } = medium else { return edge_edits(self.edges()) };
        let free = self.cells().filter(|&(_, old)| !fixed.contains(old));
        let changes = iproduct!(free, symbols.chars()).filter(|&((_, old), new)| old != new);
        changes.map(|((cell, _), new)| Edit::Cells(vec![(cell, new)])).collect()
    }

    /// In words, such as `(3,4) W to .`.
    pub(crate) fn describe(&self, edit: &Edit) -> String {
        match (self, edit) {
            (Self::Grid(rows), Edit::Cells(cells)) => cells
                .iter()
                .map(|&((x, y), new)| format!("({x},{y}) {} to {new}", rows[y as usize][x as usize]))
                .join(", "),
            (Self::Graph(edges), Edit::Edge(at, None)) => format!("remove {}", edges[*at]),
            (Self::Graph(edges), Edit::Edge(at, Some(new))) => {
                edges.get(*at).map_or_else(|| format!("add {new}"), |old| format!("{old} to {new}"))
            }
            _ => unreachable!("{WRONG_MEDIUM}"),
        }
    }

    /// The cells or the vertices that an edit touches. Edits of a graph may shift each other's lines, so they all touch
    /// a vertex without a name.
    pub(super) fn places(&self, edit: &Edit) -> Vec<Place> {
        match edit {
            Edit::Cells(cells) => cells.iter().map(|&(cell, _)| Place::Cell(cell)).collect(),
            Edit::Edge(at, new) => {
                let ends = chain(self.edges().get(*at), new).flat_map(|edge| [edge.tail.clone(), edge.head.clone()]);
                chain([String::new()], ends).map(Place::Vertex).collect()
            }
        }
    }

    pub(crate) fn edited(&self, edit: &Edit) -> Self {
        let mut next = self.clone();
        match (&mut next, edit) {
            (Self::Grid(rows), Edit::Cells(cells)) => {
                for &((x, y), symbol) in cells {
                    rows[y as usize][x as usize] = symbol;
                }
            }
            (Self::Graph(edges), Edit::Edge(at, new)) => _ = edges.splice(*at..edges.len().min(at + 1), new.clone()),
            _ => unreachable!("{WRONG_MEDIUM}"),
        }
        next
    }

    pub(super) fn picture(&self) -> Picture {
        let Self::Grid(rows) = self else { return Picture::Text(self.to_string()) };
        let mut board = Board::new("", rows[0].len() as u64, rows.len() as u64);
        let glyph = |symbol: char| Glyph::lettered(symbol.to_string(), Form::Disc, Ink::White);
        board.glyphs = self.cells().map(|(cell, symbol)| (cell, glyph(symbol))).collect();
        Picture::Board(board)
    }
}

/// An edge is removed, reversed, moved at one end, or added. No edit repeats an edge that is there.
fn edge_edits(edges: &[Edge]) -> Vec<Edit> {
    let vertices = edges.iter().flat_map(|edge| [&edge.tail, &edge.head]).unique().collect_vec();
    let present: HashSet<_> = edges.iter().map(|edge| (&edge.tail, &edge.head)).collect();
    let put = |at: usize, (tail, head): (&String, &String)| {
        let kind = edges.get(at).map_or("edge", |old| &old.kind).to_owned();
        let is_new = !present.contains(&(tail, head));
        is_new.then(|| Edit::Edge(at, Some(Edge { kind, tail: tail.clone(), head: head.clone() })))
    };
    let mut edits = Vec::new();
    for (at, Edge { tail, head, .. }) in edges.iter().enumerate() {
        edits.push(Edit::Edge(at, None));
        let moved = vertices.iter().flat_map(|&end| [(end, head), (tail, end)]);
        edits.extend(chain([(head, tail)], moved).filter_map(|ends| put(at, ends)));
    }
    edits.extend(iproduct!(&vertices, &vertices).filter_map(|(tail, head)| put(edges.len(), (tail, head))));
    edits
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>{}", self.tail, self.head)
    }
}

/// The body of a gadget file.
impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid(rows) => rows.iter().try_for_each(|row| writeln!(f, "{}", String::from_iter(row))),
            Self::Graph(edges) => edges.iter().try_for_each(|it| writeln!(f, "{} {} {}", it.kind, it.tail, it.head)),
        }
    }
}
