//! Pictures as TikZ, to be `\input` into a paper. They need `\usepackage{tikz}` and nothing more.

use std::fmt::Write;

use itertools::Itertools;

use super::escape::latex;
use super::palette::{colour, corners, stroke, text_colour};
use super::placement::as_board;
use super::svg::trimmed;
use crate::core::picture::{Board, Form, Picture};

pub(crate) fn render(pictures: &[Picture]) -> String {
    let one = |picture: &Picture| match (as_board(picture), picture) {
        (Some(board), _) => tikz_picture(&board),
        (None, Picture::Text(text)) => {
            format!("\\begin{{tabular}}{{l}}\n{}\n\\end{{tabular}}\n", text.lines().map(latex_formula).join(" \\\\\n"))
        }
        (None, _) => String::new(),
    };
    pictures.iter().map(one).join("\n")
}

fn latex_formula(line: &str) -> String {
    let symbols = [('¬', "\\lnot"), ('∨', "\\lor"), ('∧', "\\land"), ('∃', "\\exists"), ('∀', "\\forall")];
    let spell = |character: char| {
        symbols
            .iter()
            .find(|(sign, _)| *sign == character)
            .map_or_else(|| latex(&character.to_string()), |(_, name)| format!("${name}$"))
    };
    line.chars().map(spell).collect()
}

/// `#rrggbb` in xcolor's inline notation.
fn paint(hex: &str) -> String {
    let channel = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap_or(0);
    format!("{{rgb,255:red,{};green,{};blue,{}}}", channel(1), channel(3), channel(5))
}

fn tikz_picture(board: &Board) -> String {
    let mut text = format!(
        "% {}\n\\begin{{tikzpicture}}[x=3.6mm, y=-3.6mm, font=\\tiny\\sffamily, inner sep=0]\n",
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
    text + "\\end{tikzpicture}\n"
}
