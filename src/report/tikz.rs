//! Pictures as TikZ, to be `\input` into a paper. They need `\usepackage{tikz}` and nothing more.
//!
//! Each panel is a `tikzpicture`, so TeX breaks a row of them where the column ends.

use std::borrow::Cow;

use itertools::{Itertools, chain};

use super::escape::latex;
use super::palette::colour;
use super::placement::{as_board, overview};
use super::scene::{Scene, graphics_of, legend, short};
use crate::core::OutputKind;
use crate::core::graphic::{Graphic, Pen, Xy, centre_of};
use crate::core::picture::{Board, Glyph, Ink, Picture};

/// TeX's memory holds a few thousand shapes.
const MAX_GLYPHS: usize = 4000;
const OVERVIEW_SIDE: u64 = 48;
/// In millimetres: the side of a cell, a column of a journal, and a page.
const CELL: f64 = 4.5;
const COLUMN: f64 = 84.0;
const PAGE: f64 = 180.0;
const POINTS_A_MILLIMETRE: f64 = 2.845;

pub(crate) fn render(pictures: &[Picture]) -> String {
    let fitting = |board: Cow<Board>| {
        let is_large = board.glyphs.len() + board.paths.len() > MAX_GLYPHS || board.width.max(board.height) > 1000;
        if is_large { overview(&board, OVERVIEW_SIDE) } else { board.into_owned() }
    };
    let boards = pictures.iter().map(|picture| as_board(picture).map(fitting)).collect_vec();
    let scenes = boards.iter().map(|board| board.as_ref().map(Scene::of)).collect_vec();
    let width = if pictures.len() > 4 { COLUMN / 3.3 } else { COLUMN };
    let unit = scenes.iter().flatten().map(|it| (width / it.size.0).min(PAGE / it.size.1)).fold(CELL, f64::min);
    let mut text = String::new();
    for ((picture, board), scene) in pictures.iter().zip(&boards).zip(&scenes) {
        text += &match (board.as_ref().zip(scene.as_ref()), picture) {
            (Some((board, scene)), _) => panel(board, scene, unit, text.is_empty()),
            (None, Picture::Text(lines)) => {
                let rows = lines.lines().map(latex).join(" \\tabularnewline\n");
                format!("{}\n{rows}\n\\end{{tabular}}\n", OutputKind::TIKZ_TEXT)
            }
            (None, _) => String::new(),
        };
    }
    let entry = |(glyph, meaning): &(Glyph, String)| {
        let name = format!("\\node[anchor=west, font=\\footnotesize\\sffamily] at (0.8,0) {{{}}};\n", latex(meaning));
        environment(3.0, graphics_of(glyph).iter().map(|it| command(it, 3.0)).chain([name]))
    };
    let entries = legend(boards.iter().flatten()).into_iter().map(entry).join("");
    if !entries.is_empty() {
        text += &format!("\\par\n{entries}");
    }
    if pictures.len() == 1 && entries.is_empty() {
        return text;
    }
    // Rather than leave a justified row short, TeX would let a panel run past the column.
    format!("{}\n{text}\\par}}\n", OutputKind::TIKZ_FIGURE)
}

fn environment(unit: f64, commands: impl Iterator<Item = String>) -> String {
    format!(
        "{0}[x={1}mm, y=-{1}mm, line join=round, line cap=round, inner sep=0]\n\
         {2}\\end{{tikzpicture}}\\hskip 0.8em plus 0.4em\\relax\n",
        OutputKind::TIKZ_PANEL,
        short(unit),
        commands.format("")
    )
}

fn panel(board: &Board, Scene { below, above, corner, size }: &Scene, unit: f64, is_first: bool) -> String {
    let placed = |(cell, glyph): &(_, Glyph)| {
        graphics_of(glyph).into_iter().map(|it| it.shifted(centre_of(*cell))).collect_vec()
    };
    let graphics = chain!(below.clone(), board.glyphs.iter().flat_map(placed), above.clone());
    // From the corner, so that no coordinate of a window on a large board passes TeX's greatest length.
    let commands = graphics.map(|graphic| command(&graphic.shifted((-corner.0, -corner.1)), unit));
    let bounds = format!("\\useasboundingbox (0,0) rectangle ({},{});\n", short(size.0), short(size.1));
    let drawing = environment(unit, chain([bounds], commands));
    if board.caption.is_empty() {
        return drawing;
    }
    let (opening, words) = (if is_first { "" } else { "\\par\n" }, latex(&board.caption));
    let title = format!("\\node[text width={COLUMN}mm, font=\\footnotesize\\sffamily] {{{words}}};\n");
    format!("{opening}{}\\par\\nopagebreak\n{drawing}", environment(unit, [title].into_iter()))
}

/// In xcolor's inline notation.
fn paint(ink: Ink) -> String {
    let channel = |at: usize| u8::from_str_radix(&colour(ink)[at..at + 2], 16).unwrap_or(0);
    format!("{{rgb,255:red,{};green,{};blue,{}}}", channel(1), channel(3), channel(5))
}

fn command(graphic: &Graphic, unit: f64) -> String {
    let place = |&(x, y): &Xy| format!("({},{})", short(x), short(y));
    let path = |fill: Option<Ink>, pen: Option<Pen>, outline: String| {
        let stroke = pen.map(|pen| format!("draw={}, line width={}mm", paint(pen.ink), short(pen.width * unit)));
        format!("\\path[{}] {outline};\n", chain(fill.map(|ink| format!("fill={}", paint(ink))), stroke).format(", "))
    };
    match graphic {
        Graphic::Line { points, pen } => path(None, Some(*pen), points.iter().map(place).join(" -- ")),
        Graphic::Polygon { points, fill, pen } => {
            path(*fill, *pen, points.iter().map(place).join(" -- ") + " -- cycle")
        }
        Graphic::Circle { centre, radius, fill, pen } => {
            path(*fill, *pen, format!("{} circle ({}mm)", place(centre), short(radius * unit)))
        }
        Graphic::Text { centre: (x, y), text, size, ink } => format!(
            "\\node[anchor=base, text={}, scale={}, font=\\fontsize{{10}}{{10}}\\sffamily] at {} {{{}}};\n",
            paint(*ink),
            short(size * unit * POINTS_A_MILLIMETRE / 10.0),
            place(&(*x, y + 0.33 * size)),
            latex(text)
        ),
    }
}
