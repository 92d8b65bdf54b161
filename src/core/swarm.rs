//! Swarm testing (Groce and others, 2012): a case first draws the distribution that its parts then come from.
//!
//! One distribution for all cases makes them all average. A fault that needs many of one thing, or none, stays hidden.

use std::ops::RangeInclusive;

use super::Random;

/// Densities and biases are counted in such parts of a whole.
const PARTS: usize = 16;

/// The distribution of one case. Each problem reads from it what applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Swarm {
    density: usize,
    /// How often a choice between two kinds, such as a literal's sign, takes the first.
    bias: usize,
    /// An index is the most extreme of so many more draws.
    pub skew: usize,
    favours_last: bool,
    narrowest: usize,
    widest: usize,
    /// If set, parts join only things this near in their order, which makes an instance long and thin.
    pub reach: Option<usize>,
    /// The most bits of a number.
    pub bits: usize,
    pub has_repeats: bool,
    pub is_sorted: bool,
}

impl Swarm {
    pub(crate) fn new(random: &mut Random, size: usize) -> Self {
        let widest = if random.one_in(2) { random.within(2..=4) } else { random.within(2..=size + 1) };
        let narrowest = [1, 2, 2, widest, random.within(2..=widest)][random.below(5)];
        Self {
            density: random.within(0..=PARTS),
            bias: if random.one_in(2) { PARTS / 2 } else { random.within(0..=PARTS) },
            skew: [0, 0, 1, 3][random.below(4)],
            favours_last: random.one_in(2),
            narrowest,
            widest,
            reach: random.one_in(3).then(|| random.within(1..=3)),
            bits: if random.one_in(6) { random.within(13..=70) } else { random.within(2..=12) },
            has_repeats: random.one_in(4),
            is_sorted: random.one_in(2),
        }
    }

    /// The place in `range` that the density has.
    pub(crate) fn amount(&self, range: RangeInclusive<usize>) -> usize {
        range.start() + (range.end().saturating_sub(*range.start()) * self.density + PARTS / 2) / PARTS
    }

    /// Whether to take the first of two kinds.
    pub(crate) fn leans(&self, random: &mut Random) -> bool {
        random.below(PARTS) < self.bias
    }

    pub(crate) fn narrowest(&self) -> usize {
        self.narrowest
    }

    pub(crate) fn width(&self, random: &mut Random) -> usize {
        random.within(self.narrowest..=self.widest)
    }

    /// A number below `count`, or 0.
    pub(crate) fn index(&self, random: &mut Random, count: usize) -> usize {
        let least = (0..=self.skew).map(|_| random.below(count)).min().unwrap_or(0);
        if self.favours_last { count.saturating_sub(least + 1) } else { least }
    }

    /// A number below `count` to join `other` with.
    pub(crate) fn partner(&self, random: &mut Random, other: usize, count: usize) -> usize {
        match self.reach {
            Some(reach) => random.within(other.saturating_sub(reach)..=(other + reach).min(count.saturating_sub(1))),
            None => self.index(random, count),
        }
    }

    /// `width` numbers below `count`; or all of them, if they are too few to be distinct.
    pub(crate) fn members(&self, random: &mut Random, count: usize, width: usize, may_repeat: bool) -> Vec<usize> {
        let (anchor, mut members) = (random.below(count), Vec::new());
        for _ in 0..width {
            let drawn = self.partner(random, anchor, count);
            let next = (drawn..count).chain((0..drawn).rev()).find(|next| may_repeat || !members.contains(next));
            members.extend(next);
        }
        if self.is_sorted {
            members.sort_unstable();
        }
        members
    }
}
