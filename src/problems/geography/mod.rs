//! Generalized Geography: the players move a token along edges to unvisited vertices, and who cannot move loses.

mod game;
mod generate;
mod premise;
mod rivals;
mod shaped;
mod shrink;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;
mod token;

pub use game::Geography;
pub(super) use shaped::kind;
pub use solver::GeographySolver;
pub use strategy::Strategy;

use crate::core::picture::{Ink, Picture};
use crate::core::{Answer, Draw, InputError, Meter, Player, Problem, Source, Unproven};
use crate::problems::graphs::{Defenders, Graph};

impl Problem for Geography {
    const NAME: &'static str = "geography";
    const SUMMARY: &'static str = "Does the first player win Generalized Geography on this digraph?";
    const EXTENSION: &'static str = "geo";
    const DEFAULT_NODES: u64 = 20_000_000;
    const NODES_A_SECOND: u64 = 6_000_000;

    type Certificate = Strategy;
    type Solver = GeographySolver;

    fn read(source: &Source) -> Result<Self, InputError> {
        Graph::read_game(source, Defenders::Refused).map(Self::on)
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
        let winner = if strategy.winner == Player::First { "first" } else { "second" };
        Some(format!("the {winner} player wins; one line: {}", self.list(strategy.main_line(self))))
    }
}

impl Draw for Geography {
    fn draw(&self) -> Picture {
        let movers = self.movers().ok();
        let ink = |vertex: usize| match movers.as_ref().map(|movers| movers[vertex]) {
            _ if vertex == self.start() => Ink::Green,
            Some(Player::First) => Ink::Black,
            Some(Player::Second) => Ink::White,
            None => Ink::Grey,
        };
        let caption = format!("geography: {} vertices, {} edges", self.vertex_count(), self.adjacency.edge_count());
        let mut graph = self.graph.picture(caption, ink);
        graph.legend.push((Ink::Green, "start".to_owned()));
        if movers.is_some() {
            graph.legend.push((Ink::Black, "the first player moves from it".to_owned()));
            graph.legend.push((Ink::White, "the second player moves from it".to_owned()));
        }
        Picture::Graph(graph)
    }
}
