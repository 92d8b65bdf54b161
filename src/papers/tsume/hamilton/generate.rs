//! Planar instances of degree 3: a cycle, with chords inside and outside it that do not cross.

use itertools::Itertools;

use super::game::{Hamilton, degrees};
use super::rivals::rivals;
use super::walk::Smallest;
use crate::core::walk::Growth;
use crate::core::{Budget, Extras, Generate, Goal, Random, Shape, Verdict, decide};
use crate::problems::graphs::Graph;

/// The defender's vertices are picked with the solver's help, within these limits.
const TRIED_DEFENDERS: usize = 24;
const NODES_A_TRY: u64 = 20_000;

/// Two paths lead from vertex 0 through all twelve to vertex 3, and they part at vertex 0. Chords alone seldom give the
/// defender a choice that the attacker can survive.
const FORK_VERTICES: usize = 12;
#[rustfmt::skip]
const FORK: [(usize, usize); 17] = [
    (0, 1), (1, 2), (2, 3), (0, 4), (7, 1), (2, 11), (8, 3),
    (5, 4), (5, 6), (7, 6), (8, 9), (10, 9), (10, 11), (4, 8), (9, 5), (6, 10), (11, 7),
];

/// A digraph whose vertices all have degrees (1, 2) or (2, 1).
struct Cubic {
    vertices: usize,
    edges: Vec<(usize, usize)>,
}

impl Cubic {
    /// A cycle through all of an even number of vertices or, with `left_out`, through all but the last.
    fn ring(random: &mut Random, vertices: usize, left_out: bool) -> Self {
        let length = vertices - usize::from(left_out);
        let mut edges = (0..length).map(|vertex| (vertex, (vertex + 1) % length)).collect_vec();
        // The ends of unfinished chords, inside and outside the cycle.
        let mut open: [Vec<usize>; 2] = Default::default();
        if left_out {
            open[0].extend([length; 3]);
        }
        for vertex in 0..length {
            let must_close = open[0].len() + open[1].len() == length - vertex;
            let side = random.below(2);
            let side = if must_close && open[side].is_empty() { 1 - side } else { side };
            match open[side].pop_if(|_| must_close || random.one_in(2)) {
                Some(end) => edges.push(if random.one_in(2) { (end, vertex) } else { (vertex, end) }),
                None => open[side].push(vertex),
            }
        }
        if let (0, _) | (_, 0) = degrees(vertices, edges.iter().copied())[vertices - 1]
            && let Some((tail, head)) = edges.iter_mut().find(|(tail, head)| *tail.max(head) == length)
        {
            std::mem::swap(tail, head);
        }
        Self { vertices, edges }
    }

    /// Turns round some edges from a split to a merge, which makes a merge of the one and a split of the other.
    fn stir(mut self, random: &mut Random) -> Self {
        let mut degrees = degrees(self.vertices, self.edges.iter().copied());
        for (tail, head) in &mut self.edges {
            if degrees[*tail] == (1, 2) && degrees[*head] == (2, 1) && random.one_in(3) {
                degrees.swap(*tail, *head);
                std::mem::swap(tail, head);
            }
        }
        self
    }

    /// Puts a [`FORK`] on one of the first `edges` edges.
    fn fork(&mut self, random: &mut Random, edges: usize) {
        let (first, edge) = (self.vertices, random.below(edges));
        let head = std::mem::replace(&mut self.edges[edge].1, first);
        self.edges.extend(FORK.map(|(tail, head)| (first + tail, first + head)));
        self.edges.push((first + 3, head));
        self.vertices += FORK_VERTICES;
    }

    /// Puts a new vertex on some edge.
    fn subdivide(&mut self, random: &mut Random) -> usize {
        let (middle, edge) = (self.vertices, random.below(self.edges.len()));
        let head = std::mem::replace(&mut self.edges[edge].1, middle);
        self.edges.push((middle, head));
        self.vertices += 1;
        middle
    }

    fn beside(mut self, other: Self) -> Self {
        self.edges.extend(other.edges.iter().map(|&(tail, head)| (self.vertices + tail, self.vertices + head)));
        Self { vertices: self.vertices + other.vertices, ..self }
    }

    fn into_game(mut self, random: &mut Random) -> Hamilton {
        random.shuffle(&mut self.edges);
        let degrees = degrees(self.vertices, self.edges.iter().copied());
        let mut splits = degrees.iter().positions(|&degrees| degrees == (1, 2)).collect_vec();
        random.shuffle(&mut splits);
        let start = splits[random.below(splits.len())];
        let game = |defenders: &[usize]| {
            Hamilton::on(
                Graph::of_game(self.vertices, start, self.edges.iter().copied()).defended_at(defenders.iter().copied()),
            )
        };
        let is_won = |defenders: &[usize]| {
            decide(&game(defenders), Goal::Answer, &Budget::default().nodes(NODES_A_TRY)).verdict() == Verdict::Yes
        };
        if !is_won(&[]) {
            return game(&splits[..random.below(splits.len().div_ceil(2) + 1) / 2]);
        }
        // Most splits would win the game for the defender. He gets some of the others, and now and then one of those.
        let (mut defenders, mut fatal) = (Vec::new(), None);
        for &split in splits.iter().take(TRIED_DEFENDERS) {
            defenders.push(split);
            if !is_won(&defenders) {
                fatal = defenders.pop();
            } else if random.one_in(4) {
                defenders.pop();
            }
        }
        defenders.extend(fatal.filter(|_| random.one_in(4)));
        game(&defenders)
    }
}

impl Hamilton {
    /// The edges that are the only way out of a vertex.
    fn only_ways(&self) -> Vec<usize> {
        let degrees = degrees(self.vertex_count(), self.edges());
        self.edges().positions(|(tail, _)| degrees[tail].1 == 1).collect()
    }

    fn or_else_generate(self, holds: fn(&Self) -> bool, random: &mut Random) -> Self {
        if holds(&self) { self } else { Self::generate(random, self.vertex_count()) }
    }
}

impl Generate for Hamilton {
    const DEFAULT_SIZE: usize = 16;
    const STRETCH_SIZE: usize = 48;
    const SHAPES: &'static [Shape<Self>] = &[
        Shape {
            name: "planar",
            summary: "the graph can be drawn without crossings",
            default_bound: None,
            holds: |game, _| game.is_planar(),
            impose: |game, _, random| game.or_else_generate(Self::is_planar, random),
        },
        Shape {
            name: "cubic",
            summary: "each vertex has degrees (1, 2) or (2, 1), and one edge enters the start",
            default_bound: None,
            holds: |game, _| game.roles().is_ok(),
            impose: |game, _, random| game.or_else_generate(|game| game.roles().is_ok(), random),
        },
    ];

    fn generate(random: &mut Random, size: usize) -> Self {
        let vertices = size.next_multiple_of(2).max(4);
        let (family, forks) = (random.below(6), random.within(0..=vertices / FORK_VERTICES));
        let in_ring = (vertices - forks * FORK_VERTICES).max(4);
        let mut ring = Cubic::ring(random, in_ring, family < 2);
        (0..forks).for_each(|_| ring.fork(random, in_ring - 1));
        if family == 2 { ring.stir(random) } else { ring }.into_game(random)
    }

    /// Doubled edges in the only ways out of vertices, which every cycle takes. The old vertices get the highest numbers.
    fn stretched(&self, _: usize, size: usize, random: &mut Random) -> Option<Self> {
        let added = size.checked_sub(self.vertex_count()).filter(|&room| room >= 2)? / 2 * 2;
        let mut edges = self.edges().map(|(tail, head)| (tail + added, head + added)).collect_vec();
        let only_ways = self.only_ways();
        for new in (0..added).step_by(2) {
            let head = std::mem::replace(&mut edges[*random.pick(&only_ways)?].1, new);
            edges.extend([(new, new + 1), (new, new + 1), (new + 1, head)]);
        }
        let defenders = self.defenders().map(|defender| defender + added);
        Self::new(self.vertex_count() + added, self.start() + added, defenders, edges).ok()
    }

    /// Two vertices, two components, a bridge, or a bridge to a loop.
    fn degenerate(random: &mut Random, size: usize) -> Self {
        let vertices = (size / 4).max(1) * 2;
        let [mut first, mut second] = [(); 2].map(|()| Cubic::ring(random, vertices, false));
        let family = random.below(4);
        let far_end = match family {
            0 => return Cubic::ring(random, 2, false).into_game(random),
            1 => return first.beside(second).into_game(random),
            2 => second.subdivide(random),
            _ => {
                second = Cubic { vertices: 1, edges: vec![(0, 0)] };
                0
            }
        };
        let ends = (first.subdivide(random), first.vertices + far_end);
        let mut both = first.beside(second);
        both.edges.push(if random.one_in(2) { ends } else { (ends.1, ends.0) });
        both.into_game(random)
    }

    fn extras() -> Extras<Self> {
        let walk = |size: usize, shapes: &_| Smallest.walk(size.max(2), shapes);
        Extras { walk: Some(walk), joined: Some(joined), rivalry: Some(rivals), ..Extras::NONE }
    }
}

/// Two edges that every cycle takes trade heads, so that one cycle must pass through both parts.
fn joined(parts: &[&Hamilton], random: &mut Random) -> Option<Hamilton> {
    let (mut count, mut edges, mut defenders) = (0, Vec::<(usize, usize)>::new(), Vec::new());
    let mut link = None;
    for part in parts {
        let own = edges.len() + *random.pick(&part.only_ways())?;
        edges.extend(part.edges().map(|(tail, head)| (count + tail, count + head)));
        defenders.extend(part.defenders().map(|defender| count + defender));
        count += part.vertex_count();
        if let Some(earlier) = link.replace(own) {
            (edges[earlier].1, edges[own].1) = (edges[own].1, edges[earlier].1);
        }
    }
    let numbers = random.permutation(count);
    let edges = edges.into_iter().map(|(tail, head)| (numbers[tail], numbers[head]));
    Hamilton::new(count, numbers[parts[0].start()], defenders.into_iter().map(|it| numbers[it]), edges).ok()
}
