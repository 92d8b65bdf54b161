//! `geography` with the shapes of the other graph problems.

use std::marker::PhantomData;

use super::Geography;
use crate::core::walk::{Growth, in_turn};
use crate::core::{
    AnyShape, Family, Generator, Instance, Neighbours, ProblemKind, Random, Rivals, Shapes, Walk, cores,
};
use crate::problems::graphs::walk::{Graphs, Links};
use crate::problems::graphs::{Demands, Graph, shapes, skeleton};

const OWN: PhantomData<Geography> = PhantomData;

pub(crate) fn kind() -> ProblemKind {
    ProblemKind::of::<Geography>().generated_by(Shaped)
}

fn graph(instance: &Instance) -> Graph {
    Graph { names: Vec::new(), ..instance.get::<Geography>().graph.clone() }
}

fn game(graph: Graph) -> Instance {
    Instance::new(Geography::of(graph.vertices, graph.start(), graph.edges))
}

/// Geography's own graphs are planar, bipartite and of degree 3, as reductions to boards need. Those of a swarm are no
/// more special than the shapes say, and nor are any under another shape, if only `directed`.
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
        let demands = Demands::of(shapes).within(family);
        if family == Family::Large {
            let core = self.generate(random, size.div_ceil(3), Family::Plain, shapes);
            return OWN.stretched(&core, random.below(2), size, random).unwrap_or(core);
        } else if shapes.has("restricted")
            || demands.swarm.is_none() && shapes.requests().all(|shape| shape == "planar")
        {
            return OWN.generate(random, size, family, shapes);
        }
        let Graph { vertices, mut edges, .. } =
            skeleton(demands, size, demands.edges(size).unwrap_or(size..=2 * size), random);
        // Edges lead to higher vertices, so with few of them turned the graph has few cycles.
        let is_turned = |random: &mut Random| demands.swarm.map_or(random.one_in(2), |swarm| swarm.leans(random));
        edges.iter_mut().filter(|_| is_turned(random)).for_each(|edge| *edge = (edge.1, edge.0));
        if demands.swarm.is_some() && shapes::are_loose(shapes) && random.one_in(2) {
            let one_in = random.within(1..=6);
            edges.extend(edges.clone().into_iter().filter(|_| random.one_in(one_in)).map(|(tail, head)| (head, tail)));
        }
        if family == Family::Degenerate || demands.swarm.is_some_and(|swarm| swarm.has_repeats) {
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
            let demands = Demands::of(shapes);
            Graphs { demands, links, has_loops, variants: Box::new(starts), instance: Box::new(game) }
                .walk(size, shapes)
        };
        Some(in_turn(vec![walk(false), walk(true)]))
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours::Steps
    }

    fn step(&self, instance: &Instance, random: &mut Random) -> Instance {
        game(graph(instance).stepped(random))
    }

    fn joined(&self, parts: &[&Instance], shapes: &Shapes, random: &mut Random) -> Option<Instance> {
        OWN.joined(parts, shapes, random)
    }

    fn rivalry(&self) -> Option<Rivals> {
        OWN.rivalry().map(|own| Rivals { cores: cores!("geography"), ..own })
    }

    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a> {
        OWN.shrink(instance)
    }

    fn likeness(&self, instance: &Instance) -> u64 {
        OWN.likeness(instance)
    }
}
