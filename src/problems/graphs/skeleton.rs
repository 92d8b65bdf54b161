//! Random simple graphs, built inside their shapes.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use super::cubic::Builder;
use super::model::{Graph, on_points, unit_pairs};
use crate::core::{Family, Point, Random, Shapes, Side, Swarm, checkpoint};
use crate::layout::is_planar;

const TRIES_AN_EDGE: usize = 6;
const DENSE_EDGES: usize = 36;

#[derive(Clone, Copy, Default)]
pub(in crate::problems) struct Demands {
    pub is_cubic: bool,
    pub is_grid: bool,
    pub is_planar: bool,
    pub is_bipartite: bool,
    pub is_connected: bool,
    pub degree: Option<usize>,
    pub swarm: Option<Swarm>,
}

impl Demands {
    pub(crate) fn of(shapes: &Shapes) -> Self {
        Self {
            is_cubic: shapes.has("cubic"),
            is_grid: shapes.has("grid"),
            is_planar: shapes.has("planar") || shapes.has("drawn"),
            is_bipartite: shapes.has("bipartite"),
            is_connected: shapes.has("connected"),
            degree: shapes.bound("degree").into_iter().chain(shapes.has("drawn").then_some(4)).min(),
            swarm: None,
        }
    }

    pub(crate) fn within(self, family: Family) -> Self {
        Self { swarm: if let Family::Swarm(swarm) = family { Some(swarm) } else { None }, ..self }
    }

    /// The numbers of edges that a swarm asks for, if there is one. Only small graphs get dense, to stay decidable.
    pub(crate) fn edges(&self, size: usize) -> Option<RangeInclusive<usize>> {
        let pairs = size * size.saturating_sub(1) / if self.is_bipartite { 4 } else { 2 };
        let limits = [
            Some(pairs),
            Some(size + DENSE_EDGES),
            self.is_planar.then_some(size * 5 / 2),
            self.degree.map(|it| it.saturating_mul(size) / 2),
        ];
        let count = self.swarm?.amount(size / 2..=limits.into_iter().flatten().min()?);
        Some(count..=count + 1)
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
pub(crate) fn skeleton(demands: Demands, size: usize, edges: RangeInclusive<usize>, random: &mut Random) -> Graph {
    let Demands { is_planar, is_bipartite, is_connected, .. } = demands;
    let graph = match demands {
        Demands { is_grid: true, swarm: Some(swarm), .. } if swarm.reach.is_some() || swarm.skew > 0 => {
            return eroded(demands, size, random);
        }
        Demands { is_grid: true, .. } => return grid(demands, size, random),
        Demands { is_cubic: true, .. } => Builder { is_planar, is_bipartite, is_connected, random }.build(size),
        _ => edge_by_edge(demands, size, random.within(edges), random),
    };
    // Three-regular graphs have a least size, and what is too large is better empty than out of bounds.
    if graph.vertices > size { Graph::new(size, Vec::new()) } else { graph.relabelled(random) }
}

fn edge_by_edge(demands: Demands, size: usize, wanted: usize, random: &mut Random) -> Graph {
    let (mut graph, mut neighbours) = (Graph::new(size, Vec::new()), vec![Vec::new(); size]);
    let sides = (0..size)
        .map(|vertex| if vertex < 2 || !random.one_in(6) { vertex % 2 } else { random.below(2) })
        .collect_vec();
    // Groups that meet only in a few hubs can be dense and yet have no tour. Vertex 0 is a hub, if any is.
    let hubs =
        demands.swarm.filter(|_| random.one_in(3)).map(|_| random.within(demands.is_connected.into()..=size / 3));
    let groups = hubs.map_or(1, |hubs| hubs + random.within(0..=2)).max(1);
    let may_meet = |one: usize, other: usize| one.min(other) < hubs.unwrap_or(0) || one % groups == other % groups;
    let mut join = |neighbours: &mut Vec<Vec<usize>>, tail: usize, head: usize| {
        checkpoint();
        let has_room = [tail, head].iter().all(|&end| demands.degree.is_none_or(|most| neighbours[end].len() < most));
        if tail == head
            || !has_room
            || !may_meet(tail, head)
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
        let from = demands.swarm.map_or(random.below(vertex), |swarm| swarm.partner(random, vertex - 1, vertex));
        count += usize::from((from..vertex).chain(0..from).any(|earlier| join(&mut neighbours, vertex, earlier)));
    }
    for _ in 0..TRIES_AN_EDGE * wanted {
        // The poorest of a few vertices gets the edge, since one with hardly any gives many answers away.
        let poorest = (0..3).map(|_| random.below(size)).min_by_key(|&vertex| neighbours.get(vertex).map(Vec::len));
        let Some(tail) = poorest.filter(|_| count < wanted && size > 0) else { break };
        let tail = demands.swarm.filter(|swarm| swarm.skew > 0).map_or(tail, |swarm| swarm.index(random, size));
        let near = (0..random.within(2..=3)).fold(tail, |at, _| random.pick(&neighbours[at]).copied().unwrap_or(at));
        let head = if demands.is_planar && random.one_in(2) {
            near
        } else {
            demands.swarm.map_or(random.below(size), |swarm| swarm.partner(random, tail, size))
        };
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

/// A rectangle that loses points, so that it gets holes and thin passages. A dead end would give the answer away, so
/// those go first.
fn eroded(demands: Demands, size: usize, random: &mut Random) -> Graph {
    let area = size + random.within(0..=size / 2 + 1);
    let height = random.within(2..=area.isqrt());
    let mut graph = on_points(iproduct!(0..area.div_ceil(height) as i64, 0..height as i64).collect());
    loop {
        checkpoint();
        let degrees = graph.neighbours().iter().map(Vec::len).collect_vec();
        let crowded =
            degrees.iter().positions(|&degree| demands.degree.is_some_and(|most| degree > most)).collect_vec();
        if graph.vertices <= size && crowded.is_empty() {
            return graph;
        }
        let gone = random.pick(&crowded).copied().or(degrees.iter().position(|&degree| degree < 2));
        let mut points = graph.points.unwrap_or_default();
        points.remove(gone.unwrap_or_else(|| random.below(points.len())));
        graph = on_points(points);
    }
}
