//! Decides what cycles leave open, by two least fixpoints over the open part of the graph.
//!
//! The attacker wins where he can force a position that he is known to win. He does not win where he cannot even
//! force such a position or an unplayed move: there the defender keeps the play inside the known graph for ever.

use super::Side;
use super::graph::{Edge, Graph};
use crate::core::{Exhausted, Meter};

const EDGES_A_NODE: u64 = 32;

/// For each open node, the (parent, rank) of the edges into it from open nodes.
struct Parents {
    starts: Vec<u32>,
    entries: Vec<(u32, u32)>,
}

impl<M: Copy, K> Graph<M, K> {
    pub(super) fn sweep(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        meter.charge(1 + (self.nodes.len() + self.edges.len()) as u64 / EDGES_A_NODE)?;
        meter.reserve(16 * self.nodes.len() as u64 + 8 * self.edges.len() as u64)?;
        let parents = self.parents();
        for (index, rank) in self.attractor(&parents, false) {
            (self.nodes[index as usize].winner, self.nodes[index as usize].pointer) = (Some(Side::Attacker), rank);
        }
        meter.poll()?;
        let mut hopeful = vec![false; self.nodes.len()];
        self.attractor(&parents, true).into_iter().for_each(|(index, _)| hopeful[index as usize] = true);
        let lost: Vec<_> = self.open_nodes().filter(|&index| !hopeful[index]).collect();
        lost.iter().for_each(|&index| self.nodes[index].winner = Some(Side::Defender));
        for index in lost {
            let safe = |edge: &Edge<M>| edge.child.is_some_and(|child| self[child].winner == Some(Side::Defender));
            let rank = self.edges[self.nodes[index].edges()].iter().position(safe);
            self.nodes[index].pointer =
                rank.expect("a node outside the attractor has an edge that stays outside") as u32;
        }
        self.nodes.iter_mut().for_each(|node| node.blocked = false);
        Ok(())
    }

    fn open_nodes(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].winner.is_none())
    }

    fn parents(&self) -> Parents {
        let open_edges = || {
            self.open_nodes().flat_map(|parent| {
                let children = self.edges[self.nodes[parent].edges()].iter().map(|edge| edge.child);
                (0..).zip(children).filter_map(move |(rank, child)| {
                    Some((child.filter(|&child| self[child].winner.is_none())?.index(), (parent as u32, rank)))
                })
            })
        };
        let mut starts = vec![0; self.nodes.len() + 1];
        open_edges().for_each(|(child, _)| starts[child] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut entries = vec![(0, 0); total as usize];
        for (child, entry) in open_edges() {
            starts[child] -= 1;
            entries[starts[child] as usize] = entry;
        }
        Parents { starts, entries }
    }

    /// The open nodes from which the attacker forces a known win, or an unplayed move if that counts, each with the
    /// rank of the edge that settled it.
    fn attractor(&self, parents: &Parents, unplayed_counts: bool) -> Vec<(u32, u32)> {
        let is_goal =
            |edge: &Edge<M>| edge.child.map_or(unplayed_counts, |child| self[child].winner == Some(Side::Attacker));
        let mut missing = vec![0_u32; self.nodes.len()];
        let mut members = Vec::new();
        for index in self.open_nodes() {
            let edges = &self.edges[self.nodes[index].edges()];
            missing[index] = match self.nodes[index].mover {
                Side::Attacker => u32::from(!edges.iter().any(is_goal)),
                Side::Defender => edges.iter().filter(|edge| !is_goal(edge)).count() as u32,
            };
            if missing[index] == 0 {
                members.push((index as u32, edges.iter().position(is_goal).unwrap_or(0) as u32));
            }
        }
        let mut done = 0;
        while let Some(&(member, _)) = members.get(done) {
            let range = parents.starts[member as usize] as usize..parents.starts[member as usize + 1] as usize;
            for &(parent, rank) in &parents.entries[range] {
                if missing[parent as usize] == 1 {
                    members.push((parent, rank));
                }
                missing[parent as usize] = missing[parent as usize].saturating_sub(1);
            }
            done += 1;
        }
        members
    }
}
