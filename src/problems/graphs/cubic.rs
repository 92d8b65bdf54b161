//! Cubic graphs. Small random ones are nearly all Hamiltonian, so these are built from parts, often with a bottleneck.

use super::model::{Edge, Graph};
use crate::core::{Random, checkpoint};
use crate::layout::is_planar;

const TRIES: usize = 60;

pub(super) struct Builder<'a> {
    pub is_planar: bool,
    pub is_bipartite: bool,
    pub is_connected: bool,
    pub random: &'a mut Random,
}

impl Builder<'_> {
    /// The largest that it finds with at most `size` vertices, or else the least that there is.
    pub(super) fn build(&mut self, size: usize) -> Graph {
        let least = self.least().vertices;
        // A bridge, or three parts between two hubs, leaves no Hamiltonian cycle.
        let mut graph = match self.random.below(6) {
            0 if !self.is_connected && size >= 2 * least => self.parts::<2>(size).0,
            1 | 2 if !self.is_bipartite && size >= 2 * least + 2 => {
                let (mut graph, [(a, b), (c, d)]) = self.opened(size - 2);
                let [left, right] = add_vertices(&mut graph);
                graph.edges.extend([(a, left), (b, left), (left, right), (c, right), (d, right)]);
                graph
            }
            3 if size >= 3 * least + 2 => {
                let (mut graph, ends) = self.opened::<3>(size - 2);
                let [left, right] = add_vertices(&mut graph);
                graph.edges.extend(ends.into_iter().flat_map(|(one, other)| [(one, left), (other, right)]));
                graph
            }
            _ => self.least(),
        };
        while let Some(larger) = (0..TRIES).find_map(|_| self.grown(&graph, size)) {
            graph = larger;
        }
        graph
    }

    fn least(&self) -> Graph {
        let complete = |count| itertools::iproduct!(0..count, 0..count).filter(|(low, high): &Edge| low < high);
        match (self.is_bipartite, self.is_planar) {
            (false, _) => Graph::new(4, complete(4).collect()),
            (true, false) => Graph::new(6, complete(6).filter(|(low, high)| (low + high) % 2 == 1).collect()),
            (true, true) => Graph::new(8, complete(8).filter(|(low, high)| (low ^ high).is_power_of_two()).collect()),
        }
    }

    /// `N` graphs side by side, with the index of an edge of each.
    fn parts<const N: usize>(&mut self, size: usize) -> (Graph, [usize; N]) {
        let mut whole = Graph::default();
        let edges = std::array::from_fn(|done| {
            let part = self.build((size - whole.vertices) / (N - done));
            let edge = whole.edges.len() + self.random.below(part.edges.len());
            whole.edges.extend(part.edges.iter().map(|(tail, head)| (tail + whole.vertices, head + whole.vertices)));
            whole.vertices += part.vertices;
            edge
        });
        (whole, edges)
    }

    /// The same with those edges cut out.
    fn opened<const N: usize>(&mut self, size: usize) -> (Graph, [Edge; N]) {
        let (mut graph, mut edges) = self.parts(size);
        edges.reverse();
        let ends = edges.map(|edge| graph.edges.remove(edge));
        (graph, ends)
    }

    /// Joins two edges by a rung, or by two rungs where the graph must stay bipartite.
    fn grown(&mut self, graph: &Graph, size: usize) -> Option<Graph> {
        checkpoint();
        let rungs = 1 + usize::from(self.is_bipartite);
        if graph.vertices + 2 * rungs > size {
            return None;
        }
        let (mut graph, neighbours) = (graph.clone(), graph.neighbours());
        let (a, b) = graph.edges.swap_remove(self.random.below(graph.edges.len()));
        // In a planar graph the second edge must lie on a face of the first, so it is looked for nearby.
        let steps = self.random.below(if self.is_planar { 3 } else { 8 });
        let near = (0..steps).fold(a, |at, _| neighbours[at][self.random.below(3)]);
        self.random.shuffle(&mut graph.edges);
        let (c, d) =
            graph.edges.swap_remove(graph.edges.iter().position(|&(tail, head)| tail == near || head == near)?);
        let mut rails = if self.random.one_in(2) { [(a, b), (c, d)] } else { [(a, b), (d, c)] };
        for _ in 0..rungs {
            let new = add_vertices(&mut graph);
            graph.edges.extend([(rails[0].0, new[0]), (rails[1].0, new[1]), (new[0], new[1])]);
            (rails[0].0, rails[1].0) = (new[0], new[1]);
        }
        graph.edges.extend(rails);
        let fits = (!self.is_bipartite || graph.is_bipartite())
            && (!self.is_planar || is_planar(graph.vertices, &graph.edges));
        fits.then_some(graph)
    }
}

fn add_vertices(graph: &mut Graph) -> [usize; 2] {
    graph.vertices += 2;
    [graph.vertices - 2, graph.vertices - 1]
}
