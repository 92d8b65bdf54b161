//! The one graph of all problems and games on graphs, with what their questions add.

use itertools::Itertools;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::core::checkpoint;
use crate::core::picture::{self, Ink, Point, Strokes, Vertex};

pub(crate) const MAX_VERTICES: usize = 4_000_000;
pub(crate) const MAX_EDGES: usize = 16_000_000;

pub(crate) type Edge = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Asks {
    Cover,
    Dominating,
    Independent,
    Colouring,
    Cycle,
    Path,
    Kayles,
}

impl Asks {
    pub(super) fn name(self) -> &'static str {
        ["vertex-cover", "dominating-set", "independent-set", "colouring", "ham-cycle", "ham-path", "node-kayles"]
            [self as usize]
    }

    pub(super) fn has_k(self) -> bool {
        !self.is_hamiltonian() && self != Self::Kayles
    }

    /// Only these may have a direction.
    pub(super) fn is_hamiltonian(self) -> bool {
        matches!(self, Self::Cycle | Self::Path)
    }
}

/// It is its own data form. Loops and parallel edges are allowed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Graph {
    pub vertices: usize,
    pub edges: Vec<Edge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub directed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<usize>,
    /// In a game, the vertices at which the second player picks the edge. They are sorted, each once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defenders: Option<Vec<usize>>,
    /// No answer depends on these three. They may be left over from another graph, so they are checked before use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<Vec<Vec<usize>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub routes: Option<Vec<Vec<Point>>>,
    /// What the file called the vertices. It is empty if they go by their numbers.
    #[serde(skip)]
    pub names: Vec<String>,
}

impl Graph {
    pub(crate) fn new(vertices: usize, edges: Vec<Edge>) -> Self {
        Self { vertices, edges, ..Self::default() }
    }

    pub(super) fn is_directed(&self) -> bool {
        self.directed == Some(true)
    }

    /// What the user calls a vertex, made safe for a message.
    pub(crate) fn name(&self, vertex: usize) -> String {
        self.label(vertex).escape_debug().to_string()
    }

    pub(crate) fn label(&self, vertex: usize) -> String {
        self.names.get(vertex).cloned().unwrap_or_else(|| vertex.to_string())
    }

    pub(crate) fn is_defended(&self, vertex: usize) -> bool {
        self.defenders.as_ref().is_some_and(|all| all.binary_search(&vertex).is_ok())
    }

    /// For petgraph's algorithms. Vertices and edges keep their numbers.
    pub(crate) fn to_petgraph(&self) -> DiGraph<(), ()> {
        let mut graph = DiGraph::with_capacity(self.vertices, self.edges.len());
        for _ in 0..self.vertices {
            graph.add_node(());
        }
        for &(tail, head) in &self.edges {
            checkpoint();
            graph.add_edge(NodeIndex::new(tail), NodeIndex::new(head), ());
        }
        graph
    }

    /// Each vertex has the colour that `ink` gives it.
    pub(crate) fn picture(&self, caption: String, ink: impl Fn(usize) -> Ink) -> picture::Graph {
        picture::Graph {
            caption,
            vertices: (0..self.vertices).map(|vertex| Vertex { label: self.label(vertex), ink: ink(vertex) }).collect(),
            edges: self.edges.clone(),
            legend: Vec::new(),
            points: self.grid_points().unwrap_or_default().to_vec(),
            strokes: Strokes { lack_arrows: !self.is_directed(), inks: Vec::new() },
        }
    }

    /// The other end of each edge at each vertex, whatever its direction.
    pub(crate) fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.vertices];
        for &(tail, head) in &self.edges {
            neighbours[tail].push(head);
            neighbours[head].push(tail);
        }
        neighbours
    }

    /// The pairs that are joined, each once and with the lower vertex first.
    pub(super) fn pairs(&self) -> Vec<Edge> {
        let pairs = self.edges.iter().map(|&(tail, head)| (tail.min(head), tail.max(head)));
        pairs.filter(|(low, high)| low != high).sorted_unstable().dedup().collect()
    }

    /// The edges, with undirected parallel ones turned the way of the first. Otherwise they would be read as one.
    pub(super) fn aligned_edges(&self) -> Vec<Edge> {
        if self.is_directed() || self.edges.iter().all(|(tail, head)| tail <= head) {
            return self.edges.clone();
        }
        let mut first = FxHashMap::default();
        self.edges
            .iter()
            .map(|&(tail, head)| *first.entry((tail.min(head), tail.max(head))).or_insert((tail, head)))
            .collect()
    }

    /// The aligned edges without the second listing of each that is listed both ways, if there is such a listing.
    pub(super) fn edges_once(&self) -> Option<Vec<Edge>> {
        let mut edges = self.aligned_edges();
        if edges == self.edges {
            return None;
        }
        // For each edge: how often it is listed as it first was, and how often the other way.
        let (mut listings, mut listed) = (FxHashMap::<Edge, [u32; 2]>::default(), self.edges.iter());
        edges.retain(|edge| {
            let (counts, way) = (listings.entry(*edge).or_default(), usize::from(listed.next() != Some(edge)));
            counts[way] += 1;
            counts[way] > counts[1 - way]
        });
        Some(edges)
    }

    /// Whether it has no loop and no parallel edge. Two arcs between two vertices may run opposite ways.
    pub(crate) fn is_simple(&self) -> bool {
        match self.is_directed() {
            true => self.edges.iter().all(|(tail, head)| tail != head) && self.edges.iter().all_unique(),
            false => self.pairs().len() == self.edges.len(),
        }
    }

    pub(super) fn is_connected(&self) -> bool {
        let mut parts = UnionFind::new(self.vertices);
        self.edges.iter().filter(|&&(tail, head)| parts.union(tail, head)).count() + 1 >= self.vertices
    }

    pub(super) fn is_bipartite(&self) -> bool {
        // Each vertex has a copy for either side, and an edge puts its ends on opposite ones.
        let mut sides = UnionFind::new(2 * self.vertices);
        for &(tail, head) in &self.edges {
            sides.union(2 * tail, 2 * head + 1);
            sides.union(2 * tail + 1, 2 * head);
        }
        (0..self.vertices).all(|vertex| !sides.equiv(2 * vertex, 2 * vertex + 1))
    }

    /// The points, if the edges join just those that are one apart.
    pub(super) fn grid_points(&self) -> Option<&[Point]> {
        let points = self.points.as_deref().filter(|it| it.len() == self.vertices && it.iter().all_unique())?;
        let is_near = points.iter().all(|&(x, y)| x.unsigned_abs().max(y.unsigned_abs()) < 1 << 30);
        (is_near && self.pairs().len() == self.edges.len() && self.pairs() == unit_pairs(points)).then_some(points)
    }
}

pub(super) fn unit_pairs(points: &[Point]) -> Vec<Edge> {
    let numbers: FxHashMap<Point, usize> = points.iter().copied().zip(0..).collect();
    let onward = points.iter().zip(0..).flat_map(|(&(x, y), vertex)| [(vertex, (x + 1, y)), (vertex, (x, y + 1))]);
    let pairs =
        onward.filter_map(|(vertex, next)| numbers.get(&next).map(|&other| (other.min(vertex), other.max(vertex))));
    pairs.sorted_unstable().collect()
}

pub(super) fn on_points(points: Vec<Point>) -> Graph {
    let (left, top) = points.iter().fold((i64::MAX, i64::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    let points = points.into_iter().map(|(x, y)| (x - left, y - top)).sorted_by_key(|&(x, y)| (y, x)).collect_vec();
    Graph { vertices: points.len(), edges: unit_pairs(&points), points: Some(points), ..Graph::default() }
}
