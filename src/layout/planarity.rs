//! The left-right planarity test of de Fraysseix and Rosenstiehl, in the form given by Brandes.
//!
//! A depth-first search orients the edges. A graph is planar exactly when its back edges can be put left or right of
//! the tree so that those that would cross lie on different sides. All three searches keep their own stack.

use super::graph::{Dart, twin};
use crate::core::{checkpoint, checkpoint_before};

const UNSEEN: usize = usize::MAX;
/// The tables of all three searches, roughly.
const BYTES_A_VERTEX: usize = 160;
const BYTES_A_DART: usize = 80;

/// The darts of each vertex in the order of a planar embedding, if there is one. `origin` gives each dart's vertex.
pub(super) fn rotations(vertices: usize, origin: &[usize]) -> Option<Vec<Vec<Dart>>> {
    checkpoint_before(BYTES_A_VERTEX * vertices + BYTES_A_DART * origin.len());
    let mut forest = Forest::grow(vertices, origin);
    let on_left = Sides::choose(&forest)?;
    for darts in &mut forest.outgoing {
        darts.sort_by_key(|&dart| if on_left[dart] { -forest.nesting[dart] } else { forest.nesting[dart] });
    }
    Some(forest.embed(&on_left))
}

/// A depth-first forest. Each edge but a loop is known by the dart along which the search first took it.
struct Forest<'a> {
    origin: &'a [usize],
    roots: Vec<usize>,
    height: Vec<usize>,
    parent: Vec<Option<Dart>>,
    /// Each vertex's tree and back edges, innermost first.
    outgoing: Vec<Vec<Dart>>,
    /// The least height that a back edge reaches from an edge or from beyond it, and the second least.
    lowest: Vec<usize>,
    second_lowest: Vec<usize>,
    nesting: Vec<i64>,
}

/// What a walk over the forest meets next.
enum DfsEvent {
    Descend(Dart),
    Back(Dart),
    Return(Dart),
}

impl<'a> Forest<'a> {
    fn grow(vertices: usize, origin: &'a [usize]) -> Self {
        let mut forest = Self {
            origin,
            roots: Vec::new(),
            height: vec![UNSEEN; vertices],
            parent: vec![None; vertices],
            outgoing: vec![Vec::new(); vertices],
            lowest: vec![UNSEEN; origin.len()],
            second_lowest: vec![UNSEEN; origin.len()],
            nesting: vec![0; origin.len()],
        };
        let mut untried = vec![Vec::new(); vertices];
        for dart in (0..origin.len()).rev().filter(|&dart| origin[dart] != origin[twin(dart)]) {
            untried[origin[dart]].push(dart);
        }
        for root in 0..vertices {
            if forest.height[root] == UNSEEN {
                forest.grow_tree(root, &mut untried);
            }
        }
        for darts in &mut forest.outgoing {
            darts.sort_by_key(|&dart| forest.nesting[dart]);
        }
        forest
    }

    fn grow_tree(&mut self, root: usize, untried: &mut [Vec<Dart>]) {
        self.roots.push(root);
        self.height[root] = 0;
        let mut vertex = root;
        loop {
            checkpoint();
            let Some(dart) = untried[vertex].pop() else {
                let Some(parent) = self.parent[vertex] else { return };
                self.finish(parent);
                vertex = self.origin[parent];
                continue;
            };
            if self.lowest[twin(dart)] != UNSEEN {
                continue;
            }
            let target = self.target(dart);
            self.outgoing[vertex].push(dart);
            self.second_lowest[dart] = self.height[vertex];
            self.lowest[dart] = self.height[vertex].min(self.height[target]);
            if self.height[target] == UNSEEN {
                self.parent[target] = Some(dart);
                self.height[target] = self.height[vertex] + 1;
                vertex = target;
            } else {
                self.finish(dart);
            }
        }
    }

    /// Ranks an edge whose low points are final, and passes them on to the tree edge before it.
    fn finish(&mut self, dart: Dart) {
        let vertex = self.origin[dart];
        let (lowest, second) = (self.lowest[dart], self.second_lowest[dart]);
        self.nesting[dart] = 2 * lowest as i64 + i64::from(second < self.height[vertex]) + 1;
        let Some(parent) = self.parent[vertex] else { return };
        self.second_lowest[parent] = match lowest.cmp(&self.lowest[parent]) {
            std::cmp::Ordering::Less => self.lowest[parent].min(second),
            std::cmp::Ordering::Equal => self.second_lowest[parent].min(second),
            std::cmp::Ordering::Greater => self.second_lowest[parent].min(lowest),
        };
        self.lowest[parent] = self.lowest[parent].min(lowest);
    }

    fn target(&self, dart: Dart) -> usize {
        self.origin[twin(dart)]
    }

    /// Walks the forest again, taking each vertex's edges in the order of `outgoing`.
    fn walk(&self) -> impl Iterator<Item = DfsEvent> + '_ {
        let mut stack: Vec<_> = self.roots.iter().map(|&root| (root, self.outgoing[root].iter())).collect();
        std::iter::from_fn(move || {
            loop {
                checkpoint();
                let (vertex, darts) = stack.last_mut()?;
                if let Some(&dart) = darts.next() {
                    let target = self.target(dart);
                    if self.parent[target] != Some(dart) {
                        return Some(DfsEvent::Back(dart));
                    }
                    stack.push((target, self.outgoing[target].iter()));
                    return Some(DfsEvent::Descend(dart));
                }
                let parent = self.parent[*vertex];
                stack.pop();
                if let Some(parent) = parent {
                    return Some(DfsEvent::Return(parent));
                }
            }
        })
    }

    /// Puts each back edge's far end beside the tree edge through which it returns.
    fn embed(&self, on_left: &[bool]) -> Vec<Vec<Dart>> {
        let mut beside = vec![[Vec::new(), Vec::new()]; self.origin.len()];
        let mut active = vec![0; self.height.len()];
        for visit in self.walk() {
            match visit {
                DfsEvent::Descend(dart) => active[self.origin[dart]] = dart,
                DfsEvent::Back(dart) => beside[active[self.target(dart)]][usize::from(on_left[dart])].push(twin(dart)),
                DfsEvent::Return(_) => {}
            }
        }
        let mut around: Vec<Vec<Dart>> = self.parent.iter().map(|parent| Vec::from_iter(parent.map(twin))).collect();
        for &dart in self.outgoing.iter().flatten() {
            let [right, left] = &beside[dart];
            around[self.origin[dart]].extend(left.iter().rev().chain([&dart]).chain(right.iter().rev()));
        }
        for dart in (0..self.origin.len()).filter(|&dart| self.origin[dart] == self.target(dart)) {
            around[self.origin[dart]].push(dart);
        }
        around
    }
}

/// Back edges that must share a side, from the one that returns lowest to the one that returns highest.
#[derive(Clone, Copy)]
struct Interval {
    low: Dart,
    high: Dart,
}

/// Two intervals that must lie on different sides.
#[derive(Clone, Copy, Default)]
struct Conflict {
    left: Option<Interval>,
    right: Option<Interval>,
}

impl Conflict {
    fn swap(&mut self) {
        std::mem::swap(&mut self.left, &mut self.right);
    }
}

struct Sides<'a> {
    forest: &'a Forest<'a>,
    conflicts: Vec<Conflict>,
    /// The number of conflicts that were open when each edge was entered.
    open_before: Vec<usize>,
    lowest_edge: Vec<Dart>,
    /// An edge lies on the side of its reference, or on the other side if it is flipped.
    reference: Vec<Option<Dart>>,
    flipped: Vec<bool>,
}

impl<'a> Sides<'a> {
    /// Whether each edge lies on the left, if the graph is planar.
    fn choose(forest: &'a Forest<'a>) -> Option<Vec<bool>> {
        let darts = forest.origin.len();
        let mut sides = Self {
            forest,
            conflicts: Vec::new(),
            open_before: vec![0; darts],
            lowest_edge: vec![0; darts],
            reference: vec![None; darts],
            flipped: vec![false; darts],
        };
        for visit in forest.walk() {
            match visit {
                DfsEvent::Descend(dart) => sides.open_before[dart] = sides.conflicts.len(),
                DfsEvent::Back(dart) => {
                    sides.open_before[dart] = sides.conflicts.len();
                    sides.lowest_edge[dart] = dart;
                    sides.conflicts.push(Conflict { left: None, right: Some(Interval { low: dart, high: dart }) });
                    sides.integrate(dart)?;
                }
                DfsEvent::Return(dart) => {
                    sides.close_back_edges(dart);
                    sides.integrate(dart)?;
                }
            }
        }
        Some(sides.resolve())
    }

    /// Sets the back edges that return from `dart` against those of its earlier siblings.
    fn integrate(&mut self, dart: Dart) -> Option<()> {
        let forest = self.forest;
        let vertex = forest.origin[dart];
        let Some(parent) = forest.parent[vertex].filter(|_| forest.lowest[dart] < forest.height[vertex]) else {
            return Some(());
        };
        if dart == forest.outgoing[vertex][0] {
            self.lowest_edge[parent] = self.lowest_edge[dart];
            return Some(());
        }
        let mut merged = Conflict::default();
        while self.conflicts.len() > self.open_before[dart] {
            let own = match self.conflicts.pop()? {
                Conflict { left: Some(_), right: Some(_) } => return None,
                Conflict { left, right } => left.or(right)?,
            };
            if forest.lowest[own.low] > forest.lowest[parent] {
                self.append(&mut merged.right, Some(own));
            } else {
                self.reference[own.low] = Some(self.lowest_edge[parent]);
            }
        }
        let crosses = |side: Option<Interval>| side.is_some_and(|side| forest.lowest[side.high] > forest.lowest[dart]);
        while let Some(mut earlier) = self.conflicts.pop_if(|top| crosses(top.left) || crosses(top.right)) {
            if crosses(earlier.right) {
                earlier.swap();
            }
            if crosses(earlier.right) {
                return None;
            }
            self.append(&mut merged.right, earlier.right);
            self.append(&mut merged.left, earlier.left);
        }
        if merged.left.is_some() || merged.right.is_some() {
            self.conflicts.push(merged);
        }
        Some(())
    }

    fn append(&mut self, upper: &mut Option<Interval>, lower: Option<Interval>) {
        match (upper.as_mut(), lower) {
            (Some(upper), Some(lower)) => {
                self.reference[upper.low] = Some(lower.high);
                upper.low = lower.low;
            }
            (None, _) => *upper = lower,
            (_, None) => {}
        }
    }

    /// Drops the back edges that end where the tree edge `dart` begins.
    fn close_back_edges(&mut self, dart: Dart) {
        let forest = self.forest;
        let vertex = forest.origin[dart];
        let ends_here =
            |side: Option<Interval>| side.is_none_or(|side| forest.lowest[side.low] == forest.height[vertex]);
        while let Some(closed) = self.conflicts.pop_if(|top| ends_here(top.left) && ends_here(top.right)) {
            if let Some(left) = closed.left {
                self.flipped[left.low] = true;
            }
        }
        let Some(mut top) = self.conflicts.pop() else { return };
        top.left = self.trim(top.left, top.right, vertex);
        top.right = self.trim(top.right, top.left, vertex);
        self.conflicts.push(top);
        if forest.lowest[dart] < forest.height[vertex] {
            let highest = [top.left, top.right].into_iter().flatten().map(|side| side.high);
            self.reference[dart] = highest.max_by_key(|&edge| forest.lowest[edge]);
        }
    }

    fn trim(&mut self, side: Option<Interval>, other: Option<Interval>, vertex: usize) -> Option<Interval> {
        let Interval { low, mut high } = side?;
        while self.forest.target(high) == vertex {
            let Some(next) = self.reference[high] else {
                self.reference[low] = other.map(|other| other.low);
                self.flipped[low] = true;
                return None;
            };
            high = next;
        }
        Some(Interval { low, high })
    }

    fn resolve(mut self) -> Vec<bool> {
        let mut chain = Vec::new();
        for mut dart in 0..self.flipped.len() {
            while let Some(reference) = self.reference[dart].take() {
                chain.push((dart, reference));
                dart = reference;
            }
            while let Some((dart, reference)) = chain.pop() {
                self.flipped[dart] ^= self.flipped[reference];
            }
        }
        self.flipped
    }
}
