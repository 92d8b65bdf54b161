//! The nine Ostle tiles. They are reconstructions: the paper's figures are lost.

mod arena;
mod claim;
mod contract;
mod pattern;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use claim::Claim;
use itertools::Itertools;
pub(crate) use pattern::{PITCH, Pattern, SIDE, Symmetry};

use super::{Finding, GadgetSet, Mutant, Sheet};
use crate::core::grid::read_grid;
use crate::core::picture::{Form, Glyph, Ink, Picture};
use crate::core::{Budget, InputError};
use crate::games::ostle::{Cell, Point, draw_cells};
use crate::layout::Side;

/// What a tile does with the hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Start,
    Straight,
    Turn,
    SplitBlack,
    SplitWhite,
    MergeBlackLoses,
    MergeWhiteLoses,
    EndBlackLoses,
    EndWhiteLoses,
}

impl Role {
    /// In the order of [`OstleTiles::BUILT_IN`].
    pub(crate) const ALL: [Self; 9] = [
        Self::Start,
        Self::Straight,
        Self::Turn,
        Self::SplitBlack,
        Self::SplitWhite,
        Self::MergeBlackLoses,
        Self::MergeWhiteLoses,
        Self::EndBlackLoses,
        Self::EndWhiteLoses,
    ];

    pub(crate) fn name(self) -> &'static str {
        OstleTiles::BUILT_IN[self as usize].0
    }

    pub(crate) fn is_wire(self) -> bool {
        matches!(self, Self::Straight | Self::Turn)
    }

    pub(crate) fn is_merge(self) -> bool {
        matches!(self, Self::MergeBlackLoses | Self::MergeWhiteLoses)
    }

    /// Whether its exit may touch an entry of `next`. Between two of `merge-black-loses`, a row that is pushed out of
    /// the second meets a guard of the first, and Black can leave both changed; so a wire must part them.
    pub(crate) fn may_touch(self, next: Self) -> bool {
        [self, next] != [Self::MergeBlackLoses; 2]
    }

    /// How many of its ports are entries. They come first; a wire also works the other way.
    pub(crate) fn entries(self) -> usize {
        usize::from(self != Self::Start) + usize::from(self.is_merge())
    }
}

/// A square of cells with its ports and claims.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    role: Role,
    pattern: Pattern,
    ports: Vec<Side>,
    claims: Vec<Claim>,
    /// What the proofs of the claims found, once they have all held. Each check of a pair needs it.
    behaviour: Arc<OnceLock<arena::Trace>>,
}

impl Tile {
    pub(crate) fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    pub(crate) fn ports(&self) -> &[Side] {
        &self.ports
    }

    /// The same ports and claims on other cells.
    pub(crate) fn with_pattern(&self, pattern: Pattern) -> Self {
        Self { pattern, behaviour: Arc::default(), ..self.clone() }
    }
}

/// The gadget set `ostle`.
pub(crate) struct OstleTiles;

macro_rules! tile_files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../fixtures/gadgets/ostle/", $name, ".txt")))),*]
    };
}

impl GadgetSet for OstleTiles {
    const NAME: &'static str = "ostle";
    const BUILT_IN: &'static [(&'static str, &'static str)] = tile_files!(
        "start",
        "straight",
        "turn",
        "split-black",
        "split-white",
        "merge-black-loses",
        "merge-white-loses",
        "end-black-loses",
        "end-white-loses"
    );

    type Gadget = Tile;

    fn read(sheet: &Sheet) -> Result<Tile, InputError> {
        let mut pattern = Pattern::EMPTY;
        let extent = read_grid(sheet.source, sheet.body.iter().copied(), SIDE as usize, |x, y, symbol, token| {
            pattern[Point::new(x as i32, y as i32)] = Cell::read(symbol, token)?;
            Ok(())
        })?;
        if [extent.width, extent.height] != [SIDE as usize; 2] {
            let found = format!("{} x {}", extent.width, extent.height);
            return Err(sheet.source.error_at_end(format!("a tile must be {SIDE} x {SIDE}, but this is {found}")));
        }
        let mut ports = Vec::new();
        for (_, letter) in sheet.ports.iter().flat_map(|word| word.characters()) {
            let side = Side::ALL.into_iter().find(|side| letter.is(&side.to_string()) && !ports.contains(side));
            ports.push(side.ok_or_else(|| letter.expected("a side not yet named: N, E, S or W"))?);
        }
        let claims = sheet.claims.iter().map(|&word| Claim::read(word, ports.len())).try_collect()?;
        let role = Role::ALL.into_iter().find(|role| role.name() == sheet.name).expect("a built-in tile's name");
        Ok(Tile { role, pattern, ports, claims, behaviour: Arc::default() })
    }

    fn check(tile: &Tile, budget: &Budget) -> Vec<Finding> {
        contract::check(tile, budget)
    }

    fn check_neighbours(first: &Tile, second: &Tile, budget: &Budget) -> Vec<Finding> {
        contract::check_pair(first, second, budget)
    }

    fn mutants(tile: &Tile) -> Vec<Mutant<Tile>> {
        let edits = Pattern::points().cartesian_product(Cell::ALL).filter(|&(point, cell)| tile.pattern[point] != cell);
        let mutant = |(point, cell): (Point, Cell)| Mutant {
            edit: format!("{point} {} to {}", tile.pattern[point].symbol(), cell.symbol()),
            cell: Some(point.into()),
            is_removal: cell == Cell::Empty,
            gadget: tile.with_pattern(tile.pattern.with(point, cell)),
        };
        edits.map(mutant).collect()
    }

    fn draw(tile: &Tile) -> Picture {
        let caption = format!("claims: {}", tile.claims.iter().join(" "));
        let mut board = draw_cells(caption, (SIDE as usize, SIDE as usize), tile.pattern.occupied());
        for (number, &side) in tile.ports.iter().enumerate() {
            let glyph = Glyph::lettered(number.to_string(), Form::Square, Ink::Yellow);
            board.glyphs.push((pattern::port_cell(side, 0).into(), glyph.clone()));
            board.legend.push((glyph, format!("port {side}")));
        }
        board.paths =
            contract::hole_paths(tile).into_iter().map(|path| path.into_iter().map_into().collect()).collect();
        Picture::Board(board)
    }
}
