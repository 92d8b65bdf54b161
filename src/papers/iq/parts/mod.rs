//! The gadget set `iq`: the parts of the I.Q board, with claims about costs and ways through.

mod claim;

pub(crate) use self::claim::BAND;
use self::claim::{CostClaim, Port, refuted_at};
use super::game::{Cell, Cube, Site, glyph};
use crate::core::picture::{Board, Form, Glyph, Ink, Picture};
use crate::core::{Budget, InputError};
use crate::gadgets::{Contract, Failure, Finding, Gadgets, Medium, Sheet};
use crate::papers::files::files;

const FILES: &[(&str, &str)] = files!("iq": "variable" "clause" "door" "last-door");

impl Default for Gadgets<Part> {
    fn default() -> Self {
        let medium = Medium::Grid { symbols: ".NFA".into(), fixed: String::new() };
        Self::new("iq", medium, FILES, Part::read).expect("the built-in parts are well formed")
    }
}

/// A grid of cubes, with its ports and claims.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub width: usize,
    pub squares: Vec<(Site, Cell)>,
    ports: Vec<Port>,
    claims: Vec<(String, CostClaim)>,
    /// The built-in part's grid, whose rim is what the neighbours rely on.
    built_in: Vec<&'static str>,
}

impl Part {
    fn read(sheet: &Sheet) -> Result<Self, InputError> {
        let file = FILES.iter().find(|(name, _)| *name == sheet.name).expect("a built-in part's name").1;
        let built_in: Vec<_> = file.lines().filter(|line| !line.starts_with('#')).collect();
        let width = built_in[0].len();
        let square = |((x, y), letter)| (Site { x, y }, Cube::from_letter(letter).flatten());
        let squares = sheet.cells(width, BAND)?.into_iter().map(square).collect();
        let ports: Vec<Port> = sheet.ports.iter().map(|&word| Port::read(word, width)).collect::<Result<_, _>>()?;
        let claims =
            sheet.claims.iter().map(|&word| Ok((word.text().to_owned(), CostClaim::read(word, &ports, width)?)));
        Ok(Self { width, squares, claims: claims.collect::<Result<_, InputError>>()?, ports, built_in })
    }

    fn check_rim(&self) -> Result<(), Failure> {
        let on_rim =
            |cell: Site| cell.x == 0 || cell.y == 0 || cell.x + 1 == self.width as i64 || cell.y + 1 == BAND as i64;
        let mut squares = self.squares.iter().zip(self.built_in.iter().flat_map(|row| row.chars()));
        let changed = squares.find(|&(&(cell, square), letter)| on_rim(cell) && Cube::letter(square) != letter);
        changed.map_or(Ok(()), |(&(cell, _), letter)| refuted_at(cell, &format!("the neighbours need `{letter}` on")))
    }

    /// A cube that no claim prices would change the number of turns unseen.
    fn check_all_priced(&self) -> Result<(), Failure> {
        let is_priced = |cell| self.claims.iter().any(|(_, claim)| claim.prices(cell));
        let mut cubes = self.squares.iter().filter_map(|&(cell, square)| Some((cell, square?)));
        let unpriced =
            cubes.find(|&(cell, cube)| cube == Cube::Advantage || (cube == Cube::Normal && !is_priced(cell)));
        unpriced.map_or(Ok(()), |(cell, _)| refuted_at(cell, "no claim fixes the cost of the cube on"))
    }
}

impl Contract for Part {
    fn check(&self, _: &Budget) -> Vec<Finding> {
        let general = [Finding::new("rim", self.check_rim()), Finding::new("priced", self.check_all_priced())];
        let stated = self.claims.iter().map(|(text, claim)| Finding::new(text, claim.check(self.width, &self.squares)));
        general.into_iter().chain(stated).collect()
    }

    fn draw(&self) -> Option<Picture> {
        let mut board = Board::new("", self.width as u64, BAND as u64);
        board.glyphs =
            self.squares.iter().filter_map(|&(cell, square)| Some(((cell.x, cell.y), glyph(square?)))).collect();
        for (number, port) in self.ports.iter().enumerate() {
            let mark = Glyph::lettered(number.to_string(), Form::Ring, Ink::Blue);
            board.glyphs.push(((port.cell.x, port.cell.y), mark.clone()));
            board.legend.push((mark, port.name.clone()));
        }
        Some(Picture::Board(board))
    }
}
