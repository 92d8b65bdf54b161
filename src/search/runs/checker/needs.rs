//! What a step of a playbook needs of a position, worked out backwards through its lines.
//!
//! The lines read millions of spots, but few ever change, and those change in groups. So each spot's values are
//! numbered from 0, for its value at the start, and each binary digit of that number is a *switch*. Switches that every
//! passage reads and leaves alike are always equal, and count as one.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::umpire::{Counts, Passage, UNBOUNDED, Umpire};

/// A switch, with its state before and after a passage.
pub(super) type Flip = (usize, [bool; 2]);

/// The switches that each passage reads, and the number of switches.
pub(super) fn flips<U: Umpire>(start: &mut U, passages: &[Passage<U>]) -> (Vec<Vec<Flip>>, usize) {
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

/// The positions in which some switches are off, some are on, and the stocks are within a bound.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Needs {
    /// Bit 2s says that switch s must be off, and bit 2s + 1 that it must be on.
    states: FixedBitSet,
    pub most: Counts,
}

fn bit(switch: usize, is_on: bool) -> usize {
    2 * switch + usize::from(is_on)
}

impl Needs {
    pub(super) fn nothing(switches: usize) -> Box<Self> {
        Box::new(Self { states: FixedBitSet::with_capacity(2 * switches), most: [UNBOUNDED; _] })
    }

    /// Makes them what it takes to play the passage and then meet them. There is no way if it leaves a switch wrong.
    pub(super) fn put_behind<U: Umpire>(&mut self, passage: &Passage<U>, flips: &[Flip]) -> Option<()> {
        for &(switch, [first, last]) in flips {
            if self.states[bit(switch, !last)] {
                return None;
            }
            self.states.remove(bit(switch, last));
            self.states.insert(bit(switch, first));
        }
        for (most, &own, gain) in itertools::izip!(&mut self.most, &passage.most, passage.gain) {
            *most = if *most == UNBOUNDED { own } else { own.min(*most - gain) };
        }
        Some(())
    }

    /// Says whether that is more than before.
    pub(super) fn add(&mut self, other: &Self) -> bool {
        let most = std::array::from_fn(|index| self.most[index].min(other.most[index]));
        let is_more = most != self.most || !other.states.is_subset(&self.states);
        self.most = most;
        self.states.union_with(&other.states);
        is_more
    }

    /// At the start every switch is off.
    pub(super) fn fit_the_first_board(&self) -> bool {
        self.states.ones().all(|bit| bit % 2 == 0)
    }
}
