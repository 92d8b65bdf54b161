//! Cases of several parts. A target that gets by with one lucky guess, or one spare move, fails on two copies.

use itertools::Itertools;

use super::{Maker, Order, Style};
use crate::core::{Answer, Instance, Random};
use crate::harness::cases::critical::guess;

const MOST_COPIES: usize = 5;
/// A smaller part would be trivial.
const LEAST_PART: usize = 3;
const TRIES: usize = 4;

impl Maker<'_> {
    /// Copies of a small critical instance. In half of the cases that aim at NO, all but one are a YES instead.
    pub(super) fn copies(&self, order: Order, random: &mut Random) -> Option<Instance> {
        (0..TRIES).find_map(|_| {
            let count = random.within(2..=MOST_COPIES.min(order.size / LEAST_PART));
            let size = (order.size / count).min(self.usual_size).saturating_sub(random.below(2));
            let is_mixed = order.wanted == Answer::No && random.one_in(2);
            let mut part = |wanted| self.make(Order { style: Style::Critical, size, wanted, turn: 0 }, random).0;
            let deciding = (size > 0).then(|| part(order.wanted))?;
            let mut parts = vec![if is_mixed { part(Answer::Yes) } else { deciding.clone() }; count - 1];
            parts.insert(random.below(count), deciding);
            let whole = self.joined(&parts.iter().collect_vec(), random)?;
            (whole.size() <= order.size && guess(&whole) == Some(order.wanted)).then_some(whole)
        })
    }

    pub(super) fn joined(&self, parts: &[&Instance], random: &mut Random) -> Option<Instance> {
        let whole = self.generator.joined(parts, self.shapes, random)?;
        Some(self.shapes.impose(whole, random)).filter(|whole| self.shapes.hold(whole))
    }
}
