//! Coordinates along one axis that keep a given order and make the wires as short as possible.
//!
//! This linear program is the dual of a minimum-cost flow, whose potentials are the negated coordinates.

use super::flow::{Network, UNBOUNDED};

pub(super) struct Spacing {
    start: Vec<i64>,
    orders: Vec<(usize, usize)>,
    pulls: Vec<(usize, usize, i64)>,
    ties: Vec<(usize, usize)>,
}

impl Spacing {
    /// A variable for each starting value. Good ones save time, but they need not keep the order.
    pub(super) fn new(start: Vec<i64>) -> Self {
        Self { start, orders: Vec::new(), pulls: Vec::new(), ties: Vec::new() }
    }

    /// Demands `low < high`. The demands must not form a cycle.
    pub(super) fn order(&mut self, low: usize, high: usize) {
        self.orders.push((low, high));
    }

    /// Charges `weight * (high - low)`, for two variables that the demands keep in this order.
    pub(super) fn pull(&mut self, low: usize, high: usize, weight: i64) {
        self.pulls.push((low, high, weight));
    }

    /// Charges the distance between two variables that may lie either way round.
    pub(super) fn tie(&mut self, a: usize, b: usize) {
        self.ties.push((a, b));
    }

    /// Values that meet the demands at any charge.
    pub(super) fn satisfy(mut self) -> Vec<i64> {
        self.push_into_order();
        self.start
    }

    /// Values that meet the demands at the least charge.
    pub(super) fn solve(mut self) -> Vec<i64> {
        self.push_into_order();
        let mut network = Network::new(self.start.iter().map(|value| -value).collect());
        for &(low, high) in &self.orders {
            network.connect(low, high, UNBOUNDED, -1);
        }
        for &(low, high, weight) in &self.pulls {
            network.supply(low, weight);
            network.supply(high, -weight);
        }
        for &(a, b) in &self.ties {
            network.connect(a, b, 1, 0);
            network.connect(b, a, 1, 0);
        }
        network.solve(|_| {});
        network.potentials().iter().map(|potential| -potential).collect()
    }

    /// Raises the starting values, in topological order, until they meet the demands.
    fn push_into_order(&mut self) {
        self.orders.sort_unstable();
        self.orders.dedup();
        let mut waiting = vec![0_usize; self.start.len()];
        for &(_, high) in &self.orders {
            waiting[high] += 1;
        }
        let mut ready: Vec<usize> = (0..waiting.len()).filter(|&variable| waiting[variable] == 0).collect();
        while let Some(low) = ready.pop() {
            let first = self.orders.partition_point(|order| order.0 < low);
            for &(_, high) in self.orders[first..].iter().take_while(|order| order.0 == low) {
                self.start[high] = self.start[high].max(self.start[low] + 1);
                waiting[high] -= 1;
                if waiting[high] == 0 {
                    ready.push(high);
                }
            }
        }
        assert!(waiting.iter().all(|&count| count == 0), "the order of a planar drawing has no cycle");
    }
}
