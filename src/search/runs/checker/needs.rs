//! What a step of a playbook needs of a position, worked out backwards through its lines.

use fixedbitset::FixedBitSet;

use super::referee::{Counts, Passage, UNBOUNDED, Umpire};
use super::switches::Flip;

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
