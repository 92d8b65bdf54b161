//! The claims of a graph gadget, checked over all of its path covers.
//!
//! A Hamiltonian cycle of the whole graph meets a gadget in disjoint paths from entries to exits that cover its inner
//! vertices. So the covers are all that the rest of the graph can see of it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::gadget::{Gadget, PathClaim};
use super::{Circuit, Strand};
use crate::core::picture::{Graph, Ink, Picture, Vertex};
use crate::core::{Budget, Exhausted, Meter};
use crate::gadgets::{Contract, Failure, Finding};
use crate::layout::is_planar_within;

const DEFAULT_NODES: u64 = 20_000_000;
/// An OR unit is checked on each number of literals up to this.
const LONGEST_CLAUSE: usize = 6;

impl Contract for Gadget {
    fn check(&self, budget: &Budget) -> Vec<Finding> {
        let benches = match self.is_xor() {
            true => {
                vec![Surroundings::line(self), Surroundings::crossing(self, true), Surroundings::crossing(self, false)]
            }
            false => (1..=LONGEST_CLAUSE).map(|literals| Surroundings::unit(self, literals)).collect(),
        };
        let check = |claim: PathClaim, meter: &mut Meter| match claim {
            PathClaim::Exclusive => benches[0].check_covers(meter),
            PathClaim::Crossing => benches[1..].iter().try_for_each(|surroundings| surroundings.check_covers(meter)),
            PathClaim::Nonempty => benches.iter().try_for_each(|surroundings| surroundings.check_covers(meter)),
            PathClaim::Degrees => benches.iter().try_for_each(Surroundings::check_degrees),
            PathClaim::Planar => benches.iter().try_for_each(Surroundings::check_planarity),
        };
        self.claims
            .iter()
            .map(|&claim| Finding::new(claim.name(), check(claim, &mut budget.start(DEFAULT_NODES))))
            .collect()
    }

    /// An XOR line alone, or an OR unit on three literals.
    fn draw(&self) -> Option<Picture> {
        let surroundings = Surroundings::for_picture(self);
        let ink = |vertex| match (surroundings.entries.contains(&vertex), surroundings.exits.contains(&vertex)) {
            (true, _) => Ink::Green,
            (_, true) => Ink::Red,
            _ => Ink::White,
        };
        let vertex = |vertex| Vertex { label: surroundings.circuit.label(vertex), ink: ink(vertex) };
        Some(Picture::Graph(Graph {
            caption: if self.is_xor() { "an XOR line" } else { "an OR unit on three literals" }.to_owned(),
            vertices: (0..surroundings.circuit.vertices).map(vertex).collect(),
            edges: surroundings.circuit.edges,
            legend: vec![(Ink::Green, "a path begins".to_owned()), (Ink::Red, "a path ends".to_owned())],
            ..Graph::default()
        }))
    }

    /// The edges of the picture, and their covers.
    fn behaviour(&self, budget: &Budget) -> Result<Vec<String>, Exhausted> {
        let surroundings = Surroundings::for_picture(self);
        let line = |key: &str, vertices: &[usize]| format!("{key} {}", surroundings.names(vertices).join(" "));
        let edges = surroundings.circuit.edges.iter().map(|&(tail, head)| line("edge", &[tail, head]));
        let covers = surroundings.covers(&mut budget.start(DEFAULT_NODES))?;
        Ok(edges.chain(covers.iter().map(|cover| line("cover", &cover.concat()))).collect())
    }
}

/// What the rest of the graph can see of a cover: the landmarks on each path, in order.
type Effect = Vec<Vec<usize>>;

/// A gadget in use, with loose ends.
struct Surroundings {
    circuit: Circuit,
    entries: Vec<usize>,
    exits: Vec<usize>,
    /// The entries and exits in their order round the rim.
    rim: Vec<usize>,
    /// The vertices below this are the surroundings's own, and serve as landmarks.
    own: usize,
    /// Vertices that stand for an edge which a cover need not use.
    optional: Vec<usize>,
    expected: BTreeSet<Effect>,
}

impl Surroundings {
    fn for_picture(gadget: &Gadget) -> Self {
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
        let (mut surroundings, [mut first, mut second]) = Self::with_edges(names);
        let line = surroundings.circuit.open_line(xor, &mut first);
        surroundings.circuit.close_line(line, &mut second);
        Self { expected: [vec![vec![0, 1]], vec![vec![2, 3]]].into(), ..surroundings }
    }

    /// The lines from edge 1 to edge 3 and from edge 2 to edge 4.
    fn crossing(xor: &Gadget, second_carries: bool) -> Self {
        let (mut surroundings, [mut one, mut two, mut three, mut four]) =
            Self::with_edges([("v1", "w1"), ("v2", "w2"), ("v3", "w3"), ("v4", "w4")]);
        let [mut first, mut second] = [&mut one, &mut two].map(|strand| surroundings.circuit.open_line(xor, strand));
        match second_carries {
            true => surroundings.circuit.cross(xor, &mut first, &mut second, true),
            false => surroundings.circuit.cross(xor, &mut second, &mut first, false),
        }
        surroundings.circuit.close_line(first, &mut three);
        surroundings.circuit.close_line(second, &mut four);
        let pairs = [[0, 2], [0, 6], [2, 4], [4, 6]];
        Self { expected: pairs.map(|pair| pair.map(|entry| vec![entry, entry + 1]).into()).into(), ..surroundings }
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
        let expected = expected.collect();
        Self { expected, circuit, entries: vec![entry], exits: vec![exit], rim, own: exit + 1, optional }
    }

    fn names(&self, vertices: &[usize]) -> Vec<String> {
        vertices.iter().map(|&vertex| self.circuit.label(vertex)).collect()
    }

    fn check_covers(&self, meter: &mut Meter) -> Result<(), Failure> {
        let mut missing = self.expected.clone();
        for cover in self.covers(meter)? {
            let landmarks = |path: &Vec<usize>| path.iter().copied().filter(|&vertex| vertex < self.own).collect();
            let effect: Effect = cover.iter().map(landmarks).collect();
            if !self.expected.contains(&effect) {
                let failure = Failure::refuted("the cover is false");
                return Err(cover.iter().rfold(failure, |failure, path| failure.via(&self.names(path))));
            }
            missing.remove(&effect);
        }
        let Some(effect) = missing.first() else { return Ok(()) };
        let paths = effect.iter().map(|path| self.names(path).join(" ")).join(" and ");
        Err(Failure::refuted(format!("no cover runs {paths}")))
    }

    /// Every set of disjoint paths from entries to exits that leaves out only loose ends and optional vertices.
    fn covers(&self, meter: &mut Meter) -> Result<Vec<Vec<Vec<usize>>>, Exhausted> {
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

    fn check_degrees(&self) -> Result<(), Failure> {
        let leaving = self.circuit.edges.iter().counts_by(|edge| edge.0);
        let entering = self.circuit.edges.iter().counts_by(|edge| edge.1);
        for vertex in self.own..self.circuit.vertices {
            let [entering, leaving] = [&entering, &leaving].map(|counts| counts.get(&vertex).copied().unwrap_or(0));
            if entering * leaving != 2 {
                let name = self.circuit.label(vertex);
                return Err(
                    Failure::refuted(format!("{name} has {entering} edges in and {leaving} out")).at_vertex(&name)
                );
            }
        }
        Ok(())
    }

    fn check_planarity(&self) -> Result<(), Failure> {
        match is_planar_within(&self.rim, self.circuit.vertices, self.circuit.edges.iter().copied()) {
            true => Ok(()),
            false => Err(Failure::refuted(format!("edges cross inside the rim {}", self.names(&self.rim).join(" ")))),
        }
    }
}
