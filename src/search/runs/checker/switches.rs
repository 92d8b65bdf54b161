//! The spots that passages read, boiled down to the few things that ever change.
//!
//! The lines read millions of spots, but few ever change, and those change in groups. So each spot's values are
//! numbered from 0, for its value at the start, and each binary digit of that number is a *switch*. Switches that every
//! passage reads and leaves alike are always equal, and count as one.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::referee::{Passage, Umpire};

/// A switch, with its state before and after a passage.
pub(crate) type Flip = (usize, [bool; 2]);

/// The switches that each passage reads, and the number of switches.
pub(crate) fn flips<U: Umpire>(start: &mut U, passages: &[Passage<U>]) -> (Vec<Vec<Flip>>, usize) {
    struct History<V> {
        values: IndexSet<V, FxBuildHasher>,
        uses: Vec<(u32, [u32; 2])>,
    }
    // The passages were played on boards that other passages left, so any other spot was read as it is at the start.
    let changes = passages.iter().flat_map(|passage| &passage.notes).filter(|(_, [first, last])| first != last);
    let mut histories = FxHashMap::default();
    for &(spot, _) in changes {
        histories
            .entry(spot)
            .or_insert_with(|| History { values: IndexSet::from_iter([start.value(spot)]), uses: Vec::new() });
    }
    for (number, passage) in (0..).zip(passages) {
        for (spot, values) in &passage.notes {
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
    let mut flips = vec![Vec::new(); passages.len()];
    for (switch, uses) in switches.iter().enumerate() {
        uses.iter().for_each(|&(by, states)| flips[by as usize].push((switch, states)));
    }
    (flips, switches.len())
}
