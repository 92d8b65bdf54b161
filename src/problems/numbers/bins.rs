//! Each question about numbers asks to fill some bins. These searches choose cases and serve the rivals, and prove nothing.

use itertools::Itertools;
use num_bigint::BigUint;

/// A search that needs more steps has no answer.
const STEPS: u32 = 4000;
pub(super) const MOST_NUMBERS: usize = 64;
/// No sum of so many numbers overflows.
const MOST_BITS: u64 = 120;

pub(super) struct Bins {
    /// They descend.
    pub numbers: Vec<u128>,
    /// For each bin, the sum and the count that it can still take.
    pub rooms: Vec<(u128, usize)>,
}

impl Bins {
    /// Bins for triples, or else one for the `share` and one for the rest.
    pub(super) fn new(numbers: &[BigUint], share: &BigUint, are_triples: bool) -> Option<Self> {
        let small = |number: &BigUint| u128::try_from(number).ok().filter(|_| number.bits() <= MOST_BITS);
        let (share, count) = (small(share)?, Some(numbers.len()).filter(|&it| it <= MOST_NUMBERS)?);
        let numbers: Vec<_> = numbers.iter().sorted().rev().map(small).collect::<Option<_>>()?;
        let rooms = match are_triples {
            true => vec![(share, 3); count / 3],
            false => vec![(share, count), (numbers.iter().sum::<u128>().checked_sub(share)?, count)],
        };
        Some(Self { numbers, rooms })
    }

    pub(super) fn with_room(mut self, sum: u128, count: usize) -> Self {
        self.rooms.iter_mut().for_each(|room| *room = (room.0 + sum, room.1 + count));
        self
    }

    pub(super) fn pass_parity(&self) -> bool {
        let is_even = |number: &u128| number.is_multiple_of(2);
        let fits = |number: &u128| self.rooms.iter().any(|(room, _)| room >= number);
        self.numbers.iter().all(fits)
            && (!self.numbers.iter().all(is_even) || self.rooms.iter().all(|it| is_even(&it.0)))
    }

    pub(super) fn fill_greedily(mut self, takes_emptiest: bool) -> bool {
        self.numbers.iter().all(|&number| {
            let mut fitting = self.rooms.iter_mut().filter(|(sum, count)| *sum >= number && *count > 0);
            let chosen = if takes_emptiest { fitting.max() } else { fitting.next() };
            chosen.map(|room| *room = (room.0 - number, room.1 - 1)).is_some()
        })
    }

    /// Whether every number can be put into a bin.
    pub(super) fn fill(mut self) -> Option<bool> {
        fn search(numbers: &[u128], rooms: &mut [(u128, usize)], steps: &mut u32) -> Option<bool> {
            *steps = steps.checked_sub(1)?;
            let Some((&number, rest)) = numbers.split_first() else { return Some(true) };
            for bin in 0..rooms.len() {
                let (sum, count) = rooms[bin];
                if sum >= number && count > 0 && !rooms[..bin].contains(&(sum, count)) {
                    rooms[bin] = (sum - number, count - 1);
                    if search(rest, rooms, steps)? {
                        return Some(true);
                    }
                    rooms[bin] = (sum, count);
                }
            }
            Some(false)
        }
        search(&self.numbers, &mut self.rooms, &mut { STEPS })
    }
}
