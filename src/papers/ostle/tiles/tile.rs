//! One tile: its role, cells, ports and claims.

use std::sync::OnceLock;

use itertools::Itertools;

use super::claim::HoleClaim;
use super::claim_game::Trace;
use super::{Pattern, SIDE};
use crate::core::{InputError, Side};
use crate::gadgets::Sheet;
use crate::papers::files::files;
use crate::papers::ostle::game::Cell;

pub(super) const FILES: &[(&str, &str)] = files!("ostle":
    "start" "straight" "turn" "split-black" "split-white"
    "merge-black-loses" "merge-white-loses" "end-black-loses" "end-white-loses"
);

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
    /// In the order of [`FILES`].
    pub(crate) const ALL: [Self; 9] = {
        use Role::*;
        [Start, Straight, Turn, SplitBlack, SplitWhite, MergeBlackLoses, MergeWhiteLoses, EndBlackLoses, EndWhiteLoses]
    };

    pub(crate) fn name(self) -> &'static str {
        FILES[self as usize].0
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
    pub role: Role,
    pub pattern: Pattern,
    pub ports: Vec<Side>,
    pub(super) claims: Vec<HoleClaim>,
    /// What the proofs of the claims found, once they have all held. Each check of a pair needs it.
    pub(super) trace: OnceLock<Trace>,
}

impl Tile {
    pub(super) fn read(sheet: &Sheet) -> Result<Self, InputError> {
        let cell = |symbol| Cell::ALL.into_iter().find(|cell| cell.symbol() == symbol).expect("a symbol of the medium");
        let cells = sheet.cells(SIDE as usize, SIDE as usize)?;
        let pattern = Pattern::points().zip(cells).map(|(point, (_, symbol))| (point, cell(symbol))).collect();
        let mut ports = Vec::new();
        for (_, letter) in sheet.ports.iter().flat_map(|word| word.characters()) {
            let side = Side::ALL.into_iter().find(|side| letter.is(&side.to_string()) && !ports.contains(side));
            ports.push(side.ok_or_else(|| letter.expected("a side not yet named: N, E, S or W"))?);
        }
        let claims = sheet.claims.iter().map(|&word| HoleClaim::read(word, ports.len())).try_collect()?;
        let role = Role::ALL.into_iter().find(|role| role.name() == sheet.name).expect("a built-in tile's name");
        Ok(Self { role, pattern, ports, claims, trace: OnceLock::new() })
    }
}
