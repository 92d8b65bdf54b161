//! Critical cases, which are one step from the other answer, and stretch cases, which are large in one way.
//!
//! A broken gadget shows only where the answer depends on it. In a plain random instance it depends on very little.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::core::{Answer, Generator, Instance, Random, Shapes, checkpoint};

/// Choosing must not depend on the user's budget, or `--timeout` would change the cases.
const CHOOSING_NODES: u64 = 200_000;
/// Paring takes a solve for each constraint, so a larger case is a plain one.
const LARGEST_PARED: usize = 32;
/// An instance that one or two constraints decide leaves most of its image idle.
const FEWEST_CONSTRAINTS: usize = 3;
/// The size of what a stretch case grows from.
pub(super) const CORE_SIZE: usize = 4;
const CANDIDATES: usize = 6;
/// Of an instance's first `SHRINKS` smaller forms, the `NEIGHBOURS` largest are taken to be one step away.
const SHRINKS: usize = 200;
const NEIGHBOURS: usize = 8;
const STEPS: usize = 40;
/// How often an instance is drawn again for the answer that it should have.
pub(super) const DRAWS: usize = 40;

/// The solver's unchecked answer, if it comes quickly: good enough to choose cases by, and for nothing else.
pub(super) fn guess(instance: &Instance) -> Option<Answer> {
    checkpoint();
    instance.guess(CHOOSING_NODES)
}

/// Draws until an instance is inside the shapes and has the answer wanted, or cannot be decided quickly, or the draws
/// run out. `draw` is told how many came before.
pub(crate) fn draw_balanced(wanted: Answer, shapes: &Shapes, draw: impl FnMut(usize) -> Instance) -> Instance {
    let mut last = None;
    for instance in (0..DRAWS).map(draw) {
        let is_inside = shapes.hold(&instance);
        if is_inside && guess(&instance).is_none_or(|answer| answer == wanted) {
            return instance;
        }
        last = last.filter(|_| !is_inside).or(Some(instance));
    }
    last.expect("there are draws")
}

/// Makes such cases of one problem, within the shapes of a premise.
pub(super) struct Sharpener<'a> {
    pub generator: &'a dyn Generator,
    pub shapes: &'a Shapes,
}

impl Sharpener<'_> {
    /// For a problem with constraints: a NO that needs all of its own, or a YES that lacks just one of those.
    pub(super) fn pared(&self, wanted: Answer, size: usize, random: &mut Random) -> Option<Instance> {
        let core = self.core(size, random)?;
        let dropped = random.below(self.generator.constraints(&core));
        self.twin(core, wanted, dropped)
    }

    /// The shortest run of random constraints that is NO, or a YES that lacks the last. It is denser than what is pared.
    pub(super) fn at_the_threshold(&self, wanted: Answer, size: usize, random: &mut Random) -> Option<Instance> {
        (0..CANDIDATES).find_map(|_| {
            let overconstrained = self.shapes.impose(self.generator.overconstrained(random, size)?, random);
            let no = self.generator.keeping(&overconstrained, &self.shortest_no(&overconstrained)?);
            let last = self.generator.constraints(&no).checked_sub(1).filter(|&last| last + 1 >= FEWEST_CONSTRAINTS)?;
            self.twin(no, wanted, last)
        })
    }

    /// The same as [`pared`](Self::pared) after a stretch. The YES lacks the last constraint, which is where the large part decides.
    pub(super) fn pared_and_stretched(
        &self,
        wanted: Answer,
        turn: usize,
        size: usize,
        random: &mut Random,
    ) -> Option<Instance> {
        let stretched = self.generator.stretched(&self.core(size.min(CORE_SIZE), random)?, turn, size, random)?;
        let last = self.generator.constraints(&stretched).checked_sub(1)?;
        self.twin(stretched, wanted, last)
    }

    /// For any problem: the first of a few instances that has a near twin with the other answer, and whether there was one.
    pub(super) fn with_near_twin(&self, mut draw: impl FnMut() -> Instance) -> (Instance, bool) {
        let mut candidates = (0..CANDIDATES).map(|_| draw()).map(|instance| (self.has_near_twin(&instance), instance));
        let (is_critical, instance) =
            candidates.by_ref().find_or_last(|(is_critical, _)| *is_critical).expect("there are candidates");
        (instance, is_critical)
    }

    /// Walks at random until a step changes the answer, and gives that one of the two which has the answer wanted.
    pub(super) fn at_the_brink(&self, wanted: Answer, mut current: Instance, random: &mut Random) -> Option<Instance> {
        let answer = guess(&current)?;
        for _ in 0..STEPS {
            let next = self.generator.step(&current, random);
            if !self.shapes.hold(&next) {
                continue;
            } else if guess(&next)? != answer {
                return Some(if answer == wanted { current } else { next });
            }
            current = next;
        }
        None
    }

    /// The least instance with the same answer, such as the formula with no clause.
    pub(super) fn least(&self, instance: Instance) -> Instance {
        let answer = guess(&instance);
        let smaller =
            |current: &Instance| self.generator.shrink(current).find(|it| self.shapes.hold(it) && guess(it) == answer);
        std::iter::successors(Some(instance), smaller).last().expect("it begins with the instance")
    }

    fn has_near_twin(&self, instance: &Instance) -> bool {
        let Some(answer) = guess(instance) else { return false };
        let nearest = self.generator.shrink(instance).take(SHRINKS).sorted_by_key(|smaller| Reverse(smaller.measure()));
        nearest.take(NEIGHBOURS).any(|twin| guess(&twin).is_some_and(|other| other != answer))
    }

    /// A YES is never pared down: that would end in constraints that each decide by themselves.
    fn twin(&self, no: Instance, wanted: Answer, dropped: usize) -> Option<Instance> {
        let others = (0..self.generator.constraints(&no)).filter(|&index| index != dropped).collect_vec();
        let instance = if wanted == Answer::No { no } else { self.generator.keeping(&no, &others) };
        (self.shapes.hold(&instance) && guess(&instance) == Some(wanted)).then_some(instance)
    }

    /// A NO instance inside the shapes, of which every constraint is needed.
    fn core(&self, size: usize, random: &mut Random) -> Option<Instance> {
        let tries = if size > LARGEST_PARED { 0 } else { CANDIDATES.max(LARGEST_PARED / size) };
        let candidates = (0..tries).filter_map(|_| {
            let overconstrained = self.generator.overconstrained(random, size)?;
            self.pare(&self.shapes.impose(overconstrained, random)).filter(|core| self.shapes.hold(core))
        });
        // One that rules out each of the 2^size assignments by itself is always the same, and has the largest image.
        let wanted = FEWEST_CONSTRAINTS.min(size)..2_usize.saturating_pow(size as u32);
        candidates.find_or_last(|core| wanted.contains(&self.generator.constraints(core)))
    }

    fn is_no(&self, instance: &Instance, kept: &[usize]) -> bool {
        guess(&self.generator.keeping(instance, kept)) == Some(Answer::No)
    }

    /// Fewer constraints never make a NO of a YES, so this can be found by halving.
    fn shortest_no(&self, instance: &Instance) -> Option<Vec<usize>> {
        let mut kept = (0..self.generator.constraints(instance)).collect_vec();
        if !self.is_no(instance, &kept) {
            return None;
        }
        kept.truncate(kept.partition_point(|&last| !self.is_no(instance, &kept[..=last])) + 1);
        Some(kept)
    }

    /// A constraint that was needed once stays needed.
    fn pare(&self, instance: &Instance) -> Option<Instance> {
        let mut kept = self.shortest_no(instance)?;
        for at in (0..kept.len().saturating_sub(1)).rev() {
            let dropped = kept.remove(at);
            if !self.is_no(instance, &kept) {
                kept.insert(at, dropped);
            }
        }
        Some(self.generator.keeping(instance, &kept))
    }
}
