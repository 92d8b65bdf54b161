//! The graph is a ring of doubled edges: two pairs for each variable in prefix order, then one for each literal.
//! A variable is true when the cycle takes the inner edge of its first pair, and false when it takes the inner edge of
//! its second; an XOR line between the two outer edges makes it take exactly one. Inside the ring, an XOR line makes the
//! cycle take a literal's outer edge exactly when the literal is true. Outside, an OR unit joins each clause's outer edges.
//! The defender owns the first vertex of each universal variable.

use std::cmp::Reverse;

use itertools::Itertools;

use super::gadgets::{Circuit, Gadget, Line, Strand};
use crate::core::{PartCounts, Reduced, Refusal, checkpoint};
use crate::gadgets::Gadgets;
use crate::papers::tsume::Hamilton;
use crate::problems::graphs::MAX_VERTICES;
use crate::sat::{Literal, Qbf, Quantifier};

pub(super) const PARTS: [&str; 3] = ["xor", "or", "crossing"];
/// Keeps the means of up to six places exact.
const MEAN_PRECISION: u64 = 60;

/// One edge of a pair.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lane {
    Inner,
    Outer,
}

/// The points at which the paper can be read in more than one way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wiring {
    /// The pairs from one variable's first pair to the next one's.
    pub stride: usize,
    /// The edge that a variable's first outer edge excludes: in which of its pairs, and in which lane.
    pub opposite: (usize, Lane),
    /// Where the line of a negative literal ends.
    pub negative_lane: Lane,
    pub or_lane: Lane,
    /// Walking a carrier's rungs makes the attacker fix the rider's value, so the rider's must be known by then.
    pub later_variable_carries: bool,
    pub closes_ring: bool,
    /// The paper takes clauses and literals as they are written. Sorting them saves crossings.
    pub sorts_clauses: bool,
}

impl Wiring {
    pub(super) const SOUND: Self = Self {
        stride: 2,
        opposite: (1, Lane::Outer),
        negative_lane: Lane::Inner,
        or_lane: Lane::Outer,
        later_variable_carries: true,
        closes_ring: true,
        sorts_clauses: true,
    };
}

/// A literal, by its variable's place in the prefix.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Occurrence {
    depth: usize,
    is_negative: bool,
}

fn occurrences(formula: &Qbf) -> Vec<Vec<Occurrence>> {
    let mut depths = vec![0; formula.prefix().len()];
    for (depth, (_, variable)) in formula.prefix().iter().enumerate() {
        depths[variable.index()] = depth;
    }
    let occurrence = |literal: &Literal| Occurrence {
        depth: depths[literal.variable().index()],
        is_negative: !literal.is_positive(),
    };
    formula.matrix().clauses().iter().map(|clause| clause.iter().map(occurrence).collect()).collect()
}

/// The literals face the variables across the ring, so few lines cross if they run in the opposite order.
fn sort_against_the_prefix(clauses: &mut [Vec<Occurrence>]) {
    for clause in clauses.iter_mut() {
        clause.sort_by_key(|&literal| Reverse(literal));
    }
    clauses.sort_by_cached_key(|clause| {
        let places = clause.iter().map(|literal| 2 * literal.depth as u64 + u64::from(literal.is_negative));
        Reverse(places.sum::<u64>() * MEAN_PRECISION / clause.len().max(1) as u64)
    });
}

/// A doubled edge of the ring.
struct Pair {
    first: usize,
    last: usize,
    /// Indexed by [`Lane`].
    lanes: [Strand; 2],
}

struct Builder<'a> {
    gadgets: &'a Gadgets<Gadget>,
    wiring: Wiring,
    circuit: Circuit,
    pairs: Vec<Pair>,
    crossings: usize,
}

pub(super) fn build(formula: &Qbf, gadgets: &Gadgets<Gadget>, wiring: Wiring) -> Result<Reduced<Hamilton>, Refusal> {
    let (variables, mut clauses) = (formula.prefix().len(), occurrences(formula));
    if wiring.sorts_clauses {
        sort_against_the_prefix(&mut clauses);
    }
    let mut builder = Builder { gadgets, wiring, circuit: Circuit::default(), pairs: Vec::new(), crossings: 0 };
    builder.add_variables(variables)?;
    let mut literals = Vec::new();
    for clause in &clauses {
        literals.extend(clause.iter().copied().zip(builder.pairs.len()..));
        builder.add_clause(clause.len())?;
    }
    if builder.pairs.is_empty() {
        builder.add_pairs(1)?;
    }
    builder.route_lines(&literals)?;
    let Builder { mut circuit, pairs, crossings, .. } = builder;
    let links = pairs.len() - usize::from(!wiring.closes_ring);
    circuit.edges.extend((0..links).map(|pair| (pairs[pair].last, pairs[(pair + 1) % pairs.len()].first)));
    let universals = formula.prefix().iter().positions(|&(quantifier, _)| quantifier == Quantifier::ForAll);
    let defenders = universals.map(|depth| pairs[wiring.stride * depth].first);
    let counts = [variables + literals.len(), clauses.len(), crossings];
    let parts = PARTS.iter().zip(counts).filter(|(_, count)| *count > 0);
    let parts: PartCounts = parts.map(|(&name, count)| (name.to_owned(), count as u64)).collect();
    Ok(Reduced::new(Hamilton::new(circuit.vertices, 0, defenders, circuit.edges)?, parts))
}

impl Builder<'_> {
    fn check_size(&self) -> Result<(), Refusal> {
        checkpoint();
        match self.circuit.vertices > MAX_VERTICES {
            true => Err(Refusal(format!("the graph would be past the limit of {MAX_VERTICES} vertices"))),
            false => Ok(()),
        }
    }

    fn add_pairs(&mut self, count: usize) -> Result<(), Refusal> {
        for _ in 0..count {
            let [first, last] = [(); 2].map(|()| self.circuit.vertex(""));
            self.pairs.push(Pair { first, last, lanes: [(); 2].map(|()| self.circuit.edge(first, last)) });
            self.check_size()?;
        }
        Ok(())
    }

    fn add_variables(&mut self, count: usize) -> Result<(), Refusal> {
        self.add_pairs(2 * count)?;
        let Wiring { stride, opposite: (offset, lane), .. } = self.wiring;
        for first in (0..count).map(|depth| stride * depth) {
            let line = self.open_line(first, Lane::Outer)?;
            self.circuit.close_line(line, &mut self.pairs[first + offset].lanes[lane as usize]);
        }
        Ok(())
    }

    fn add_clause(&mut self, literals: usize) -> Result<(), Refusal> {
        let (or, first) = (self.gadgets.get("or"), self.pairs.len());
        self.add_pairs(literals.max(1))?;
        if literals == 0 {
            // No cycle takes both edges of a pair.
            for strand in &mut self.pairs[first].lanes {
                self.circuit.or_unit(or, std::iter::once(strand));
            }
        } else {
            let strands = self.pairs[first..].iter_mut().map(|pair| &mut pair.lanes[self.wiring.or_lane as usize]);
            self.circuit.or_unit(or, strands);
        }
        self.check_size()
    }

    fn open_line(&mut self, pair: usize, lane: Lane) -> Result<Line, Refusal> {
        self.check_size()?;
        Ok(self.circuit.open_line(self.gadgets.get("xor"), &mut self.pairs[pair].lanes[lane as usize]))
    }

    /// The lines leave the variables side by side, and are sorted into the literals' order by swaps of neighbours.
    fn route_lines(&mut self, literals: &[(Occurrence, usize)]) -> Result<(), Refusal> {
        let mut lines: Vec<(usize, Lane, Line)> = Vec::new();
        for &(literal, pair) in literals.iter().rev().sorted_by_key(|(literal, _)| literal) {
            let line =
                self.open_line(self.wiring.stride * literal.depth + usize::from(literal.is_negative), Lane::Inner)?;
            lines.push((pair, if literal.is_negative { self.wiring.negative_lane } else { Lane::Inner }, line));
            let mut unsorted = &mut lines[..];
            while let [.., (earlier_pair, _, earlier), (_, _, later)] = unsorted
                && *earlier_pair < pair
            {
                match self.wiring.later_variable_carries {
                    true => self.circuit.cross(self.gadgets.get("xor"), earlier, later, true),
                    false => self.circuit.cross(self.gadgets.get("xor"), later, earlier, false),
                }
                self.crossings += 1;
                self.check_size()?;
                let last = unsorted.len() - 1;
                unsorted.swap(last - 1, last);
                unsorted = &mut unsorted[..last];
            }
        }
        for (pair, lane, line) in lines {
            self.circuit.close_line(line, &mut self.pairs[pair].lanes[lane as usize]);
        }
        Ok(())
    }
}
