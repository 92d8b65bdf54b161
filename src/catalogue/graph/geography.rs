//! `geography` with the shapes of the other graph problems.

use std::marker::PhantomData;

use super::model::Graph;
use super::shapes;
use super::skeleton::{Demands, skeleton};
use super::walk::{Graphs, Links};
use crate::core::walk::{Growth, in_turn};
use crate::core::{AnyShape, Family, Generator, Instance, ProblemKind, Random, Shapes, Walk};
use crate::graphs::geography::Geography;

const OWN: PhantomData<Geography> = PhantomData;

pub(super) fn kind() -> ProblemKind {
    ProblemKind::of::<Geography>().generated_by(Shaped)
}

fn graph(instance: &Instance) -> Graph {
    let game: &Geography = instance.get();
    Graph { start: Some(game.start()), directed: Some(true), ..Graph::new(game.vertex_count(), game.edges().collect()) }
}

fn game(Graph { vertices, start, edges, .. }: Graph) -> Instance {
    Instance::new(Geography::new(vertices, start.unwrap_or(0), edges).expect("the edges are the graph's own"))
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
        [OWN.shapes(), shapes::all_but(&["undirected", "planar", "grid", "k", "free-ends"], graph)].concat()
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
        game(Graph { start: random.pick(&edges).map(|&(tail, _)| tail), ..Graph::new(vertices, edges) })
    }

    fn stretched(&self, instance: &Instance, turn: usize, size: usize, random: &mut Random) -> Option<Instance> {
        OWN.stretched(instance, turn, size, random)
    }

    fn walk(&self, size: usize, shapes: &Shapes) -> Option<Walk> {
        if shapes.has("restricted") {
            return OWN.walk(size, shapes);
        }
        let walk = |has_loops| {
            let links = if shapes::are_loose(shapes) { Links::OppositeArcs } else { Links::Arcs };
            let starts =
                |graph: Graph| (0..graph.vertices).map(|start| Graph { start: Some(start), ..graph.clone() }).collect();
            Graphs {
                demands: Demands::of(shapes),
                links,
                has_loops,
                variants: Box::new(starts),
                instance: Box::new(game),
            }
            .walk(size, shapes)
        };
        Some(in_turn(vec![walk(false), walk(true)]))
    }

    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a> {
        OWN.shrink(instance)
    }

    fn likeness(&self, instance: &Instance) -> u64 {
        OWN.likeness(instance)
    }
}
