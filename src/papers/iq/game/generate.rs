//! Random and smaller boards. `size` is the longer side.

use super::{Cube, Iq, Site};
use crate::core::{Generate, Random, Shrink};

/// Advantage cubes need the search by turns, which is exponential in the number of cubes.
const LARGEST_WITH_ADVANTAGE: usize = 16;

impl Generate for Iq {
    const DEFAULT_SIZE: usize = 6;
    const MAX_SIZE: usize = 5000;

    fn generate(random: &mut Random, size: usize) -> Self {
        let (width, height) = (size, random.within(size.div_ceil(2)..=size));
        let mut board =
            Self::filled(width, height, None, Site::new(random.below(width.div_ceil(2)), random.below(height)));
        let (normal, forbidden) = (random.within(10..=35), random.within(10..=50));
        let advantage = if width * height <= LARGEST_WITH_ADVANTAGE && random.one_in(2) { 12 } else { 0 };
        for (x, y) in itertools::iproduct!(0..width, 0..height) {
            let square = match random.below(100) {
                draw if draw < normal => Some(Cube::Normal),
                draw if draw < normal + forbidden => Some(Cube::Forbidden),
                draw if draw < normal + forbidden + advantage => Some(Cube::Advantage),
                _ => None,
            };
            board.set(Site::new(x, y), square);
        }
        let cubes = board.targets().count();
        board.turns = Some(random.within(cubes..=cubes * 3 / 2 + 1) as u64);
        board
    }
}

impl Shrink for Iq {
    fn shrink(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        let rows = (0..self.height()).filter_map(|y| self.without(None, Some(y as i64)));
        let columns = (0..self.width()).filter_map(|x| self.without(Some(x as i64), None));
        let fewer_cubes = self.cubes().map(|(cell, _)| {
            let mut smaller = self.clone();
            smaller.set(cell, None);
            smaller
        });
        let fewer_turns = self.turns.and_then(|turns| turns.checked_sub(1)).map(|turns| {
            let mut smaller = self.clone();
            smaller.turns = Some(turns);
            smaller
        });
        Box::new(rows.chain(columns).chain(fewer_cubes).chain(fewer_turns))
    }
}

impl Iq {
    /// The board less one column or row, unless the character stands in it.
    fn without(&self, column: Option<i64>, row: Option<i64>) -> Option<Self> {
        let closed_up =
            |at: i64, gone: Option<i64>| (gone != Some(at)).then(|| at - i64::from(gone.is_some_and(|gone| at > gone)));
        let moved = |cell: Site| Some(Site { x: closed_up(cell.x, column)?, y: closed_up(cell.y, row)? });
        let width = self.width() - usize::from(column.is_some());
        let height = self.height() - usize::from(row.is_some());
        let mut smaller = Self::filled(width, height, None, moved(self.character())?);
        self.cubes()
            .filter_map(|(cell, cube)| Some((moved(cell)?, cube)))
            .for_each(|(cell, cube)| smaller.set(cell, Some(cube)));
        smaller.turns = self.turns;
        Some(smaller)
    }
}
