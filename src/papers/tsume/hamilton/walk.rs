//! The smallest planar instances of degree 3, a vertex at a time.

use std::iter::empty;

use itertools::{Itertools, chain, iproduct};

use super::game::{Hamilton, degrees};
use crate::core::Instance;
use crate::core::isomorphism::Coloured;
use crate::core::walk::{Growth, Items, counted};
use crate::layout::is_planar;
use crate::problems::graphs::Graph;

pub(super) struct Smallest;

/// Its vertices may still lack edges. Only a variant has a start.
#[derive(Clone, Default)]
pub(super) struct Partial {
    vertices: usize,
    edges: Vec<(usize, usize)>,
    start: Option<usize>,
    defenders: Vec<usize>,
}

impl Partial {
    fn degrees(&self) -> Vec<(usize, usize)> {
        degrees(self.vertices, self.edges.iter().copied())
    }
}

impl Growth for Smallest {
    type Item = Partial;

    fn least(&self) -> Partial {
        Partial::default()
    }

    fn larger(&self, graph: &Partial, weight: usize) -> Items<Partial> {
        if weight > 1 {
            return Box::new(empty());
        }
        let (new, graph) = (graph.vertices, graph.clone());
        let open = graph.degrees().into_iter().positions(|(ins, outs)| ins + outs < 3);
        let offered = chain(open.flat_map(|old| [(old, new), (new, old)]), [(new, new)]).collect_vec();
        let chosen = (0..=3).flat_map(move |count| offered.clone().into_iter().combinations_with_replacement(count));
        Box::new(chosen.map(move |edges| Partial {
            vertices: new + 1,
            edges: [&graph.edges[..], &edges].concat(),
            ..Partial::default()
        }))
    }

    fn admits(&self, graph: &Partial) -> bool {
        graph.degrees().into_iter().all(|(ins, outs)| ins.max(outs) <= 2 && ins + outs <= 3)
    }

    fn variants(&self, graph: &Partial) -> Items<Partial> {
        let (degrees, graph) = (graph.degrees(), graph.clone());
        if degrees.iter().any(|(ins, outs)| ins + outs < 3) || !is_planar(graph.vertices, &graph.edges) {
            return Box::new(empty());
        }
        let splits = degrees.iter().positions(|&degrees| degrees == (1, 2)).collect_vec();
        let choices = iproduct!(splits.clone().into_iter().powerset(), splits);
        Box::new(choices.map(move |(defenders, start)| Partial { start: Some(start), defenders, ..graph.clone() }))
    }

    fn form(&self, graph: &Partial) -> Coloured {
        let colour = |at| usize::from(graph.start == Some(at)) + 2 * usize::from(graph.defenders.contains(&at));
        Coloured { colours: (0..graph.vertices).map(colour).collect(), edges: graph.edges.clone() }
    }

    fn instance(&self, Partial { vertices, edges, start, defenders }: Partial) -> Instance {
        let start = start.expect("a variant has a start");
        Instance::new(Hamilton::on(Graph::of_game(vertices, start, edges).defended_at(defenders)))
    }

    fn scope(&self, vertices: usize) -> String {
        format!("all planar cubic games of up to {}", counted(vertices, "vertex", "vertices"))
    }
}
