//! Why a graph is not planar: a subdivision of K3,3 or K5 inside it.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::{Edge, is_planar};

/// The five or six branch vertices of a Kuratowski subgraph, or `None` if the graph is planar.
pub(crate) fn obstruction(vertices: usize, edges: &[Edge]) -> Option<Vec<usize>> {
    if is_planar(vertices, edges) {
        return None;
    }
    // Few edges are needed besides a spanning forest, and with those few the forest's paths collapse to few edges too.
    let mut components = UnionFind::new(vertices);
    let (forest, others): (Vec<Edge>, Vec<Edge>) = edges.iter().partition(|&&(a, b)| components.union(a, b));
    let small = smoothed(vertices, &pruned(vertices, forest, &others));
    let least = smoothed(vertices, &pruned(vertices, Vec::new(), &small));
    Some(least.iter().flat_map(|&(a, b)| [a, b]).sorted().dedup().collect())
}

/// `kept` and a minimal set of `candidates` with which it is not planar.
fn pruned(vertices: usize, mut kept: Vec<Edge>, candidates: &[Edge]) -> Vec<Edge> {
    let mut undecided = vec![candidates];
    while let Some(block) = undecided.pop() {
        let without = kept.iter().chain(undecided.iter().copied().flatten()).copied().collect_vec();
        if is_planar(vertices, &without) {
            match block {
                [edge] => kept.push(*edge),
                _ => undecided.extend(block.chunks(block.len().div_ceil(2))),
            }
        }
    }
    kept
}

/// The graph without its leaves, and with each path of degree-2 vertices as one edge.
fn smoothed(vertices: usize, edges: &[Edge]) -> Vec<Edge> {
    let mut neighbours = vec![std::collections::BTreeSet::new(); vertices];
    for &(a, b) in edges.iter().filter(|(a, b)| a != b) {
        neighbours[a].insert(b);
        neighbours[b].insert(a);
    }
    let mut pending = (0..vertices).collect_vec();
    while let Some(vertex) = pending.pop() {
        if neighbours[vertex].len() <= 2 {
            let ends = std::mem::take(&mut neighbours[vertex]);
            for &end in &ends {
                neighbours[end].remove(&vertex);
                neighbours[end].extend(ends.iter().filter(|&&other| other != end));
                pending.push(end);
            }
        }
    }
    neighbours.iter().enumerate().flat_map(|(a, others)| others.range(a..).map(move |&b| (a, b))).collect()
}
