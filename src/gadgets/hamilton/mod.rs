//! The gadget set `hamilton`: the XOR line and the OR unit, which constrain the Hamiltonian cycles of a digraph.

mod circuit;
mod contract;
#[cfg(test)]
mod tests;

use itertools::{Itertools, iproduct};

pub(crate) use self::circuit::{Circuit, Line, Strand};
use self::contract::Claim;
use super::{Finding, GadgetSet, Mutant, Sheet};
use crate::core::picture::{Graph, Ink, Picture, Vertex};
use crate::core::{Budget, InputError, Token};

const MAX_LINES: usize = 64;

#[derive(Debug)]
pub(crate) struct HamiltonGadgets;

/// A digraph that takes the place of one edge or two.
#[derive(Clone, Debug)]
pub(crate) struct Gadget {
    names: Vec<String>,
    ports: Vec<Port>,
    links: Vec<Link>,
    claims: Vec<Claim>,
}

/// A replaced edge: its tail now leads to `first`, and `last` leads to its head.
#[derive(Clone, Debug)]
struct Port {
    tail: String,
    head: String,
    first: usize,
    last: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link {
    tail: usize,
    head: usize,
    kind: LinkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LinkKind {
    Plain,
    /// In an XOR line: an edge that other lines cross. The rungs are listed along the first port's edge,
    /// and lead away from it and back to it by turns.
    Rung,
    /// In an OR unit: the head lies in the next literal's copy.
    ToNext,
    /// In an OR unit: the tail lies in the next literal's copy.
    FromNext,
}

impl GadgetSet for HamiltonGadgets {
    const NAME: &'static str = "hamilton";
    const BUILT_IN: &'static [(&'static str, &'static str)] = &[
        ("xor", include_str!("../../../fixtures/gadgets/hamilton/xor.txt")),
        ("or", include_str!("../../../fixtures/gadgets/hamilton/or.txt")),
    ];

    type Gadget = Gadget;

    fn read(sheet: &Sheet) -> Result<Gadget, InputError> {
        let is_xor = sheet.name == "xor";
        let port = |word: &Token<'_>| match word.split_once('>') {
            Some((tail, head)) => Ok((tail.text().to_owned(), head.text().to_owned())),
            None => Err(word.expected("a port such as `v1>w1`")),
        };
        let ports: Vec<(String, String)> = sheet.ports.iter().map(port).try_collect()?;
        if ports.len() != 1 + usize::from(is_xor) || !ports.iter().flat_map(|(tail, head)| [tail, head]).all_unique() {
            return Err(sheet.ports[0].error("`xor` has two ports and `or` has one, and their ends all differ"));
        }
        if let Some(line) = sheet.body.get(MAX_LINES) {
            return Err(line.error(format!("the gadget is past the limit of {MAX_LINES} edges")));
        }
        let claims = sheet.claims.iter().map(|&word| Claim::read(word, is_xor)).try_collect()?;
        let mut gadget = Gadget { names: Vec::new(), ports: Vec::new(), links: Vec::new(), claims };
        let mut ends = vec![[None; 2]; ports.len()];
        for &line in &sheet.body {
            let (kind, tail, head) = read_link(line, is_xor)?;
            let outer = |name: &str| ports.iter().position(|port| port.0 == name || port.1 == name);
            let (port, end, inner) = match (outer(tail), outer(head)) {
                (None, None) => {
                    let link = Link { tail: gadget.vertex(tail), head: gadget.vertex(head), kind };
                    gadget.links.push(link);
                    continue;
                }
                (Some(port), None) if ports[port].0 == tail => (port, 0, head),
                (None, Some(port)) if ports[port].1 == head => (port, 1, tail),
                _ => return Err(line.error("an edge leads from a port's tail into the gadget, or out to its head")),
            };
            if kind != LinkKind::Plain || ends[port][end].replace(gadget.vertex(inner)).is_some() {
                return Err(line.error("each end of a port has one plain edge"));
            }
        }
        for ((tail, head), ends) in ports.into_iter().zip(ends) {
            let [Some(first), Some(last)] = ends else {
                return Err(sheet.source.error_at_end(format!("the port {tail}>{head} lacks an edge")));
            };
            gadget.ports.push(Port { tail, head, first, last });
        }
        Ok(gadget)
    }

    fn check(gadget: &Gadget, budget: &Budget) -> Vec<Finding> {
        gadget.claims.iter().map(|claim| claim.check(gadget, budget)).collect()
    }

    fn mutants(gadget: &Gadget) -> Vec<Mutant<Gadget>> {
        let mut mutants = Vec::new();
        let mut add = |edit: String, is_removal: bool, change: &dyn Fn(&mut Gadget)| {
            let mut gadget = gadget.clone();
            change(&mut gadget);
            mutants.push(Mutant { edit, cell: None, is_removal, gadget });
        };
        let vertices = 0..gadget.names.len();
        for (index, &link) in gadget.links.iter().enumerate() {
            add(format!("remove {}", gadget.describe(link)), true, &|gadget| _ = gadget.links.remove(index));
            let moved = vertices.clone().flat_map(|end| [Link { tail: end, ..link }, Link { head: end, ..link }]);
            for other in moved.chain([link.reversed()]).filter(|&other| other != link) {
                let edit = format!("{} to {}", gadget.describe(link), gadget.describe(other));
                add(edit, false, &|gadget| gadget.links[index] = other);
            }
        }
        for (tail, head) in iproduct!(vertices.clone(), vertices.clone()) {
            let link = Link { tail, head, kind: LinkKind::Plain };
            add(format!("add {}", gadget.describe(link)), false, &|gadget| gadget.links.push(link));
        }
        for ((index, port), end) in iproduct!(gadget.ports.iter().enumerate(), vertices) {
            let [first, last, other] = [port.first, port.last, end].map(|vertex| &gadget.names[vertex]);
            if end != port.first {
                let edit = format!("{0}>{first} to {0}>{other}", port.tail);
                add(edit, false, &|gadget| gadget.ports[index].first = end);
            }
            if end != port.last {
                add(format!("{last}>{0} to {other}>{0}", port.head), false, &|gadget| gadget.ports[index].last = end);
            }
        }
        mutants
    }

    /// An XOR line alone, or an OR unit on three literals.
    fn draw(gadget: &Gadget) -> Picture {
        let bench = contract::Bench::for_picture(gadget);
        let ink = |vertex| match (bench.entries.contains(&vertex), bench.exits.contains(&vertex)) {
            (true, _) => Ink::Green,
            (_, true) => Ink::Red,
            _ => Ink::White,
        };
        let vertex = |vertex| Vertex { label: bench.circuit.label(vertex), ink: ink(vertex) };
        Picture::Graph(Graph {
            caption: if gadget.is_xor() { "an XOR line" } else { "an OR unit on three literals" }.to_owned(),
            vertices: (0..bench.circuit.vertices).map(vertex).collect(),
            edges: bench.circuit.edges,
            legend: vec![(Ink::Green, "a path begins".to_owned()), (Ink::Red, "a path ends".to_owned())],
        })
    }
}

fn read_link(line: Token<'_>, is_xor: bool) -> Result<(LinkKind, &str, &str), InputError> {
    let Some((keyword, tail, head)) = line.words().collect_tuple() else { return Err(line.expected("`edge U V`")) };
    if !(keyword.is("edge") || is_xor && keyword.is("rung")) {
        return Err(keyword.expected(if is_xor { "`edge` or `rung`" } else { "`edge`" }));
    }
    match (tail.text().strip_suffix('+'), head.text().strip_suffix('+')) {
        (None, None) if keyword.is("rung") => Ok((LinkKind::Rung, tail.text(), head.text())),
        (None, None) => Ok((LinkKind::Plain, tail.text(), head.text())),
        (None, Some(head)) if !is_xor => Ok((LinkKind::ToNext, tail.text(), head)),
        (Some(tail), None) if !is_xor => Ok((LinkKind::FromNext, tail, head.text())),
        _ => Err(line.error("only in `or`, and only at one end, may an edge name the next copy with `+`")),
    }
}

impl Link {
    fn reversed(self) -> Self {
        let kind = match self.kind {
            LinkKind::ToNext => LinkKind::FromNext,
            LinkKind::FromNext => LinkKind::ToNext,
            kind => kind,
        };
        Self { tail: self.head, head: self.tail, kind }
    }
}

impl Gadget {
    /// The number of vertices of one copy.
    pub(crate) fn vertex_count(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn rung_count(&self) -> usize {
        self.links.iter().filter(|link| link.kind == LinkKind::Rung).count()
    }

    fn is_xor(&self) -> bool {
        self.ports.len() == 2
    }

    fn vertex(&mut self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    fn describe(&self, link: Link) -> String {
        let next = |kind| if link.kind == kind { "+" } else { "" };
        let (tail, head) = (&self.names[link.tail], &self.names[link.head]);
        format!("{tail}{}>{head}{}", next(LinkKind::FromNext), next(LinkKind::ToNext))
    }
}
