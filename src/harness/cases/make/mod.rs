//! Making one random instance to order.

mod joined;
mod refuting;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::critical::{CORE_SIZE, DRAWS, Sharpener, draw_balanced};
use crate::core::{Answer, Family, Generator, Instance, Neighbours, Random, Shapes, Stage, Swarm};

const DRAWS_A_SWARM: usize = 4;
const PADDED_ONE_IN: usize = 8;

/// How an instance is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::harness) enum Style {
    Plain,
    Degenerate,
    /// One step from the other answer.
    Critical,
    /// Large in one way, and decided by that.
    Stretch,
    /// Several copies of a small critical instance.
    Joined,
    /// One that a rival gets wrong.
    Rival,
}

/// What a case asks for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub style: Style,
    /// The instance is at most this large, unless the shapes allow none so small.
    pub size: usize,
    pub wanted: Answer,
    /// How many pairs of cases had this style before. The ways to stretch, and the rivals, take turns by it.
    pub turn: usize,
}

/// Makes the instances of one problem, inside the shapes of a premise.
pub(super) struct Maker<'a> {
    pub generator: &'a Arc<dyn Generator>,
    /// A reduction that draws its own instances. Its premise is unknown, so they are never altered.
    pub own: Option<&'a Arc<dyn Stage>>,
    pub shapes: &'a Shapes,
    /// An order may grow to this size if its own has no instance with the answer wanted.
    pub usual_size: usize,
}

impl Maker<'_> {
    /// An instance in the style asked for, or else in the nearest that the problem and the shapes allow.
    pub(super) fn make(&self, order: Order, random: &mut Random) -> (Instance, Style) {
        let made = match order.style {
            Style::Plain => return (self.draw(order, Family::Plain, random), Style::Plain),
            Style::Degenerate => return (self.degenerate(order, random), Style::Degenerate),
            Style::Critical => return self.critical(order, random),
            Style::Stretch => self.stretched(order, random),
            Style::Joined | Style::Rival if self.own.is_some() => None,
            Style::Joined => self.copies(order, random),
            Style::Rival => self.refuting(order, random),
        };
        match made {
            Some(instance) => (instance, order.style),
            None => self.critical(Order { size: order.size.min(self.usual_size), ..order }, random),
        }
    }

    fn sharpener(&self) -> Sharpener<'_> {
        Sharpener { generator: &**self.generator, shapes: self.shapes }
    }

    fn has_constraints(&self) -> bool {
        self.own.is_none() && self.generator.overconstrained(&mut Random::new(0), 1).is_some()
    }

    /// Mostly a swarm stands in for a plain or large family. A swarm that cannot give the answer gives way to another.
    fn draw(&self, Order { size, wanted, .. }: Order, family: Family, random: &mut Random) -> Instance {
        let mut current = family;
        draw_balanced(wanted, self.shapes, |draws| {
            // A small size may have no instance of this shape and answer.
            let size = if draws < DRAWS / 2 { size } else { size.max(self.usual_size) };
            if family != Family::Degenerate && draws % DRAWS_A_SWARM == 0 {
                current = if random.one_in(3) { family } else { Family::Swarm(Swarm::new(random, size)) };
            }
            self.shapes.impose(self.generate(random, size, current), random)
        })
    }

    fn degenerate(&self, order: Order, random: &mut Random) -> Instance {
        let instance = self.draw(order, Family::Degenerate, random);
        if order.turn == 0 && self.has_constraints() { self.sharpener().least(instance) } else { instance }
    }

    fn critical(&self, order: Order, random: &mut Random) -> (Instance, Style) {
        let (Order { size, wanted, .. }, sharpener) = (order, self.sharpener());
        let (instance, is_critical) = match self.generator.neighbours() {
            _ if self.has_constraints() => {
                let found = match size > self.usual_size && random.one_in(2) {
                    true => sharpener.at_the_threshold(wanted, size, random),
                    false => sharpener.pared(wanted, size.max(self.usual_size.min(3)), random),
                };
                match found {
                    Some(found) => (self.sometimes_padded(found, random), true),
                    None => (self.draw(order, Family::Plain, random), false),
                }
            }
            Neighbours::Unknown => (self.draw(order, Family::Plain, random), false),
            Neighbours::Steps => self.at_the_brink(order, Family::Plain, random),
            Neighbours::Shrinks => sharpener.with_near_twin(|| self.draw(order, Family::Plain, random)),
        };
        (instance, if is_critical { Style::Critical } else { Style::Plain })
    }

    fn sometimes_padded(&self, instance: Instance, random: &mut Random) -> Instance {
        let padded = if random.one_in(PADDED_ONE_IN) { self.generator.padded(&instance, random) } else { None };
        padded.filter(|padded| self.shapes.hold(padded)).unwrap_or(instance)
    }

    /// With whether a step was found that changes the answer.
    fn at_the_brink(&self, order: Order, family: Family, random: &mut Random) -> (Instance, bool) {
        let start = self.draw(order, family, random);
        self.sharpener().at_the_brink(order.wanted, start.clone(), random).map_or((start, false), |found| (found, true))
    }

    fn stretched(&self, order: Order, random: &mut Random) -> Option<Instance> {
        let (Order { size, wanted, turn, .. }, sharpener) = (order, self.sharpener());
        let (is_large, mut ways) = (size > self.usual_size, turn..turn + 3);
        match self.generator.neighbours() {
            Neighbours::Steps => is_large.then(|| self.at_the_brink(order, Family::Large, random).0),
            Neighbours::Shrinks if self.own.is_none() && size > CORE_SIZE && self.has_constraints() => {
                // Under a tight shape no stretch may fit.
                let stretched = ways.find_map(|way| sharpener.pared_and_stretched(wanted, way, size, random));
                stretched.or_else(|| {
                    is_large.then(|| sharpener.at_the_threshold(wanted, size.min(2 * self.usual_size), random))?
                })
            }
            Neighbours::Shrinks if self.own.is_none() && size > CORE_SIZE => ways.find_map(|way| {
                let core = self.critical(Order { size: self.usual_size.min(size / 3), ..order }, random).0;
                self.generator.stretched(&core, way, size, random).filter(|it| self.shapes.hold(it))
            }),
            _ => None,
        }
    }

    pub(super) fn generate(&self, random: &mut Random, size: usize, family: Family) -> Instance {
        let own = self.own.and_then(|stage| stage.generate(random, size, family));
        own.unwrap_or_else(|| self.generator.generate(random, size, family, self.shapes))
    }
}
