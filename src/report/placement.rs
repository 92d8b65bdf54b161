//! Puts a graph on a board, so that one renderer serves both; and coarsens a board too large to draw.

use std::borrow::Cow;
use std::f64::consts::TAU;

use rustc_hash::FxHashMap;

use crate::core::picture::{Board, Form, Glyph, Graph, Ink, Picture, Point};
use crate::layout;

/// The most vertices of a graph whose picture is worth the time that short wires take.
const MAX_COMPACTED: usize = 3000;

/// The board to draw for a picture, unless it is text.
pub(super) fn as_board(picture: &Picture) -> Option<Cow<'_, Board>> {
    match picture {
        Picture::Text(_) => None,
        Picture::Board(board) => Some(Cow::Borrowed(board)),
        Picture::Graph(graph) => Some(Cow::Owned(on_grid(graph).unwrap_or_else(|| on_circle(graph)))),
    }
}

/// A drawing without crossings, for a planar graph of degree at most four.
pub(super) fn on_grid(graph: &Graph) -> Option<Board> {
    if let Some((left, top)) = graph.points.iter().copied().reduce(|(left, top), (x, y)| (left.min(x), top.min(y))) {
        let places: Vec<Point> = graph.points.iter().map(|(x, y)| (2 * (x - left), 2 * (y - top))).collect();
        let extent =
            places.iter().fold((0, 0), |(width, height), &(x, y)| (width.max(x as u64 + 1), height.max(y as u64 + 1)));
        let paths = graph.edges.iter().map(|&(tail, head)| vec![places[tail], places[head]]).collect();
        return Some(assemble(graph, extent, places.into_iter(), paths));
    }
    let drawing = match graph.vertices.len() {
        count @ ..=MAX_COMPACTED => layout::draw_rotating(&vec![None; count], &graph.edges).ok()?,
        count => layout::draw_loosely(count, &graph.edges).ok()?,
    };
    let spread = |(x, y): Point| (2 * x, 2 * y);
    let paths = drawing.wires.iter().map(|wire| wire.corners.iter().copied().map(spread).collect()).collect();
    let (width, height) = ((2 * drawing.width as u64).saturating_sub(1), (2 * drawing.height as u64).saturating_sub(1));
    Some(assemble(graph, (width, height), drawing.vertices.into_iter().map(spread), paths))
}

fn on_circle(graph: &Graph) -> Board {
    let count = graph.vertices.len();
    let radius = (count as f64 * 3.0 / TAU).max(3.0).ceil();
    let place = |vertex: usize| {
        let (sine, cosine) = (TAU * vertex as f64 / count as f64).sin_cos();
        (1 + (radius + radius * sine).round() as i64, 1 + (radius - radius * cosine).round() as i64)
    };
    let paths = graph.edges.iter().map(|&(tail, head)| match place(tail) {
        (x, y) if tail == head => vec![(x, y), (x + 1, y), (x + 1, y - 1), (x, y - 1), (x, y)],
        from => vec![from, place(head)],
    });
    let side = 2 * radius as u64 + 3;
    assemble(graph, (side, side), (0..count).map(place), paths.collect())
}

fn assemble(
    graph: &Graph,
    (width, height): (u64, u64),
    places: impl Iterator<Item = Point>,
    paths: Vec<Vec<Point>>,
) -> Board {
    let mut board = Board::new(graph.caption.clone(), width, height);
    let discs = graph.vertices.iter().map(|vertex| Glyph::lettered(vertex.label.clone(), Form::Disc, vertex.ink));
    board.glyphs = places.zip(discs).collect();
    board.paths = paths;
    (board.is_graph, board.strokes) = (true, graph.strokes.clone());
    board.legend =
        graph.legend.iter().map(|(ink, meaning)| (Glyph::plain("o", Form::Disc, *ink), meaning.clone())).collect();
    board
}

/// A map of where the glyphs are, with at most `side` cells a side.
pub(super) fn overview(board: &Board, side: u64) -> Board {
    let scale = board.width.max(board.height).div_ceil(side).max(1);
    let block = |(x, y): Point| ((x - board.origin.0) / scale as i64, (y - board.origin.1) / scale as i64);
    let mut counts: FxHashMap<Point, u64> = FxHashMap::default();
    board.glyphs.iter().for_each(|&(cell, _)| *counts.entry(block(cell)).or_default() += 1);
    let fullest = counts.values().copied().max().unwrap_or(0);
    let (few, many) = (Glyph::plain("+", Form::Square, Ink::Grey), Glyph::plain("#", Form::Square, Ink::Black));
    let focus = Glyph::plain("@", Form::Square, Ink::Red);
    let caption = format!("{} (overview: one cell for {scale} x {scale})", board.caption);
    let mut map = Board::new(caption, board.width.div_ceil(scale), board.height.div_ceil(scale));
    map.glyphs = counts
        .into_iter()
        .map(|(cell, count)| (cell, if 3 * count > fullest { many.clone() } else { few.clone() }))
        .collect();
    map.glyphs.sort_by_key(|&((x, y), _)| (y, x));
    map.glyphs.extend(board.focus.map(|cell| (block(cell), focus.clone())));
    map.legend = vec![(many, "many pieces".to_owned()), (few, "few".to_owned())];
    map.legend.extend(board.focus.map(|(x, y)| (focus, format!("the focus, ({x},{y})"))));
    map
}
