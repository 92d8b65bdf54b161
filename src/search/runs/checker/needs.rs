//! What a step of a playbook needs of a position, worked out backwards through its runs.

use fixedbitset::FixedBitSet;

use super::Flip;
use super::referee::{Counts, PlayedRun, RunReferee, UNBOUNDED};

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

    /// Moves the needs from the end of a run to its start. `None` if the run leaves a switch in the wrong state.
    pub(super) fn move_before<U: RunReferee>(&mut self, run: &PlayedRun<U>, flips: &[Flip]) -> Option<()> {
        for &(switch, [first, last]) in flips {
            if self.states[bit(switch, !last)] {
                return None;
            }
            self.states.remove(bit(switch, last));
            self.states.insert(bit(switch, first));
        }
        for (most, &own, gain) in itertools::izip!(&mut self.most, &run.most, run.gain) {
            *most = if *most == UNBOUNDED { own } else { own.min(*most - gain) };
        }
        Some(())
    }

    /// Adds the other needs, and says whether any of them is new.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn needs_grow_by_a_switch_or_a_tighter_bound() {
        let [mut known, mut switched, mut bounded] = [2; 3].map(Needs::nothing);
        switched.states.insert(bit(1, true));
        bounded.most[0] = 3;
        assert!(known.add(&bounded) && known.fit_the_first_board());
        assert!(known.add(&switched) && !known.fit_the_first_board());
        assert!(!known.add(&bounded) && !known.add(&switched));
    }
}
