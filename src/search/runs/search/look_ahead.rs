//! A short look ahead from a fork, by the AND/OR search.

use super::RunSearch;
use super::library::{ForkId, RunId};
use crate::core::{Budget, Exhausted, Meter};
use crate::search::and_or::{Cursor, Search};
use crate::search::runs::RunBoard;
use crate::search::{Key, Turn, key_of};

/// The positions that a look ahead may meet. It gets two more for each run that reads what the last run changed, since
/// many such runs mean that shorter looks have failed here.
const LOOK_AHEAD_POSITIONS: u64 = 300;
/// If more runs than this read what one run changes, recording costs more than it saves. The solver then falls back on
/// its plain search.
const MOST_OVERLAPS: u64 = 600;

impl<T: RunBoard> RunSearch<T> {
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
            let overlaps = self.line.last().map_or(0, |&run| self.library.runs[run].effects.len()) as u64;
            if overlaps > MOST_OVERLAPS {
                return Err(Exhausted::Unsuited);
            }
            let effort = LOOK_AHEAD_POSITIONS + 2 * overlaps;
            let winner = search.advance(&mut LookAhead { search: self, fingerprint, meter }, effort, own_meter)?;
            meter.charge(own_meter.nodes())?;
            self.library.forks[fork].is_far = winner.is_none();
            self.advice.clear();
            let steps = winner.map(|_| search.strategy().steps).unwrap_or_default();
            let mut positions = vec![fingerprint];
            // The steps are numbered as they are first referred to.
            for (step, links) in steps.iter().enumerate() {
                for &(run, next) in links {
                    self.advice.entry(positions[step]).or_insert(run);
                    let after = positions[step].wrapping_add(self.library.runs[run].terms.fingerprint_change);
                    if next == positions.len() {
                        positions.push(after);
                    }
                }
            }
        }
        let options = &self.library.forks[fork].runs;
        Ok(self.advice.get(&fingerprint).and_then(|run| options.iter().position(|runs| runs.contains(run))))
    }
}

/// The library as a board whose moves are runs. Recording them is charged to `meter`, and not to the look ahead.
struct LookAhead<'a, T: RunBoard> {
    search: &'a mut RunSearch<T>,
    fingerprint: u128,
    meter: &'a mut Meter,
}

impl<T: RunBoard> Cursor<RunId> for LookAhead<'_, T> {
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
