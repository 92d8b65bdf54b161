//! Random simple graphs, built inside their shapes.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::cubic::Builder;
use super::model::{Graph, unit_pairs};
use crate::core::grid::Side;
use crate::core::picture::Point;
use crate::core::{Random, Shapes, checkpoint};
use crate::layout::is_planar;

const TRIES_AN_EDGE: usize = 6;

#[derive(Clone, Copy, Default)]
pub(in crate::catalogue) struct Demands {
    pub is_cubic: bool,
    pub is_grid: bool,
    pub is_planar: bool,
    pub is_bipartite: bool,
    pub is_connected: bool,
    pub degree: Option<usize>,
}

impl Demands {
    pub(in crate::catalogue) fn of(shapes: &Shapes) -> Self {
        Self {
            is_cubic: shapes.has("cubic"),
            is_grid: shapes.has("grid"),
            is_planar: shapes.has("planar") || shapes.has("drawn"),
            is_bipartite: shapes.has("bipartite"),
            is_connected: shapes.has("connected"),
            degree: shapes.bound("degree").into_iter().chain(shapes.has("drawn").then_some(4)).min(),
        }
    }

    pub(super) fn most_degree(&self) -> Option<usize> {
        self.degree.into_iter().chain(self.is_cubic.then_some(3)).min()
    }

    /// Whether it could be part of a graph that meets them.
    pub(super) fn allow(&self, graph: &Graph) -> bool {
        self.most_degree().is_none_or(|most| graph.neighbours().iter().all(|next| next.len() <= most))
            && (!self.is_bipartite || graph.is_bipartite())
            && (!self.is_planar || is_planar(graph.vertices, &graph.edges))
    }
}

/// A graph of at most `size` vertices in random order, with about so many `edges` where the shapes leave that open.
pub(in crate::catalogue) fn skeleton(
    demands: Demands,
    size: usize,
    edges: RangeInclusive<usize>,
    random: &mut Random,
) -> Graph {
    let Demands { is_planar, is_bipartite, is_connected, .. } = demands;
    let graph = match demands {
        Demands { is_grid: true, .. } => return grid(demands, size, random),
        Demands { is_cubic: true, .. } => Builder { is_planar, is_bipartite, is_connected, random }.build(size),
        _ => edge_by_edge(demands, size, random.within(edges), random),
    };
    let mut numbers = (0..graph.vertices).collect_vec();
    random.shuffle(&mut numbers);
    let renumbered =
        Graph::new(graph.vertices, graph.edges.iter().map(|&(tail, head)| (numbers[tail], numbers[head])).collect());
    // Three-regular graphs have a least size, and what is too large is better empty than out of bounds.
    if graph.vertices > size { Graph::new(size, Vec::new()) } else { Graph::new(graph.vertices, renumbered.pairs()) }
}

fn edge_by_edge(demands: Demands, size: usize, wanted: usize, random: &mut Random) -> Graph {
    let (mut graph, mut neighbours) = (Graph::new(size, Vec::new()), vec![Vec::new(); size]);
    let sides = (0..size)
        .map(|vertex| if vertex < 2 || !random.one_in(6) { vertex % 2 } else { random.below(2) })
        .collect_vec();
    let mut join = |neighbours: &mut Vec<Vec<usize>>, tail: usize, head: usize| {
        checkpoint();
        let has_room = [tail, head].iter().all(|&end| demands.degree.is_none_or(|most| neighbours[end].len() < most));
        if tail == head
            || !has_room
            || neighbours[tail].contains(&head)
            || demands.is_bipartite && sides[tail] == sides[head]
        {
            return false;
        }
        graph.edges.push((tail, head));
        if demands.is_planar && !neighbours[tail].is_empty() && !is_planar(size, &graph.edges) {
            return graph.edges.pop().is_none();
        }
        neighbours[tail].push(head);
        neighbours[head].push(tail);
        true
    };
    let mut count = 0;
    for vertex in (1..size).filter(|_| demands.is_connected) {
        let from = random.below(vertex);
        count += usize::from((from..vertex).chain(0..from).any(|earlier| join(&mut neighbours, vertex, earlier)));
    }
    for _ in 0..TRIES_AN_EDGE * wanted {
        // The poorest of a few vertices gets the edge, since one with hardly any gives many answers away.
        let poorest = (0..3).map(|_| random.below(size)).min_by_key(|&vertex| neighbours.get(vertex).map(Vec::len));
        let Some(tail) = poorest.filter(|_| count < wanted && size > 0) else { break };
        let near = (0..random.within(2..=3)).fold(tail, |at, _| random.pick(&neighbours[at]).copied().unwrap_or(at));
        let head = if demands.is_planar && random.one_in(2) { near } else { random.below(size) };
        count += usize::from(join(&mut neighbours, tail, head));
    }
    graph
}

/// Points mostly come in pairs beside two others, which keeps many such graphs Hamiltonian.
fn grid(demands: Demands, size: usize, random: &mut Random) -> Graph {
    let mut points: Vec<Point> = [(0, 0)].into_iter().take(size).collect();
    for _ in 0..20 * size {
        checkpoint();
        let (from, way) = (points[random.below(points.len())], Side::ALL[random.below(4)]);
        let beside = way.turned(1).of(from);
        let is_pair = points.contains(&beside) && !random.one_in(8);
        if !is_pair && points.len() > 1 && !random.one_in(8) {
            continue;
        }
        let grown = [&points[..], &[way.of(from), way.of(beside)][..1 + usize::from(is_pair)]].concat();
        let is_within =
            |most| Graph::new(grown.len(), unit_pairs(&grown)).neighbours().iter().all(|next| next.len() <= most);
        if grown.len() <= size && grown.iter().all_unique() && demands.degree.is_none_or(is_within) {
            points = grown;
        }
    }
    on_points(points)
}

pub(super) fn on_points(points: Vec<Point>) -> Graph {
    let (left, top) = points.iter().fold((i64::MAX, i64::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    let points = points.into_iter().map(|(x, y)| (x - left, y - top)).sorted_by_key(|&(x, y)| (y, x)).collect_vec();
    Graph { vertices: points.len(), edges: unit_pairs(&points), points: Some(points), ..Graph::default() }
}
