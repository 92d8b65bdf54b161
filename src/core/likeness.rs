//! Colour refinement: what a vertex, or a whole graph, looks like whatever its vertices are called.

use std::hash::Hash;

use itertools::Itertools;

use super::hash::digest;

/// Each vertex's colour, mixed with the colours within eight edges of it.
pub(crate) fn refined(colours: Vec<u64>, edges: &[(usize, usize)]) -> Vec<u64> {
    (0..8).fold(colours, |colours, _| {
        let mut mixed = colours.iter().map(|&colour| digest((1, colour))).collect_vec();
        for &(tail, head) in edges {
            mixed[tail] = mixed[tail].wrapping_add(digest((2, colours[head])));
            mixed[head] = mixed[head].wrapping_add(digest((3, colours[tail])));
        }
        mixed
    })
}

/// The same for any numbering of a digraph with coloured vertices, and seldom the same for another graph.
pub(crate) fn of_graph(colours: impl Iterator<Item = impl Hash>, edges: &[(usize, usize)]) -> u64 {
    refined(colours.map(digest).collect(), edges).into_iter().fold(0, u64::wrapping_add)
}
