//! A hand packed into one word, so that hands compare in a few instructions.

use std::ops::{Add, Sub};

use crate::papers::tsume::game::{Hand, Kind};

/// The top bit of each count's byte, which stays clear.
const GUARDS: u64 = 0x0080_8080_8080_8080;

/// One byte for each of [`Kind::IN_HAND`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stock(u64);

impl Stock {
    pub(super) const MAX_COUNT: u64 = 127;
    pub(super) const EMPTY: Self = Self(0);

    pub(super) fn of(kind: Kind, count: u32) -> Self {
        Self(u64::from(count) << (8 * kind as u32))
    }

    pub(super) fn hand(self) -> Hand {
        let mut hand = Hand::default();
        Kind::IN_HAND.into_iter().for_each(|kind| hand[kind] = self.0.to_le_bytes()[kind as usize].into());
        hand
    }

    pub(super) fn has(self, kind: Kind) -> bool {
        self.0 >> (8 * kind as u32) & 0xff != 0
    }

    /// Whether it has at least as many of every kind.
    pub(super) fn covers(self, other: Self) -> bool {
        ((self.0 | GUARDS) - other.0) & GUARDS == GUARDS
    }

    pub(super) fn saturating_sub(self, other: Self) -> Self {
        let difference = (self.0 | GUARDS) - other.0;
        Self(difference & Self::counts_under(difference & GUARDS))
    }

    pub(super) fn max(self, other: Self) -> Self {
        other + self.saturating_sub(other)
    }

    pub(super) fn min(self, other: Self) -> Self {
        self - self.saturating_sub(other)
    }

    /// Only the kinds of which `other` has some.
    pub(super) fn of_kinds_in(self, other: Self) -> Self {
        Self(self.0 & Self::counts_under(((other.0 | GUARDS) - (GUARDS >> 7)) & GUARDS))
    }

    /// The mask of the counts whose guard bits are given.
    fn counts_under(guards: u64) -> u64 {
        guards - (guards >> 7)
    }
}

impl Add for Stock {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Stock {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Random;
    use crate::testing::for_all;

    fn pack(count: impl Fn(usize) -> u32) -> Stock {
        Kind::IN_HAND.into_iter().fold(Stock::EMPTY, |stock, kind| stock + Stock::of(kind, count(kind as usize)))
    }

    #[test]
    fn each_operation_works_kind_by_kind() {
        let counts = |random: &mut Random| [(); 2].map(|()| [(); 7].map(|()| [0, 0, 1, 2, 126, 127][random.below(6)]));
        for_all(2000, counts, |[a, b], _| {
            let (left, right) = (pack(|kind| a[kind]), pack(|kind| b[kind]));
            assert_eq!(left.covers(right), (0..7).all(|kind| a[kind] >= b[kind]));
            assert_eq!(left.max(right), pack(|kind| a[kind].max(b[kind])));
            assert_eq!(left.min(right), pack(|kind| a[kind].min(b[kind])));
            assert_eq!(left.saturating_sub(right), pack(|kind| a[kind].saturating_sub(b[kind])));
            assert_eq!(left.of_kinds_in(right), pack(|kind| if b[kind] > 0 { a[kind] } else { 0 }));
        });
    }
}
