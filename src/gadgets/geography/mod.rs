//! The gadgets of Lichtenstein and Sipser: a diamond for each kind of variable, and the crossover.

mod contract;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use contract::Claim;
use itertools::{Itertools, iproduct};

use super::{Finding, GadgetSet, Mutant, Sheet};
use crate::core::picture::{Graph, Ink, Picture, Vertex};
use crate::core::{Budget, InputError, Token};

/// A set of visited vertices is one word.
const MAX_VERTICES: usize = u64::BITS as usize;

/// A small digraph. Its ports are the vertices `0..ports`, in their order round it.
#[derive(Clone, Debug)]
pub(crate) struct Gadget {
    names: Vec<String>,
    edges: BTreeSet<(usize, usize)>,
    ports: usize,
    claims: Vec<Claim>,
}

impl Gadget {
    pub(crate) fn ports(&self) -> usize {
        self.ports
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
        self.edges.iter().copied()
    }

    /// For each vertex, whether it lies an odd number of edges from port 0, so that the other player moves from it.
    pub(crate) fn parities(&self) -> Vec<bool> {
        self.joined_parities().into_iter().map(Option::unwrap_or_default).collect()
    }

    fn joined_parities(&self) -> Vec<Option<bool>> {
        let mut parities = vec![None; self.names.len()];
        let mut pending = vec![(0, false)];
        while let Some((vertex, parity)) = pending.pop() {
            if parities[vertex].is_none() {
                parities[vertex] = Some(parity);
                let both_ways = self.edges().flat_map(|(tail, head)| [(tail, head), (head, tail)]);
                pending.extend(both_ways.filter(|&(from, _)| from == vertex).map(|(_, to)| (to, !parity)));
            }
        }
        parities
    }

    fn number(&mut self, name: Token) -> Result<usize, InputError> {
        if let Some(known) = self.names.iter().position(|known| known == name.text()) {
            return Ok(known);
        }
        if self.names.len() == MAX_VERTICES {
            return Err(name.error(format!("the vertices are past the limit of {MAX_VERTICES}")));
        }
        self.names.push(name.text().to_owned());
        Ok(self.names.len() - 1)
    }

    fn mutant(&self, verb: &str, (tail, head): (usize, usize), toggled: &[(usize, usize)]) -> Mutant<Self> {
        let edges = &self.edges ^ &toggled.iter().copied().collect();
        Mutant {
            edit: format!("{verb} {}>{}", self.names[tail], self.names[head]),
            cell: None,
            is_removal: edges.len() < self.edges.len(),
            gadget: Self { edges, ..self.clone() },
        }
    }
}

/// The gadget set `geography`.
pub(crate) struct GeographyGadgets;

impl GeographyGadgets {
    pub(crate) const EXISTS: &str = "exists";
    pub(crate) const FORALL: &str = "forall";
    pub(crate) const CROSSOVER: &str = "crossover";
}

impl GadgetSet for GeographyGadgets {
    const NAME: &'static str = "geography";
    const BUILT_IN: &'static [(&'static str, &'static str)] = &[
        (Self::EXISTS, include_str!("../../../fixtures/gadgets/geography/exists.txt")),
        (Self::FORALL, include_str!("../../../fixtures/gadgets/geography/forall.txt")),
        (Self::CROSSOVER, include_str!("../../../fixtures/gadgets/geography/crossover.txt")),
    ];

    type Gadget = Gadget;

    fn read(sheet: &Sheet) -> Result<Gadget, InputError> {
        let mut gadget = Gadget { names: Vec::new(), edges: BTreeSet::new(), ports: 0, claims: Vec::new() };
        for &port in &sheet.ports {
            if gadget.number(port)? < gadget.ports {
                return Err(port.expected("a port not yet named"));
            }
            gadget.ports += 1;
        }
        for &line in &sheet.body {
            let words = line.words().collect_tuple().filter(|(keyword, _, _)| keyword.is("edge"));
            let (_, tail, head) = words.ok_or_else(|| line.expected("`edge TAIL HEAD`"))?;
            let edge = (gadget.number(tail)?, gadget.number(head)?);
            gadget.edges.insert(edge);
        }
        let ports = &gadget.names[..gadget.ports];
        gadget.claims = sheet.claims.iter().map(|&word| Claim::read(word, ports)).try_collect()?;
        Ok(gadget)
    }

    fn check(gadget: &Gadget, budget: &Budget) -> Vec<Finding> {
        contract::check(gadget, budget)
    }

    fn mutants(gadget: &Gadget) -> Vec<Mutant<Gadget>> {
        let mut mutants = Vec::new();
        let vertices = 0..gadget.names.len();
        for edge @ (tail, head) in iproduct!(vertices.clone(), vertices).filter(|(tail, head)| tail != head) {
            let is_present = gadget.edges.contains(&edge);
            mutants.push(gadget.mutant(if is_present { "remove" } else { "add" }, edge, &[edge]));
            if is_present && !gadget.edges.contains(&(head, tail)) {
                mutants.push(gadget.mutant("reverse", edge, &[edge, (head, tail)]));
            }
        }
        mutants
    }

    fn draw(gadget: &Gadget) -> Picture {
        let vertex = |(number, (name, is_odd)): (usize, (&String, bool))| Vertex {
            label: if number < gadget.ports { format!("[{name}]") } else { name.clone() },
            ink: if is_odd { Ink::White } else { Ink::Black },
        };
        Picture::Graph(Graph {
            caption: format!("ports in brackets; claims: {}", gadget.claims.iter().map(|claim| &claim.text).join(" ")),
            vertices: gadget.names.iter().zip(gadget.parities()).enumerate().map(vertex).collect(),
            edges: gadget.edges().collect(),
            legend: vec![(Ink::Black, "A moves from it".into()), (Ink::White, "B moves from it".into())],
        })
    }
}
