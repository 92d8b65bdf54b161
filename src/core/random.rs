//! The seeded random source. Its stream is the same on every machine.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// So many choices are dictated. Then the stream takes over, so that a loop which draws until it is content ends.
const DICTATED: usize = 64;

/// A seeded random source.
#[derive(Clone, Debug)]
pub struct Random {
    stream: ChaCha8Rng,
    tape: Option<Box<Tape>>,
}

/// Choices that are dictated, and a record of those made.
#[derive(Clone, Debug)]
struct Tape {
    script: Vec<usize>,
    made: Vec<usize>,
    options: Vec<usize>,
}

impl Random {
    /// The source for this seed.
    pub fn new(seed: u64) -> Self {
        Self::for_case(seed, 0)
    }

    /// A stream that depends only on the seed and the case's index.
    pub(crate) fn for_case(seed: u64, index: u64) -> Self {
        let mut stream = ChaCha8Rng::seed_from_u64(seed);
        stream.set_stream(index);
        Self { stream, tape: None }
    }

    /// Chooses as `script` says, and after that from the stream.
    pub(crate) fn replaying(self, script: Vec<usize>) -> Self {
        Self { tape: Some(Box::new(Tape { script, made: Vec::new(), options: Vec::new() })), ..self }
    }

    /// Makes these choices, and then takes the first option.
    pub(crate) fn dictated(mut choices: Vec<usize>) -> Self {
        choices.resize(DICTATED, 0);
        Self::new(0).replaying(choices)
    }

    /// How many options each choice had that followed the script.
    pub(crate) fn options(&self) -> &[usize] {
        self.tape.as_ref().map_or(&[], |tape| &tape.options)
    }

    /// The choices made since [`replaying`](Self::replaying).
    #[cfg(test)]
    pub(crate) fn choices(&self) -> &[usize] {
        self.tape.as_ref().map_or(&[], |tape| &tape.made)
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.stream.next_u64()
    }

    /// A number in `0..bound`, or 0 if that is empty.
    pub fn below(&mut self, bound: usize) -> usize {
        let drawn = ((u128::from(self.bits()) * bound as u128) >> 64) as usize;
        let Some(tape) = &mut self.tape else { return drawn };
        let dictated = tape.script.get(tape.made.len());
        let choice = dictated.map_or(drawn, |&choice| choice.min(bound.saturating_sub(1)));
        tape.options.extend(dictated.map(|_| bound));
        tape.made.push(choice);
        choice
    }

    /// A number in `range`, or its start if it is empty.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below((range.end() + 1).saturating_sub(*range.start()))
    }

    /// True with probability `1 / times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// One of `items`, if there is any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// The numbers below `count` in random order.
    pub(crate) fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut numbers: Vec<_> = (0..count).collect();
        self.shuffle(&mut numbers);
        numbers
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
