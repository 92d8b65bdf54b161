//! The smallest graphs, a vertex at a time.

use std::iter::{empty, once};

use itertools::{Itertools, chain, iproduct};

use super::Demands;
use super::model::{Graph, on_points};
use crate::core::isomorphism::Coloured;
use crate::core::walk::{Growth, Items, counted};
use crate::core::{Instance, Point, Side, hash};

/// What may join two vertices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Links {
    Edges,
    /// One arc, either way.
    Arcs,
    /// An arc, or one each way.
    OppositeArcs,
}

pub(crate) struct Graphs {
    pub demands: Demands,
    pub links: Links,
    /// Whether these are the graphs that have a loop, or those that have none.
    pub has_loops: bool,
    /// A graph with each value of its parameters.
    pub variants: Box<dyn Fn(Graph) -> Vec<Graph> + Send>,
    pub instance: Box<dyn Fn(Graph) -> Instance + Send>,
}

impl Growth for Graphs {
    type Item = Graph;

    fn least(&self) -> Graph {
        if self.demands.is_grid { on_points(Vec::new()) } else { Graph::default() }
    }

    fn larger(&self, graph: &Graph, weight: usize) -> Items<Graph> {
        let (new, graph) = (graph.vertices, graph.clone());
        if weight > 1 {
            return Box::new(empty());
        } else if let Some(points) = graph.points {
            let beside = iproduct!(&points, Side::ALL).map(|(&point, side)| side.of(point));
            let free = beside.chain((new == 0).then_some((0, 0))).filter(|it| !points.contains(it)).unique();
            return Box::new(free.map(|point| upright([&points[..], &[point]].concat())).collect_vec().into_iter());
        }
        let neighbours = graph.neighbours();
        let most = self.demands.most_degree().unwrap_or(usize::MAX);
        let open = (0..new).filter(|&old| neighbours[old].len() < most);
        let ways = if self.links == Links::Edges { 1 } else { 2 };
        let offered = open.flat_map(|old| [(old, new), (new, old)].into_iter().take(ways));
        let offered = offered.chain(self.has_loops.then_some((new, new))).collect_vec();
        let chosen = offered.into_iter().powerset().take_while(move |edges| edges.len() <= most);
        Box::new(chosen.map(move |edges| Graph::new(new + 1, [&graph.edges[..], &edges].concat())))
    }

    fn admits(&self, graph: &Graph) -> bool {
        let proper = graph.edges.iter().filter(|(tail, head)| tail != head).count();
        (self.links == Links::OppositeArcs || graph.pairs().len() == proper) && self.demands.allow(graph)
    }

    fn variants(&self, graph: &Graph) -> Items<Graph> {
        if self.has_loops != graph.edges.iter().any(|(tail, head)| tail == head) {
            return Box::new(empty());
        }
        let graph = Graph { edges: graph.edges.iter().copied().sorted().collect(), ..graph.clone() };
        // Points grow without directions, so those are among the parameters of a grid graph.
        let oriented: Items<Graph> = if self.demands.is_grid && self.links != Links::Edges {
            let ways = graph.edges.iter().map(|&(tail, head)| [(tail, head), (head, tail)]).multi_cartesian_product();
            Box::new(ways.map(move |edges| Graph { edges, ..graph.clone() }))
        } else {
            Box::new(once(graph))
        };
        Box::new(oriented.flat_map(&self.variants).collect_vec().into_iter())
    }

    fn form(&self, graph: &Graph) -> Coloured {
        let colour = |vertex: usize| {
            let point = graph.points.as_ref().map(|points| points[vertex]);
            (graph.k, graph.start == Some(vertex), graph.end == Some(vertex), point)
        };
        let back = graph.edges.iter().filter(|_| self.links == Links::Edges).map(|&(tail, head)| (head, tail));
        // The last colour tells apart the values of k on no vertices.
        let colours = chain((0..graph.vertices).map(colour), [(graph.k, true, true, Some((-1, -1)))]);
        Coloured {
            colours: colours.map(|colour| hash::digest(colour) as usize).collect(),
            edges: graph.edges.iter().copied().chain(back).collect(),
        }
    }

    fn instance(&self, graph: Graph) -> Instance {
        (self.instance)(graph)
    }

    fn scope(&self, vertices: usize) -> String {
        let noun = match self.links {
            Links::Edges => "graphs",
            Links::Arcs => "oriented graphs",
            Links::OppositeArcs => "digraphs",
        };
        let kind = if self.demands.is_grid { "connected grid " } else { "" };
        let loops = if self.has_loops { " with loops" } else { "" };
        format!("all {kind}{noun}{loops} of up to {}", counted(vertices, "vertex", "vertices"))
    }
}

/// The same one of a figure's eight turns and mirror images, whichever is given.
fn upright(points: Vec<Point>) -> Graph {
    let images = iproduct!([1, -1], [1, -1], [false, true]).map(|(across, down, is_transposed)| {
        let moved = |&(x, y): &Point| if is_transposed { (y * across, x * down) } else { (x * across, y * down) };
        on_points(points.iter().map(moved).collect())
    });
    images.min_by(|one, other| one.points.cmp(&other.points)).expect("there are eight")
}
