//! The board file: a grid, or a list of cells for a board too large to write out.

use std::fmt::Write;

use itertools::Itertools;

use super::{Cell, MAX_POINTS, MAX_SIDE, MAX_THINGS, Ostle};
use crate::core::grid::{Extent, Square, read_grid};
use crate::core::{InputError, Line, Source, Token};

/// A grid of more cells would not fit the limit on the size of a file.
const MAX_GRID_CELLS: usize = 400_000_000;

pub(super) fn read(source: &Source) -> Result<Ostle, InputError> {
    let mut lines = source.lines().peekable();
    let mut header = |key| lines.next_if(|line| line.value_of(key).is_some()).and_then(|line| line.value_of(key));
    let points = header("points").map_or(Ok(1), |value| value.number("the points to win", 1..=MAX_POINTS.into()))?;
    let size = header("size");
    let mut cells = Vec::new();
    let Extent { width, height } = match size {
        Some(size) => read_list(size, lines, &mut cells)?,
        None => read_grid(source, lines, MAX_SIDE, |x, y, symbol, token| match Cell::read(symbol, token)? {
            Cell::Empty => Ok(()),
            cell => add(&mut cells, (Square::new(x as i32, y as i32), cell), token),
        })?,
    };
    Ok(Ostle { width, height, points: points as u32, cells })
}

fn add(cells: &mut Vec<(Square, Cell)>, entry: (Square, Cell), token: Token) -> Result<(), InputError> {
    if cells.len() == MAX_THINGS {
        return Err(token.error(format!("the pieces and holes are past the limit of {MAX_THINGS}")));
    }
    if cells.last().is_some_and(|&(last, _)| last >= entry.0) {
        return Err(token.error("the cells must come row by row, from left to right, each once"));
    }
    cells.push(entry);
    Ok(())
}

fn read_list<'a>(
    size: Token,
    lines: impl Iterator<Item = Line<'a>>,
    cells: &mut Vec<(Square, Cell)>,
) -> Result<Extent, InputError> {
    let (width, height) = size.words().collect_tuple().ok_or_else(|| size.expected("a width and a height"))?;
    let width = width.number("the width", 1..=MAX_SIDE as u64)?;
    let height = height.number("the height", 1..=MAX_SIDE as u64)?;
    for line in lines {
        let malformed = || line.expected("`B`, `W` or `O`, then x and y");
        let (symbol, x, y) = line.words().collect_tuple().ok_or_else(malformed)?;
        let symbol = symbol.text().chars().exactly_one().ok().and_then(|letter| Cell::read(letter, symbol).ok());
        let cell = symbol.filter(|&cell| cell != Cell::Empty).ok_or_else(malformed)?;
        let point = Square::new(x.number("x", 0..=width - 1)? as i32, y.number("y", 0..=height - 1)? as i32);
        add(cells, (point, cell), line)?;
    }
    Ok(Extent { width: width as usize, height: height as usize })
}

pub(super) fn write(game: &Ostle) -> String {
    let mut text = format!("points: {}\n", game.points);
    if game.width * game.height > MAX_GRID_CELLS {
        _ = writeln!(text, "size: {} {}", game.width, game.height);
        game.cells.iter().for_each(|(point, cell)| _ = writeln!(text, "{} {} {}", cell.symbol(), point.x, point.y));
        return text;
    }
    let blank = ".".repeat(game.width);
    let mut cells = game.cells.iter().peekable();
    text.reserve((game.width + 1) * game.height);
    for y in 0..game.height as i32 {
        let mut written = 0;
        while let Some((point, cell)) = cells.next_if(|(point, _)| point.y == y) {
            text += &blank[written..point.x as usize];
            text.push(cell.symbol());
            written = point.x as usize + 1;
        }
        text += &blank[written..];
        text.push('\n');
    }
    text
}
