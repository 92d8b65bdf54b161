//! The Hamiltonian-cycle game. A token moves along the edges of a digraph. The defender picks the next edge at his
//! vertices and the attacker at all others. The attacker wins if the first vertex entered twice is the start, and every
//! vertex has been visited by then.

mod game;
mod generate;
mod propagation;
mod refutation;
mod rivals;
mod shrink;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;
mod walk;

pub use game::Hamilton;
pub(crate) use game::Role;
use itertools::Itertools;
pub use solver::HamiltonSolver;
pub use strategy::Strategy;

use crate::core::picture::{Ink, Picture};
use crate::core::{Answer, Draw, InputError, Meter, Problem, Source, Unproven};
use crate::problems::graphs::{Defenders, Graph};

impl Problem for Hamilton {
    const NAME: &'static str = "hamilton";
    const SUMMARY: &'static str = "Can the attacker steer the token round a Hamiltonian cycle of this digraph?";
    const EXTENSION: &'static str = "ham";
    const DEFAULT_NODES: u64 = 200_000_000;
    const NODES_A_SECOND: u64 = 10_000_000;

    type Certificate = Strategy;
    type Solver = HamiltonSolver;

    fn read(source: &Source) -> Result<Self, InputError> {
        Graph::read_game(source, Defenders::Allowed).map(Self::on)
    }

    fn write(&self) -> String {
        self.graph.to_lines()
    }

    fn write_dot(&self) -> Option<String> {
        Some(self.graph.to_dot())
    }

    fn write_data(&self) -> Option<String> {
        Some(self.graph.to_game_data())
    }

    fn size(&self) -> u64 {
        self.vertex_count() as u64
    }

    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        self.graph.game_dimensions()
    }

    fn certify(&self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        strategy.check(self, meter)
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        const SHOWN: usize = 40;
        if let Some(steps) = &strategy.defence {
            return Some(format!("the defender's strategy has {} steps", steps.len()));
        }
        let cycle = strategy.main_line().take(SHOWN).map(|vertex| self.name(vertex)).join(" ");
        Some(format!("one cycle: {cycle}{}", if self.vertex_count() >= SHOWN { " ..." } else { "" }))
    }
}

impl Draw for Hamilton {
    fn draw(&self) -> Picture {
        let ink = |vertex| match (vertex == self.start(), self.is_defended(vertex)) {
            (true, false) => Ink::Green,
            (true, true) => Ink::Orange,
            (false, false) => Ink::White,
            (false, true) => Ink::Red,
        };
        let caption = format!("hamilton: {} vertices, {} edges", self.vertex_count(), self.adjacency.edge_count());
        let mut graph = self.graph.picture(caption, ink);
        let legend = [
            (Ink::Green, "start; the attacker picks"),
            (Ink::Orange, "start; the defender picks"),
            (Ink::White, "the attacker picks"),
            (Ink::Red, "the defender picks"),
        ];
        let used = legend.into_iter().filter(|(ink, _)| graph.vertices.iter().any(|vertex| vertex.ink == *ink));
        graph.legend = used.map(|(ink, meaning)| (ink, meaning.to_owned())).collect();
        Picture::Graph(graph)
    }
}
