//! A bipartite graph in the making.

use std::collections::BTreeSet;

use super::gadgets::Gadget;
use crate::core::{PartCounts, Player, Reduced, Refusal, checkpoint};
use crate::gadgets::Gadgets;
use crate::problems::geography::Geography;
use crate::problems::graphs::MAX_VERTICES;

/// A vertex, and who moves from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub vertex: usize,
    pub mover: Player,
}

pub(super) struct Builder<'a> {
    gadgets: &'a Gadgets<Gadget>,
    vertices: usize,
    edges: BTreeSet<(usize, usize)>,
    parts: PartCounts,
}

impl<'a> Builder<'a> {
    pub(super) fn new(gadgets: &'a Gadgets<Gadget>) -> Self {
        Self { gadgets, vertices: 0, edges: BTreeSet::new(), parts: PartCounts::new() }
    }

    pub(super) fn vertex(&mut self, mover: Player) -> End {
        checkpoint();
        self.vertices += 1;
        End { vertex: self.vertices - 1, mover }
    }

    pub(super) fn edge(&mut self, tail: End, head: End) {
        self.edges.insert((tail.vertex, head.vertex));
    }

    /// A new vertex one move after `tail`.
    fn step(&mut self, tail: End) -> End {
        let head = self.vertex(tail.mover.other());
        self.edge(tail, head);
        head
    }

    /// The shortest path from `tail` to `head` that keeps the players alternating and repeats no edge.
    pub(super) fn link(&mut self, mut tail: End, head: End) {
        while tail.mover == head.mover || self.edges.contains(&(tail.vertex, head.vertex)) {
            tail = self.step(tail);
        }
        self.edge(tail, head);
    }

    /// A new vertex for `mover`, linked from `tail`.
    pub(super) fn continue_to(&mut self, tail: End, mover: Player) -> End {
        let head = self.vertex(mover);
        self.link(tail, head);
        head
    }

    /// Lets `chooser` pick one of `count` lines, and returns the vertex where each begins. With none he is stuck.
    pub(super) fn choice(&mut self, mut from: End, chooser: Player, count: usize) -> Vec<End> {
        if count == 0 && from.mover != chooser {
            self.step(from);
        }
        let mut lines = Vec::new();
        for line in 0..count {
            if line + 1 < count {
                from = self.continue_to(from, chooser);
            }
            lines.push(from);
        }
        lines
    }

    /// Copies a gadget in, with `mover` to move from its first port, and returns its four ports.
    pub(super) fn place(&mut self, name: &str, mover: Player) -> Result<[End; 4], Refusal> {
        let gadget = self.gadgets.get(name);
        if gadget.ports != 4 {
            return Err(Refusal(format!("the gadget {name} must have four ports")));
        }
        if self.vertices > MAX_VERTICES {
            return Err(Refusal(format!("the graph's vertices are past the limit of {MAX_VERTICES}")));
        }
        let movers = gadget.parities().into_iter().map(|is_odd| if is_odd { mover.other() } else { mover });
        let ends: Vec<_> = movers.map(|mover| self.vertex(mover)).collect();
        gadget.graph.edges.iter().copied().for_each(|(tail, head)| self.edge(ends[tail], ends[head]));
        *self.parts.entry(name.to_owned()).or_default() += 1;
        Ok([ends[0], ends[1], ends[2], ends[3]])
    }

    /// The token starts on the first vertex made.
    pub(super) fn finish(self) -> Result<Reduced<Geography>, Refusal> {
        Ok(Reduced::new(Geography::new(self.vertices, 0, self.edges)?, self.parts))
    }
}
