//! Cases that a rival gets wrong.

use itertools::Itertools;

use super::{Maker, Order};
use crate::core::{Family, Instance, Random, Refuted, Swarm};
use crate::harness::cases::critical::guess;

/// How many random instances are tried before a stored core.
const DRAWS: usize = 4;
const MOST_CHANGES: usize = 8;

impl Maker<'_> {
    /// Many rivals err only one way. If the one whose turn it is never errs on the answer wanted, a later one stands in.
    pub(super) fn refuting(&self, order: Order, random: &mut Random) -> Option<Instance> {
        let Order { size, wanted, turn, .. } = order;
        let all = self.generator.rivalry()?.refuted(self.shapes);
        let may_exceed = size > self.usual_size || size >= self.generator.stretch_size();
        let mut in_turn = all.iter().cycle().skip(turn % all.len().max(1)).take(all.len());
        let (rival, core) = in_turn.find_map(|Refuted { rival, cores }| {
            let cores = cores.iter().filter(|(_, answer)| *answer == wanted).map(|(core, _)| core);
            let fitting = cores.clone().filter(|core| core.size() <= size).collect_vec();
            let least = cores.min_by_key(|core| core.size()).filter(|_| may_exceed);
            Some((rival, random.pick(&fitting).copied().or(least)?))
        })?;
        let size = size.max(core.size());
        let refutes = |it: &Instance| {
            it.size() <= size && self.shapes.hold(it) && rival.errs(it, wanted) && guess(it) == Some(wanted)
        };
        let draws = if random.one_in(2) { DRAWS } else { 0 };
        let drawn = (0..draws)
            .map(|_| self.any(random.within(core.size().max(1)..=order.size).min(order.size), random))
            .find(refutes);
        let mut current = drawn.unwrap_or_else(|| core.clone());
        for _ in 0..random.within(1..=MOST_CHANGES) {
            current = self.changed(&current, size, random).filter(refutes).unwrap_or(current);
        }
        Some(current)
    }

    fn any(&self, size: usize, random: &mut Random) -> Instance {
        let family = Family::Swarm(Swarm::new(random, size));
        self.shapes.impose(self.generate(random, size, family), random)
    }

    /// Relabelled, doubled, joined to another instance, stretched, or one step away.
    fn changed(&self, instance: &Instance, size: usize, random: &mut Random) -> Option<Instance> {
        let room = size - instance.size();
        match random.below(6) {
            0 if room >= instance.size() => self.joined(&[instance, instance], random),
            1 if room > 0 => {
                let other = self.any(random.within(1..=room.min(self.usual_size)), random);
                self.joined(&[&other, instance], random)
            }
            2 if room > 0 => self.generator.stretched(instance, random.below(1 << 16), size, random),
            3 | 4 => Some(self.generator.step(instance, random)),
            _ => self.joined(&[instance], random),
        }
    }
}
