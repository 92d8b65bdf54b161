//! The one way to mix the bits of a hash.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// One step of SplitMix64. No two words give the same result.
pub(crate) const fn mix(word: u64) -> u64 {
    let mut bits = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// 128 bits that look random, for one part of a position whose hash is the sum of its parts.
pub(crate) const fn wide(word: u64) -> u128 {
    let low = mix(word);
    (mix(low) as u128) << 64 | low as u128
}

/// A hash with all its bits well mixed, so that sums and parts of such hashes are hashes too.
pub(crate) fn digest(value: impl Hash) -> u64 {
    mix(FxBuildHasher.hash_one(value))
}
