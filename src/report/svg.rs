//! Pictures as SVG. A cell is 10 units wide, and each kind of glyph is defined once.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::escape::markup;
use super::palette::{OUTLINE, PAPER, colour, corners, edge_colour, stroke, text_colour};
use super::placement::{as_board, overview};
use crate::core::checkpoint;
use crate::core::picture::{Board, Form, Glyph, Picture, Point};

/// A board with more glyphs is drawn as an overview.
const MAX_GLYPHS: usize = 400_000;
const OVERVIEW_SIDE: u64 = 500;
const MARGIN: f64 = 12.0;
const LINE_HEIGHT: f64 = 22.0;
const CHARACTER_WIDTH: f64 = 7.8;

/// One drawing of all the pictures, one below the other.
pub(crate) fn render(pictures: &[Picture]) -> String {
    let mut sheet = Sheet { body: String::new(), glyphs: FxHashMap::default(), width: 0.0, height: MARGIN };
    for picture in pictures {
        match (as_board(picture), picture) {
            (Some(board), _) if board.glyphs.len() > MAX_GLYPHS => sheet.board(&overview(&board, OVERVIEW_SIDE)),
            (Some(board), _) => sheet.board(&board),
            (None, Picture::Text(text)) => text.lines().for_each(|line| sheet.line(line, 0.0)),
            (None, _) => {}
        }
        sheet.height += MARGIN;
    }
    let (width, height) = ((sheet.width + 2.0 * MARGIN).ceil(), sheet.height.ceil());
    let definitions = sheet.glyphs.iter().sorted_by_key(|(_, id)| **id).map(|(glyph, id)| define(glyph, *id));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"ui-monospace, Menlo, Consolas, monospace\" font-size=\"13\" fill=\"{OUTLINE}\">\n\
         <defs>\n{}</defs>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        definitions.format(""),
        sheet.body
    )
}

fn define(glyph: &Glyph, id: usize) -> String {
    let ink = colour(glyph.ink);
    let shape = match glyph.form {
        Form::Ring => format!("<circle r=\"3.8\" fill=\"#fff\" stroke=\"{ink}\" stroke-width=\"1.4\"/>"),
        Form::Disc => format!("<circle r=\"4.4\" fill=\"{ink}\" stroke=\"{OUTLINE}\" stroke-width=\"0.5\"/>"),
        form => {
            let points = corners(form).iter().map(|(x, y)| format!("{x},{y}")).join(" ");
            let edge = edge_colour(form, glyph.ink);
            format!("<polygon points=\"{points}\" fill=\"{ink}\" stroke=\"{edge}\" stroke-width=\"0.4\"/>")
        }
    };
    let size = (12.0 / glyph.text.chars().count() as f64).min(5.6);
    let (fill, text, drop) = (text_colour(glyph.form, glyph.ink), markup(&glyph.text), size * 0.35);
    let label =
        format!("<text y=\"{drop:.1}\" font-size=\"{size:.1}\" text-anchor=\"middle\" fill=\"{fill}\">{text}</text>");
    format!("<g id=\"g{id}\">{shape}{}</g>\n", if glyph.lettered { &label } else { "" })
}

struct Sheet {
    body: String,
    glyphs: FxHashMap<Glyph, usize>,
    width: f64,
    height: f64,
}

impl Sheet {
    fn line(&mut self, text: &str, indent: f64) {
        let (x, y) = (MARGIN + indent, self.height + 15.0);
        let _ = writeln!(self.body, "<text x=\"{x}\" y=\"{y:.1}\" xml:space=\"preserve\">{}</text>", markup(text));
        self.width = self.width.max(indent + CHARACTER_WIDTH * text.chars().count() as f64);
        self.height += LINE_HEIGHT;
    }

    fn id(&mut self, glyph: &Glyph) -> usize {
        let next = self.glyphs.len();
        self.glyphs.get(glyph).copied().unwrap_or_else(|| *self.glyphs.entry(glyph.clone()).or_insert(next))
    }

    fn board(&mut self, board: &Board) {
        board.caption.lines().for_each(|line| self.line(line, 0.0));
        let (width, height) = (10 * board.width, 10 * board.height);
        let longest = width.max(height).max(1) as f64;
        let scale = (900.0 / longest).clamp(0.4, 3.6).min(8000.0 / longest);
        let _ = writeln!(self.body, "<g transform=\"translate({MARGIN} {:.1}) scale({scale:.5})\">", self.height);
        if !board.is_graph {
            let _ = writeln!(self.body, "<rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>");
        }
        if !board.is_graph && longest <= 3000.0 {
            let columns = (0..=board.width).map(|x| format!("M{} 0V{height}", 10 * x));
            let rules = columns.chain((0..=board.height).map(|y| format!("M0 {}H{width}", 10 * y))).join("");
            let _ = writeln!(self.body, "<path d=\"{rules}\" stroke=\"#d9d2bf\" stroke-width=\"0.3\"/>");
        }
        let centre = |(x, y): Point| (10 * (x - board.origin.0) + 5, 10 * (y - board.origin.1) + 5);
        for (cell, glyph) in &board.glyphs {
            checkpoint();
            let ((x, y), id) = (centre(*cell), self.id(glyph));
            let _ = writeln!(self.body, "<use href=\"#g{id}\" x=\"{x}\" y=\"{y}\"/>");
        }
        for (index, path) in board.paths.iter().enumerate() {
            self.arrow(&path.iter().map(|&cell| centre(cell)).collect_vec(), board, stroke(board, index));
        }
        for (cell, words) in &board.labels {
            let ((x, y), words) = (centre(*cell), markup(words));
            let _ = writeln!(
                self.body,
                "<text x=\"{x}\" y=\"{}\" font-size=\"4.6\" text-anchor=\"middle\">{words}</text>",
                y + 2
            );
        }
        self.body += "</g>\n";
        self.width = self.width.max(scale * width as f64);
        self.height += scale * height as f64 + 6.0;
        for (glyph, meaning) in &board.legend {
            let (id, x, y) = (self.id(glyph), MARGIN + 8.0, self.height + 10.0);
            let _ = writeln!(self.body, "<use href=\"#g{id}\" transform=\"translate({x} {y:.1}) scale(1.6)\"/>");
            self.line(meaning, 24.0);
        }
    }

    fn arrow(&mut self, path: &[Point], board: &Board, ink: &str) {
        checkpoint();
        let points = trimmed(path, if board.is_graph { 4.6 } else { 0.0 });
        let [.., (from_x, from_y), (x, y)] = points[..] else { return };
        let line = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
        let angle = (y - from_y).atan2(x - from_x).to_degrees();
        let _ = writeln!(
            self.body,
            "<polyline points=\"{line}\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"0.8\" stroke-linejoin=\"round\"/>"
        );
        if !board.strokes.lack_arrows {
            let placed = format!("translate({x:.1} {y:.1}) rotate({angle:.0})");
            let _ = writeln!(self.body, "<path d=\"M0.6 0l-4.2 -1.9v3.8z\" fill=\"{ink}\" transform=\"{placed}\"/>");
        }
    }
}

/// The path with `gap` cut off each end, so that an edge stops at the rim of its vertices.
pub(super) fn trimmed(path: &[Point], gap: f64) -> Vec<(f64, f64)> {
    let mut points = path.iter().dedup().map(|&(x, y)| (x as f64, y as f64)).collect_vec();
    for _ in 0..2 {
        if let [.., (from_x, from_y), (x, y)] = &mut points[..] {
            let share = gap / (*x - *from_x).hypot(*y - *from_y);
            (*x, *y) = (*x + share * (*from_x - *x), *y + share * (*from_y - *y));
        }
        points.reverse();
    }
    points
}
