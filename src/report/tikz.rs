//! Pictures as TikZ, to be `\input` into a paper. They need `\usepackage{tikz}` and nothing more.

use std::fmt::Write;

use itertools::Itertools;

use super::escape::latex;
use super::palette::{colour, corners, stroke, text_colour};
use super::placement::{as_board, overview};
use super::svg::trimmed;
use crate::core::picture::{Board, Form, Picture};

/// TeX's memory holds a few thousand shapes, and a page this many cells at their usual size.
const MAX_GLYPHS: usize = 2500;
const OVERVIEW_SIDE: u64 = 48;
const CELLS_A_PAGE: f64 = 40.0;

pub(crate) fn render(pictures: &[Picture]) -> String {
    let one = |picture: &Picture| match (as_board(picture), picture) {
        (Some(board), _)
            if board.glyphs.len() + board.paths.len() > MAX_GLYPHS || board.width.max(board.height) > 1000 =>
        {
            tikz_picture(&overview(&board, OVERVIEW_SIDE))
        }
        (Some(board), _) => tikz_picture(&board),
        (None, Picture::Text(text)) => {
            format!(
                "\\begin{{tabular}}{{l}}\n{}\n\\end{{tabular}}\n",
                text.lines().map(latex).join(" \\tabularnewline\n")
            )
        }
        (None, _) => String::new(),
    };
    pictures.iter().map(one).join("\n")
}

/// `#rrggbb` in xcolor's inline notation.
fn paint(hex: &str) -> String {
    let channel = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap_or(0);
    format!("{{rgb,255:red,{};green,{};blue,{}}}", channel(1), channel(3), channel(5))
}

fn tikz_picture(board: &Board) -> String {
    let scale = (CELLS_A_PAGE / board.width.max(board.height).max(1) as f64).min(1.0);
    let mut text = format!(
        "\\begin{{tikzpicture}}[x=3.6mm, y=-3.6mm, scale={scale:.4}, every node/.style={{scale={scale:.4}}}, font=\\tiny\\sffamily, inner sep=0]\n\
         \\node[anchor=south west, scale={:.2}, text width=14cm] at (-0.5,-0.8) {{{}}};\n",
        1.0 / scale,
        latex(&board.caption)
    );
    if !board.is_graph {
        let _ = writeln!(
            text,
            "\\draw[black!15, shift={{(-0.5,-0.5)}}, step=3.6mm] (0,0) grid ({},{});",
            board.width, board.height
        );
    }
    let local = |(x, y): (i64, i64)| (x - board.origin.0, y - board.origin.1);
    for (cell, glyph) in &board.glyphs {
        let ((x, y), ink) = (local(*cell), paint(colour(glyph.ink)));
        let outline =
            corners(glyph.form).iter().map(|(dx, dy)| format!("+({:.2},{:.2})", dx / 10.0, dy / 10.0)).join(" -- ");
        let _ = match glyph.form {
            Form::Ring => writeln!(text, "\\draw[draw={ink}, fill=white, thick] ({x},{y}) circle (1.4mm);"),
            Form::Disc => writeln!(text, "\\draw[fill={ink}] ({x},{y}) circle (1.6mm);"),
            _ => writeln!(text, "\\draw[very thin, fill={ink}] ({x},{y}) {outline} -- cycle;"),
        };
        if glyph.lettered {
            let _ = writeln!(
                text,
                "\\node[text={}] at ({x},{y}) {{{}}};",
                paint(text_colour(glyph.form, glyph.ink)),
                latex(&glyph.text)
            );
        }
    }
    for (index, path) in board.paths.iter().enumerate().filter(|(_, path)| path.len() > 1) {
        let points = trimmed(&path.iter().copied().map(local).collect_vec(), if board.is_graph { 0.46 } else { 0.0 });
        let (tip, ink) = (if board.strokes.lack_arrows { "-" } else { "-stealth" }, paint(stroke(board, index)));
        let _ = writeln!(
            text,
            "\\draw[{tip}, draw={ink}] {};",
            points.iter().map(|(x, y)| format!("({x:.2},{y:.2})")).join(" -- ")
        );
    }
    for (cell, words) in &board.labels {
        let _ = writeln!(text, "\\node at ({},{}) {{{}}};", local(*cell).0, local(*cell).1, latex(words));
    }
    text + "\\end{tikzpicture}\n"
}
