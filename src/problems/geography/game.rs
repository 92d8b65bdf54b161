//! The graph on which the game is played.

use itertools::Itertools;
use petgraph::Direction;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};

use crate::core::Refusal;
use crate::problems::graphs::games::{GraphFile, checked_edges};

/// A digraph with a token on its start vertex. The question is whether the first player wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geography {
    /// Its edges are sorted, each once.
    pub(super) file: GraphFile,
}

impl Geography {
    /// The game on the vertices `0..vertices`. Parallel edges count once.
    pub fn new(
        vertices: usize,
        start: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Refusal> {
        Ok(Self::of(vertices, start, checked_edges(vertices, [start], edges)?))
    }

    pub(super) fn of(vertices: usize, start: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { file: GraphFile::new(vertices, start, [], edges.into_iter().sorted_unstable().dedup()) }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.file.graph.node_count()
    }

    /// Where the token starts.
    pub fn start(&self) -> usize {
        self.file.start.index()
    }

    /// Each edge as (tail, head), in sorted order.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.file.edges()
    }

    /// The graph in Graphviz DOT, which [`Problem::read`](crate::Problem::read) also takes.
    pub fn to_dot(&self) -> String {
        self.file.to_dot()
    }

    pub(crate) fn graph(&self) -> &DiGraph<(), ()> {
        &self.file.graph
    }

    /// The vertices by the names that the user gave them, for a message.
    pub(crate) fn list(&self, vertices: impl IntoIterator<Item = usize>) -> String {
        const SHOWN: usize = 24;
        let mut names = vertices.into_iter().map(|vertex| self.file.name(vertex).escape_debug().to_string());
        let shown = names.by_ref().take(SHOWN).join(", ");
        match names.count() {
            0 => shown,
            more => format!("{shown} and {more} more"),
        }
    }

    pub(crate) fn successors(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        self.graph().neighbors(NodeIndex::new(vertex)).map(NodeIndex::index)
    }

    /// A vertex's edges in and out.
    pub(crate) fn degrees(&self, vertex: usize) -> (usize, usize) {
        let count = |direction| self.graph().neighbors_directed(NodeIndex::new(vertex), direction).count();
        (count(Direction::Incoming), count(Direction::Outgoing))
    }

    /// The same game without the vertices that the token cannot reach. The others keep their order and names.
    pub(crate) fn reachable_part(&self) -> Self {
        let reached = Dfs::new(self.graph(), self.file.start).iter(self.graph());
        let kept: Vec<_> = reached.map(NodeIndex::index).sorted_unstable().collect();
        let number = |vertex| kept.binary_search(&vertex).ok();
        let edges = self.edges().filter_map(|(tail, head)| number(tail).zip(number(head)));
        let mut part = Self::of(kept.len(), kept.partition_point(|&vertex| vertex < self.start()), edges);
        part.file.names = kept.iter().filter_map(|&vertex| self.file.names.get(vertex).cloned()).collect();
        part
    }

    /// Each vertex's strongly connected component. Once the token enters a new component it can reach no visited
    /// vertex, so the rest of the game depends only on where it entered.
    pub(super) fn components(&self) -> Vec<usize> {
        let mut components = vec![0; self.vertex_count()];
        for (number, members) in kosaraju_scc(self.graph()).into_iter().enumerate() {
            members.into_iter().for_each(|vertex| components[vertex.index()] = number);
        }
        components
    }
}
