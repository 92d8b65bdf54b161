//! The graph on which the game is played.

use itertools::Itertools;
use petgraph::Direction;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};

use crate::core::Refusal;
use crate::layout::Edge;
use crate::problems::graphs::{Graph, MAX_EDGES};

/// A digraph with a token on its start vertex. The question is whether the first player wins.
#[derive(Clone, Debug)]
pub struct Geography {
    /// Its edges are sorted, each once.
    pub(super) graph: Graph,
    pub(super) adjacency: DiGraph<(), ()>,
}

impl PartialEq for Geography {
    fn eq(&self, other: &Self) -> bool {
        self.graph.is_same_game(&other.graph)
    }
}

impl Eq for Geography {}

impl Geography {
    /// The game on the vertices `0..vertices`. Parallel edges count once.
    pub fn new(vertices: usize, start: usize, edges: impl IntoIterator<Item = Edge>) -> Result<Self, Refusal> {
        Graph::of_game(vertices, start, edges.into_iter().take(MAX_EDGES + 1)).validated().map(Self::on)
    }

    pub(super) fn of(vertices: usize, start: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(Graph::of_game(vertices, start, edges))
    }

    pub(super) fn on(mut graph: Graph) -> Self {
        graph.edges.sort_unstable();
        graph.edges.dedup();
        Self { adjacency: graph.to_petgraph(), graph }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.graph.vertices
    }

    /// Where the token starts.
    pub fn start(&self) -> usize {
        self.graph.start()
    }

    /// Each edge as (tail, head), in sorted order.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.graph.edges.iter().copied()
    }

    /// The vertices by the names that the user gave them, for a message.
    pub(crate) fn list(&self, vertices: impl IntoIterator<Item = usize>) -> String {
        const SHOWN: usize = 24;
        let mut names = vertices.into_iter().map(|vertex| self.graph.name(vertex));
        let shown = names.by_ref().take(SHOWN).join(", ");
        match names.count() {
            0 => shown,
            more => format!("{shown} and {more} more"),
        }
    }

    pub(crate) fn successors(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        self.adjacency.neighbors(NodeIndex::new(vertex)).map(NodeIndex::index)
    }

    /// A vertex's edges in and out.
    pub(crate) fn degrees(&self, vertex: usize) -> (usize, usize) {
        let count = |direction| self.adjacency.neighbors_directed(NodeIndex::new(vertex), direction).count();
        (count(Direction::Incoming), count(Direction::Outgoing))
    }

    /// The same game without the vertices that the token cannot reach. The others keep their order and names.
    pub(crate) fn reachable_part(&self) -> Self {
        let reached = Dfs::new(&self.adjacency, NodeIndex::new(self.start())).iter(&self.adjacency);
        let kept: Vec<_> = reached.map(NodeIndex::index).sorted_unstable().collect();
        let number = |vertex| kept.binary_search(&vertex).ok();
        let edges = self.edges().filter_map(|(tail, head)| number(tail).zip(number(head)));
        let mut part = Self::of(kept.len(), kept.partition_point(|&vertex| vertex < self.start()), edges);
        part.graph.names = kept.iter().filter_map(|&vertex| self.graph.names.get(vertex).cloned()).collect();
        part
    }

    /// Each vertex's strongly connected component. Once the token enters a new component it can reach no visited
    /// vertex, so the rest of the game depends only on where it entered.
    pub(super) fn components(&self) -> Vec<usize> {
        let mut components = vec![0; self.vertex_count()];
        for (number, members) in kosaraju_scc(&self.adjacency).into_iter().enumerate() {
            members.into_iter().for_each(|vertex| components[vertex.index()] = number);
        }
        components
    }
}
