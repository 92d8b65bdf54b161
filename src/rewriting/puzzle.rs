//! A solver for puzzles whose agent walks freely. It takes a walk and one other move as one stride, and tries first
//! the positions that are nearest the goal. Its certificates are in plain moves, so the checker knows none of this.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::alphabet::WALL;
use super::field::{Field, Position};
use super::pattern::{Becomes, DIRECTIONS, Rule};
use super::rulebook::Aim;
use crate::core::{Exhausted, Meter};

const CELLS_A_NODE: usize = 32;

/// The positions after each move of a solution, or `None` if there is none. `is_marked` is for the goal's mark.
pub(super) fn solve(
    field: &Field,
    start: &Position,
    aim: Aim,
    is_marked: &[bool],
    meter: &mut Meter,
) -> Result<Option<Vec<Position>>, Exhausted> {
    let distances = if aim.needs_all { distances(field, aim, is_marked, meter)? } else { None };
    let estimate = |position: &Position| {
        let pieces = position.iter().filter(|placed| placed.symbol() == aim.piece);
        distances
            .as_ref()
            .map_or(Some(0), |distances| pieces.map(|placed| distances[placed.cell()]).sum::<Option<u32>>())
    };
    // Each position with the index of the one before it, and the cell from which the stride was made.
    let (mut met, mut seen) = (vec![(start.clone(), 0, 0)], FxHashSet::default());
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, at))) = queue.pop() {
        let position = met[at].0.clone();
        let agent = field.walker(&position).expect("every move keeps the one agent");
        let region = field.region(&position, agent);
        meter.charge(1 + (region.len() / CELLS_A_NODE) as u64)?;
        let corner = region.iter().map(|&(cell, _)| cell).min().unwrap_or(agent);
        if !seen.insert(field.walked(&position, agent, corner)) {
            continue;
        }
        let places = if Some(aim.piece) == field.book.walker { &region[..] } else { &region[..1] };
        if let Some(&(last, _)) =
            places.iter().find(|&&(cell, _)| aim.is_met(&field.walked(&position, agent, cell), is_marked))
        {
            let strides = std::iter::successors(Some((at, last)), |&(at, _)| (at > 0).then(|| (met[at].1, met[at].2)))
                .collect_vec();
            return Ok(Some(
                strides.into_iter().rev().flat_map(|(at, to)| walk(field, &met[at].0, to)).skip(1).collect(),
            ));
        }
        field.strides(&position, &region, |cell, next| {
            if let Some(distance) = estimate(&next) {
                queue.push(Reverse((distance, met.len())));
                met.push((next, at, cell));
            }
        });
    }
    Ok(None)
}

impl Aim {
    pub(super) fn is_met(self, position: &Position, is_marked: &[bool]) -> bool {
        let mut on_marks =
            position.iter().filter(|placed| placed.symbol() == self.piece).map(|placed| is_marked[placed.cell()]);
        if self.needs_all { on_marks.all(|is_on| is_on) } else { on_marks.any(|is_on| is_on) }
    }
}

/// The position, and those on the agent's way to a cell.
fn walk(field: &Field, position: &Position, to: usize) -> Vec<Position> {
    let from = field.walker(position).expect("every move keeps the one agent");
    let region = field.region(position, from);
    let way =
        std::iter::successors(region.iter().position(|&(cell, _)| cell == to), |&at| (at > 0).then(|| region[at].1));
    way.map(|at| field.walked(position, from, region[at].0)).collect_vec().into_iter().rev().collect()
}

/// For each cell, the fewest moves that could take a piece of the goal from there to a mark, if only walls stood in the
/// way. Walls never go, so a piece with no such way stays off the marks for ever. `None` if such a piece might vanish,
/// or the rules do not say plainly where it goes.
fn distances(
    field: &Field,
    aim: Aim,
    is_marked: &[bool],
    meter: &mut Meter,
) -> Result<Option<Vec<Option<u32>>>, Exhausted> {
    let (ground, width) = (&field.ground, field.width as i32);
    let mut comes_from = vec![Vec::new(); ground.len()];
    for rule in &field.book.players[0].1 {
        let Some((line, origins, ends)) = carriage(rule, aim) else { return Ok(None) };
        meter.charge((ground.len() * line.len() / CELLS_A_NODE) as u64)?;
        for (&origin, cell, &direction) in itertools::iproduct!(&origins, 0..ground.len() as i32, &rule.directions) {
            let (dx, dy) = DIRECTIONS[direction].1;
            let place = |at: usize| {
                let (x, y) =
                    (cell % width + (at as i32 - origin as i32) * dx, cell / width + (at as i32 - origin as i32) * dy);
                usize::try_from(y * width + x)
                    .ok()
                    .filter(|&it| (0..width).contains(&x) && ground.get(it).is_some_and(|&it| it != WALL))
            };
            if line.iter().enumerate().all(|(at, symbols)| place(at).is_some() || symbols & 1 << WALL != 0) {
                ends.iter().filter_map(|&end| place(end)).for_each(|end| comes_from[end].push(cell as usize));
            }
        }
    }
    let mut distances = is_marked.iter().map(|&is_marked| is_marked.then_some(0)).collect_vec();
    let mut queue: VecDeque<_> = is_marked.iter().positions(|&is_marked| is_marked).collect();
    while let Some(cell) = queue.pop_front() {
        for &before in &comes_from[cell] {
            if distances[before].is_none() {
                distances[before] = distances[cell].map(|distance| distance + 1);
                queue.push_back(before);
            }
        }
    }
    Ok(Some(distances))
}

/// A rule's line, with the cells that the goal's piece is taken from and those that it is put on.
fn carriage(rule: &Rule, aim: Aim) -> Option<(Vec<u64>, Vec<usize>, Vec<usize>)> {
    let (line, after) = rule.expanded(&vec![1; rule.left.len()]);
    let origins = (0..line.len())
        .filter(|&at| line[at] >> aim.piece & 1 == 1 && after[at].1 != Becomes::CopyOf(at))
        .collect_vec();
    let ends = after.iter().positions(|&(_, becomes)| becomes == Becomes::Symbol(aim.piece)).collect_vec();
    let is_plain = rule.left.iter().all(|item| !item.is_repeated) && (origins.is_empty() || !ends.is_empty());
    is_plain.then_some((line, origins, ends))
}
