//! A tile's contract, checked on a small board that holds the tile, its port zones and the guard pawns.
//!
//! A tile may assume that the zone of the entry is crossed, and that the far halves of its unused exits are fresh.
//! In return it sees nothing else, and leaves behind what its neighbours assume.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::claim::{KingClaim, KingVisit, Outcome};
use super::lines::{Line, Lines, PROSPECTS, is_promising, steps};
use super::ports::{Zone, step};
use super::tile::{DROP_FILE, Purpose, TILE_SIDE, Tile, glyph, letter};
use super::{End, Stay};
use crate::core::picture::Step;
use crate::core::{Budget, Exhausted, Meter, Player, Side, Square};
use crate::gadgets::{Failure, Finding};
use crate::papers::tsume::game::{Kind, Piece, Position, Setup, Tsume};

const DEFAULT_NODES: u64 = 200_000;
/// Where the tile stands, with room for a neighbour and its zones on every side.
const ORIGIN: Square = Square::new(2 * TILE_SIDE, 2 * TILE_SIDE);
const BOARD_SIDE: i32 = 5 * TILE_SIDE;

pub(super) fn check(tile: &Tile, budget: &Budget) -> Vec<Finding> {
    let run = |claim: &KingClaim| {
        Chase::new(tile, ORIGIN, &mut budget.start(DEFAULT_NODES)).run(&Table::with(tile), &claim.visits)
    };
    let fixed = [Finding::new("pieces", check_pieces(tile)), Finding::new("entries", check_entries(tile))];
    fixed.into_iter().chain(tile.claims.iter().map(|claim| Finding::new(claim, run(claim)))).collect()
}

fn check_pieces(tile: &Tile) -> Result<(), Failure> {
    for &(square @ Square { x, y }, piece) in &tile.pieces {
        let fault = match (piece.owner, piece.kind) {
            (_, kind) if kind.is_ranged() => "would reach into other tiles",
            (_, Kind::King) if tile.purpose != Purpose::Home || tile.king() != Some(square) => "is a stray king",
            (Player::BLACK, Kind::Pawn) => "shares its file with a guard pawn or a toll",
            (Player::WHITE, Kind::Pawn) if tile.purpose == Purpose::Wire => "would be doubled by two wires in a column",
            _ => continue,
        };
        return Err(Failure::refuted(format!("`{piece}` on {x},{y} {fault}")).at(square.into()));
    }
    Ok(())
}

fn check_entries(tile: &Tile) -> Result<(), Failure> {
    for &side in tile.entries.iter() {
        if let Some(spot) = Zone::of_entry(side).inside().find(|spot| tile.piece_at(spot.square) != spot.fresh) {
            let ((x, y), found) = (spot.square.into(), letter(tile.piece_at(spot.square)));
            let cause = format!("{x},{y} holds `{found}`, where port {side} needs `{}`", letter(spot.fresh));
            return Err(Failure::refuted(cause).at((x, y)));
        }
    }
    Ok(())
}

pub(super) fn check_neighbours(first: &Tile, second: &Tile, budget: &Budget) -> Vec<Finding> {
    let pawns = |tile: &Tile| tile.pieces.iter().filter(|it| it.1.kind == Kind::Pawn).map(|it| it.0).collect_vec();
    let is_same = first.name == second.name;
    let shared = pawns(first).into_iter().find(|pawn| !is_same && pawns(second).iter().any(|other| other.x == pawn.x));
    let clash = shared.map(|pawn| Failure::refuted(format!("both have a pawn on file {}", pawn.x)).at(pawn.into()));
    let mut findings = vec![Finding::new("one column", clash.map_or(Ok(()), |clash| Err(clash.inside(&first.name))))];
    for (tile, other) in [(first, second), (second, first)].into_iter().take(if is_same { 1 } else { 2 }) {
        for side in Side::ALL.into_iter().filter(|&side| may_stand(tile, side, other)) {
            let outcome = check_with(tile, &[(side, other)], &mut budget.start(DEFAULT_NODES));
            findings.push(Finding::new(format!("{} with {} to the {side}", tile.name, other.name), outcome));
        }
    }
    findings
}

/// Whether `other` may stand on this side of `tile`, joined to an exit or not at all. An entry is the other's case.
fn may_stand(tile: &Tile, side: Side, other: &Tile) -> bool {
    let in_a_column = matches!(side, Side::North | Side::South);
    let is_barred = match tile.purpose {
        Purpose::Wire => false,
        Purpose::Home => other.purpose == Purpose::Home,
        purpose => other.purpose == purpose && in_a_column,
    };
    !is_barred
        && !tile.entries.contains(&side)
        && !other.exits.contains(&side.opposite())
        && tile.exits.contains(&side) == other.entries.contains(&side.opposite())
}

/// Every way to put one of the set's wires at each port.
pub(super) fn check_among(tile: &Tile, set: &[&Tile], budget: &Budget) -> Finding {
    let wires = || set.iter().copied().filter(|other| other.purpose == Purpose::Wire);
    let before =
        tile.entries.iter().map(|&side| (side, wires().filter(|it| it.exits == [side.opposite()]).collect_vec()));
    let after = tile.exits.iter().map(|&side| (side, wires().filter(|it| it.entries == [side.opposite()]).collect()));
    let choices = before.chain(after).map(|(side, wires)| wires.into_iter().map(move |wire| (side, wire)));
    let outcome = choices.multi_cartesian_product().try_for_each(|around| {
        let names = || around.iter().map(|(_, wire)| &wire.name).join(", ");
        check_with(tile, &around, &mut budget.start(DEFAULT_NODES))
            .map_err(|it| it.within(format!("among {}", names())))
    });
    Finding::new("a neighbour at every port", outcome)
}

/// Plays the tile's claims with the neighbours' real pieces in place, and follows the king through them.
fn check_with(tile: &Tile, around: &[(Side, &Tile)], meter: &mut Meter) -> Result<(), Failure> {
    let mut table = Table::with(tile);
    around.iter().for_each(|&(side, other)| table.add(other, ORIGIN + step(side)));
    table.0.retain(|&square, piece| piece.kind != Kind::King || Tile::contains(square + (-ORIGIN.x, -ORIGIN.y)));
    for claim in tile.claims.iter() {
        let mut chase = Chase { around, ..Chase::new(tile, ORIGIN, meter) };
        chase.run(&table, &claim.visits).map_err(|failure| failure.inside(&tile.name))?;
    }
    Ok(())
}

/// A line of play with its entry and its end.
type Record = (Option<Side>, End, Vec<Step>);

/// Every line of every claim. A claim that fails gives the lines that were found before.
pub(super) fn lines_of_play(tile: &Tile, budget: &Budget) -> Result<Vec<Record>, Exhausted> {
    let mut meter = budget.start(DEFAULT_NODES);
    let mut chase = Chase::new(tile, ORIGIN, &mut meter);
    chase.record = Some(Vec::new());
    for claim in tile.claims.iter() {
        chase.run(&Table::with(tile), &claim.visits).or_else(|failure| failure.decided().map(drop))?;
    }
    let lines = chase.record.into_iter().flatten();
    Ok(lines.unique_by(|(.., steps)| steps.iter().map(|step| &step.label).join(" ")).collect())
}

/// The pieces of the small board.
#[derive(Clone)]
struct Table(BTreeMap<Square, Piece>);

impl Table {
    fn with(tile: &Tile) -> Self {
        let guarded = (0..BOARD_SIDE).filter(|x| x % TILE_SIDE != DROP_FILE);
        let guards = guarded.map(|x| (Square::new(x, BOARD_SIDE - 1), Piece::new(Player::BLACK, Kind::Pawn)));
        let mut table = Self(guards.collect());
        table.add(tile, ORIGIN);
        table
    }

    fn add(&mut self, tile: &Tile, origin: Square) {
        let place = |square: Square| origin + (square.x, square.y);
        let beyond = tile.exits.iter().flat_map(|&side| Zone::of_exit(side).outside());
        self.0.retain(|&square, _| !Tile::contains(Square::new(square.x - origin.x, square.y - origin.y)));
        self.0.extend(beyond.filter_map(|spot| Some((place(spot.square), spot.fresh?))));
        self.0.extend(tile.pieces.iter().map(|&(square, piece)| (place(square), piece)));
    }

    /// Brings the king in by this side of the tile at `origin`.
    fn enter(&mut self, origin: Square, side: Side) {
        self.0.retain(|_, piece| piece.kind != Kind::King);
        for spot in Zone::of_entry(side).spots() {
            let square = origin + (spot.square.x, spot.square.y);
            match spot.crossed {
                Some(piece) => self.0.insert(square, piece),
                None => self.0.remove(&square),
            };
        }
    }

    fn position(&self, pawns: u32) -> Result<Position, Failure> {
        let pieces = self.0.iter().map(|(&square, &piece)| (square, piece)).collect();
        let mut setup = Setup { pieces, zone: 0, ..Setup::new(BOARD_SIDE) };
        setup.hands[Player::BLACK][Kind::Pawn] = pawns;
        Kind::IN_HAND.into_iter().for_each(|kind| setup.hands[Player::WHITE][kind] = 1);
        Ok(Tsume::new(&setup).map_err(Failure::refuted)?.position().clone())
    }
}

/// The check of one claim.
struct Chase<'a> {
    tile: &'a Tile,
    origin: Square,
    meter: &'a mut Meter,
    entered: Vec<Option<Side>>,
    left: Vec<Side>,
    /// The real neighbours, through which the king is followed.
    around: &'a [(Side, &'a Tile)],
    record: Option<Vec<Record>>,
}

impl<'a> Chase<'a> {
    fn new(tile: &'a Tile, origin: Square, meter: &'a mut Meter) -> Self {
        Self { tile, origin, meter, entered: Vec::new(), left: Vec::new(), around: &[], record: None }
    }

    fn run(&mut self, table: &Table, visits: &[KingVisit]) -> Result<(), Failure> {
        let Some(visit) = visits.first() else { return Ok(()) };
        let arrivals =
            visit.entry.map_or_else(|| Ok(vec![table.clone()]), |side| self.arrivals(table.clone(), side))?;
        self.entered.push(visit.entry);
        let outcome = arrivals.iter().try_for_each(|table| self.with_any_hand(table, visit, &visits[1..]));
        self.entered.pop();
        outcome
    }

    fn neighbour(&self, side: Side) -> Option<&'a Tile> {
        self.around.iter().find(|(at, _)| *at == side).map(|&(_, other)| other)
    }

    /// The board as the king steps in by this side: after each line through the neighbour, if there is a real one.
    fn arrivals(&mut self, mut table: Table, side: Side) -> Result<Vec<Table>, Failure> {
        let Some(other) = self.neighbour(side) else {
            table.enter(self.origin, side);
            return Ok(vec![table]);
        };
        let origin = self.origin + step(side);
        table.enter(origin, other.entries[0]);
        let mut position = table.position(0)?;
        let lines = Lines::explore(other, origin, None, &mut position, self.meter)?;
        let through = lines.all.iter().filter(|line| line.end == End::Exit(side.opposite())).map(|line| {
            let mut position = position.clone();
            line.moves.iter().for_each(|made| _ = position.make(made.played));
            Table(position.pieces().collect())
        });
        let tables = through.collect_vec();
        if tables.is_empty() {
            Err(Failure::refuted(format!("the king never comes through {}", other.name)))
        } else {
            Ok(tables)
        }
    }

    fn with_any_hand(&mut self, table: &Table, visit: &KingVisit, later: &[KingVisit]) -> Result<(), Failure> {
        for pawns in 0.. {
            let context =
                |failure: Failure| failure.after(arrival(visit)).within(format!("{visit} with {pawns} in hand"));
            let mut position = table.position(pawns).map_err(context)?;
            let Self { tile, origin, ref entered, ref left, .. } = *self;
            let stay = Stay { tile, origin, visit, entered, left, pawns };
            let lines = Lines::explore(tile, origin, Some(stay), &mut position, self.meter).map_err(context)?;
            let verdict = check_result(stay, &lines, &mut position).map_err(context);
            let is_last = !lines.lacked_a_pawn && i64::from(pawns) + visit.gain() >= 0;
            for line in lines.all {
                self.follow(position.clone(), visit, &line, later)?;
            }
            verdict?;
            if is_last {
                break;
            }
        }
        Ok(())
    }

    /// Goes on from the end of a line: into the neighbour, and to the tile's later visits.
    fn follow(
        &mut self,
        mut position: Position,
        visit: &KingVisit,
        line: &Line,
        later: &[KingVisit],
    ) -> Result<(), Failure> {
        line.moves.iter().for_each(|made| _ = position.make(made.played));
        if let Some(record) = &mut self.record {
            record.push((visit.entry, line.end, steps(&mut position, self.origin, &line.moves)));
        }
        let End::Exit(exit) = line.end else { return Ok(()) };
        let onward = self.neighbour(exit).and_then(|other| Some((other, other.promise(&[Some(exit.opposite())])?)));
        if onward.is_none() && later.is_empty() {
            return Ok(());
        }
        let table = Table(position.pieces().collect());
        if let Some((other, visit)) = onward {
            let mut chase = Chase::new(other, self.origin + step(exit), self.meter);
            chase.entered.push(visit.entry);
            chase.with_any_hand(&table, visit, &[]).map_err(|failure| failure.inside(&other.name))?;
        }
        self.left.push(exit);
        let outcome = self.run(&table, later);
        self.left.pop();
        outcome.map_err(|failure| failure.after(steps(&mut position, self.origin, &line.moves)).after(arrival(visit)))
    }
}

/// The step that brings the king in, unless the game starts here.
fn arrival(visit: &KingVisit) -> Vec<Step> {
    let crossed =
        |side| Zone::of_entry(side).spots().map(|spot| (spot.square.into(), spot.crossed.map(glyph))).collect();
    visit.entry.iter().map(|&side| Step { label: format!("in by {side}"), changes: crossed(side) }).collect()
}

impl KingVisit {
    fn gain(&self) -> i64 {
        if let Outcome::Leaves { gain, .. } = self.outcome { gain } else { 0 }
    }
}

/// Whatever lies beyond the exits, best play in the tile gives the result that the claim gives.
fn check_result(stay: Stay, lines: &Lines, position: &mut Position) -> Result<(), Failure> {
    for prospect in 0..PROSPECTS {
        let is_good = |&exit: &Side| is_promising(stay.tile, prospect, exit);
        let should_win = match &stay.visit.outcome {
            Outcome::Leaves { gain, .. } if i64::from(stay.pawns) + gain < 0 => false,
            Outcome::Leaves { exits, chooser: Player::BLACK, .. } => exits.iter().any(is_good),
            Outcome::Leaves { exits, chooser: Player::WHITE, .. } => exits.iter().all(is_good),
            outcome => *outcome == Outcome::Mate,
        };
        let line = lines.principal(prospect);
        if line.is_won(stay.tile, prospect) != should_win {
            let cause = match (line.end, should_win) {
                (End::Mate, _) => "the attacker forces mate".to_owned(),
                (End::Stuck, _) => "the attacker is stuck".to_owned(),
                (End::Exit(side), true) => format!("the attacker cannot keep the king from leaving by {side}"),
                (End::Exit(side), false) => format!("the defender cannot avoid leaving by {side}"),
            };
            line.moves.iter().for_each(|made| _ = position.make(made.played));
            let failure = Failure::refuted(cause).after(steps(position, stay.origin, &line.moves));
            position.rewind(&mut line.moves.clone(), 0);
            return Err(failure);
        }
    }
    Ok(())
}
