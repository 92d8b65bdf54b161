//! The contract of a tile: its form, its claims, and its claims again behind each tile that can come before it.

use itertools::{Itertools, iproduct};

use super::Tile;
use super::claim::HoleClaim;
use super::claim_game::{Neighbour, Read, Scene, Trace};
use super::pattern::{Pattern, SIDE, Symmetry, port_arms, port_cell, ring};
use crate::core::picture::{self, Form, Glyph, Ink, Picture};
use crate::core::{Budget, Square};
use crate::gadgets::{Contract, Failure, Finding};
use crate::papers::ostle::game::draw_cells;

/// The nodes for one claim. A sound tile needs a few thousand.
const DEFAULT_NODES: u64 = 300_000;

impl Contract for Tile {
    fn check(&self, budget: &Budget) -> Vec<Finding> {
        let mut findings = vec![Finding::new("border", check_border(self))];
        if findings[0].outcome.is_err() {
            return findings;
        }
        let mut alone = Trace::default();
        for claim in &self.claims {
            let outcome = prove(self, claim, None, budget).map(|trace| alone.absorb(trace));
            findings.push(Finding::new(&claim.text, outcome));
        }
        if findings.iter().all(|finding| finding.outcome.is_ok()) {
            self.trace.get_or_init(|| alone);
        }
        findings
    }

    /// A tile that fails alone has nothing to check in a pair; its own findings say why.
    fn check_beside(&self, other: &Self, budget: &Budget) -> Vec<Finding> {
        let both_ways = [("the first into the second", self, other), ("the second into the first", other, self)];
        let ways = if self.role == other.role { 1 } else { 2 };
        let legal = both_ways[..ways].iter().filter(|(_, before, after)| before.role.may_touch(after.role));
        legal.filter_map(|&(way, before, after)| check_handover(way, before, after, budget)).collect()
    }

    fn check_among(&self, set: &[&Self], budget: &Budget) -> Vec<Finding> {
        let Some(alone) = trace_alone(self, budget).filter(|_| self.ports.len() > 1) else { return Vec::new() };
        let sides = (0..self.ports.len()).map(|port| PortSide { tile: self, alone, port });
        let choices = sides.map(|party| party.neighbours(set, budget)).collect_vec();
        // All the combinations would be some 10,000 a tile, so the ports take their choices in step.
        let rounds = choices.iter().map(Vec::len).max().unwrap_or(0);
        let outcome = iproduct!(0..rounds, &self.claims).try_for_each(|(round, claim)| {
            let (names, neighbours): (Vec<_>, Vec<_>) =
                choices.iter().filter_map(|all| all.iter().cycle().nth(round).cloned()).unzip();
            let proof = prove(self, claim, Some((&neighbours, alone)), budget);
            proof.map(drop).map_err(|it| it.within(format!("{} fails among {}", claim.text, names.join(", "))))
        });
        vec![Finding::new("a neighbour at every port", outcome)]
    }

    fn draw(&self) -> Option<Picture> {
        let caption = format!("claims: {}", self.claims.iter().map(|claim| &claim.text).join(" "));
        let mut board = draw_cells(caption, (SIDE as usize, SIDE as usize), self.pattern.occupied());
        for (number, &side) in self.ports.iter().enumerate() {
            let glyph = Glyph::lettered(number.to_string(), Form::Square, Ink::Yellow);
            board.glyphs.push((port_cell(side, 0).into(), glyph.clone()));
            board.legend.push((glyph, format!("port {side}")));
        }
        board.paths = hole_paths(self);
        Some(Picture::Board(board))
    }
}

/// The ways of the hole in the proofs of the claims that hold.
fn hole_paths(tile: &Tile) -> Vec<Vec<picture::Point>> {
    let sound = tile.claims.iter().filter(|_| check_border(tile).is_ok());
    let traces = sound.filter_map(|claim| prove(tile, claim, None, &Budget::default()).ok());
    let paths = traces.flat_map(|trace| trace.paths);
    paths.map(|path| path.into_iter().filter(|&point| ring(point) <= 0).map_into().collect()).unique().collect()
}

fn prove(
    tile: &Tile,
    claim: &HoleClaim,
    among: Option<(&[Neighbour], &Trace)>,
    budget: &Budget,
) -> Result<Trace, Failure> {
    let (neighbours, alone) = among.unzip();
    let scene = Scene { player: claim.player, ports: &tile.ports, neighbours: neighbours.unwrap_or_default(), alone };
    scene.prove(&tile.pattern, &claim.visits, &mut budget.start(DEFAULT_NODES))
}

fn trace_alone<'a>(tile: &'a Tile, budget: &Budget) -> Option<&'a Trace> {
    if tile.trace.get().is_none() {
        tile.check(budget);
    }
    tile.trace.get()
}

fn check_border(tile: &Tile) -> Result<(), Failure> {
    let expected: Pattern = tile.ports.iter().flat_map(|&side| port_arms(side, 0)).collect();
    let Some(point) = Pattern::points().find(|&point| ring(point) == 0 && tile.pattern[point] != expected[point])
    else {
        return Ok(());
    };
    let cause =
        format!("{point} must be `{}`: the border is empty but for `BW.WB` at each port", expected[point].symbol());
    Err(Failure::refuted(cause).at(point.into()))
}

fn exits(tile: &Tile) -> Vec<usize> {
    tile.claims.iter().flat_map(|claim| &claim.visits).flat_map(|visit| visit.exits.clone()).unique().collect()
}

fn entries(tile: &Tile) -> Vec<usize> {
    tile.claims.iter().flat_map(|claim| &claim.visits).filter_map(|visit| visit.entry).unique().collect()
}

/// Joins each exit of `before` to each entry of `after`, in both mirror images and in each state of the other tile.
fn check_handover(way: &str, before: &Tile, after: &Tile, budget: &Budget) -> Option<Finding> {
    let traces = (trace_alone(before, budget)?, trace_alone(after, budget)?);
    let mut meetings = iproduct!(exits(before), entries(after)).peekable();
    meetings.peek()?;
    let outcome = meetings.try_for_each(|(exit, entry)| {
        let earlier = PortSide { tile: before, alone: traces.0, port: exit };
        let later = PortSide { tile: after, alone: traces.1, port: entry };
        let outcome = earlier.is_not_disturbed_by(&later).and_then(|()| later.holds_behind(&earlier, budget));
        outcome.map_err(|fault| fault.within(format!("from port {exit} into port {entry}")).inside(after.role.name()))
    });
    Some(Finding::new(way, outcome))
}

/// One side of a meeting of two ports.
struct PortSide<'a> {
    tile: &'a Tile,
    alone: &'a Trace,
    port: usize,
}

impl PortSide<'_> {
    /// The ways to lay `other` against this port.
    fn facing(&self, other: &Self) -> impl Iterator<Item = Symmetry> + Clone + use<> {
        let (own, facing) = (self.tile.ports[self.port], other.tile.ports[other.port]);
        Symmetry::all().filter(move |symmetry| symmetry.side(facing) == own.opposite())
    }

    /// Each tile of the set that may stand at this port, by name, in each way and each state.
    fn neighbours(&self, set: &[&Tile], budget: &Budget) -> Vec<(&'static str, Neighbour)> {
        let (port, role, mut all) = (self.port, self.tile.role, Vec::new());
        for (tile, alone) in set.iter().filter_map(|&tile| Some((tile, trace_alone(tile, budget)?))) {
            let mut add = |facing, behind: Option<&Pattern>, idle: &Pattern| {
                all.extend(self.facing(&PortSide { tile, alone, port: facing }).map(|symmetry| {
                    let (behind, idle) = (behind.map(|it| it.laid(symmetry)), Some(idle.laid(symmetry)));
                    (tile.role.name(), Neighbour { port, behind, idle })
                }));
            };
            if !entries(self.tile).contains(&port) && role.may_touch(tile.role) {
                entries(tile).into_iter().for_each(|entry| add(entry, None, &tile.pattern));
            } else if entries(self.tile).contains(&port) && tile.role.may_touch(role) {
                for (exit, (entry, state)) in iproduct!(exits(tile), &alone.states) {
                    // The start holds the hole until it has been left.
                    add(exit, Some(state), if entry.is_some() { &tile.pattern } else { state });
                }
            }
        }
        all
    }

    /// The first piece of the neighbour that the proofs took for an empty cell.
    fn surprise(&self, is_behind: bool, neighbour: &Pattern, symmetry: Symmetry) -> Option<Square> {
        let is_read = |cell| self.alone.reads.contains(&Read { port: self.port, is_behind, cell });
        neighbour.occupied().map(|(point, _)| point).find(|&point| is_read(symmetry.point(point)))
    }

    /// The tile ahead must be empty wherever the proofs look into it. It is fresh, or was entered by another port.
    fn is_not_disturbed_by(&self, later: &Self) -> Result<(), Failure> {
        let used = later.alone.states.iter().filter(|(entry, _)| *entry != Some(later.port));
        let states = used.map(|(_, state)| state).chain([&later.tile.pattern]);
        let surprise =
            iproduct!(states, self.facing(later)).find_map(|(state, symmetry)| self.surprise(false, state, symmetry));
        let Some(point) = surprise else { return Ok(()) };
        Err(Failure::refuted(format!("play in the tile before depends on the piece at {point}")).at(point.into()))
    }

    /// If the tile behind is not empty where the proofs look into it, the claims are proved again with it in place.
    fn holds_behind(&self, earlier: &Self, budget: &Budget) -> Result<(), Failure> {
        let enters = |claim: &&HoleClaim| claim.visits.iter().any(|visit| visit.entry == Some(self.port));
        for ((_, state), symmetry) in iproduct!(&earlier.alone.states, self.facing(earlier)) {
            if self.surprise(true, state, symmetry).is_none() {
                continue;
            }
            let neighbour = [Neighbour { port: self.port, behind: Some(state.laid(symmetry)), idle: None }];
            for claim in self.tile.claims.iter().filter(enters) {
                prove(self.tile, claim, Some((&neighbour, self.alone)), budget)
                    .map_err(|it| it.within(format!("{} fails", claim.text)))?;
            }
        }
        Ok(())
    }
}
