//! Making one random instance to order.

use std::sync::Arc;

use super::critical::{CORE_SIZE, DRAWS, Sharpener, draw_balanced};
use crate::core::{Answer, Family, Generator, Instance, Neighbours, Random, Shapes, Stage};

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
        let (Order { style, size, wanted, turn }, &Self { generator, shapes, .. }) = (order, self);
        let neighbours = generator.neighbours();
        let critical = Order { style: Style::Critical, size: size.min(self.usual_size), ..order };
        let sharpener = Sharpener { generator: &**generator, shapes };
        let draw = |random: &mut Random, size: usize, family| {
            // A small size may have no instance of this shape and answer.
            let grown = |draws| if draws < DRAWS / 2 { size } else { size.max(self.usual_size) };
            draw_balanced(wanted, shapes, |draws| shapes.impose(self.generate(random, grown(draws), family), random))
        };
        let is_alterable = self.own.is_none();
        let has_constraints = is_alterable && generator.overconstrained(&mut random.clone(), 1).is_some();
        match style {
            Style::Joined | Style::Rival => self.make(critical, random),
            Style::Plain => (draw(random, size, Family::Plain), style),
            Style::Degenerate if has_constraints && turn == 0 => {
                (sharpener.least(draw(random, size, Family::Degenerate)), style)
            }
            Style::Degenerate => (draw(random, size, Family::Degenerate), style),
            Style::Critical if has_constraints => {
                match sharpener.pared(wanted, size.max(self.usual_size.min(3)), random) {
                    Some(pared) => (pared, style),
                    None => (draw(random, size, Family::Plain), Style::Plain),
                }
            }
            Style::Critical | Style::Stretch if neighbours == Neighbours::Unknown => {
                (draw(random, critical.size, Family::Plain), Style::Plain)
            }
            Style::Critical | Style::Stretch if neighbours == Neighbours::Steps => {
                let is_large = style == Style::Stretch && size > self.usual_size;
                let family = if is_large { Family::Large } else { Family::Plain };
                let start = draw(random, size, family);
                match (sharpener.at_the_brink(wanted, start.clone(), random), is_large) {
                    (found, true) => (found.unwrap_or(start), Style::Stretch),
                    (Some(found), false) => (found, Style::Critical),
                    (None, false) => (start, Style::Plain),
                }
            }
            Style::Critical => match sharpener.with_near_twin(|| draw(random, size, Family::Plain)) {
                (instance, true) => (instance, style),
                (instance, false) => (instance, Style::Plain),
            },
            Style::Stretch => {
                let ways = if is_alterable && size > CORE_SIZE { 0..3 } else { 0..0 };
                let stretched = ways.into_iter().find_map(|detour| match has_constraints {
                    true => sharpener.pared_and_stretched(wanted, turn + detour, size, random),
                    false => {
                        let core = self.make(Order { size: critical.size.min(size / 3).max(1), ..critical }, random).0;
                        generator.stretched(&core, turn + detour, size, random).filter(|it| shapes.hold(it))
                    }
                });
                stretched.map_or_else(|| self.make(critical, random), |instance| (instance, style))
            }
        }
    }

    pub(super) fn generate(&self, random: &mut Random, size: usize, family: Family) -> Instance {
        let own = self.own.and_then(|stage| stage.generate(random, size, family));
        own.unwrap_or_else(|| self.generator.generate(random, size, family, self.shapes))
    }
}

#[cfg(test)]
mod tests;
