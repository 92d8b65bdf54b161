//! The Hamiltonian-cycle game. A token moves along the edges of a digraph. The defender picks the next edge at his
//! vertices and the attacker at all others. The attacker wins if the first vertex entered twice is the start, and every
//! vertex has been visited by then.

mod generate;
mod propagation;
mod shrink;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use petgraph::graph::NodeIndex;
pub use solver::HamiltonSolver;
pub use strategy::Strategy;

use super::file::{Defenders, GraphFile, MAX_EDGES, MAX_VERTICES};
use crate::core::picture::{Ink, Picture};
use crate::core::{Answer, Draw, InputError, Meter, Problem, Refusal, Source, Unproven};

/// A digraph with a start and the defender's vertices. The question is whether the attacker wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hamilton {
    file: GraphFile,
}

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
        let defenders = defenders.into_iter().collect_vec();
        let edges = edges.into_iter().take(MAX_EDGES + 1).collect_vec();
        if vertices > MAX_VERTICES || edges.len() > MAX_EDGES {
            let limits = format!("{MAX_VERTICES} vertices or {MAX_EDGES} edges");
            return Err(Refusal(format!("the graph is past the limit of {limits}")));
        }
        let mentioned = edges.iter().flat_map(|&(tail, head)| [tail, head]).chain(defenders.iter().copied());
        match mentioned.fold(start, usize::max) {
            highest if highest >= vertices => Err(Refusal(format!("vertex {highest} is not below {vertices}"))),
            _ => Ok(Self { file: GraphFile::new(vertices, start, defenders, edges) }),
        }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.file.graph.node_count()
    }

    /// Where the token starts.
    pub fn start(&self) -> usize {
        self.file.start.index()
    }

    /// Whether the defender picks the edge that leaves `vertex`.
    pub fn is_defended(&self, vertex: usize) -> bool {
        self.file.defenders.binary_search_by_key(&vertex, |defender| defender.index()).is_ok()
    }

    /// Each edge as (tail, head).
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.file.edges()
    }

    /// The graph in Graphviz DOT, which [`Problem::read`] also takes.
    pub fn to_dot(&self) -> String {
        self.file.to_dot()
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
        self.file.name(vertex).escape_debug().to_string()
    }

    /// The vertices that one edge leads to, sorted and each once.
    fn successors(&self, vertex: usize) -> Vec<usize> {
        self.file.graph.neighbors(NodeIndex::new(vertex)).map(NodeIndex::index).sorted_unstable().dedup().collect()
    }

    fn defenders(&self) -> impl Iterator<Item = usize> + '_ {
        self.file.defenders.iter().map(|defender| defender.index())
    }
}

/// Each vertex's edges in and out.
fn degrees(vertices: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<(usize, usize)> {
    let mut degrees = vec![(0, 0); vertices];
    for (tail, head) in edges {
        degrees[head].0 += 1;
        degrees[tail].1 += 1;
    }
    degrees
}

impl Problem for Hamilton {
    const NAME: &'static str = "hamilton";
    const SUMMARY: &'static str = "Can the attacker steer the token round a Hamiltonian cycle of this digraph?";
    const EXTENSION: &'static str = "ham";
    const DEFAULT_NODES: u64 = 200_000_000;

    type Certificate = Strategy;
    type Solver = HamiltonSolver;

    fn read(source: &Source) -> Result<Self, InputError> {
        Ok(Self { file: GraphFile::read(source, Defenders::Allowed)? })
    }

    fn write(&self) -> String {
        self.file.to_lines()
    }

    fn write_dot(&self) -> Option<String> {
        Some(self.to_dot())
    }

    fn size(&self) -> u64 {
        self.vertex_count() as u64
    }

    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        self.file.dimensions()
    }

    fn certify(&self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        strategy.check(self, meter).map(|()| Answer::Yes)
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        const SHOWN: usize = 40;
        let cycle = strategy.main_line().take(SHOWN).map(|vertex| self.name(vertex)).join(" ");
        Some(format!("one cycle: {cycle}{}", if self.vertex_count() >= SHOWN { " ..." } else { "" }))
    }
}

impl Draw for Hamilton {
    fn draw(&self) -> Picture {
        let ink = |vertex| match (vertex == self.start(), self.is_defended(vertex)) {
            (true, false) => Ink::Green,
            (true, true) => Ink::Orange,
            (false, false) => Ink::White,
            (false, true) => Ink::Red,
        };
        let caption = format!("hamilton: {} vertices, {} edges", self.vertex_count(), self.file.graph.edge_count());
        let mut graph = self.file.picture(caption, ink);
        let legend = [
            (Ink::Green, "start; the attacker picks"),
            (Ink::Orange, "start; the defender picks"),
            (Ink::White, "the attacker picks"),
            (Ink::Red, "the defender picks"),
        ];
        let used = legend.into_iter().filter(|(ink, _)| graph.vertices.iter().any(|vertex| vertex.ink == *ink));
        graph.legend = used.map(|(ink, meaning)| (ink, meaning.to_owned())).collect();
        Picture::Graph(graph)
    }
}
