//! A short look ahead from a fork, by the AND/OR search.

use super::RunSearch;
use crate::core::{Budget, Exhausted, Meter};
use crate::search::and_or::{Cursor, Search};
use crate::search::runs::board::{Track, UNSUITED};
use super::library::{ForkId, RunId};
use crate::search::{Key, Turn, key_of};

/// The positions that a look ahead may meet. It has two more for each run that the last one disturbs, since a crowd of
/// runs in one place is a fight that shorter looks have not settled.
const GLANCE: u64 = 300;
/// In a larger crowd each new run costs more than it saves, and the search is given up.
const LARGEST_CROWD: u64 = 600;

impl<T: Track> RunSearch<T> {
    /// The option to try first, if the winner is evident. Depth first, the search might follow a long reply before a short
    /// one and never return; the search that looks ahead here shares its effort between them.
    pub(super) fn quick_win(
        &mut self,
        fork: ForkId,
        fingerprint: u128,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Exhausted> {
        if !self.advice.contains_key(&fingerprint) {
            let (mut search, own_meter) = (Search::new(), &mut Budget::default().start(u64::MAX));
            let crowd = self.line.last().map_or(0, |&run| self.library.runs[run].effects.len()) as u64;
            let effort = (crowd <= LARGEST_CROWD).then_some(GLANCE + 2 * crowd).ok_or(UNSUITED)?;
            let winner = search.advance(&mut Glance { search: self, fingerprint, meter }, effort, own_meter)?;
            meter.charge(own_meter.nodes())?;
            self.library.forks[fork].is_far = winner.is_none();
            self.advice.clear();
            let (steps, mut positions) =
                (winner.map(|_| search.strategy().steps).unwrap_or_default(), vec![fingerprint]);
            // The steps are numbered as they are first referred to.
            for (step, links) in steps.iter().enumerate() {
                for &(run, next) in links {
                    self.advice.entry(positions[step]).or_insert(run);
                    let after = positions[step].wrapping_add(self.library.runs[run].terms.fingerprint_change);
                    positions.extend((next == positions.len()).then_some(after));
                }
            }
        }
        let options = &self.library.forks[fork].runs;
        Ok(self.advice.get(&fingerprint).and_then(|run| options.iter().position(|runs| runs.contains(run))))
    }
}

/// The library as a board whose moves are runs. Recording them is charged to `meter`, and not to the look ahead.
struct Glance<'a, T: Track> {
    search: &'a mut RunSearch<T>,
    fingerprint: u128,
    meter: &'a mut Meter,
}

impl<T: Track> Cursor<RunId> for Glance<'_, T> {
    fn turn(&mut self, _: &mut Meter) -> Result<Turn<RunId>, Exhausted> {
        let library = &self.search.library;
        let fork = library.runs[self.search.line[self.search.line.len() - 1]].end;
        let (mover, options) = (library.forks[fork].mover, 0..library.forks[fork].options.len());
        let runs = options.map(|option| self.search.run_from(Some((fork, option)), &[0; _], self.meter));
        Ok(Turn::ToMove(mover, runs.collect::<Result<_, _>>()?))
    }

    fn play(&mut self, run: RunId) {
        self.fingerprint = self.fingerprint.wrapping_add(self.search.library.runs[run].terms.fingerprint_change);
        self.search.play(run);
    }

    fn undo(&mut self) {
        let run = self.search.line[self.search.line.len() - 1];
        self.fingerprint = self.fingerprint.wrapping_sub(self.search.library.runs[run].terms.fingerprint_change);
        self.search.take_back();
    }

    fn key(&self) -> Key {
        key_of(self.fingerprint)
    }
}
