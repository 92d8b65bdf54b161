//! Graphs that are one step from a given one, or smaller than it. A simple graph stays simple.

use itertools::{Itertools, chain};

use super::model::{Graph, on_points};
use crate::core::{Random, Side};
use crate::problems::lists::{edited, renumbered, shortened};

impl Graph {
    pub(crate) fn stepped(&self, random: &mut Random) -> Self {
        let mut next = self.clone();
        let [one, other] = [(); 2].map(|()| random.below(self.vertices));
        let [first, second] = [(); 2].map(|()| random.below(self.edges.len()));
        match (random.below(6), self.k, self.grid_points()) {
            _ if self.vertices == 0 => {}
            (0, Some(k), _) if k < self.vertices as i64 => next.k = Some(k + 1),
            (1, Some(k), _) if k > 1 => next.k = Some(k - 1),
            (0, None, _) if self.start.is_some() && self.end != Some(one) => next.start = Some(one),
            (1 | 2, ..) if self.is_directed() && !self.edges.is_empty() => {
                next.edges[first] = (self.edges[first].1, self.edges[first].0)
            }
            (.., Some(_)) if self.is_directed() => {}
            (.., Some(points)) => {
                let moved = edited(&points.to_vec(), |it| it[one] = Side::ALL[random.below(4)].of(points[other]));
                let Self { edges, points, .. } = on_points(moved);
                (next.edges, next.points) = (edges, points);
            }
            (3, ..) if !self.edges.is_empty() => _ = next.edges.remove(first),
            // Two edges trade ends, which keeps every degree.
            (4, ..) if first != second => {
                (next.edges[first].1, next.edges[second].1) = (self.edges[second].1, self.edges[first].1)
            }
            _ => next.edges.push((one, other)),
        }
        let is_apart = next.points.iter().flatten().all_unique();
        if is_apart && next.pairs().len() + self.edges.len() == next.edges.len() + self.pairs().len() {
            next
        } else {
            self.clone()
        }
    }

    /// Without a vertex, unless that is an end of the path.
    fn without(&self, gone: usize) -> Option<Self> {
        let mut graph = Self { vertices: self.vertices - 1, names: Vec::new(), ..self.clone() };
        graph.edges.retain(|&(tail, head)| tail != gone && head != gone);
        let mentions = graph.edges.iter_mut().flat_map(|(tail, head)| [tail, head]);
        chain!(mentions, &mut graph.start, &mut graph.end).for_each(|vertex| *vertex = renumbered(*vertex, gone));
        graph.points = self.grid_points().map(|points| [&points[..gone], &points[gone + 1..]].concat());
        graph.k = self.k.map(|k| k.min(graph.vertices.max(1) as i64));
        (self.start != Some(gone) && self.end != Some(gone)).then_some(graph)
    }

    /// With the edges of `gone` moved to `kept`.
    fn contracted(&self, gone: usize, kept: usize) -> Option<Self> {
        let moved = |vertex| if vertex == gone { kept } else { vertex };
        let edges =
            self.edges.iter().map(|&(tail, head)| (moved(tail), moved(head))).filter(|(tail, head)| tail != head);
        let edges = edges.unique_by(
            |&(tail, head)| if self.is_directed() { (tail, head) } else { (tail.min(head), tail.max(head)) },
        );
        Self { edges: edges.collect(), points: None, ..self.clone() }.without(gone)
    }

    /// Without an edge, and with its two ends smoothed away, so that a cubic graph stays cubic.
    fn without_rung(&self, edge: usize) -> Option<Self> {
        let (tail, head) = self.edges[edge];
        let smoothed = |graph: Self, gone: usize| graph.contracted(gone, *graph.neighbours()[gone].first()?);
        let opened = edited(self, |it| _ = it.edges.remove(edge));
        smoothed(smoothed(opened, tail.max(head)).filter(|_| tail != head)?, tail.min(head))
    }

    pub(super) fn smaller(&self) -> impl Iterator<Item = Self> {
        let proper = || self.edges.iter().copied().filter(|(tail, head)| tail != head);
        let fewer_vertices = chain!(
            (0..self.vertices).rev().map(|gone| self.without(gone)),
            proper().map(|(tail, head)| self.without(tail.max(head))?.without(tail.min(head))),
            proper().map(|(tail, head)| self.contracted(tail.max(head), tail.min(head))),
            (0..self.edges.len()).map(|edge| self.without_rung(edge)),
        );
        let with_lower_k = |graph: &Self| graph.k.filter(|&k| k > 0).map(|k| Self { k: Some(k - 1), ..graph.clone() });
        let simpler = chain!(
            fewer_vertices.flatten(),
            shortened(&self.edges).map(|edges| Self { edges, points: None, ..self.clone() }),
            self.start.map(|_| Self { start: None, ..self.clone() }),
            self.end.map(|_| Self { end: None, ..self.clone() }),
        );
        simpler.flat_map(move |graph| chain(with_lower_k(&graph), [graph]).rev()).chain(with_lower_k(self))
    }
}
