//! Generalized Geography: the players move a token along edges to unvisited vertices, and who cannot move loses.

mod generate;
mod premise;
mod shrink;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};
pub use solver::GeographySolver;
pub use strategy::Strategy;

use super::file::{Defenders, GraphFile, MAX_EDGES, MAX_VERTICES};
use crate::core::picture::{Ink, Picture};
use crate::core::{Answer, Draw, InputError, Meter, Problem, Refusal, Source, Unproven};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Player {
    First,
    Second,
}

impl Player {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A digraph with a token on its start vertex. The question is whether the first player wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geography {
    /// Its edges are sorted, each once.
    file: GraphFile,
}

impl Geography {
    /// The game on the vertices `0..vertices`. Parallel edges count once.
    pub fn new(
        vertices: usize,
        start: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Refusal> {
        let edges: Vec<_> = edges.into_iter().take(MAX_EDGES + 1).collect();
        if vertices > MAX_VERTICES || edges.len() > MAX_EDGES {
            return Err(Refusal(format!(
                "the graph is past the limit of {MAX_VERTICES} vertices or {MAX_EDGES} edges"
            )));
        }
        match edges.iter().map(|&(tail, head)| tail.max(head)).fold(start, usize::max) {
            highest if highest >= vertices => Err(Refusal(format!("vertex {highest} is not below {vertices}"))),
            _ => Ok(Self::of(vertices, start, edges)),
        }
    }

    fn of(vertices: usize, start: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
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

    /// The graph in Graphviz DOT, which [`Problem::read`] also takes.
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
}

impl Problem for Geography {
    const NAME: &'static str = "geography";
    const SUMMARY: &'static str = "Does the first player win Generalized Geography on this digraph?";
    const EXTENSION: &'static str = "geo";
    const DEFAULT_NODES: u64 = 20_000_000;

    type Certificate = Strategy;
    type Solver = GeographySolver;

    fn read(source: &Source) -> Result<Self, InputError> {
        let read = GraphFile::read(source, Defenders::Refused)?;
        let mut game = Self::of(read.graph.node_count(), read.start.index(), read.edges());
        game.file.names = read.names;
        Ok(game)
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
        strategy.check(self, meter)
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        let winner = if strategy.winner() == Player::First { "first" } else { "second" };
        Some(format!("the {winner} player wins; one line: {}", self.list(strategy.main_line())))
    }
}

impl Draw for Geography {
    fn draw(&self) -> Picture {
        let movers = self.movers().ok();
        let ink = |vertex: usize| match movers.as_ref().map(|movers| movers[vertex]) {
            _ if vertex == self.start() => Ink::Green,
            Some(Player::First) => Ink::Black,
            Some(Player::Second) => Ink::White,
            None => Ink::Grey,
        };
        let caption = format!("geography: {} vertices, {} edges", self.vertex_count(), self.graph().edge_count());
        let mut graph = self.file.picture(caption, ink);
        graph.legend.push((Ink::Green, "start".to_owned()));
        if movers.is_some() {
            graph.legend.push((Ink::Black, "the first player moves from it".to_owned()));
            graph.legend.push((Ink::White, "the second player moves from it".to_owned()));
        }
        Picture::Graph(graph)
    }
}
