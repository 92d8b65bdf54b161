//! Minimum-cost flow by the primal-dual method.
//!
//! Invariant: no arc with spare capacity has a negative reduced cost. Each round raises the potentials by the distances
//! from the nodes with excess, then sends flow along arcs of reduced cost zero. It moves at least one unit, and the
//! supplies here are polynomial in the size of the graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::core::checkpoint;

pub(super) const UNBOUNDED: i64 = i64::MAX / 4;

/// Arcs come in pairs: `arc ^ 1` is the reverse of `arc`.
#[derive(Clone, Copy)]
struct Arc {
    head: usize,
    spare: i64,
    cost: i64,
}

pub(super) struct Network {
    arcs: Vec<Arc>,
    excess: Vec<i64>,
    potential: Vec<i64>,
}

/// The arcs that leave each node.
struct Adjacency {
    first: Vec<usize>,
    arcs: Vec<usize>,
}

impl Network {
    /// A network with a node for each potential. No unbounded arc may cost less than the rise in potential along it.
    pub(super) fn new(potential: Vec<i64>) -> Self {
        Self { arcs: Vec::new(), excess: vec![0; potential.len()], potential }
    }

    pub(super) fn supply(&mut self, node: usize, amount: i64) {
        self.excess[node] += amount;
    }

    /// Adds an arc and returns its name. If it costs less than the rise in potential, it is filled at once.
    pub(super) fn connect(&mut self, tail: usize, head: usize, capacity: i64, cost: i64) -> usize {
        checkpoint();
        let arc = self.arcs.len();
        self.arcs.extend([Arc { head, spare: capacity, cost }, Arc { head: tail, spare: 0, cost: -cost }]);
        if self.reduced_cost(tail, arc) < 0 {
            self.send(arc, capacity);
        }
        arc
    }

    pub(super) fn flow(&self, arc: usize) -> i64 {
        self.arcs[arc ^ 1].spare
    }

    pub(super) fn potentials(&self) -> &[i64] {
        &self.potential
    }

    /// Routes all supplies at the least cost. They must be routable.
    pub(super) fn solve(&mut self) {
        let adjacency = self.adjacency();
        while self.excess.iter().any(|&excess| excess > 0) {
            checkpoint();
            self.raise_potentials(&adjacency);
            assert!(self.send_along_tight_arcs(&adjacency), "the supplies of a layout network can always be routed");
        }
    }

    fn adjacency(&self) -> Adjacency {
        let mut first = vec![0; self.excess.len() + 1];
        for arc in &self.arcs {
            first[arc.head] += 1;
        }
        for node in 1..first.len() {
            first[node] += first[node - 1];
        }
        let mut arcs = vec![0; self.arcs.len()];
        for (reverse, arc) in self.arcs.iter().enumerate() {
            first[arc.head] -= 1;
            arcs[first[arc.head]] = reverse ^ 1;
        }
        Adjacency { first, arcs }
    }

    fn reduced_cost(&self, tail: usize, arc: usize) -> i64 {
        self.arcs[arc].cost + self.potential[tail] - self.potential[self.arcs[arc].head]
    }

    fn send(&mut self, arc: usize, amount: i64) {
        self.arcs[arc].spare -= amount;
        self.arcs[arc ^ 1].spare += amount;
        self.excess[self.arcs[arc].head] += amount;
        self.excess[self.arcs[arc ^ 1].head] -= amount;
    }

    /// Dijkstra's search, as far as the last node that lacks flow. Most arcs are tight, and those bypass the heap.
    fn raise_potentials(&mut self, adjacency: &Adjacency) {
        let mut distance: Vec<i64> = self.excess.iter().map(|&excess| if excess > 0 { 0 } else { i64::MAX }).collect();
        let mut level: Vec<usize> = (0..distance.len()).filter(|&node| distance[node] == 0).collect();
        let mut lacking = self.excess.iter().filter(|&&excess| excess < 0).count();
        let (mut further, mut reach) = (BinaryHeap::new(), 0);
        while lacking > 0 {
            let Some(node) = level.pop() else {
                let Some(Reverse((found, node))) = further.pop() else { break };
                if found == distance[node] {
                    reach = found;
                    level.push(node);
                }
                continue;
            };
            lacking -= usize::from(self.excess[node] < 0);
            for &arc in &adjacency.arcs[adjacency.first[node]..adjacency.first[node + 1]] {
                let Arc { head, spare, .. } = self.arcs[arc];
                let found = reach + self.reduced_cost(node, arc);
                if spare > 0 && found < distance[head] {
                    distance[head] = found;
                    if found == reach { level.push(head) } else { further.push(Reverse((found, head))) }
                }
            }
        }
        for (potential, distance) in self.potential.iter_mut().zip(distance) {
            *potential += distance.min(reach);
        }
    }

    /// Sends flow along shortest paths of tight arcs, and says whether any moved.
    fn send_along_tight_arcs(&mut self, adjacency: &Adjacency) -> bool {
        let steps = self.steps_to_a_lack(adjacency);
        let mut next = adjacency.first.clone();
        let (mut path, mut moved) = (Vec::<usize>::new(), false);
        for source in 0..steps.len() {
            while self.excess[source] > 0 {
                let node = path.last().map_or(source, |&arc| self.arcs[arc].head);
                if self.excess[node] < 0 {
                    let wanted = self.excess[source].min(-self.excess[node]);
                    let amount = path.iter().map(|&arc| self.arcs[arc].spare).fold(wanted, i64::min);
                    path.drain(..).for_each(|arc| self.send(arc, amount));
                    moved = true;
                } else if next[node] < adjacency.first[node + 1] {
                    let arc = adjacency.arcs[next[node]];
                    let Arc { head, spare, .. } = self.arcs[arc];
                    let exhausted = next[head] == adjacency.first[head + 1] && self.excess[head] >= 0;
                    if spare > 0 && steps[head] < steps[node] && !exhausted && self.reduced_cost(node, arc) == 0 {
                        path.push(arc);
                    } else {
                        next[node] += 1;
                    }
                } else if path.pop().is_none() {
                    break;
                }
            }
        }
        moved
    }

    /// The number of tight arcs from each node to the nearest one that lacks flow.
    fn steps_to_a_lack(&self, adjacency: &Adjacency) -> Vec<u32> {
        let mut steps: Vec<u32> = self.excess.iter().map(|&excess| if excess < 0 { 0 } else { u32::MAX }).collect();
        let mut queue: Vec<usize> = (0..steps.len()).filter(|&node| steps[node] == 0).collect();
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            done += 1;
            for &arc in &adjacency.arcs[adjacency.first[node]..adjacency.first[node + 1]] {
                let before = self.arcs[arc].head;
                if steps[before] == u32::MAX && self.arcs[arc ^ 1].spare > 0 && self.reduced_cost(node, arc) == 0 {
                    steps[before] = steps[node] + 1;
                    queue.push(before);
                }
            }
        }
        steps
    }
}
