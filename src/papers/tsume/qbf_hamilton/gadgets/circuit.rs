//! A digraph under construction, and how the gadgets are put into it.

use itertools::Itertools;

use super::gadget::{Gadget, LinkKind};

#[derive(Clone, Debug, Default)]
pub(crate) struct Circuit {
    pub vertices: usize,
    pub edges: Vec<(usize, usize)>,
    /// A name for each vertex, if names are wanted.
    labels: Option<Vec<String>>,
    lines: usize,
}

/// The last piece of an edge into which gadgets are put, one after another.
#[derive(Debug)]
pub(crate) struct Strand(usize);

/// An XOR line whose first edge is in place.
#[derive(Debug)]
pub(crate) struct Line {
    /// The vertices at which the second edge will enter and leave it.
    far_port: (usize, usize),
    /// The piece of each rung that lies nearest the second edge.
    rungs: Vec<usize>,
}

impl Circuit {
    pub(super) fn labelled() -> Self {
        Self { labels: Some(Vec::new()), ..Self::default() }
    }

    pub(super) fn label(&self, vertex: usize) -> String {
        self.labels.as_ref().map_or_else(|| vertex.to_string(), |labels| labels[vertex].clone())
    }

    pub(crate) fn vertex(&mut self, label: impl std::fmt::Display) -> usize {
        if let Some(labels) = &mut self.labels {
            labels.push(label.to_string());
        }
        self.vertices += 1;
        self.vertices - 1
    }

    pub(crate) fn edge(&mut self, tail: usize, head: usize) -> Strand {
        self.edges.push((tail, head));
        Strand(self.edges.len() - 1)
    }

    /// Leads the strand into `first`, and on from `last`.
    fn splice(&mut self, strand: &mut Strand, (first, last): (usize, usize)) {
        let head = std::mem::replace(&mut self.edges[strand.0].1, first);
        *strand = self.edge(last, head);
    }

    pub(crate) fn open_line(&mut self, xor: &Gadget, strand: &mut Strand) -> Line {
        let (base, primes) = (self.vertices, self.lines);
        self.lines += 1;
        for name in &xor.graph.names {
            match primes {
                0 => self.vertex(name),
                _ => self.vertex(format_args!("{name}.{primes}")),
            };
        }
        let mut rungs = Vec::new();
        for ((tail, head), kind) in xor.links() {
            let Strand(edge) = self.edge(base + tail, base + head);
            rungs.extend((kind == LinkKind::Rung).then_some(edge));
        }
        let [near_port, far_port] = [0, 1].map(|port| (base + xor.ports[port].first, base + xor.ports[port].last));
        self.splice(strand, near_port);
        Line { far_port, rungs }
    }

    pub(crate) fn close_line(&mut self, line: Line, strand: &mut Strand) {
        self.splice(strand, line.far_port);
    }

    /// Takes `rider` across `carrier`. Each rung gets a doubled edge, and XOR lines hand the rider's value from one to
    /// the next. The rider meets the first rung first if it comes `from_behind`, as the carrier's first edge runs.
    pub(crate) fn cross(&mut self, xor: &Gadget, rider: &mut Line, carrier: &mut Line, from_behind: bool) {
        let mut rungs = carrier.rungs.iter_mut().enumerate().collect_vec();
        if !from_behind {
            rungs.reverse();
        }
        for (index, rung) in rungs {
            let [tail, head] = ["near", "far"].map(|name| self.vertex(format_args!("{name}{}", index + 1)));
            let mut later = Strand(*rung);
            self.splice(&mut later, (tail, head));
            if index.is_multiple_of(2) {
                *rung = later.0;
            }
            let [mut near, mut far] = [(); 2].map(|()| self.edge(tail, head));
            let onward = self.open_line(xor, &mut far);
            self.close_line(std::mem::replace(rider, onward), &mut near);
        }
    }

    /// Puts an OR unit on `strands`. The first copy has no copy before it and the last none after, so some edges fall
    /// away there, and their ends are passed through.
    pub(crate) fn or_unit<'a>(&mut self, or: &Gadget, strands: impl ExactSizeIterator<Item = &'a mut Strand>) {
        let count = strands.len();
        let mut before: Option<Vec<usize>> = None;
        for (index, strand) in strands.enumerate() {
            let copy = self.or_copy(or, index, count);
            self.splice(strand, (copy[or.ports[0].first], copy[or.ports[0].last]));
            for (((tail, head), kind), before) in or.links().cartesian_product(&before) {
                match kind {
                    LinkKind::ToNext => _ = self.edge(before[tail], copy[head]),
                    LinkKind::FromNext => _ = self.edge(copy[tail], before[head]),
                    LinkKind::Plain | LinkKind::Rung => {}
                }
            }
            before = Some(copy);
        }
    }

    /// Adds one copy with its own edges, and returns its vertices. A vertex that is passed through has no number.
    fn or_copy(&mut self, or: &Gadget, index: usize, count: usize) -> Vec<usize> {
        let mut inner = or.links().filter(|&(_, kind)| kind == LinkKind::Plain).map(|(edge, _)| edge).collect_vec();
        let (earlier_ends, later_ends): (Vec<usize>, Vec<usize>) =
            (or.links().filter(|link| link.1 != LinkKind::Plain))
                .map(|((tail, head), kind)| if kind == LinkKind::ToNext { (tail, head) } else { (head, tail) })
                .unzip();
        let mut copy = Vec::new();
        for (vertex, name) in or.graph.names.iter().enumerate() {
            let (leads_on, leads_back) = (earlier_ends.contains(&vertex), later_ends.contains(&vertex));
            let is_joined = leads_on && index + 1 < count || leads_back && index > 0;
            let is_port = [or.ports[0].first, or.ports[0].last].contains(&vertex);
            let entering = inner.iter().positions(|&(_, head)| head == vertex).exactly_one().ok();
            let leaving = inner.iter().positions(|&(tail, _)| tail == vertex).exactly_one().ok();
            match entering.zip(leaving).filter(|_| (leads_on || leads_back) && !is_joined && !is_port) {
                Some((entering, leaving)) => {
                    inner[entering].1 = inner[leaving].1;
                    inner.remove(leaving);
                    copy.push(usize::MAX);
                }
                None => copy.push(self.vertex(format_args!("{name}{}", index + 1))),
            }
        }
        self.edges.extend(inner.iter().map(|&(tail, head)| (copy[tail], copy[head])));
        copy
    }
}
