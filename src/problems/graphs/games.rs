//! The graphs of games: directed, with a start, and perhaps with a defender.

use itertools::Itertools;

use super::model::{Edge, Graph, MAX_EDGES, MAX_VERTICES};
use crate::core::isomorphism::Coloured;
use crate::core::{Refusal, likeness};

impl Graph {
    /// Every vertex that is mentioned must be below `vertices`. Edges keep their order; loops and parallel edges stay.
    pub(crate) fn of_game(vertices: usize, start: usize, edges: impl IntoIterator<Item = Edge>) -> Self {
        Self { directed: Some(true), start: Some(start), ..Self::new(vertices, edges.into_iter().collect()) }
    }

    pub(crate) fn defended_at(self, defenders: impl IntoIterator<Item = usize>) -> Self {
        Self { defenders: Some(defenders.into_iter().sorted_unstable().dedup().collect()), ..self }
    }

    /// Refuses a caller's graph that is past the limits, or that mentions a vertex that it lacks.
    pub(crate) fn validated(self) -> Result<Self, Refusal> {
        let vertices = self.vertices;
        if vertices > MAX_VERTICES || self.edges.len() > MAX_EDGES {
            return Err(Refusal(format!(
                "the graph is past the limit of {MAX_VERTICES} vertices or {MAX_EDGES} edges"
            )));
        }
        let ends = self.edges.iter().map(|&(tail, head)| tail.max(head));
        match ends.chain(self.start).chain(self.defenders.iter().flatten().copied()).max() {
            Some(highest) if highest >= vertices => Err(Refusal(format!("vertex {highest} is not below {vertices}"))),
            _ => Ok(self),
        }
    }

    /// The vertices are numbered as `first` names them, and then as the edges do. The start is vertex 0.
    pub(crate) fn named<'a>(first: impl IntoIterator<Item = &'a str>, edges: &[(&'a str, &'a str)]) -> Self {
        let mut names = indexmap::IndexSet::<_>::from_iter(first);
        let edges =
            edges.iter().map(|&(tail, head)| (names.insert_full(tail).0, names.insert_full(head).0)).collect_vec();
        Self { names: names.iter().copied().map_into().collect(), ..Self::of_game(names.len(), 0, edges) }
    }

    pub(crate) fn start(&self) -> usize {
        self.start.unwrap_or(0)
    }

    /// Names are only labels, so they do not count.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        (self.vertices, self.start, &self.defenders, &self.edges)
            == (other.vertices, other.start, &other.defenders, &other.edges)
    }

    pub(crate) fn game_dimensions(&self) -> Vec<(&'static str, u64)> {
        vec![("vertices", self.vertices as u64), ("edges", self.edges.len() as u64)]
    }

    /// Its start and its defenders are the colours.
    pub(crate) fn game_form(&self) -> Coloured {
        let colour = |vertex| usize::from(vertex == self.start()) + 2 * usize::from(self.is_defended(vertex));
        Coloured { colours: (0..self.vertices).map(colour).collect(), edges: self.edges.clone() }
    }

    pub(crate) fn game_likeness(&self) -> u64 {
        let Coloured { colours, edges } = self.game_form();
        likeness::of_graph(colours.into_iter(), &edges)
    }
}
