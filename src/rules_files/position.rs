//! What stands where on a board.

use smallvec::SmallVec;

use super::alphabet::Symbol;

/// A cell's index with a symbol. They sort by cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Placed(u32);

impl Placed {
    pub(crate) fn new(cell: usize, symbol: Symbol) -> Self {
        Self((cell as u32) << 8 | u32::from(symbol))
    }

    pub(crate) fn cell(self) -> usize {
        self.0 as usize >> 8
    }

    pub(crate) fn symbol(self) -> Symbol {
        self.0 as Symbol
    }
}

/// What stands on the cells that are not walls from the start, sorted. So it is small even on a large board.
pub(crate) type Position = SmallVec<[Placed; 6]>;
