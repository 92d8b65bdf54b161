//! Several graphs made into one.

use itertools::Itertools;

use super::model::{Graph, on_points};
use crate::core::Random;

impl Graph {
    /// The parts under new names, with the first one's start and the last one's end, and with no `k`.
    pub(super) fn joined(parts: &[&Self], is_linked: bool, random: &mut Random) -> Self {
        let directed = parts[0].directed;
        if let Some(figures) = parts.iter().map(|part| part.grid_points()).collect::<Option<Vec<_>>>() {
            let (mut points, mut left) = (Vec::new(), 0);
            for figure in figures {
                let (is_transposed, way) = (random.one_in(2), [1, -1][random.below(2)]);
                let turned = figure.iter().map(|&(x, y)| if is_transposed { (y * way, x) } else { (x * way, y) });
                let placed = on_points(turned.collect()).points.into_iter().flatten();
                points.extend(placed.map(|(x, y)| (x + left, y)));
                left = points.iter().map(|&(x, _)| x + if is_linked { 1 } else { 2 }).max().unwrap_or(0);
            }
            return Self { directed, ..on_points(points) };
        }
        let mut whole = Self { directed, start: parts[0].start, ..Self::default() };
        for part in parts {
            let (first, old) = (whole.vertices, whole.edges.len());
            whole.edges.extend(part.edges.iter().map(|(tail, head)| (first + tail, first + head)));
            whole.end = part.end.map(|end| first + end);
            whole.vertices += part.vertices;
            if is_linked && old > 0 && !part.edges.is_empty() {
                // Two edges trade heads, which keeps every degree, and planarity, and two sides.
                let (one, other) = (random.below(old), old + random.below(part.edges.len()));
                (whole.edges[one].1, whole.edges[other].1) = (whole.edges[other].1, whole.edges[one].1);
            }
        }
        whole.relabelled(random)
    }

    pub(super) fn relabelled(self, random: &mut Random) -> Self {
        let numbers = random.permutation(self.vertices);
        let edges = self.edges.iter().map(|&(tail, head)| (numbers[tail], numbers[head])).sorted().collect();
        let [start, end] = [self.start, self.end].map(|end| end.map(|vertex| numbers[vertex]));
        let graph = Self { edges, start, end, ..self };
        if graph.is_directed() { graph } else { Self { edges: graph.pairs(), ..graph } }
    }
}
