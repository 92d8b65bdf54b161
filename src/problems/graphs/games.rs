//! What the files of both graph games hold.

use std::borrow::Cow;

use itertools::Itertools;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use crate::core::isomorphism::Coloured;
use crate::core::picture::{self, Ink};
use crate::core::{InputError, Refusal, Token, checkpoint};

pub(crate) const MAX_VERTICES: usize = 4_000_000;
pub(crate) const MAX_EDGES: usize = 16_000_000;

/// Whether the game that reads a file has a defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Defenders {
    Allowed,
    Refused,
}

impl Defenders {
    pub(super) fn admit(self, mention: Token) -> Result<(), InputError> {
        match self {
            Self::Allowed => Ok(()),
            Self::Refused => Err(mention.error("this game has no defender; is the file a `hamilton` instance?")),
        }
    }
}

/// Collects a caller's edges, unless the graph is past the limits, or they or `mentioned` name no vertex of it.
pub(crate) fn checked_edges(
    vertices: usize,
    mentioned: impl IntoIterator<Item = usize>,
    edges: impl IntoIterator<Item = (usize, usize)>,
) -> Result<Vec<(usize, usize)>, Refusal> {
    let edges = edges.into_iter().take(MAX_EDGES + 1).collect_vec();
    if vertices > MAX_VERTICES || edges.len() > MAX_EDGES {
        return Err(Refusal(format!("the graph is past the limit of {MAX_VERTICES} vertices or {MAX_EDGES} edges")));
    }
    match edges.iter().map(|&(tail, head)| tail.max(head)).chain(mentioned).max() {
        Some(highest) if highest >= vertices => Err(Refusal(format!("vertex {highest} is not below {vertices}"))),
        _ => Ok(edges),
    }
}

/// Adds an edge that a file states at `place`, unless that passes the limit.
pub(crate) fn push_edge(edges: &mut Vec<(usize, usize)>, edge: (usize, usize), place: Token) -> Result<(), InputError> {
    if edges.len() == MAX_EDGES {
        return Err(place.error(format!("the edges are past the limit of {MAX_EDGES}")));
    }
    edges.push(edge);
    Ok(())
}

/// Vertices named 0 to n-1 keep those numbers. Others are numbered in the order of first mention.
pub(crate) fn own_numbers<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> Option<Vec<usize>> {
    let count = names.len();
    let own = |name: &str| name.parse().ok().filter(|&number: &usize| number < count && number.to_string() == name);
    names.map(own).collect::<Option<Vec<_>>>().filter(|numbers| numbers.iter().all_unique())
}

/// A digraph with a start. Edges keep the file's order; loops and parallel edges stay.
#[derive(Clone, Debug)]
pub(crate) struct GraphFile {
    pub graph: DiGraph<(), ()>,
    pub start: NodeIndex,
    /// Sorted, each once.
    pub defenders: Vec<NodeIndex>,
    /// What a DOT or gadget file called the vertices; empty if they go by their numbers.
    pub names: Vec<String>,
}

/// Names are only labels, so they do not count.
impl PartialEq for GraphFile {
    fn eq(&self, other: &Self) -> bool {
        (self.graph.node_count(), self.start, &self.defenders)
            == (other.graph.node_count(), other.start, &other.defenders)
            && self.edges().eq(other.edges())
    }
}

impl Eq for GraphFile {}

impl GraphFile {
    /// Every vertex mentioned must be below `vertices`.
    pub(crate) fn new(
        vertices: usize,
        start: usize,
        defenders: impl IntoIterator<Item = usize>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        let mut graph = DiGraph::with_capacity(vertices, 0);
        for _ in 0..vertices {
            graph.add_node(());
        }
        for (tail, head) in edges {
            checkpoint();
            graph.add_edge(NodeIndex::new(tail), NodeIndex::new(head), ());
        }
        let defenders = defenders.into_iter().sorted_unstable().dedup().map(NodeIndex::new).collect();
        Self { graph, start: NodeIndex::new(start), defenders, names: Vec::new() }
    }

    /// The vertices are numbered as `first` names them, and then as the edges do. The start is vertex 0.
    pub(crate) fn named<'a>(first: impl IntoIterator<Item = &'a str>, edges: &[(&'a str, &'a str)]) -> Self {
        let names = first.into_iter().chain(edges.iter().flat_map(|&(tail, head)| [tail, head])).unique().collect_vec();
        let numbers: FxHashMap<_, _> = names.iter().zip(0..).collect();
        let graph = Self::new(names.len(), 0, [], edges.iter().map(|(tail, head)| (numbers[tail], numbers[head])));
        Self { names: names.iter().map(|&name| name.to_owned()).collect(), ..graph }
    }

    /// Each edge as (tail, head).
    pub(crate) fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.graph.raw_edges().iter().map(|edge| (edge.source().index(), edge.target().index()))
    }

    /// What the user calls a vertex.
    pub(crate) fn name(&self, vertex: usize) -> Cow<'_, str> {
        self.names.get(vertex).map_or_else(|| vertex.to_string().into(), Into::into)
    }

    pub(crate) fn dimensions(&self) -> Vec<(&'static str, u64)> {
        vec![("vertices", self.graph.node_count() as u64), ("edges", self.graph.edge_count() as u64)]
    }

    /// The graph, with its start and its defenders as colours.
    pub(crate) fn form(&self) -> Coloured {
        let colour =
            |vertex| usize::from(vertex == self.start) + 2 * usize::from(self.defenders.binary_search(&vertex).is_ok());
        Coloured { colours: self.graph.node_indices().map(colour).collect(), edges: self.edges().collect() }
    }

    pub(crate) fn likeness(&self) -> u64 {
        let Coloured { colours, edges } = self.form();
        crate::core::likeness::of_graph(colours.into_iter(), &edges)
    }

    /// The graph with each vertex in the colour that `ink` gives it.
    pub(crate) fn picture(&self, caption: String, ink: impl Fn(usize) -> Ink) -> picture::Graph {
        let vertex = |vertex| picture::Vertex { label: self.name(vertex).into_owned(), ink: ink(vertex) };
        let vertices = (0..self.graph.node_count()).map(vertex).collect();
        picture::Graph { caption, vertices, edges: self.edges().collect(), ..Default::default() }
    }
}
