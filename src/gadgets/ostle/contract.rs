//! The contract of a tile: its form, its claims, and its claims again behind each tile that can come before it.

use itertools::{Itertools, iproduct};

use super::Tile;
use super::arena::{Neighbour, Read, Trace, Trial};
use super::claim::Claim;
use super::pattern::{Pattern, Symmetry, port_arms, ring};
use crate::core::{Budget, Unproven};
use crate::gadgets::Finding;
use crate::games::ostle::Point;

/// The nodes for one claim. A sound tile needs a few thousand.
const DEFAULT_NODES: u64 = 300_000;

pub(super) fn check(tile: &Tile, budget: &Budget) -> Vec<Finding> {
    let mut findings = vec![Finding { claim: "border".into(), outcome: check_border(tile) }];
    if findings[0].outcome.is_err() {
        return findings;
    }
    let mut behaviour = Trace::default();
    for claim in &tile.claims {
        let outcome = prove(tile, claim, None, budget).map(|trace| behaviour.absorb(trace));
        findings.push(Finding { claim: claim.to_string(), outcome });
    }
    if findings.iter().all(|finding| finding.outcome.is_ok()) {
        tile.behaviour.get_or_init(|| behaviour);
    }
    findings
}

/// A tile that fails alone has nothing to check in a pair; its own findings say why.
pub(super) fn check_pair(first: &Tile, second: &Tile, budget: &Budget) -> Vec<Finding> {
    let both_ways = [("the first into the second", first, second), ("the second into the first", second, first)];
    let ways = if first.role == second.role { 1 } else { 2 };
    let legal = both_ways[..ways].iter().filter(|(_, before, after)| before.role.may_touch(after.role));
    legal.filter_map(|&(way, before, after)| check_handover(way, before, after, budget)).collect()
}

/// The ways of the hole in the proofs of the claims that hold.
pub(super) fn hole_paths(tile: &Tile) -> Vec<Vec<Point>> {
    let sound = tile.claims.iter().filter(|_| check_border(tile).is_ok());
    let traces = sound.filter_map(|claim| prove(tile, claim, None, &Budget::default()).ok());
    let paths = traces.flat_map(|trace| trace.paths);
    paths.map(|path| path.into_iter().filter(|&point| ring(point) <= 0).collect()).unique().collect()
}

fn prove(tile: &Tile, claim: &Claim, neighbour: Option<Neighbour>, budget: &Budget) -> Result<Trace, Unproven> {
    let trial = Trial { player: claim.player, ports: &tile.ports, neighbour };
    trial.prove(&tile.pattern, &claim.visits, &mut budget.start(DEFAULT_NODES))
}

fn behaviour<'a>(tile: &'a Tile, budget: &Budget) -> Option<&'a Trace> {
    if tile.behaviour.get().is_none() {
        check(tile, budget);
    }
    tile.behaviour.get()
}

fn check_border(tile: &Tile) -> Result<(), Unproven> {
    let expected: Pattern = tile.ports.iter().flat_map(|&side| port_arms(side, 0)).collect();
    match Pattern::points().find(|&point| ring(point) == 0 && tile.pattern[point] != expected[point]) {
        Some(point) => Err(Unproven::Rejected(format!(
            "{point} must be `{}`: the border is empty but for `BW.WB` at each port",
            expected[point].symbol()
        ))),
        None => Ok(()),
    }
}

/// Joins each exit of `before` to each entry of `after`, in both mirror images and in each state of the other tile.
fn check_handover(way: &str, before: &Tile, after: &Tile, budget: &Budget) -> Option<Finding> {
    let traces = (behaviour(before, budget)?, behaviour(after, budget)?);
    let exits = before.claims.iter().flat_map(|claim| &claim.visits).flat_map(|visit| visit.exits.clone()).unique();
    let entries = after.claims.iter().flat_map(|claim| &claim.visits).filter_map(|visit| visit.entry).unique();
    let mut meetings = iproduct!(exits, entries).peekable();
    meetings.peek()?;
    let outcome = meetings.try_for_each(|(exit, entry)| {
        let (earlier, later) = (Party::new(before, traces.0, exit), Party::new(after, traces.1, entry));
        let outcome = earlier.is_not_disturbed_by(&later).and_then(|()| later.holds_behind(&earlier, budget));
        outcome.map_err(|fault| match fault {
            Unproven::Rejected(cause) => Unproven::Rejected(format!("from port {exit} into port {entry}, {cause}")),
            exhausted => exhausted,
        })
    });
    Some(Finding { claim: way.to_owned(), outcome })
}

/// One side of a meeting of two ports.
struct Party<'a> {
    tile: &'a Tile,
    alone: &'a Trace,
    port: usize,
}

impl<'a> Party<'a> {
    fn new(tile: &'a Tile, alone: &'a Trace, port: usize) -> Self {
        Self { tile, alone, port }
    }

    /// The ways to lay `other` against this port.
    fn facing(&self, other: &Self) -> impl Iterator<Item = Symmetry> + Clone + use<> {
        let (own, facing) = (self.tile.ports[self.port], other.tile.ports[other.port]);
        Symmetry::all().filter(move |symmetry| symmetry.side(facing) == own.opposite())
    }

    /// The first piece of the neighbour that the proofs took for an empty cell.
    fn surprise(&self, is_behind: bool, neighbour: &Pattern, symmetry: Symmetry) -> Option<Point> {
        let is_read = |cell| self.alone.reads.contains(&Read { port: self.port, is_behind, cell });
        neighbour.occupied().map(|(point, _)| point).find(|&point| is_read(symmetry.point(point)))
    }

    /// The tile ahead must be empty wherever the proofs look into it. It is fresh, or was entered by another port.
    fn is_not_disturbed_by(&self, later: &Self) -> Result<(), Unproven> {
        let used = later.alone.states.iter().filter(|(entry, _)| *entry != Some(later.port));
        let states = used.map(|(_, state)| state).chain([&later.tile.pattern]);
        match iproduct!(states, self.facing(later)).find_map(|(state, symmetry)| self.surprise(false, state, symmetry))
        {
            Some(point) => Err(Unproven::Rejected(format!("play in the tile before depends on the piece at {point}"))),
            None => Ok(()),
        }
    }

    /// If the tile behind is not empty where the proofs look into it, the claims are proved again with it in place.
    fn holds_behind(&self, earlier: &Self, budget: &Budget) -> Result<(), Unproven> {
        let enters = |claim: &&Claim| claim.visits.iter().any(|visit| visit.entry == Some(self.port));
        for ((_, state), symmetry) in iproduct!(&earlier.alone.states, self.facing(earlier)) {
            if self.surprise(true, state, symmetry).is_none() {
                continue;
            }
            let neighbour = Neighbour { port: self.port, pattern: &state.laid(symmetry), alone: self.alone };
            for claim in self.tile.claims.iter().filter(enters) {
                match prove(self.tile, claim, Some(neighbour), budget) {
                    Err(Unproven::Rejected(line)) => return Err(Unproven::Rejected(format!("{claim} fails: {line}"))),
                    outcome => _ = outcome?,
                }
            }
        }
        Ok(())
    }
}
