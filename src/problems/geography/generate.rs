//! Random and exhaustive graphs in the restricted form.

use itertools::Itertools;

use super::Geography;
use super::rivals::rivals;
use crate::core::walk::distinct;
use crate::core::{Extras, Generate, Instance, Player, Random, Shape, Shapes, Walk};
use crate::layout::is_planar;

/// The start and its two successors.
const SMALLEST: usize = 3;
/// Up to this size a graph is cheap to solve, so the generator can choose among several.
const CHOOSY_UP_TO: usize = 40;
const CANDIDATES: usize = 16;
/// How far along a face an edge may reach.
const REACH: usize = 12;

impl Generate for Geography {
    const DEFAULT_SIZE: usize = 16;
    const STRETCH_SIZE: usize = 48;
    const SHAPES: &'static [Shape<Self>] = &[
        Shape {
            name: "planar",
            summary: "the graph can be drawn without crossings",
            default_bound: None,
            holds: |game, _| is_planar(game.vertex_count(), &game.edges().collect_vec()),
            impose: |game, bound, random| {
                if is_planar(game.vertex_count(), &game.edges().collect_vec()) {
                    game
                } else {
                    game.restricted(bound, random)
                }
            },
        },
        Shape {
            name: "restricted",
            summary: "planar, bipartite, of degree at most 3, and the start has two edges out and none in",
            default_bound: None,
            holds: |game, _| game.restricted_form().is_ok(),
            impose: Self::restricted,
        },
    ];

    /// Uniform graphs seldom test a merge, so three times in four this looks for one that does.
    fn generate(random: &mut Random, size: usize) -> Self {
        let attempts = if size > CHOOSY_UP_TO || random.one_in(4) { 1 } else { CANDIDATES };
        let owner = if random.one_in(2) { Player::First } else { Player::Second };
        let candidates = (0..attempts).map(|_| Growth::grow(random, size, 1).game());
        let chosen = candidates.find_or_last(|game| attempts == 1 || game.hangs_on_second_arrival(owner));
        chosen.expect("there is at least one attempt")
    }

    /// A tree or a tangle, with vertices that cannot be reached and its start anywhere.
    fn degenerate(random: &mut Random, size: usize) -> Self {
        let joins = *random.pick(&[0, 8]).expect("the list is not empty");
        let mut growth = Growth::grow(random, size.saturating_sub(2), joins);
        let stray = growth.add_vertex(Player::First);
        let host = random.within(1..=stray - 1);
        if growth.degree[host] < 3 {
            growth.edges.push((stray, host));
        }
        let numbers = random.permutation(stray + 1);
        Self::of(numbers.len(), numbers[0], growth.edges.iter().map(|&(tail, head)| (numbers[tail], numbers[head])))
    }

    /// Long wires, or many choices before the game proper, whose vertices get the highest numbers.
    fn stretched(&self, turn: usize, size: usize, random: &mut Random) -> Option<Self> {
        let step = [2, 4][turn % 2];
        let added = size.checked_sub(self.vertex_count()).filter(|&room| room >= step)? / step * step;
        let mut start = self.start() + added;
        let mut edges = self.edges().map(|(tail, head)| (tail + added, head + added)).collect_vec();
        for new in (0..added).step_by(step) {
            if step == 2 {
                // Two more moves on an edge leave the same player stuck at its end.
                let edge = random.below(edges.len());
                let head = std::mem::replace(&mut edges.get_mut(edge)?.1, new);
                edges.extend([(new, new + 1), (new + 1, head)]);
            } else {
                // The first player may go on to the old start, or into a dead end of his own.
                edges.extend([(new, new + 1), (new + 1, start), (new, new + 2), (new + 2, new + 3)]);
                start = new;
            }
        }
        Some(Self::of(self.vertex_count() + added, start, edges))
    }

    /// Every graph in the restricted form whose vertices can all be reached, up to renumbering.
    fn enumerate(size: usize) -> Option<Box<dyn Iterator<Item = Self> + Send>> {
        let all = (SMALLEST..=size.max(SMALLEST)).flat_map(every_graph_with);
        Some(Box::new(all.filter(|game| game.restricted_form().is_ok())))
    }

    fn extras() -> Extras<Self> {
        Extras {
            walk: Some(walk),
            swarm: Some(|random, size, swarm| Growth::grow(random, size, swarm.amount(0..=4)).game()),
            joined: Some(|parts, random| Some(joined(parts, random))),
            rivalry: Some(rivals),
            ..Extras::NONE
        }
    }
}

/// One of the players chooses which part is played. The restricted form is kept.
fn joined(parts: &[&Geography], random: &mut Random) -> Geography {
    let (mut count, mut start, mut edges) = (0, None, Vec::new());
    for part in parts {
        edges.extend(part.edges().map(|(tail, head)| (count + tail, count + head)));
        let (own, new) = (count + part.start(), count + part.vertex_count());
        count = new;
        if let Some(earlier) = start.replace(own) {
            edges.extend([(new, new + 1), (new, new + 2), (new + 1, earlier)]);
            // The first player's second move leads to this part, or else to a dead end of his own.
            let is_first_players = random.one_in(2);
            edges.push(if is_first_players { (new + 2, own) } else { (new + 1, own) });
            edges.extend((!is_first_players).then_some((new + 2, new + 3)));
            (start, count) = (Some(new), new + if is_first_players { 3 } else { 4 });
        }
    }
    let numbers = random.permutation(count);
    let edges = edges.into_iter().map(|(tail, head)| (numbers[tail], numbers[head]));
    Geography::of(count, numbers[start.unwrap_or(0)], edges)
}

fn walk(size: usize, shapes: &Shapes) -> Walk {
    let shapes = shapes.clone();
    Box::new((SMALLEST..=size.max(SMALLEST)).flat_map(move |vertices| {
        let shapes = shapes.clone();
        let candidates = every_graph_with(vertices).map(move |game| {
            let form = game.restricted_form().is_ok().then(|| game.graph.game_form())?;
            Some((Instance::new(game), form)).filter(|(instance, _)| shapes.hold(instance))
        });
        distinct(candidates, format!("all restricted graphs of up to {vertices} vertices that can all be reached"))
    }))
}

impl Geography {
    /// This graph if it has the restricted form, and otherwise one of its size that has.
    fn restricted(self, _bound: usize, random: &mut Random) -> Self {
        if self.restricted_form().is_ok() { self } else { Self::generate(random, self.vertex_count()) }
    }

    /// Whether the answer flips if a move onto a visited vertex of `owner` wins, instead of being illegal.
    /// It recurses as deep as the graph is large.
    pub(super) fn hangs_on_second_arrival(&self, owner: Player) -> bool {
        fn wins(game: &Geography, vertex: usize, mover: Player, path: &mut Vec<usize>, owner: Option<Player>) -> bool {
            path.push(vertex);
            let result = game.successors(vertex).any(|head| {
                if path.contains(&head) {
                    owner == Some(mover.other())
                } else {
                    !wins(game, head, mover.other(), path, owner)
                }
            });
            path.pop();
            result
        }
        let answer = |owner| wins(self, self.start(), Player::First, &mut Vec::new(), owner);
        answer(None) != answer(Some(owner))
    }
}

/// A graph in the making, with its plane embedding. Edge `e` has the sides `2e` (forwards) and `2e + 1`.
/// A side also names the corner of its face at its far end, which is where a new edge can go.
struct Growth {
    movers: Vec<Player>,
    degree: Vec<u8>,
    edges: Vec<(usize, usize)>,
    /// The next side round the same face.
    next: Vec<usize>,
    /// Corners that had room for an edge when they were made.
    open: Vec<usize>,
}

impl Growth {
    /// Each new vertex gets up to `joins` tries to close a cycle.
    fn grow(random: &mut Random, size: usize, joins: usize) -> Self {
        let mut growth = Self {
            movers: vec![Player::First, Player::Second, Player::Second],
            degree: vec![3, 1, 1],
            edges: vec![(0, 1), (0, 2)],
            next: vec![1, 2, 3, 0],
            open: vec![0, 2],
        };
        while growth.movers.len() < size {
            let Some(corner) = growth.open_corner(random) else { break };
            growth.sprout(corner);
            for _ in 0..joins {
                // The last free corners are kept for growing.
                if (growth.open.len() > 4 || growth.movers.len() == size)
                    && let Some(corner) = growth.open_corner(random)
                {
                    growth.join(corner, random);
                }
            }
        }
        growth
    }

    fn vertex_at(&self, corner: usize) -> usize {
        let (tail, head) = self.edges[corner / 2];
        if corner.is_multiple_of(2) { head } else { tail }
    }

    fn open_corner(&mut self, random: &mut Random) -> Option<usize> {
        loop {
            let index = random.below(self.open.len());
            let corner = *self.open.get(index)?;
            if self.degree[self.vertex_at(corner)] < 3 {
                return Some(corner);
            }
            self.open.swap_remove(index);
        }
    }

    fn add_vertex(&mut self, mover: Player) -> usize {
        self.movers.push(mover);
        self.degree.push(0);
        self.movers.len() - 1
    }

    /// Adds an edge from `corner` to `head`, as a dead end of the face, and returns its forward side.
    fn add_edge(&mut self, corner: usize, head: usize) -> usize {
        let (tail, forward) = (self.vertex_at(corner), self.next.len());
        self.edges.push((tail, head));
        self.degree[tail] += 1;
        self.degree[head] += 1;
        self.next.extend([forward + 1, self.next[corner]]);
        self.next[corner] = forward;
        self.open.extend([forward, forward + 1]);
        forward
    }

    fn sprout(&mut self, corner: usize) {
        let leaf = self.add_vertex(self.movers[self.vertex_at(corner)].other());
        self.add_edge(corner, leaf);
    }

    /// Cuts the face of `corner` with an edge to a nearby vertex of the other player, if there is one.
    fn join(&mut self, corner: usize, random: &mut Random) {
        let tail = self.vertex_at(corner);
        let onwards = std::iter::successors(Some(self.next[corner]), |&side| Some(self.next[side]));
        let nearby: Vec<_> = onwards.take_while(|&side| side != corner).take(REACH).collect();
        let fits = |&side: &usize| {
            let head = self.vertex_at(side);
            self.degree[head] < 3 && self.movers[head] != self.movers[tail] && !self.has_edge(corner, head)
        };
        let Some(&other) = random.pick(&nearby.into_iter().filter(fits).collect_vec()) else { return };
        let forward = self.add_edge(corner, self.vertex_at(other));
        self.next.swap(forward, other);
    }

    /// Whether the vertex at `corner` has an edge to `head`.
    fn has_edge(&self, corner: usize, head: usize) -> bool {
        let leaving = std::iter::successors(Some(self.next[corner]), |&side| Some(self.next[side ^ 1]));
        leaving.take(3).any(|side| side.is_multiple_of(2) && self.vertex_at(side) == head)
    }

    fn game(&self) -> Geography {
        Geography::of(self.movers.len(), 0, self.edges.iter().copied())
    }
}

/// A graph numbered in breadth-first order, whose vertices below `vertex` have all their edges out.
#[derive(Clone)]
struct Partial {
    movers: Vec<Player>,
    edges: Vec<(usize, usize)>,
    vertex: usize,
}

impl Partial {
    fn has_room(&self, vertex: usize) -> bool {
        self.edges.iter().filter(|&&(tail, head)| tail == vertex || head == vertex).count() < 3
    }

    /// Each way to go on: close the vertex, or give it one more edge, to a higher head than its last.
    fn extensions(&self, vertices: usize) -> Vec<Self> {
        let mut all = vec![Self { vertex: self.vertex + 1, ..self.clone() }];
        let lowest = self.edges.last().filter(|(tail, _)| *tail == self.vertex).map_or(1, |(_, head)| head + 1);
        let mover = self.movers[self.vertex].other();
        for head in (lowest..vertices.min(self.movers.len() + 1)).filter(|_| self.has_room(self.vertex)) {
            let mut extended = self.clone();
            extended.movers.resize(self.movers.len().max(head + 1), mover);
            extended.edges.push((self.vertex, head));
            if extended.movers[head] == mover && self.has_room(head) {
                all.push(extended);
            }
        }
        all
    }
}

fn every_graph_with(vertices: usize) -> impl Iterator<Item = Geography> + Send {
    let movers = vec![Player::First, Player::Second, Player::Second];
    let mut stack = vec![Partial { movers, edges: vec![(0, 1), (0, 2)], vertex: 1 }];
    std::iter::from_fn(move || {
        loop {
            let partial = stack.pop()?;
            if partial.vertex == vertices {
                return Some(Geography::of(vertices, 0, partial.edges));
            } else if partial.vertex < partial.movers.len() {
                stack.extend(partial.extensions(vertices));
            }
        }
    })
}
