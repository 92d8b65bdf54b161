//! Plain searches on graphs whose vertices fit in a word. They choose cases and serve the rivals, and prove nothing.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::model::{Asks, Graph};

/// A search that needs more steps has no answer.
const STEPS: u32 = 4000;

pub(super) type Set = u64;

pub(super) fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

pub(super) struct Small {
    pub all: Set,
    /// Each vertex's successors, and its neighbours whatever the directions.
    pub out: Vec<Set>,
    pub near: Vec<Set>,
    is_directed: bool,
    /// The further vertex that closes a path into a cycle.
    pub closer: Set,
    steps: Cell<u32>,
}

impl Small {
    /// `None` if it is too large, or has a loop.
    pub(super) fn of(asks: Asks, graph: &Graph) -> Option<Self> {
        let count = graph.vertices + usize::from(asks == Asks::Path);
        if count >= Set::BITS as usize || graph.edges.iter().any(|(tail, head)| tail == head) {
            return None;
        }
        let (mut out, mut near) = (vec![0; count], vec![0; count]);
        let mut join = |tail: usize, head: usize| {
            out[tail] |= 1 << head;
            near[tail] |= 1 << head;
            near[head] |= 1 << tail;
        };
        for &(tail, head) in &graph.edges {
            join(tail, head);
            if !graph.is_directed() {
                join(head, tail);
            }
        }
        for vertex in (0..graph.vertices).filter(|_| asks == Asks::Path) {
            if graph.start.is_none_or(|start| start == vertex) {
                join(count - 1, vertex);
            }
            if graph.end.is_none_or(|end| end == vertex) {
                join(vertex, count - 1);
            }
        }
        let closer = Set::from(asks == Asks::Path) << graph.vertices;
        Some(Self { all: (1 << count) - 1, out, near, is_directed: graph.is_directed(), closer, steps: STEPS.into() })
    }

    pub(super) fn decide(asks: Asks, graph: &Graph) -> Option<bool> {
        let (small, k) = (Self::of(asks, graph)?, graph.k.unwrap_or(0));
        match asks {
            Asks::Independent => small.has_independent(small.all, k),
            Asks::Cover => small.has_independent(small.all, (graph.vertices as i64).saturating_sub(k)),
            Asks::Dominating => small.dominates(small.all, small.all, k),
            Asks::Colouring => small.colours(small.all, &mut Vec::new(), k),
            Asks::Cycle | Asks::Path => small.has_cycles(false),
            Asks::Kayles => small.wins_kayles(small.all, &mut FxHashMap::default()),
        }
    }

    /// A vertex with its neighbours.
    pub(super) fn around(&self, vertex: usize) -> Set {
        self.near[vertex] | 1 << vertex
    }

    /// What `links` lead to from `from`, among `within`.
    pub(super) fn reached(links: &[Set], from: usize, within: Set) -> Set {
        let (mut reached, mut fresh) = (0, 1 << from);
        while fresh != 0 {
            reached |= fresh;
            fresh = members(fresh).fold(0, |next, vertex| next | links[vertex]) & within & !reached;
        }
        reached
    }

    fn step(&self) -> Option<()> {
        self.steps.get().checked_sub(1).map(|left| self.steps.set(left))
    }

    /// Some largest independent set has a vertex from around any given one.
    fn has_independent(&self, mut left: Set, k: i64) -> Option<bool> {
        self.step()?;
        if k <= 0 || i64::from(left.count_ones()) < k {
            return Some(k <= 0);
        }
        let choices = members(left).map(|vertex| self.around(vertex) & left).min_by_key(|it| it.count_ones())?;
        for taken in members(choices) {
            if self.has_independent(left & !self.around(taken), k - 1)? {
                return Some(true);
            }
            left &= !(1 << taken);
        }
        Some(false)
    }

    fn dominates(&self, open: Set, mut allowed: Set, k: i64) -> Option<bool> {
        self.step()?;
        let most = members(allowed).map(|vertex| (self.around(vertex) & open).count_ones()).max().unwrap_or(0);
        if open == 0 || k.saturating_mul(most.into()) < open.count_ones().into() {
            return Some(open == 0 && k >= 0);
        }
        for taken in members(members(open).map(|it| self.around(it) & allowed).min_by_key(|it| it.count_ones())?) {
            allowed &= !(1 << taken);
            if self.dominates(open & !self.around(taken), allowed, k - 1)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn colours(&self, left: Set, classes: &mut Vec<Set>, k: i64) -> Option<bool> {
        self.step()?;
        let urgency = |&vertex: &usize| {
            (classes.iter().filter(|&&class| class & self.near[vertex] != 0).count(), self.near[vertex].count_ones())
        };
        let Some(vertex) = members(left).max_by_key(urgency) else { return Some(true) };
        let used = classes.len();
        classes.extend(((used as i64) < k).then_some(0));
        for colour in 0..classes.len() {
            if classes[colour] & self.near[vertex] == 0 {
                classes[colour] ^= 1 << vertex;
                if self.colours(left ^ 1 << vertex, classes, k)? {
                    return Some(true);
                }
                classes[colour] ^= 1 << vertex;
            }
        }
        classes.truncate(used);
        Some(false)
    }

    fn wins_kayles(&self, left: Set, known: &mut FxHashMap<Set, bool>) -> Option<bool> {
        if let Some(&wins) = known.get(&left) {
            return Some(wins);
        }
        self.step()?;
        let mut wins = false;
        for vertex in members(left) {
            wins = wins || !self.wins_kayles(left & !self.around(vertex), known)?;
        }
        known.insert(left, wins);
        Some(wins)
    }

    /// Whether one cycle passes each vertex once, or else several together if it `may_split`.
    pub(super) fn has_cycles(&self, may_split: bool) -> Option<bool> {
        let Some(last) = self.out.len().checked_sub(1) else { return Some(false) };
        self.closes(last, last, 1, self.all ^ 1 << last, may_split)
    }

    fn closes(&self, first: usize, at: usize, length: usize, left: Set, may_split: bool) -> Option<bool> {
        self.step()?;
        let may_close = self.out[at] >> first & 1 == 1 && (length > 2 || self.is_directed || self.closer == 1 << first);
        let Some(lowest) = members(left).next() else { return Some(may_close) };
        let is_stranded = |vertex: usize| {
            let ways = (self.near[vertex] & (left | 1 << at | 1 << first)).count_ones();
            self.out[vertex] & (left | 1 << first) == 0 || ways < 2 && at != first && !may_split
        };
        if members(left).any(is_stranded) || !may_split && Self::reached(&self.out, at, left) & left != left {
            return Some(false);
        } else if may_split && may_close && self.closes(lowest, lowest, 1, left ^ 1 << lowest, true)? {
            return Some(true);
        }
        for next in members(self.out[at] & left) {
            if self.closes(first, next, length + 1, left ^ 1 << next, may_split)? {
                return Some(true);
            }
        }
        Some(false)
    }
}
