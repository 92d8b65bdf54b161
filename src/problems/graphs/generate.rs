//! Random instances of the questions about a graph.

use itertools::{Itertools, chain, iproduct};

use super::model::{Asks, Graph};
use super::question::GraphProblem;
use super::small::Small;
use super::walk::{Graphs, Links};
use super::{Demands, rivals, shapes, skeleton};
use crate::core::walk::{Growth, in_turn};
use crate::core::{
    AnyShape, Budget, Family, Generator, Goal, Instance, Neighbours, Random, Rivals, Shapes, Walk, likeness,
};
use crate::problems::question::{Proof, Question, asked};

/// What may be spent on finding a tour to turn the edges along.
const NODES: u64 = 50_000;

fn graph(instance: &Instance) -> &Graph {
    &asked::<GraphProblem>(instance).graph
}

impl Asks {
    fn of(self, graph: Graph) -> Instance {
        GraphProblem::new(self, graph).into()
    }

    /// The graph with each value of `k`, up to some beyond its vertices; or with each choice of ends.
    fn variants(self, graph: Graph, only_k: Option<usize>) -> Vec<Graph> {
        let count = graph.vertices;
        if self.has_k() {
            let values = only_k.map_or_else(|| (0..=count + 1).chain([2 * count + 2]).collect(), |k| vec![k]);
            return values.into_iter().map(|k| Graph { k: Some(k as i64), ..graph.clone() }).collect();
        }
        let ends = chain([None], (0..count).filter(|_| self == Self::Path).map(Some));
        let pairs = iproduct!(ends.clone(), ends).filter(|&(start, end)| start.is_none() || start != end || count == 1);
        pairs.map(|(start, end)| Graph { start, end, ..graph.clone() }).collect()
    }

    /// The size of a greedy solution, which is near the best.
    fn estimate(self, graph: &Graph) -> usize {
        let (neighbours, mut is_taken) = (graph.neighbours(), vec![false; graph.vertices]);
        let mut order = (0..graph.vertices).sorted_by_key(|&vertex| neighbours[vertex].len()).collect_vec();
        if self == Self::Dominating {
            order.reverse();
        }
        order.into_iter().for_each(|vertex| is_taken[vertex] = !neighbours[vertex].iter().any(|&next| is_taken[next]));
        is_taken.into_iter().filter(|&is_taken| is_taken != (self == Self::Cover)).count()
    }

    /// Mostly the last `k` that has one answer or the first that has the other.
    fn near_the_best(self, graph: &mut Graph, random: &mut Random) -> usize {
        let (count, guess) = (graph.vertices, if self == Self::Colouring { 3 } else { self.estimate(graph) });
        if random.one_in(8) {
            return random.within(0..=count + 1);
        }
        let mut is_above = |k: usize| {
            graph.k = Some(k as i64);
            Small::decide(self, graph).is_none_or(|is_yes| is_yes != (self == Self::Independent))
        };
        let first_above = match is_above(guess) {
            true => (0..guess).rev().find(|&k| !is_above(k)).map_or(0, |k| k + 1),
            false => (guess + 1..=count).find(|&k| is_above(k)).unwrap_or(count + 1),
        };
        first_above.saturating_sub(random.below(2))
    }

    /// Random directions would leave hardly any tour, so the edges of one mostly keep its direction.
    fn orient(self, graph: &mut Graph, may_double: bool, random: &mut Random) {
        let undirected = GraphProblem::new(self, graph.clone());
        let solution = undirected.method().solve(Goal::Answer, &mut Budget::default().start(NODES));
        let tour = match solution.map(|solution| solution.certificate) {
            Ok(Some(Proof::Witness(tour))) => tour.into_iter().circular_tuple_windows().collect_vec(),
            _ => Vec::new(),
        };
        for (tail, head) in std::mem::take(&mut graph.edges) {
            let is_free =
                !tour.contains(&(tail, head)) && !tour.contains(&(head, tail)) || random.one_in(graph.vertices);
            let is_kept = if is_free { random.one_in(2) } else { tour.contains(&(tail, head)) };
            let (tail, head) = if is_kept { (tail, head) } else { (head, tail) };
            graph.edges.push((tail, head));
            graph.edges.extend((may_double && (graph.vertices == 2 || random.one_in(6))).then_some((head, tail)));
        }
        graph.directed = Some(true);
    }
}

impl Generator for Asks {
    fn default_size(&self) -> usize {
        // No smaller connected cubic graph lacks a Hamiltonian cycle.
        if self.is_hamiltonian() { 10 } else { 8 }
    }

    fn max_size(&self) -> usize {
        2000
    }

    fn stretch_size(&self) -> usize {
        if *self == Self::Kayles { 18 } else { 24 }
    }

    fn shapes(&self) -> Vec<AnyShape> {
        let left_out: &[_] = match self {
            Self::Path => &["k"],
            Self::Cycle => &["k", "free-ends"],
            Self::Kayles => &["directed", "k", "free-ends"],
            _ => &["directed", "free-ends"],
        };
        shapes::all_but(left_out, |instance| graph(instance).clone())
    }

    fn data(&self, instance: &Instance, shapes: &Shapes) -> Option<String> {
        Some(shapes::data(graph(instance), shapes))
    }

    fn generate(&self, random: &mut Random, size: usize, family: Family, shapes: &Shapes) -> Instance {
        let demands = Demands::of(shapes).within(family);
        let size = if family == Family::Degenerate { random.within(0..=size) } else { size };
        let edges = match family {
            Family::Degenerate => 0..=if random.one_in(3) { size * size / 2 } else { size },
            // With k fixed, only the density can change the answer.
            _ if shapes.has("k") => size / 2..=size * (size / 2).min(8),
            _ if *self == Self::Colouring => size * 3 / 2..=size * 5 / 2,
            _ if self.is_hamiltonian() => size..=size * 2,
            Family::Large => size * 2 / 3..=size * 3 / 2,
            _ => size * 2 / 3..=size * 2,
        };
        let mut graph = skeleton(demands, size, demands.edges(size).unwrap_or(edges), random);
        let (count, is_free) = (graph.vertices, shapes::are_loose(shapes));
        if family == Family::Large && is_free && random.one_in(3) {
            // The last vertex becomes a hub.
            graph.edges.extend((0..count - 1).filter(|_| !random.one_in(3)).map(|spoke| (spoke, count - 1)));
            graph.edges = graph.pairs();
        }
        if *self == Self::Kayles {
            return self.of(graph);
        } else if self.has_k() {
            let k = match self {
                _ if demands.swarm.is_some() && !shapes.has("k") => self.near_the_best(&mut graph, random),
                Self::Colouring => [1, 2, 2, 3, 3, 3, 3, 4][random.below(8)],
                _ if family == Family::Degenerate => {
                    [0, count, count + 1, random.below(2 * count + 3)][random.below(4)]
                }
                _ => (self.estimate(&graph) + random.below(3)).saturating_sub(1).min(count),
            };
            return self.of(Graph { k: Some(shapes.bound("k").unwrap_or(k) as i64), ..graph });
        }
        if *self == Self::Path && count > 0 && !shapes.has("free-ends") {
            let start = random.below(count);
            graph.start = random.one_in(2).then_some(start);
            graph.end = random.one_in(2).then(|| (start + 1 + random.below(count - 1)) % count);
        }
        graph.directed = Some(false);
        if shapes.has("directed") || !shapes.has("undirected") && !demands.is_grid && random.one_in(3) {
            self.orient(&mut graph, is_free, random);
        }
        self.of(graph)
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours::Steps
    }

    fn step(&self, instance: &Instance, random: &mut Random) -> Instance {
        self.of(graph(instance).stepped(random))
    }

    fn walk(&self, size: usize, shapes: &Shapes) -> Option<Walk> {
        let (asks, demands, only_k) = (*self, Demands::of(shapes), shapes.bound("k"));
        let arcs = if shapes::are_loose(shapes) { Links::OppositeArcs } else { Links::Arcs };
        let may_direct = self.is_hamiltonian() && !shapes.has("undirected") && !demands.is_grid;
        let kinds = chain(
            (!shapes.has("directed")).then_some(Links::Edges),
            (may_direct || shapes.has("directed")).then_some(arcs),
        );
        let walk = |links| {
            let directed = asks.is_hamiltonian().then_some(links != Links::Edges);
            let variants = Box::new(move |graph| asks.variants(Graph { directed, ..graph }, only_k));
            Graphs { demands, links, has_loops: false, variants, instance: Box::new(move |graph| asks.of(graph)) }
                .walk(size, shapes)
        };
        Some(in_turn(kinds.map(walk).collect()))
    }

    fn joined(&self, parts: &[&Instance], shapes: &Shapes, random: &mut Random) -> Option<Instance> {
        let parts = parts.iter().map(|part| graph(part)).collect_vec();
        let is_linked = self.is_hamiltonian() || shapes.has("connected") || random.one_in(3);
        let bounds = parts.iter().filter_map(|part| part.k);
        let k = if *self == Self::Colouring || shapes.has("k") { bounds.max() } else { bounds.sum1() };
        Some(self.of(Graph { k, ..Graph::joined(&parts, is_linked, random) }))
    }

    fn rivalry(&self) -> Option<Rivals> {
        Some(rivals::of(*self))
    }

    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a> {
        let (asks, graph) = (*self, graph(instance));
        // A proof from 3-colouring speaks of no other number, so a colouring keeps its own.
        let kept =
            move |smaller: Graph| if asks == Self::Colouring { Graph { k: graph.k, ..smaller } } else { smaller };
        Box::new(graph.smaller().map(kept).filter(move |smaller| smaller != graph).map(move |smaller| asks.of(smaller)))
    }

    fn likeness(&self, instance: &Instance) -> u64 {
        let graph = graph(instance);
        let back = graph.edges.iter().filter(|_| !graph.is_directed()).map(|&(tail, head)| (head, tail));
        let colours =
            (0..graph.vertices).map(|vertex| (graph.k, graph.start == Some(vertex), graph.end == Some(vertex)));
        likeness::of_graph(colours, &graph.edges.iter().copied().chain(back).collect_vec())
    }
}
