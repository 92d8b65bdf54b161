//! A short form of what the runs read and change.
//!
//! The runs read millions of spots, but few ever change, and those change in groups. So each spot's values are
//! numbered from 0, for its value at the start, and each binary digit of that number is a *switch*. Switches that every
//! run reads and leaves alike are always equal, and count as one.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{PlayedRun, RunReferee};

/// A switch, with its state before and after a run.
pub(crate) type Flip = (usize, [bool; 2]);

/// The switches that each run reads, and the number of switches.
pub(crate) fn flips<U: RunReferee>(start: &mut U, played_runs: &[PlayedRun<U>]) -> (Vec<Vec<Flip>>, usize) {
    struct History<V> {
        values: IndexSet<V, FxBuildHasher>,
        uses: Vec<(u32, [u32; 2])>,
    }
    // Only runs have changed the board. So a spot that no run changes was always read with its value at the start.
    let changes = played_runs.iter().flat_map(|run| &run.notes).filter(|(_, [first, last])| first != last);
    let mut histories = FxHashMap::default();
    for &(spot, _) in changes {
        histories
            .entry(spot)
            .or_insert_with(|| History { values: IndexSet::from_iter([start.value(spot)]), uses: Vec::new() });
    }
    for (number, run) in (0..).zip(played_runs) {
        for (spot, values) in &run.notes {
            if let Some(history) = histories.get_mut(spot) {
                history.uses.push((number, values.map(|value| history.values.insert_full(value).0 as u32)));
            }
        }
    }
    let mut switches = FxHashSet::<Vec<(u32, [bool; 2])>>::default();
    for History { values, uses } in histories.into_values() {
        for digit in 0..=(values.len() - 1).ilog2() {
            switches.insert(uses.iter().map(|&(by, numbers)| (by, numbers.map(|it| it >> digit & 1 == 1))).collect());
        }
    }
    let mut flips = vec![Vec::new(); played_runs.len()];
    for (switch, uses) in switches.iter().enumerate() {
        uses.iter().for_each(|&(by, states)| flips[by as usize].push((switch, states)));
    }
    (flips, switches.len())
}
