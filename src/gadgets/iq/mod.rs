//! The gadget set `iq`: the parts of the I.Q board, with claims about costs and ways through.

mod claim;

use self::claim::{Claim, Port};
use super::{Finding, GadgetSet, Mutant, Sheet};
use crate::core::grid::read_grid;
use crate::core::picture::{Board, Form, Glyph, Ink, Picture};
use crate::core::{Budget, InputError, Unproven};
use crate::games::iq::{Cell, Cube, Square, glyph};

/// Every part is one variable's band high.
pub(crate) const BAND: usize = 8;

pub(crate) struct IqParts;

/// A grid of cubes, with its ports and claims.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub width: usize,
    squares: Vec<Square>,
    ports: Vec<Port>,
    claims: Vec<(String, Claim)>,
    /// The built-in part's grid, whose rim is what the neighbours rely on.
    built_in: &'static str,
}

impl Part {
    pub(crate) fn squares(&self) -> impl Iterator<Item = (Cell, Square)> + '_ {
        self.squares
            .iter()
            .enumerate()
            .map(|(index, &square)| (Cell::new(index % self.width, index / self.width), square))
    }

    fn check_rim(&self) -> Result<(), Unproven> {
        let on_rim =
            |cell: Cell| cell.x == 0 || cell.y == 0 || cell.x + 1 == self.width as i64 || cell.y + 1 == BAND as i64;
        let standard = rows(self.built_in).flat_map(str::chars);
        match self
            .squares()
            .zip(standard)
            .find(|&((cell, square), letter)| on_rim(cell) && Cube::letter(square) != letter)
        {
            Some(((cell, _), letter)) => {
                Err(Unproven::rejected(format!("the neighbours need `{letter}` on ({},{})", cell.x, cell.y)))
            }
            None => Ok(()),
        }
    }

    /// A cube that no claim prices would change the number of turns unseen.
    fn check_all_priced(&self) -> Result<(), Unproven> {
        let is_priced = |cell| self.claims.iter().any(|(_, claim)| claim.prices(cell));
        let mut cubes = self.squares().filter_map(|(cell, square)| Some((cell, square?)));
        match cubes.find(|&(cell, cube)| cube == Cube::Advantage || (cube == Cube::Normal && !is_priced(cell))) {
            Some((cell, _)) => {
                Err(Unproven::rejected(format!("the cube on ({},{}) has no fixed cost", cell.x, cell.y)))
            }
            None => Ok(()),
        }
    }
}

fn rows(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

impl GadgetSet for IqParts {
    const NAME: &'static str = "iq";
    const BUILT_IN: &'static [(&'static str, &'static str)] = &[
        ("variable", include_str!("../../../fixtures/gadgets/iq/variable.txt")),
        ("clause", include_str!("../../../fixtures/gadgets/iq/clause.txt")),
        ("door", include_str!("../../../fixtures/gadgets/iq/door.txt")),
        ("last-door", include_str!("../../../fixtures/gadgets/iq/last-door.txt")),
    ];

    type Gadget = Part;

    fn read(sheet: &Sheet) -> Result<Part, InputError> {
        let built_in = Self::BUILT_IN.iter().find(|(name, _)| *name == sheet.name).map_or("", |(_, file)| file);
        let width = rows(built_in).next().map_or(0, str::len);
        let mut squares = Vec::new();
        let extent = read_grid(sheet.source, sheet.body.iter().copied(), 100, |_, _, letter, token| {
            squares.push(Cube::from_letter(letter).ok_or_else(|| token.expected("one of . N F A"))?);
            Ok(())
        })?;
        if (extent.width, extent.height) != (width, BAND) {
            return Err(sheet.body[0].error(format!("the part `{}` has {BAND} rows of {width} cells", sheet.name)));
        }
        let ports: Vec<Port> = sheet.ports.iter().map(|&word| Port::read(word, width)).collect::<Result<_, _>>()?;
        let claims = sheet.claims.iter().map(|&word| Ok((word.text().to_owned(), Claim::read(word, &ports, width)?)));
        Ok(Part { width, squares, claims: claims.collect::<Result<_, InputError>>()?, ports, built_in })
    }

    fn check(part: &Part, _: &Budget) -> Vec<Finding> {
        let general = [("rim", part.check_rim()), ("priced", part.check_all_priced())];
        let stated = part.claims.iter().map(|(text, claim)| (text.as_str(), claim.check(part)));
        general.into_iter().chain(stated).map(|(claim, outcome)| Finding { claim: claim.to_owned(), outcome }).collect()
    }

    fn mutants(part: &Part) -> Vec<Mutant<Part>> {
        let others = [None, Some(Cube::Normal), Some(Cube::Forbidden), Some(Cube::Advantage)];
        let edits =
            part.squares().enumerate().flat_map(|(index, (cell, was))| others.map(|new| (index, cell, was, new)));
        let mutant = |(index, cell, was, new): (usize, Cell, Square, Square)| {
            let mut gadget = part.clone();
            gadget.squares[index] = new;
            let edit = format!("({},{}) {} to {}", cell.x, cell.y, Cube::letter(was), Cube::letter(new));
            Mutant { edit, cell: Some((cell.x, cell.y)), is_removal: new.is_none(), gadget }
        };
        edits.filter(|(_, _, was, new)| was != new).map(mutant).collect()
    }

    fn draw(part: &Part) -> Picture {
        let mut board = Board::new("", part.width as u64, BAND as u64);
        board.glyphs = part.squares().filter_map(|(cell, square)| Some(((cell.x, cell.y), glyph(square?)))).collect();
        for (number, port) in part.ports.iter().enumerate() {
            let mark = Glyph::lettered(number.to_string(), Form::Ring, Ink::Blue);
            board.glyphs.push(((port.cell.x, port.cell.y), mark.clone()));
            board.legend.push((mark, port.name.clone()));
        }
        Picture::Board(board)
    }
}
