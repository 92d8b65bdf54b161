//! Smaller instances. Removing an edge and smoothing its ends keeps a graph planar and of degree 3.

use itertools::Itertools;
use petgraph::visit::{Dfs, UndirectedAdaptor, Walker};

use super::game::{Hamilton, degrees};
use crate::core::Shrink;
use crate::problems::graphs::Graph;

impl Hamilton {
    /// The game on the vertices that pass `keep`, with those of `edges` that join them.
    fn restricted(&self, start: usize, edges: &[(usize, usize)], keep: impl Fn(usize) -> bool) -> Option<Self> {
        let kept = (0..self.vertex_count()).filter(|&vertex| keep(vertex)).collect_vec();
        let number = |vertex| kept.binary_search(&vertex).ok();
        let edges = edges.iter().filter_map(|&(tail, head)| number(tail).zip(number(head)));
        Some(Self::on(
            Graph::of_game(kept.len(), number(start)?, edges).defended_at(self.defenders().filter_map(number)),
        ))
    }

    /// The game without an edge, and without each of its ends that is left with one edge in and one out.
    fn without_edge(&self, edge: usize) -> Option<Self> {
        let mut edges = self.edges().collect_vec();
        let (tail, head) = edges.remove(edge);
        let mut smoothed = Vec::new();
        for end in [tail, head] {
            let entering = edges.iter().positions(|edge| edge.1 == end).exactly_one().ok();
            let leaving = edges.iter().positions(|edge| edge.0 == end).exactly_one().ok();
            if let Some((entering, leaving)) = entering.zip(leaving) {
                edges[entering].1 = edges[leaving].1;
                edges.remove(leaving);
                smoothed.push(end);
            }
        }
        let start = match smoothed.contains(&self.start()) {
            true => degrees(self.vertex_count(), edges.iter().copied()).iter().position(|degrees| degrees.0 == 1)?,
            false => self.start(),
        };
        self.restricted(start, &edges, |vertex| !smoothed.contains(&vertex))
    }

    fn component_of_start(&self) -> Option<Self> {
        let graph = UndirectedAdaptor(&self.adjacency);
        let search = Dfs::new(graph, (self.start() as u32).into());
        let reached = search.iter(graph).map(|vertex| vertex.index()).sorted().collect_vec();
        let part = self.restricted(self.start(), &self.edges().collect_vec(), |v| reached.binary_search(&v).is_ok());
        part.filter(|part| part.vertex_count() < self.vertex_count())
    }

    fn without_defender(&self, dropped: usize) -> Self {
        let defenders = self.defenders().filter(|&defender| defender != dropped);
        Self::on(Graph::of_game(self.vertex_count(), self.start(), self.edges()).defended_at(defenders))
    }
}

impl Shrink for Hamilton {
    fn likeness(&self) -> u64 {
        self.graph.game_likeness()
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        let edges = self.edges().collect_vec();
        let fewer_edges = (0..edges.len()).filter_map(|edge| self.without_edge(edge));
        let fewer_vertices = (0..self.vertex_count())
            .filter_map(move |dropped| self.restricted(self.start(), &edges, |vertex| vertex != dropped));
        let fewer_defenders = self.defenders().map(|defender| self.without_defender(defender));
        Box::new(self.component_of_start().into_iter().chain(fewer_edges).chain(fewer_defenders).chain(fewer_vertices))
    }
}
