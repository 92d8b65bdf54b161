//! The graph on which the game is played.

use itertools::Itertools;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::core::Refusal;
use crate::problems::graphs::Graph;

/// A digraph with a start and the defender's vertices. The question is whether the attacker wins.
#[derive(Clone, Debug)]
pub struct Hamilton {
    pub(super) graph: Graph,
    pub(super) adjacency: DiGraph<(), ()>,
}

impl PartialEq for Hamilton {
    fn eq(&self, other: &Self) -> bool {
        self.graph.is_same_game(&other.graph)
    }
}

impl Eq for Hamilton {}

/// What a vertex of degree 3 does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    AttackerSplit,
    DefenderSplit,
    Merge,
}

impl Hamilton {
    /// The game on the vertices `0..vertices`. Loops and parallel edges are allowed.
    pub fn new(
        vertices: usize,
        start: usize,
        defenders: impl IntoIterator<Item = usize>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Refusal> {
        Graph::of_game(vertices, start, edges).defended_at(defenders).validated().map(Self::on)
    }

    pub(super) fn on(graph: Graph) -> Self {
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

    /// Whether the defender picks the edge that leaves `vertex`.
    pub(crate) fn is_defended(&self, vertex: usize) -> bool {
        self.graph.is_defended(vertex)
    }

    /// Each edge as (tail, head).
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.graph.edges.iter().copied()
    }

    /// The role of each vertex, if all have degrees (1, 2) or (2, 1) and only one edge enters the start.
    pub(crate) fn roles(&self) -> Result<Vec<Role>, Refusal> {
        let role = |(vertex, degrees)| match degrees {
            (1, 2) if self.is_defended(vertex) => Ok(Role::DefenderSplit),
            (1, 2) => Ok(Role::AttackerSplit),
            (2, 1) if vertex != self.start() => Ok(Role::Merge),
            (2, 1) => Err(Refusal(format!("two edges enter the start, {}; it needs one", self.name(vertex)))),
            (entering, leaving) => Err(Refusal(format!(
                "vertex {} has {entering} edges in and {leaving} out, but needs 1 and 2, or 2 and 1",
                self.name(vertex)
            ))),
        };
        degrees(self.vertex_count(), self.edges()).into_iter().enumerate().map(role).collect()
    }

    pub(crate) fn is_planar(&self) -> bool {
        crate::layout::is_planar(self.vertex_count(), &self.edges().collect_vec())
    }

    /// What the user calls a vertex, for a message.
    pub(crate) fn name(&self, vertex: usize) -> String {
        self.graph.name(vertex)
    }

    /// The vertices that one edge leads to, sorted and each once.
    pub(super) fn successors(&self, vertex: usize) -> Vec<usize> {
        self.adjacency.neighbors(NodeIndex::new(vertex)).map(NodeIndex::index).sorted_unstable().dedup().collect()
    }

    pub(super) fn defenders(&self) -> impl Iterator<Item = usize> + '_ {
        self.graph.defenders.iter().flatten().copied()
    }
}

/// Each vertex's edges in and out.
pub(super) fn degrees(vertices: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<(usize, usize)> {
    let mut degrees = vec![(0, 0); vertices];
    for (tail, head) in edges {
        degrees[head].0 += 1;
        degrees[tail].1 += 1;
    }
    degrees
}
