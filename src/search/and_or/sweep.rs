//! Decides what cycles leave open, by two attractors in the open part of the graph.
//!
//! `First` wins where he can force a position that he is known to win. He does not win where he cannot even force
//! such a position or an unplayed move: there `Second` keeps the play inside the known graph for ever.

use super::graph::{Edge, Graph};
use crate::core::{Exhausted, Meter, Player};
use crate::search::attractor::Predecessors;

const EDGES_A_NODE: u64 = 32;

impl<M: Copy> Graph<M> {
    pub(super) fn sweep(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        meter.charge(1 + (self.nodes.len() + self.edges.len()) as u64 / EDGES_A_NODE)?;
        meter.reserve(24 * self.nodes.len() as u64 + 4 * self.edges.len() as u64)?;
        let open_edges = self.open_nodes().flat_map(|parent| {
            let children = self.edges[self.nodes[parent].edges()].iter().filter_map(|edge| edge.child);
            let open = children.filter(|&child| self[child].winner.is_none());
            open.map(move |child| (parent as u32, child.index() as u32))
        });
        let predecessors = Predecessors::new(self.nodes.len(), open_edges);
        // Each takes a move to a node that was won before it, so the strategy has no cycle.
        for (won, _) in predecessors.attractor(self.missing(false), meter)? {
            self.point_at_win(won as usize, Player::First);
            self.nodes[won as usize].winner = Some(Player::First);
        }
        let mut hopeful = vec![false; self.nodes.len()];
        predecessors
            .attractor(self.missing(true), meter)?
            .iter()
            .for_each(|&(index, _)| hopeful[index as usize] = true);
        let lost: Vec<_> = self.open_nodes().filter(|&index| !hopeful[index]).collect();
        lost.iter().for_each(|&index| self.nodes[index].winner = Some(Player::Second));
        lost.iter().for_each(|&index| self.point_at_win(index, Player::Second));
        self.nodes.iter_mut().for_each(|node| node.blocked = false);
        Ok(())
    }

    fn open_nodes(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].winner.is_none())
    }

    fn point_at_win(&mut self, index: usize, winner: Player) {
        let wins = |edge: &Edge<M>| edge.child.is_some_and(|child| self[child].winner == Some(winner));
        let rank = self.edges[self.nodes[index].edges()].iter().position(wins);
        self.nodes[index].pointer = rank.expect("a decided node has an edge that stays with its winner") as u32;
    }

    /// How many successors each node lacks to force a known win of `First`, or an unplayed move if that counts.
    fn missing(&self, unplayed_counts: bool) -> Vec<u32> {
        let is_goal =
            |edge: &Edge<M>| edge.child.map_or(unplayed_counts, |child| self[child].winner == Some(Player::First));
        let mut missing = vec![u32::MAX; self.nodes.len()];
        for index in self.open_nodes() {
            let edges = &self.edges[self.nodes[index].edges()];
            missing[index] = match self.nodes[index].mover {
                Player::First => u32::from(!edges.iter().any(is_goal)),
                Player::Second => edges.iter().filter(|edge| !is_goal(edge)).count() as u32,
            };
        }
        missing
    }
}
