//! `geography` with the shapes of the other graph problems.

use std::marker::PhantomData;

use super::model::Graph;
use super::shapes;
use super::skeleton::{Demands, skeleton};
use crate::core::{AnyShape, Family, Generator, Instance, ProblemKind, Random, Shapes};
use crate::graphs::geography::Geography;

const OWN: PhantomData<Geography> = PhantomData;

pub(super) fn kind() -> ProblemKind {
    ProblemKind::of::<Geography>().generated_by(Shaped)
}

fn graph(instance: &Instance) -> Graph {
    let game: &Geography = instance.get();
    Graph { start: Some(game.start()), directed: Some(true), ..Graph::new(game.vertex_count(), game.edges().collect()) }
}

/// Geography's own graphs are planar, bipartite and of degree 3, as its reduction to Ostle needs. A proof that names
/// any other shape, if only `directed`, gets graphs that are no more special than it says.
struct Shaped;

impl Generator for Shaped {
    fn default_size(&self) -> usize {
        OWN.default_size()
    }

    fn max_size(&self) -> usize {
        OWN.max_size()
    }

    fn stretch_size(&self) -> usize {
        OWN.stretch_size()
    }

    fn shapes(&self) -> Vec<AnyShape> {
        [OWN.shapes(), shapes::all_but(&["undirected", "planar", "grid", "k"], graph)].concat()
    }

    fn data(&self, instance: &Instance, shapes: &Shapes) -> Option<String> {
        Some(shapes::data(&Graph { directed: None, ..graph(instance) }, shapes))
    }

    fn generate(&self, random: &mut Random, size: usize, family: Family, shapes: &Shapes) -> Instance {
        if shapes.has("restricted") || shapes.requests().all(|shape| shape == "planar") {
            return OWN.generate(random, size, family, shapes);
        }
        let Graph { vertices, mut edges, .. } = skeleton(Demands::of(shapes), size, size..=2 * size, random);
        edges.iter_mut().filter(|_| random.one_in(2)).for_each(|edge| *edge = (edge.1, edge.0));
        if family == Family::Degenerate {
            edges.push((random.below(vertices), random.below(vertices)));
        }
        let start = random.pick(&edges).map_or(0, |&(tail, _)| tail);
        Instance::new(Geography::new(vertices, start, edges).expect("the edges are the graph's own"))
    }

    fn stretched(&self, instance: &Instance, turn: usize, size: usize, random: &mut Random) -> Option<Instance> {
        OWN.stretched(instance, turn, size, random)
    }

    fn enumerate(&self, size: usize) -> Option<Box<dyn Iterator<Item = Instance> + Send>> {
        OWN.enumerate(size)
    }

    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a> {
        OWN.shrink(instance)
    }

    fn likeness(&self, instance: &Instance) -> u64 {
        OWN.likeness(instance)
    }
}
