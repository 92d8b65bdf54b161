//! Smaller graphs. Most of the edits keep a graph planar and in the restricted form.

use itertools::{Itertools, chain};

use super::Geography;
use crate::core::Shrink;

impl Shrink for Geography {
    fn likeness(&self) -> u64 {
        self.graph.game_likeness()
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        let vertices = || (0..self.vertex_count()).filter(|&vertex| vertex != self.start());
        let later_starts = vertices().map(|start| self.edited(start, self.edges().filter(|&(_, head)| head != start)));
        let dead_ends = vertices().map(|end| self.edited(self.start(), self.edges().filter(|&(tail, _)| tail != end)));
        let shortcuts = |length| self.edges().flat_map(move |edge| self.shortcuts(edge, length));
        let cuts = self.edges().map(|cut| self.edited(self.start(), self.edges().filter(|&edge| edge != cut)));
        let measure = |game: &Self| (game.vertex_count(), game.adjacency.edge_count());
        let all = chain!([self.reachable_part()], later_starts, dead_ends, shortcuts(2), cuts, shortcuts(1));
        Box::new(all.filter(move |smaller| measure(smaller) < measure(self)))
    }
}

impl Geography {
    fn edited(&self, start: usize, edges: impl Iterator<Item = (usize, usize)>) -> Self {
        Self::of(self.vertex_count(), start, edges).reachable_part()
    }

    /// The graphs in which an edge points `length` moves further on. Two moves keep who moves from where.
    fn shortcuts(&self, (tail, head): (usize, usize), length: usize) -> impl Iterator<Item = Self> + '_ {
        let further = |ends: Vec<usize>, _| ends.into_iter().flat_map(|end| self.successors(end)).unique().collect();
        (0..length).fold(vec![head], further).into_iter().map(move |end| {
            self.edited(self.start(), self.edges().map(|edge| if edge == (tail, head) { (tail, end) } else { edge }))
        })
    }
}
