//! The reader for boards written as one character a cell.

use super::{InputError, Line, Source, Token};

/// A grid's columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub width: usize,
    pub height: usize,
}

/// Calls `place(x, y, character, token)` for each cell of `rows`. White space between cells is skipped,
/// and all rows must be equally long.
pub(crate) fn read_grid<'a>(
    source: &Source,
    rows: impl Iterator<Item = Line<'a>>,
    max_side: usize,
    mut place: impl FnMut(usize, usize, char, Token<'a>) -> Result<(), InputError>,
) -> Result<Extent, InputError> {
    let mut extent = Extent { width: 0, height: 0 };
    for (y, row) in rows.enumerate() {
        let mut width = 0;
        for (character, token) in row.characters().filter(|(character, _)| !character.is_whitespace()) {
            if width >= max_side || y >= max_side {
                return Err(token.error(format!("the board's side is past the limit of {max_side}")));
            }
            place(width, y, character, token)?;
            width += 1;
        }
        if y > 0 && width != extent.width {
            return Err(row.end().error(format!("this row has {width} cells, but the first has {}", extent.width)));
        }
        extent = Extent { width, height: y + 1 };
    }
    if extent.height == 0 { Err(source.error_at_end("the file has no board")) } else { Ok(extent) }
}
