//! The value of every position over a catalogue, by retrograde analysis.
//!
//! There is a byte for each pair of teams. A row holds the positions with the same waiting team. Taking a move
//! back changes only the mover, or puts back one piece, so each row can be brought up to date by itself.

use std::fmt;

use rayon::prelude::*;

use super::catalogue::{Catalogue, TeamId};
use super::position::{Move, Position, Variant};
use super::team::{SquareIndex, Team};
use crate::core::{Exhausted, Meter};

/// Below this a byte counts the moves not yet known to lose. From here on it is this plus the plies.
const DECIDED: u8 = 32;
/// Two pieces on one square.
const IMPOSSIBLE: u8 = u8::MAX;
/// So many table cells count as one node.
const CELLS_A_NODE: u64 = 16;

/// For the side to move, in plies up to and including the winning move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    Win(u8),
    Loss(u8),
    Draw,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(plies) => write!(f, "win {plies}"),
            Self::Loss(plies) => write!(f, "loss {plies}"),
            Self::Draw => f.write_str("draw"),
        }
    }
}

impl Value {
    pub(super) fn plies(self) -> Option<u8> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }
}

pub(crate) struct Table {
    pub(super) catalogue: Catalogue,
    pub(super) rules: Variant,
    cells: Vec<u8>,
}

/// A move seen from its end: the team before it, and the square moved to.
type Origin = (TeamId, SquareIndex);

impl Table {
    /// Every position that there is.
    pub(crate) fn complete(rules: Variant, meter: &mut Meter) -> Result<Self, Exhausted> {
        Self::over(Team::all(), rules, meter)
    }

    /// Every position that can arise from these teams.
    pub(super) fn over(
        seeds: impl IntoIterator<Item = Team>,
        rules: Variant,
        meter: &mut Meter,
    ) -> Result<Self, Exhausted> {
        let catalogue = Catalogue::new(seeds, rules);
        let count = catalogue.entries.len();
        // The lists of newly decided positions take up to twice as much again.
        meter.reserve(3 * (count * count) as u64)?;
        meter.charge((count * count) as u64 / CELLS_A_NODE)?;
        let mut origins: Vec<Vec<Origin>> = vec![Vec::new(); count];
        for (id, entry) in catalogue.all_ids().zip(&catalogue.entries) {
            for (team, to) in entry.choices.iter().filter_map(|choice| Some((choice.team?, choice.to))) {
                origins[usize::from(team)].push((id, to));
            }
        }
        let mut cells = vec![0; count * count];
        let mut decided = each_row(&mut cells, count, |other, row| first_ply(&catalogue, other, row));
        for plies in 2..IMPOSSIBLE - DECIDED {
            meter.poll()?;
            if decided.iter().all(Vec::is_empty) {
                break;
            }
            let latest = transposed(decided);
            decided =
                each_row(&mut cells, count, |other, row| next_ply(&catalogue, &origins, &latest, plies, other, row));
        }
        Ok(Self { catalogue, rules, cells })
    }

    /// `None` if the two teams overlap.
    pub(super) fn at(&self, (mover, other): (TeamId, TeamId)) -> Option<Value> {
        match self.cells[usize::from(other) * self.catalogue.entries.len() + usize::from(mover)] {
            IMPOSSIBLE => None,
            0..DECIDED => Some(Value::Draw),
            cell if cell % 2 == 1 => Some(Value::Win(cell - DECIDED)),
            cell => Some(Value::Loss(cell - DECIDED)),
        }
    }

    /// `None` for a position that is not in this table.
    pub(crate) fn value(&self, position: Position) -> Option<Value> {
        self.at(self.catalogue.pair(position)?)
    }

    /// The winner hurries and the loser delays. The position is `None` once the game is won.
    pub(super) fn best_move(&self, position: Position) -> Option<(Move, Option<Position>)> {
        position.moves(self.rules).min_by_key(|&(_, next)| match next.map(|next| self.value(next)) {
            None => 0,
            Some(Some(Value::Loss(plies))) => u32::from(plies),
            Some(Some(Value::Win(plies))) => 1000 - u32::from(plies),
            Some(_) => 500,
        })
    }

    /// Best play by both sides; for a draw, until a position comes round again.
    pub(super) fn best_line(&self, start: Position) -> Vec<Move> {
        let (mut line, mut seen, mut next) = (Vec::new(), Vec::new(), Some(start));
        while let Some(position) = next.take().filter(|position| !seen.contains(position)) {
            seen.push(position);
            if let Some((played, after)) = self.best_move(position) {
                line.push(played);
                next = after;
            }
        }
        line
    }
}

/// Runs `update` on every row, and returns the movers that it decided in each.
fn each_row(
    cells: &mut [u8],
    count: usize,
    update: impl Fn(TeamId, &mut [u8]) -> Vec<TeamId> + Sync,
) -> Vec<Vec<TeamId>> {
    let rows = cells.par_chunks_mut(count.max(1)).enumerate().with_min_len(64);
    rows.map(|(other, row)| update(other as TeamId, row)).collect()
}

fn transposed(rows: Vec<Vec<TeamId>>) -> Vec<Vec<TeamId>> {
    let mut sizes = vec![0; rows.len()];
    rows.iter().flatten().for_each(|&mover| sizes[usize::from(mover)] += 1);
    let mut columns: Vec<_> = sizes.into_iter().map(Vec::with_capacity).collect();
    for (other, movers) in rows.into_iter().enumerate() {
        movers.into_iter().for_each(|mover| columns[usize::from(mover)].push(other as TeamId));
    }
    columns
}

fn first_ply(catalogue: &Catalogue, other: TeamId, row: &mut [u8]) -> Vec<TeamId> {
    let (mut won, blocked) = (Vec::new(), catalogue.entry(other).seen_occupied);
    for ((id, mover), cell) in catalogue.all_ids().zip(&catalogue.entries).zip(row) {
        *cell = if mover.occupied & blocked != 0 {
            IMPOSSIBLE
        } else if catalogue.wins_at_once(mover, other) {
            won.push(id);
            DECIDED + 1
        } else {
            mover.choices.len() as u8
        };
    }
    won
}

/// `latest[t]` lists the waiting teams of the positions with `t` to move that the last ply decided.
fn next_ply(
    catalogue: &Catalogue,
    origins: &[Vec<Origin>],
    latest: &[Vec<TeamId>],
    plies: u8,
    other: TeamId,
    row: &mut [u8],
) -> Vec<TeamId> {
    let mut decided = Vec::new();
    let mut take_back = |mover: TeamId| {
        let cell = &mut row[usize::from(mover)];
        if *cell < DECIDED {
            *cell -= 1;
            if *cell == 0 || plies % 2 == 1 {
                *cell = DECIDED + plies;
                decided.push(mover);
            }
        }
    };
    // An origin that overlaps this row's team has an impossible cell, which `take_back` leaves alone.
    for &moved in &latest[usize::from(other)] {
        origins[usize::from(moved)].iter().for_each(|&(mover, _)| take_back(mover));
    }
    for &(square, remainder) in &catalogue.entry(other).losses {
        for &moved in &latest[usize::from(remainder)] {
            origins[usize::from(moved)]
                .iter()
                .filter(|&&(_, to)| to == square)
                .for_each(|&(mover, _)| take_back(mover));
        }
    }
    decided
}
