//! Brent's test, which finds that forced play goes round a cycle without remembering the positions.

pub(crate) struct Landmark<K> {
    position: K,
    steps: u64,
}

impl<K: PartialEq> Landmark<K> {
    pub(crate) fn new(position: K) -> Self {
        Self { position, steps: 0 }
    }

    /// Takes the next position. On a cycle it says yes within a few rounds.
    pub(crate) fn is_repeat(&mut self, position: K) -> bool {
        let is_repeat = position == self.position;
        self.steps += 1;
        if self.steps.is_power_of_two() {
            self.position = position;
        }
        is_repeat
    }
}
