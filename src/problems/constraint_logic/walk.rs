//! The smallest constraint graphs, an edge at a time.

use std::iter::empty;

use itertools::{Itertools, chain, iproduct};

use super::machine::{Arc, Machine};
use crate::core::isomorphism::Coloured;
use crate::core::walk::{Growth, Items, counted};
use crate::core::{Instance, Player};

/// They have no loop, no parallel edge and no vertex without an edge.
pub(super) struct Smallest {
    pub players: usize,
    pub vertices: usize,
    pub is_and_or: bool,
}

impl Growth for Smallest {
    type Item = Machine;

    fn least(&self) -> Machine {
        Machine { is_free: Vec::new(), edges: Vec::new(), targets: Vec::new() }
    }

    fn larger(&self, machine: &Machine, weight: usize) -> Items<Machine> {
        if weight > 1 {
            return Box::new(empty());
        }
        let (count, machine) = (machine.is_free.len(), machine.clone());
        let has_room = |&vertex: &usize| !self.is_and_or || machine.edges_at(vertex).len() < 3;
        let ends = (0..self.vertices.min(count + 1)).filter(has_room).collect_vec();
        let joined = machine.edges.iter().flat_map(|it| [(it.tail, it.head), (it.head, it.tail)]).collect_vec();
        let pairs = iproduct!(ends.clone(), ends).filter(move |pair| pair.0 != pair.1 && !joined.contains(pair));
        let apart = (count + 2 <= self.vertices).then_some((count, count + 1));
        let arcs = iproduct!(pairs.chain(apart), [2, 1], Player::BOTH.into_iter().take(self.players));
        Box::new(arcs.map(move |((tail, head), weight, owner)| Machine {
            is_free: vec![false; count.max(tail + 1).max(head + 1)],
            edges: [&machine.edges[..], &[Arc { tail, head, weight, owner }]].concat(),
            targets: Vec::new(),
        }))
    }

    /// Each choice of targets, and of free vertices that makes the start legal.
    fn variants(&self, machine: &Machine) -> Items<Machine> {
        let (machine, starved) = (machine.clone(), machine.starved().collect_vec());
        let freedom = |vertex| match self.is_and_or {
            _ if starved.contains(&vertex) => vec![true],
            true => vec![machine.edges_at(vertex).len() == 1],
            false => vec![false, true],
        };
        let owned = |player| machine.edges.iter().positions(|edge| edge.owner == player).collect_vec();
        let targets = Player::BOTH.into_iter().take(self.players).map(owned).multi_cartesian_product();
        let free = (0..machine.is_free.len()).map(freedom).multi_cartesian_product();
        let edges = machine.edges.clone();
        let machine = move |(is_free, targets)| Machine { is_free, targets, edges: edges.clone() };
        Box::new(iproduct!(free, targets).map(machine))
    }

    fn form(&self, machine: &Machine) -> Coloured {
        let colour = |(index, edge): (usize, &Arc)| {
            4 * edge.weight as usize + 2 * edge.owner as usize + usize::from(machine.targets.contains(&index))
        };
        let vertices = machine.is_free.iter().map(|&is_free| usize::from(is_free));
        let halves = (machine.is_free.len()..).zip(&machine.edges);
        Coloured {
            colours: chain(vertices, machine.edges.iter().enumerate().map(colour)).collect(),
            edges: halves.flat_map(|(middle, edge)| [(edge.tail, middle), (middle, edge.head)]).collect(),
        }
    }

    fn instance(&self, machine: Machine) -> Instance {
        machine.into()
    }

    fn scope(&self, edges: usize) -> String {
        format!(
            "all simple constraint graphs of up to {} and {}, none isolated",
            counted(edges, "edge", "edges"),
            counted(self.vertices.min(2 * edges), "vertex", "vertices")
        )
    }
}
