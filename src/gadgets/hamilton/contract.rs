//! The claims of a graph gadget, checked over all of its path covers.
//!
//! A Hamiltonian cycle of the whole graph meets a gadget in disjoint paths from entries to exits that cover its inner
//! vertices. So the covers are all that the rest of the graph can see of it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Circuit, Gadget, Strand};
use crate::core::{Budget, Exhausted, InputError, Meter, Token, Unproven};
use crate::gadgets::Finding;
use crate::layout;

const DEFAULT_NODES: u64 = 20_000_000;
/// An OR unit is checked on each number of literals up to this.
const LONGEST_CLAUSE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// An XOR line is covered by the path of its first edge, or by that of its second, and in no other way.
    Exclusive,
    /// Two XOR lines that cross are covered by one path of each, in all four ways and in no other.
    Crossing,
    /// The covers of an OR unit pass the literals in order, and use just the non-empty sets of the replaced edges.
    Nonempty,
    /// Each inner vertex has one edge in and two out, or two in and one out.
    Degrees,
    /// It can be drawn in a disc, with its ports in order round the rim.
    Planar,
}

impl Claim {
    fn name(self) -> &'static str {
        ["exclusive", "crossing", "nonempty", "degrees", "planar"][self as usize]
    }

    pub(super) fn read(word: Token, is_xor: bool) -> Result<Self, InputError> {
        let own: &[Self] = if is_xor { &[Self::Exclusive, Self::Crossing] } else { &[Self::Nonempty] };
        let known = own.iter().chain(&[Self::Degrees, Self::Planar]);
        let expected = || format!("one of the claims {}", known.clone().map(|claim| claim.name()).join(", "));
        known.clone().copied().find(|claim| word.is(claim.name())).ok_or_else(|| word.expected(&expected()))
    }

    pub(super) fn check(self, gadget: &Gadget, budget: &Budget) -> Finding {
        let mut meter = budget.start(DEFAULT_NODES);
        let benches = match gadget.is_xor() {
            true => vec![Bench::line(gadget), Bench::crossing(gadget, true), Bench::crossing(gadget, false)],
            false => (1..=LONGEST_CLAUSE).map(|literals| Bench::unit(gadget, literals)).collect(),
        };
        let outcome = match self {
            Self::Exclusive => benches[0].check_covers(&mut meter),
            Self::Crossing => benches[1..].iter().try_for_each(|bench| bench.check_covers(&mut meter)),
            Self::Nonempty => benches.iter().try_for_each(|bench| bench.check_covers(&mut meter)),
            Self::Degrees => benches.iter().try_for_each(Bench::check_degrees),
            Self::Planar => benches.iter().try_for_each(Bench::check_planarity),
        };
        Finding { claim: self.name().to_owned(), outcome }
    }
}

/// What the rest of the graph can see of a cover: the landmarks on each path, in order.
type Effect = Vec<Vec<usize>>;

/// A gadget in use, with loose ends.
pub(super) struct Bench {
    pub circuit: Circuit,
    pub entries: Vec<usize>,
    pub exits: Vec<usize>,
    /// The entries and exits in their order round the rim.
    rim: Vec<usize>,
    /// The vertices below this are the bench's own, and serve as landmarks.
    own: usize,
    /// Vertices that stand for an edge which a cover need not use.
    optional: Vec<usize>,
    expected: BTreeSet<Effect>,
}

impl Bench {
    pub(super) fn for_picture(gadget: &Gadget) -> Self {
        if gadget.is_xor() { Self::line(gadget) } else { Self::unit(gadget, 3) }
    }

    /// Edges with loose ends, in order round the rim. Edge `i` runs from vertex `2i` to `2i + 1`.
    fn with_edges<const N: usize>(names: [(&str, &str); N]) -> (Self, [Strand; N]) {
        let mut circuit = Circuit::labelled();
        let strands = names.map(|(tail, head)| {
            let [tail, head] = [tail, head].map(|name| circuit.vertex(name));
            circuit.edge(tail, head)
        });
        let (entries, exits) = (0..N).map(|edge| (2 * edge, 2 * edge + 1)).unzip();
        let (rim, own) = ((0..2 * N).collect(), 2 * N);
        (Self { circuit, entries, exits, rim, own, optional: Vec::new(), expected: BTreeSet::new() }, strands)
    }

    fn line(xor: &Gadget) -> Self {
        let names = [0, 1].map(|port| (xor.ports[port].tail.as_str(), xor.ports[port].head.as_str()));
        let (mut bench, [mut first, mut second]) = Self::with_edges(names);
        let line = bench.circuit.open_line(xor, &mut first);
        bench.circuit.close_line(line, &mut second);
        Self { expected: [vec![vec![0, 1]], vec![vec![2, 3]]].into(), ..bench }
    }

    /// The lines from edge 1 to edge 3 and from edge 2 to edge 4.
    fn crossing(xor: &Gadget, second_carries: bool) -> Self {
        let (mut bench, [mut one, mut two, mut three, mut four]) =
            Self::with_edges([("v1", "w1"), ("v2", "w2"), ("v3", "w3"), ("v4", "w4")]);
        let [mut first, mut second] = [&mut one, &mut two].map(|strand| bench.circuit.open_line(xor, strand));
        match second_carries {
            true => bench.circuit.cross(xor, &mut first, &mut second, true),
            false => bench.circuit.cross(xor, &mut second, &mut first, false),
        }
        bench.circuit.close_line(first, &mut three);
        bench.circuit.close_line(second, &mut four);
        let pairs = [[0, 2], [0, 6], [2, 4], [4, 6]];
        Self { expected: pairs.map(|pair| pair.map(|entry| vec![entry, entry + 1]).into()).into(), ..bench }
    }

    /// A chain of doubled edges, with the unit on one edge of each pair and a vertex `d` on the other.
    fn unit(or: &Gadget, literals: usize) -> Self {
        let mut circuit = Circuit::labelled();
        let entry = circuit.vertex("in");
        let (mut strands, mut optional) = (Vec::new(), Vec::new());
        for literal in 1..=literals {
            let names = [or.ports[0].tail.as_str(), "d", or.ports[0].head.as_str()];
            let [tail, spare, head] = names.map(|name| circuit.vertex(format_args!("{name}{literal}")));
            circuit.edges.extend([(tail - 1, tail), (tail, spare), (spare, head)]);
            strands.push(circuit.edge(tail, head));
            optional.push(spare);
        }
        let exit = circuit.vertex("out");
        circuit.edge(exit - 1, exit);
        circuit.or_unit(or, strands.iter_mut());
        let avoided = optional.iter().powerset().filter(|avoided| !avoided.is_empty());
        let expected = avoided.map(|avoided| vec![(0..=exit).filter(|vertex| !avoided.contains(&vertex)).collect()]);
        let rim = [entry].into_iter().chain(optional.iter().copied()).chain([exit]).collect();
        Self {
            expected: expected.collect(),
            circuit,
            entries: vec![entry],
            exits: vec![exit],
            rim,
            own: exit + 1,
            optional,
        }
    }

    fn describe(&self, paths: &[Vec<usize>]) -> String {
        paths.iter().map(|path| path.iter().map(|&vertex| self.circuit.label(vertex)).join(" ")).join(" and ")
    }

    fn check_covers(&self, meter: &mut Meter) -> Result<(), Unproven> {
        let mut missing = self.expected.clone();
        for cover in self.covers(meter)? {
            let landmarks = |path: &Vec<usize>| path.iter().copied().filter(|&vertex| vertex < self.own).collect();
            let effect: Effect = cover.iter().map(landmarks).collect();
            if !self.expected.contains(&effect) {
                return Err(Unproven::Rejected(format!("it has the false cover {}", self.describe(&cover))));
            }
            missing.remove(&effect);
        }
        missing
            .first()
            .map_or(Ok(()), |effect| Err(Unproven::Rejected(format!("no cover runs {}", self.describe(effect)))))
    }

    /// Every set of disjoint paths from entries to exits that leaves out only loose ends and optional vertices.
    pub(super) fn covers(&self, meter: &mut Meter) -> Result<Vec<Vec<Vec<usize>>>, Exhausted> {
        let mut successors = vec![Vec::new(); self.circuit.vertices];
        for &(tail, head) in self.circuit.edges.iter().unique() {
            successors[tail].push(head);
        }
        let is_needed = |vertex: &usize| !self.rim.contains(vertex) && !self.optional.contains(vertex);
        let needed = (0..self.circuit.vertices).filter(is_needed).collect_vec();
        let (mut covers, mut line) = (Vec::new(), Vec::<usize>::new());
        let mut visited = vec![false; self.circuit.vertices];
        let mut pending = self.entries.iter().map(|&entry| (entry, 0)).collect_vec();
        while let Some((vertex, depth)) = pending.pop() {
            meter.tick()?;
            line.drain(depth..).for_each(|left| visited[left] = false);
            line.push(vertex);
            visited[vertex] = true;
            pending.extend(successors[vertex].iter().filter(|&&head| !visited[head]).map(|&head| (head, depth + 1)));
            if self.exits.contains(&vertex) {
                let unused = self.entries.iter().rev().take_while(|&&entry| !visited[entry]);
                pending.extend(unused.map(|&entry| (entry, depth + 1)));
                if needed.iter().all(|&vertex| visited[vertex]) {
                    covers.push(line.split_inclusive(|vertex| self.exits.contains(vertex)).map(Vec::from).collect());
                }
            }
        }
        Ok(covers)
    }

    fn check_degrees(&self) -> Result<(), Unproven> {
        let (leaving, entering) =
            (self.circuit.edges.iter().counts_by(|edge| edge.0), self.circuit.edges.iter().counts_by(|edge| edge.1));
        for vertex in self.own..self.circuit.vertices {
            let [entering, leaving] = [&entering, &leaving].map(|counts| counts.get(&vertex).copied().unwrap_or(0));
            if entering * leaving != 2 {
                let name = self.circuit.label(vertex);
                return Err(Unproven::Rejected(format!("{name} has {entering} edges in and {leaving} out")));
            }
        }
        Ok(())
    }

    /// A wheel on the rim fixes the rim's order, and leaves the gadget only the inside.
    fn check_planarity(&self) -> Result<(), Unproven> {
        let hub = self.circuit.vertices;
        let rim = self.rim.iter().zip(self.rim.iter().cycle().skip(1));
        let wheel = rim.flat_map(|(&vertex, &next)| [(vertex, next), (vertex, hub)]);
        match layout::is_planar(hub + 1, &self.circuit.edges.iter().copied().chain(wheel).collect_vec()) {
            true => Ok(()),
            false => Err(Unproven::Rejected(format!(
                "edges cross inside the rim {}",
                self.describe(std::slice::from_ref(&self.rim))
            ))),
        }
    }
}
