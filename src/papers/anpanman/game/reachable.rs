//! The positions that can arise from a start, and how they are counted.

use std::collections::BTreeMap;

use super::catalogue::TeamId;
use super::position::{A, B, Position};
use super::{Table, Value};
use crate::core::{Exhausted, Meter, Player};

/// Unfinished positions that arise from the start, which is one of them.
pub(crate) struct Reachable<'t> {
    table: &'t Table,
    /// For each side to move, a bit for each pair of teams.
    bits: [Vec<u64>; 2],
}

/// Whether play goes on from a position that has a winning move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AfterWin {
    /// A player may pass up a win.
    Plain,
    Cut,
}

impl<'t> Reachable<'t> {
    pub(crate) fn new(table: &'t Table, start: Position, play: AfterWin, meter: &mut Meter) -> Result<Self, Exhausted> {
        let catalogue = &table.catalogue;
        let mut reachable =
            Self { table, bits: [(); 2].map(|()| vec![0; catalogue.entries.len().pow(2).div_ceil(64)]) };
        let mut pending: Vec<_> = catalogue.pair(start).map(|pair| (start.side, pair)).into_iter().collect();
        pending.iter().for_each(|&(side, pair)| _ = reachable.insert(side, pair));
        while let Some((side, (mover, other))) = pending.pop() {
            meter.tick()?;
            let mover = catalogue.entry(mover);
            if play == AfterWin::Plain || !catalogue.wins_at_once(mover, other) {
                let successors = mover.choices.iter().filter_map(|&choice| catalogue.play(choice, other).ok());
                pending.extend(
                    successors.filter(|&next| reachable.insert(side.other(), next)).map(|next| (side.other(), next)),
                );
            }
        }
        Ok(reachable)
    }

    fn place(&self, (mover, other): (TeamId, TeamId)) -> (usize, u64) {
        let index = usize::from(mover) * self.table.catalogue.entries.len() + usize::from(other);
        (index / 64, 1 << (index % 64))
    }

    fn insert(&mut self, side: Player, pair: (TeamId, TeamId)) -> bool {
        let (word, bit) = self.place(pair);
        let word = &mut self.bits[side as usize][word];
        std::mem::replace(word, *word | bit) & bit == 0
    }

    pub(super) fn contains(&self, side: Player, pair: (TeamId, TeamId)) -> bool {
        let (word, bit) = self.place(pair);
        self.bits[side as usize][word] & bit != 0
    }

    /// No symmetry is folded.
    pub(crate) fn count(&self) -> u64 {
        self.bits.iter().flatten().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Up to left-right mirroring and swapping the sides.
    pub(crate) fn folded_count(&self) -> u64 {
        let catalogue = &self.table.catalogue;
        let mirrors: Vec<_> = catalogue.entries.iter().map(|entry| catalogue.id(entry.team.mirrored())).collect();
        let occurs = |pair| self.contains(A, pair) || self.contains(B, pair);
        let has_earlier_twin = |pair: (TeamId, TeamId)| {
            mirrors[usize::from(pair.0)]
                .zip(mirrors[usize::from(pair.1)])
                .is_some_and(|twin| twin < pair && occurs(twin))
        };
        self.pairs().filter(|&pair| occurs(pair) && !has_earlier_twin(pair)).count() as u64
    }

    pub(crate) fn count_by_value(&self) -> BTreeMap<Value, u64> {
        let mut counts = BTreeMap::new();
        for pair in self.pairs() {
            let times = u64::from(self.contains(A, pair)) + u64::from(self.contains(B, pair));
            if let Some(value) = (times > 0).then(|| self.table.at(pair)).flatten() {
                *counts.entry(value).or_default() += times;
            }
        }
        counts
    }

    fn pairs(&self) -> impl Iterator<Item = (TeamId, TeamId)> + use<> {
        itertools::iproduct!(self.table.catalogue.all_ids(), self.table.catalogue.all_ids())
    }
}
