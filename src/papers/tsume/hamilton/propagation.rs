//! What every Hamiltonian cycle that extends the play so far must and must not use.
//!
//! A cycle has one edge into and one edge out of each vertex, and no shorter cycle inside it. The required edges form
//! disjoint paths, and each end of a path knows the other end.

use super::Hamilton;
use crate::core::{Exhausted, Meter};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Required,
    Banned,
}

enum Change {
    Banned(usize),
    /// An edge was required, and joined the path that begins at `first` to the path that ends at `last`.
    Joined {
        edge: usize,
        first: usize,
        last: usize,
    },
}

/// A point that [`Propagation::undo`] can return to.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

pub(super) struct Propagation {
    /// Parallel edges count once.
    edges: Vec<(usize, usize)>,
    /// The edges out of vertex `v` at `2v`, and those into it at `2v + 1`. A cycle uses one of each bundle.
    bundles: Vec<Vec<usize>>,
    unbanned: Vec<usize>,
    state: Vec<State>,
    /// For the last vertex of a path its first, and for the first its last.
    first_of: Vec<usize>,
    last_of: Vec<usize>,
    required: usize,
    /// The defender's vertices at which he has yet to choose.
    undecided: Vec<bool>,
    trail: Vec<Change>,
    pending: Vec<(usize, State)>,
}

impl Propagation {
    /// The state before the first move, or `None` if the attacker has already lost.
    pub(super) fn start(game: &Hamilton, meter: &mut Meter) -> Result<Option<Self>, Exhausted> {
        let vertices = game.vertex_count();
        meter.reserve(128 * vertices as u64)?;
        let (mut edges, mut bundles) = (Vec::new(), vec![Vec::new(); 2 * vertices]);
        for tail in 0..vertices {
            meter.tick()?;
            for head in game.successors(tail) {
                bundles[2 * tail].push(edges.len());
                bundles[2 * head + 1].push(edges.len());
                edges.push((tail, head));
            }
        }
        let only_edges = bundles.iter().filter(|bundle| bundle.len() == 1).map(|bundle| (bundle[0], State::Required));
        let loops = (0..edges.len()).filter(|&edge| vertices > 1 && edges[edge].0 == edges[edge].1);
        let mut propagation = Self {
            pending: only_edges.chain(loops.map(|edge| (edge, State::Banned))).collect(),
            unbanned: bundles.iter().map(Vec::len).collect(),
            state: vec![State::Open; edges.len()],
            first_of: (0..vertices).collect(),
            last_of: (0..vertices).collect(),
            required: 0,
            undecided: (0..vertices).map(|vertex| game.is_defended(vertex)).collect(),
            trail: Vec::new(),
            edges,
            bundles,
        };
        let is_alive = !propagation.unbanned.contains(&0) && propagation.settle(meter)?;
        Ok(is_alive.then_some(propagation))
    }

    /// The edges out of `vertex` that are not ruled out, in the order of their heads.
    pub(super) fn options(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        self.bundles[2 * vertex].iter().copied().filter(|&edge| self.state[edge] != State::Banned)
    }

    pub(super) fn head(&self, edge: usize) -> usize {
        self.edges[edge].1
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    /// Plays an edge, and says whether the attacker may still win.
    pub(super) fn play(&mut self, edge: usize, meter: &mut Meter) -> Result<bool, Exhausted> {
        let tail = self.edges[edge].0;
        // All its edges are decided after this, so the flag matters again only once the move is undone.
        let undecided = std::mem::replace(&mut self.undecided[tail], false);
        self.pending.push((edge, State::Required));
        let is_alive = self.settle(meter);
        self.undecided[tail] = undecided;
        is_alive
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        for change in self.trail.drain(mark.0..).rev() {
            match change {
                Change::Banned(edge) => {
                    let (tail, head) = self.edges[edge];
                    self.state[edge] = State::Open;
                    self.unbanned[2 * tail] += 1;
                    self.unbanned[2 * head + 1] += 1;
                }
                Change::Joined { edge, first, last } => {
                    self.state[edge] = State::Open;
                    (self.last_of[first], self.first_of[last]) = self.edges[edge];
                    self.required -= 1;
                }
            }
        }
    }

    fn settle(&mut self, meter: &mut Meter) -> Result<bool, Exhausted> {
        while let Some((edge, wanted)) = self.pending.pop() {
            meter.tick()?;
            let holds = match (self.state[edge], wanted) {
                (State::Open, State::Required) => self.require(edge),
                (State::Open, _) => self.ban(edge),
                (state, _) => state == wanted,
            };
            if !holds {
                self.pending.clear();
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn require(&mut self, edge: usize) -> bool {
        let (tail, head) = self.edges[edge];
        let rivals = self.bundles[2 * tail].iter().chain(&self.bundles[2 * head + 1]).filter(|&&rival| rival != edge);
        if rivals.clone().any(|&rival| self.state[rival] == State::Required) {
            return false;
        }
        let (first, last) = (self.first_of[tail], self.last_of[head]);
        let still_needed = self.first_of.len() - self.required - 1;
        if first == head && still_needed > 0 {
            return false;
        }
        self.pending.extend(rivals.map(|&rival| (rival, State::Banned)));
        self.state[edge] = State::Required;
        self.required += 1;
        self.trail.push(Change::Joined { edge, first, last });
        (self.last_of[first], self.first_of[last]) = (last, first);
        let leaving = &self.bundles[2 * last];
        if still_needed > 1
            && let Ok(closing) = leaving.binary_search_by_key(&first, |&other| self.edges[other].1)
        {
            self.pending.push((leaving[closing], State::Banned));
        }
        true
    }

    fn ban(&mut self, edge: usize) -> bool {
        let (tail, head) = self.edges[edge];
        // To win, the attacker must bring the token here some time, and the defender would then take this very edge.
        if self.undecided[tail] || self.unbanned[2 * tail] == 1 || self.unbanned[2 * head + 1] == 1 {
            return false;
        }
        self.state[edge] = State::Banned;
        self.trail.push(Change::Banned(edge));
        for bundle in [2 * tail, 2 * head + 1] {
            self.unbanned[bundle] -= 1;
            if self.unbanned[bundle] == 1 {
                let left = self.bundles[bundle].iter().filter(|&&other| self.state[other] != State::Banned);
                self.pending.extend(left.map(|&other| (other, State::Required)));
            }
        }
        true
    }
}
