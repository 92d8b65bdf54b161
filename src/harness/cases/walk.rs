//! The smallest instances, in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::make::Maker;
use crate::core::{Chosen, Family, Instance, Random, Shapes, Walk, Walked};

/// In the order of a walk of choices, one more of size counts as much as raising choices by this.
const WEIGHT_OF_SIZE: usize = 3;

impl Maker<'_> {
    /// The instances inside the shapes, smallest first, up to `size`. Renamed copies are left out.
    pub(super) fn walk(&self, size: usize) -> Walk {
        let Some(walk) = self.own.is_none().then(|| self.generator.walk(size, self.shapes)).flatten() else {
            return self.walk_of_choices(size);
        };
        let proviso = if self.shapes.is_empty() { "" } else { ", inside the shapes" };
        Box::new(walk.map(move |step| match step {
            Walked::Complete(scope) => Walked::Complete(scope + proviso),
            other => other,
        }))
    }

    /// What `--exhaustive` compares.
    pub(super) fn every(&self, size: usize) -> Walk {
        self.generator.enumerate(size).map_or_else(|| self.walk(size), |all| Box::new(all.map(Walked::Instance)))
    }

    /// What the generator makes from its lowest choices. Some of those may be sampled, so it never claims to be complete.
    fn walk_of_choices(&self, size: usize) -> Walk {
        let (generator, own, shapes) = (Arc::clone(self.generator), self.own.cloned(), self.shapes.clone());
        let choose = move |size, choices: &[usize]| {
            own.is_none().then(|| generator.choosing(size, choices)).flatten().unwrap_or_else(|| {
                let maker = Maker { generator: &generator, own: own.as_ref(), shapes: &shapes, usual_size: size };
                let mut random = Random::dictated(choices.to_vec());
                let instance = maker.generate(&mut random, size, Family::Plain);
                Chosen { instance: Some(instance), options: random.options().to_vec() }
            })
        };
        lowest_choices(size, self.shapes.clone(), choose)
    }
}

/// Each sequence of choices comes once, from the one whose last choice above 0 is one less.
fn lowest_choices(largest: usize, shapes: Shapes, choose: impl Fn(usize, &[usize]) -> Chosen + Send + 'static) -> Walk {
    // An entry is a weight, a size, and the places of the choices that are raised by one, in order.
    let roots = (1..=largest).map(|size| Reverse((WEIGHT_OF_SIZE * size, size, Vec::<usize>::new())));
    let (mut waiting, mut seen) = (roots.collect::<BinaryHeap<_>>(), FxHashSet::default());
    Box::new(std::iter::from_fn(move || {
        let Reverse((weight, size, raised)) = waiting.pop()?;
        let mut choices = vec![0; raised.last().map_or(0, |last| last + 1)];
        raised.iter().for_each(|&place| choices[place] += 1);
        let Chosen { instance, options } = choose(size, &choices);
        for (place, &count) in options.iter().enumerate().skip(choices.len().saturating_sub(1)) {
            if choices.get(place).unwrap_or(&0) + 1 < count {
                waiting.push(Reverse((weight + 1, size, [&raised[..], &[place]].concat())));
            }
        }
        let imposed = instance.map(|instance| shapes.impose(instance, &mut Random::new(0)));
        let is_new = |instance: &Instance| shapes.hold(instance) && seen.insert(instance.text());
        Some(imposed.filter(is_new).map_or(Walked::LeftOut, Walked::Instance))
    }))
}
