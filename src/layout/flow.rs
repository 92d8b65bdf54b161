//! Minimum-cost flow by successive shortest paths.
//!
//! Invariant: no arc with spare capacity has a negative reduced cost. Each round searches from one node with excess only
//! as far as the nearest that lacks flow, and changes only the potentials that it passed. In a drawing that node is mostly
//! close by, so a round costs little however large the rest is.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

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

/// The state of a search, kept between rounds so that none must clear all of it.
struct Paths {
    /// `i64::MAX` for a node that has not been met.
    distance: Vec<i64>,
    came_by: Vec<usize>,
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

    /// Routes all supplies at the least cost. They must be routable. `reorder` may change the order in which the nodes
    /// are served, which bears on the time.
    pub(super) fn solve(&mut self, reorder: impl FnOnce(&mut [usize])) {
        let mut sources: Vec<usize> = (0..self.excess.len()).collect();
        reorder(&mut sources);
        let adjacency = self.adjacency();
        let mut paths = Paths { distance: vec![i64::MAX; self.excess.len()], came_by: vec![0; self.excess.len()] };
        for source in sources {
            while self.excess[source] > 0 {
                checkpoint();
                let sink = self.nearest_lack(source, &adjacency, &mut paths);
                let back = std::iter::successors(Some(sink), |&node| Some(self.arcs[paths.came_by[node] ^ 1].head));
                let path: Vec<_> = back.take_while(|&node| node != source).map(|node| paths.came_by[node]).collect();
                let wanted = self.excess[source].min(-self.excess[sink]);
                let amount = path.iter().map(|&arc| self.arcs[arc].spare).fold(wanted, i64::min);
                path.into_iter().for_each(|arc| self.send(arc, amount));
            }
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

    /// Dijkstra's search, after which the path that it found has reduced cost zero. Most arcs do already, and those bypass
    /// the heap, breadth first.
    fn nearest_lack(&mut self, source: usize, adjacency: &Adjacency, Paths { distance, came_by }: &mut Paths) -> usize {
        let (mut met, mut level, mut further) = (vec![source], VecDeque::from([source]), BinaryHeap::new());
        let mut reach = 0;
        distance[source] = 0;
        let sink = loop {
            let Some(node) = level.pop_front() else {
                let Reverse((found, node)) = further.pop().expect("the supplies of a layout can always be routed");
                if found == distance[node] {
                    reach = found;
                    level.push_back(node);
                }
                continue;
            };
            if self.excess[node] < 0 {
                break node;
            }
            for &arc in &adjacency.arcs[adjacency.first[node]..adjacency.first[node + 1]] {
                let Arc { head, spare, .. } = self.arcs[arc];
                let found = reach + self.reduced_cost(node, arc);
                if spare > 0 && found < distance[head] {
                    met.extend((distance[head] == i64::MAX).then_some(head));
                    (distance[head], came_by[head]) = (found, arc);
                    if found == reach { level.push_back(head) } else { further.push(Reverse((found, head))) }
                }
            }
        };
        for node in met {
            self.potential[node] -= reach - std::mem::replace(&mut distance[node], i64::MAX).min(reach);
        }
        sink
    }
}
