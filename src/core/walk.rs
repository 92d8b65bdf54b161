//! Listing the smallest instances of a problem, in order and without renamed copies.

use std::collections::VecDeque;
use std::iter::{empty, from_fn};

use super::isomorphism::{Classes, Coloured};
use super::{Instance, Shapes};

pub(crate) type Items<T> = Box<dyn Iterator<Item = T> + Send>;

/// The smallest instances of a problem, in order. Each item takes little time, so that its user can bound the work.
pub(crate) type Walk = Items<Walked>;

pub(crate) enum Walked {
    Instance(Instance),
    /// A candidate was left out, as a renamed copy or as outside the shapes.
    LeftOut,
    /// The walk so far holds all of these, as in "all graphs of up to 5 vertices".
    Complete(String),
}

/// How a problem's instances are built up a part at a time, such as a vertex or a clause. Each part has a weight.
///
/// Only one of the items that differ in names alone is grown further, so what can be added must not depend on names.
pub(crate) trait Growth: Send + Sized + 'static {
    type Item: Clone + Send + 'static;

    /// The item of weight 0.
    fn least(&self) -> Self::Item;

    /// The item with one more part of this weight, in each way.
    fn larger(&self, item: &Self::Item, weight: usize) -> Items<Self::Item>;

    /// False if neither this item nor anything that grows from it is wanted.
    fn admits(&self, _item: &Self::Item) -> bool {
        true
    }

    /// The item with each value of its parameters.
    fn variants(&self, item: &Self::Item) -> Items<Self::Item>;

    /// A graph that two items share, up to isomorphism, only if they differ in names alone.
    fn form(&self, item: &Self::Item) -> Coloured;

    fn instance(&self, variant: Self::Item) -> Instance;

    /// What the items up to this weight are, as in "all graphs of up to 5 vertices".
    fn scope(&self, weight: usize) -> String;

    /// The variants inside the shapes, of each item up to the `heaviest`.
    fn walk(self, heaviest: usize, shapes: &Shapes) -> Walk {
        let (shapes, mut weight) = (shapes.clone(), 0);
        // The items so far with their weights, and how many of those have been grown to the present weight.
        let (mut items, mut grown) = (Vec::<(usize, Self::Item)>::new(), 0);
        let mut candidates: Items<Self::Item> = Box::new([self.least()].into_iter());
        let mut variants: Items<Self::Item> = Box::new(empty());
        let (mut seen_items, mut seen_variants) = (Classes::default(), Classes::default());
        Box::new(from_fn(move || {
            while weight <= heaviest {
                if let Some(variant) = variants.next() {
                    let instance = self.instance(variant.clone());
                    let is_new = shapes.hold(&instance) && seen_variants.insert(self.form(&variant));
                    return Some(if is_new { Walked::Instance(instance) } else { Walked::LeftOut });
                } else if let Some(item) = candidates.next() {
                    if !self.admits(&item) || !seen_items.insert(self.form(&item)) {
                        return Some(Walked::LeftOut);
                    }
                    (variants, seen_variants) = (self.variants(&item), Classes::default());
                    items.push((weight, item));
                } else if let Some((own, item)) = items.get(grown).filter(|(own, _)| *own < weight) {
                    (candidates, grown) = (self.larger(item, weight - own), grown + 1);
                } else {
                    (weight, grown, seen_items) = (weight + 1, 0, Classes::default());
                    if weight > 1 {
                        return Some(Walked::Complete(self.scope(weight - 1)));
                    }
                }
            }
            None
        }))
    }
}

/// Walks that share no instance, taking a step of each in turn.
pub(crate) fn in_turn(walks: Vec<Walk>) -> Walk {
    let mut scopes = vec![None; walks.len()];
    let mut waiting: VecDeque<_> = walks.into_iter().enumerate().collect();
    Box::new(from_fn(move || {
        loop {
            let (index, mut walk) = waiting.pop_front()?;
            let Some(step) = walk.next() else { continue };
            waiting.push_back((index, walk));
            let Walked::Complete(scope) = step else { return Some(step) };
            scopes[index] = Some(scope);
            return Some(Walked::Complete(scopes.iter().flatten().cloned().collect::<Vec<_>>().join(", and ")));
        }
    }))
}

/// For a problem that lists the candidates of one size directly, each with its [form](Growth::form).
pub(crate) fn distinct(
    candidates: impl Iterator<Item = Option<(Instance, Coloured)>> + Send + 'static,
    scope: String,
) -> Walk {
    let mut seen = Classes::default();
    let step = move |candidate: Option<(Instance, Coloured)>| {
        candidate.and_then(|(it, form)| seen.insert(form).then_some(it)).map_or(Walked::LeftOut, Walked::Instance)
    };
    Box::new(candidates.map(step).chain([Walked::Complete(scope)]))
}

/// A count with its noun, as in "1 vertex".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
