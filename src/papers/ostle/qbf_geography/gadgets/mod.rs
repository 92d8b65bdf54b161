//! The gadgets of Lichtenstein and Sipser: a diamond for each kind of variable, and the crossover.
//! Their claims, such as `B:top>bottom,true|false>`, are checked over all plays.

#[cfg(test)]
mod tests;

use itertools::{Itertools, chain};

use crate::core::picture::{Ink, Picture};
use crate::core::{Budget, Exhausted, InputError, Meter, Token};
use crate::gadgets::{Contract, Failure, Finding, Gadgets, Medium, Sheet, sheets};
use crate::layout::is_planar_within;
use crate::papers::files::files;
use crate::problems::graphs::Graph;

/// A set of visited vertices is one word.
const MAX_VERTICES: usize = u64::BITS as usize;
const DEFAULT_NODES: u64 = 5_000_000;

impl Default for Gadgets<Gadget> {
    fn default() -> Self {
        let files = files!("geography": "exists" "forall" "crossover");
        Self::new("geography", Medium::Graph, files, Gadget::read).expect("the built-in gadgets are well formed")
    }
}

/// A small digraph. Its ports are the vertices `0..ports`, in their order round it.
#[derive(Clone, Debug)]
pub(crate) struct Gadget {
    pub graph: Graph,
    pub ports: usize,
    claims: Vec<ParityClaim>,
}

impl Gadget {
    fn read(sheet: &Sheet) -> Result<Self, InputError> {
        if let Some(port) = sheet.ports.iter().duplicates_by(|port| port.text()).next() {
            return Err(port.expected("a port not yet named"));
        }
        let edges = sheet.edges(&["edge"])?.into_iter().map(|(edge, _)| (&*edge.tail, &*edge.head)).unique();
        let graph = Graph::named(sheet.ports.iter().map(|port| port.text()), &edges.collect_vec());
        if graph.names.len() > MAX_VERTICES {
            return Err(sheet.source.error_at_end(format!("the vertices are past the limit of {MAX_VERTICES}")));
        }
        let claims = sheet.claims.iter().map(|&word| ParityClaim::read(word, &sheet.ports)).try_collect()?;
        Ok(Self { graph, ports: sheet.ports.len(), claims })
    }

    /// For each vertex, whether it lies an odd number of edges from port 0, so that the other player moves from it.
    pub(crate) fn parities(&self) -> Vec<bool> {
        self.joined_parities().into_iter().map(Option::unwrap_or_default).collect()
    }

    fn joined_parities(&self) -> Vec<Option<bool>> {
        let mut parities = vec![None; self.graph.names.len()];
        let (neighbours, mut pending) = (self.graph.neighbours(), vec![(0, false)]);
        while let Some((vertex, parity)) = pending.pop() {
            if parities[vertex].is_none() {
                parities[vertex] = Some(parity);
                pending.extend(neighbours[vertex].iter().map(|&next| (next, !parity)));
            }
        }
        parities
    }

    /// The form that the Ostle stage needs: connected, bipartite, of degree 3 with one more edge at each port,
    /// and planar with the ports outside in order.
    fn check_form(&self) -> Result<(), Failure> {
        let (names, parities) = (&self.graph.names, self.joined_parities());
        let refuted = |vertex: usize, fault: &str| {
            Err(Failure::refuted(format!("{}{fault}", names[vertex])).at_vertex(&names[vertex]))
        };
        if let Some(apart) = parities.iter().position(Option::is_none) {
            return refuted(apart, &format!(" is not joined to {}", names[0]));
        }
        if let Some((tail, head)) =
            self.graph.edges.iter().copied().find(|&(tail, head)| parities[tail] == parities[head])
        {
            return refuted(tail, &format!(">{} closes an odd cycle", names[head]));
        }
        let degrees = chain(0..self.ports, self.graph.edges.iter().copied().flat_map(<[usize; 2]>::from)).counts();
        if let Some(crowded) = (0..names.len()).find(|vertex| degrees.get(vertex) > Some(&3)) {
            return refuted(crowded, " has more than three edges");
        }
        let rim = (names.len()..).take(self.ports).collect_vec();
        match is_planar_within(
            &rim,
            names.len() + self.ports,
            chain(self.graph.edges.iter().copied(), (0..).zip(rim.clone())),
        ) {
            true => Ok(()),
            false => Err(Failure::refuted("it cannot be drawn with its ports outside in their order")),
        }
    }
}

impl Contract for Gadget {
    fn check(&self, budget: &Budget) -> Vec<Finding> {
        let mut findings = vec![Finding::new("form", self.check_form())];
        // Without two colours it is not even known who moves from where.
        if findings[0].outcome.is_err() {
            return findings;
        }
        let exits =
            self.claims.iter().flat_map(|claim| &claim.visits).flat_map(|visit| visit.exits.clone()).collect_vec();
        for claim in &self.claims {
            let meter = budget.start(DEFAULT_NODES);
            let mut play = GadgetGame {
                graph: &self.graph,
                parities: self.parities(),
                exits: &exits,
                claimant: claim.parity,
                meter,
            };
            let failure = play.enter(&claim.visits, 0).unwrap_or_else(|why| Some(why.into()));
            findings.push(Finding::new(&claim.text, failure.map_or(Ok(()), Err)));
        }
        findings
    }

    fn draw(&self) -> Option<Picture> {
        let caption = format!("ports in brackets; claims: {}", self.claims.iter().map(|claim| &claim.text).join(" "));
        let parities = self.parities();
        let mut graph = self.graph.picture(caption, |vertex| if parities[vertex] { Ink::White } else { Ink::Black });
        graph.vertices[..self.ports].iter_mut().for_each(|port| port.label = format!("[{}]", port.label));
        graph.legend = vec![(Ink::Black, "A moves from it".into()), (Ink::White, "B moves from it".into())];
        Some(Picture::Graph(graph))
    }
}

/// The claimant picks one of the entries, and can then force a win or one of the exits.
#[derive(Clone, Debug)]
struct ClaimedPath {
    entries: Vec<usize>,
    exits: Vec<usize>,
}

#[derive(Clone, Debug)]
struct ParityClaim {
    text: String,
    /// The parity of the vertices that the claimant moves from: even for A, odd for B.
    parity: bool,
    visits: Vec<ClaimedPath>,
}

impl ParityClaim {
    fn read(word: Token, ports: &[Token]) -> Result<Self, InputError> {
        let claim = word.split_once(':').filter(|(who, _)| who.is("A") || who.is("B"));
        let (player, rest) = claim.ok_or_else(|| word.expected("a claim such as `A:in>out`"))?;
        let port =
            |name: Token| ports.iter().position(|it| it.text() == name.text()).ok_or_else(|| name.expected("a port"));
        let mut visits = Vec::new();
        for (entries, exits) in sheets::visits(rest, "in>out")? {
            let exits = if exits.text().is_empty() { Vec::new() } else { exits.split('|').map(port).try_collect()? };
            visits.push(ClaimedPath { entries: entries.split('|').map(port).try_collect()?, exits });
        }
        Ok(Self { text: word.text().to_owned(), parity: player.is("B"), visits })
    }
}

/// The line on which a claim fails, if there is one.
type Refutation = Result<Option<Failure>, Exhausted>;

struct GadgetGame<'a> {
    graph: &'a Graph,
    parities: Vec<bool>,
    /// The ports that have an edge out.
    exits: &'a [usize],
    claimant: bool,
    meter: Meter,
}

impl GadgetGame<'_> {
    fn enter(&mut self, visits: &[ClaimedPath], visited: u64) -> Refutation {
        let Some(visit) = visits.first() else { return Ok(None) };
        let mut refutation = None;
        for &port in &visit.entries {
            refutation = if visited & 1 << port == 0 {
                self.stand_on(port, visits, visited)?
            } else {
                let arrives = self.parities[port] != self.claimant;
                arrives.then(|| {
                    Failure::refuted(format!("{} is visited, so the claimant cannot enter", self.graph.names[port]))
                })
            };
            if refutation.is_none() {
                break;
            }
        }
        Ok(refutation)
    }

    fn stand_on(&mut self, vertex: usize, visits: &[ClaimedPath], visited: u64) -> Refutation {
        self.meter.tick()?;
        let (visited, chooses) = (visited | 1 << vertex, self.parities[vertex] == self.claimant);
        let inside =
            self.graph.edges.iter().copied().filter(|&(tail, head)| tail == vertex && visited & 1 << head == 0);
        let moves = chain(inside.map(|(_, head)| Some(head)), self.exits.contains(&vertex).then_some(None));
        let mut refutation = chooses.then(|| Failure::refuted("the claimant cannot move"));
        for next in moves {
            refutation = match next {
                Some(head) => self.stand_on(head, visits, visited)?,
                None if !visits[0].exits.contains(&vertex) => Some(Failure::refuted("the token leaves here")),
                None => self.enter(&visits[1..], visited)?.map(|failure| failure.within("next time")),
            };
            // The claimant needs one move that holds, and the opponent one that refutes.
            if refutation.is_none() == chooses {
                break;
            }
        }
        Ok(refutation.map(|failure| failure.via(&self.graph.names[vertex..=vertex])))
    }
}
