//! Claims such as `B:top>bottom,true|false>`, checked over all plays, and the form that the Ostle stage needs.

use itertools::{Itertools, chain};

use super::Gadget;
use crate::core::{Budget, Exhausted, InputError, Meter, Token, Unproven};
use crate::gadgets::Finding;
use crate::layout::is_planar;

const DEFAULT_NODES: u64 = 5_000_000;
/// The check recurses through all visits.
const MAX_VISITS: usize = 4;

/// The claimant picks one of the entries, and can then force a win or one of the exits.
#[derive(Clone, Debug)]
struct Visit {
    entries: Vec<usize>,
    exits: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub text: String,
    /// The parity of the vertices that the claimant moves from: even for A, odd for B.
    parity: bool,
    visits: Vec<Visit>,
}

impl Claim {
    pub(super) fn read(word: Token, ports: &[String]) -> Result<Self, InputError> {
        let malformed = || word.expected("a claim such as `A:in>out`");
        let (player, rest) =
            word.split_once(':').filter(|(who, _)| who.is("A") || who.is("B")).ok_or_else(malformed)?;
        let list = |names: Token| -> Result<Vec<usize>, InputError> {
            let port =
                |name: Token| ports.iter().position(|port| port == name.text()).ok_or_else(|| name.expected("a port"));
            names.split('|').map(port).collect()
        };
        let mut visits = Vec::new();
        for part in rest.split(',') {
            if visits.len() == MAX_VISITS {
                return Err(part.error(format!("the visits are past the limit of {MAX_VISITS}")));
            }
            let (entries, exits) = part.split_once('>').ok_or_else(malformed)?;
            let exits = if exits.text().is_empty() { Vec::new() } else { list(exits)? };
            visits.push(Visit { entries: list(entries)?, exits });
        }
        Ok(Self { text: word.text().to_owned(), parity: player.is("B"), visits })
    }
}

pub(super) fn check(gadget: &Gadget, budget: &Budget) -> Vec<Finding> {
    let mut findings = vec![Finding { claim: "form".into(), outcome: check_form(gadget) }];
    // Without two colours it is not even known who moves from where.
    if findings[0].outcome.is_err() {
        return findings;
    }
    let exits =
        gadget.claims.iter().flat_map(|claim| &claim.visits).flat_map(|visit| visit.exits.clone()).collect_vec();
    for claim in &gadget.claims {
        let meter = budget.start(DEFAULT_NODES);
        let mut play = Play { gadget, parities: gadget.parities(), exits: &exits, claimant: claim.parity, meter };
        let outcome = match play.enter(&claim.visits, 0) {
            Ok(None) => Ok(()),
            Ok(Some(line)) => Err(Unproven::Rejected(line)),
            Err(why) => Err(why.into()),
        };
        findings.push(Finding { claim: claim.text.clone(), outcome });
    }
    findings
}

/// Connected, bipartite, of degree 3 with one more edge at each port, and planar with the ports outside in order.
fn check_form(gadget: &Gadget) -> Result<(), Unproven> {
    let (names, parities) = (&gadget.names, gadget.joined_parities());
    if let Some(apart) = parities.iter().position(Option::is_none) {
        return Err(Unproven::Rejected(format!("{} is not joined to {}", names[apart], names[0])));
    }
    if let Some((tail, head)) = gadget.edges().find(|&(tail, head)| parities[tail] == parities[head]) {
        return Err(Unproven::Rejected(format!("{}>{} closes an odd cycle", names[tail], names[head])));
    }
    let degrees = chain(0..gadget.ports, gadget.edges().flat_map(<[usize; 2]>::from)).counts();
    if let Some(crowded) = (0..names.len()).find(|vertex| degrees.get(vertex) > Some(&3)) {
        return Err(Unproven::Rejected(format!("{} has more than three edges", names[crowded])));
    }
    // A wheel round the gadget, with a spoke to each port, is planar only if the ports lie outside in this order.
    let (rim, hub) = (|port| names.len() + port % gadget.ports, names.len() + gadget.ports);
    let wheel = (0..gadget.ports).flat_map(|port| [(port, rim(port)), (rim(port), rim(port + 1)), (rim(port), hub)]);
    if is_planar(hub + 1, &chain(gadget.edges(), wheel).collect_vec()) {
        Ok(())
    } else {
        Err(Unproven::rejected("it cannot be drawn with its ports outside in their order"))
    }
}

/// The line on which a claim fails, if there is one.
type Refutation = Result<Option<String>, Exhausted>;

struct Play<'a> {
    gadget: &'a Gadget,
    parities: Vec<bool>,
    /// The ports that have an edge out.
    exits: &'a [usize],
    claimant: bool,
    meter: Meter,
}

impl Play<'_> {
    fn enter(&mut self, visits: &[Visit], visited: u64) -> Refutation {
        let Some(visit) = visits.first() else { return Ok(None) };
        let mut refutation = None;
        for &port in &visit.entries {
            refutation = if visited & 1 << port == 0 {
                self.stand_on(port, visits, visited)?
            } else {
                let arrives = self.parities[port] != self.claimant;
                arrives.then(|| format!("{} is visited, so the claimant cannot enter", self.gadget.names[port]))
            };
            if refutation.is_none() {
                break;
            }
        }
        Ok(refutation)
    }

    fn stand_on(&mut self, vertex: usize, visits: &[Visit], visited: u64) -> Refutation {
        self.meter.tick()?;
        let (visited, chooses) = (visited | 1 << vertex, self.parities[vertex] == self.claimant);
        let inside = self.gadget.edges().filter(|&(tail, head)| tail == vertex && visited & 1 << head == 0);
        let moves = chain(inside.map(|(_, head)| Some(head)), self.exits.contains(&vertex).then_some(None));
        let mut refutation = chooses.then(|| "the claimant cannot move".to_owned());
        for next in moves {
            refutation = match next {
                Some(head) => self.stand_on(head, visits, visited)?,
                None if !visits[0].exits.contains(&vertex) => Some("the token leaves here".to_owned()),
                None => self.enter(&visits[1..], visited)?.map(|line| format!("out; next time: {line}")),
            };
            if refutation.is_none() == chooses {
                break;
            }
        }
        Ok(refutation.map(|line| format!("{}, {line}", self.gadget.names[vertex])))
    }
}
