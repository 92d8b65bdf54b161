//! Tests of the rules, the formats, the checker and the solver, and the naive oracles that they share.

mod certificates;
mod formats;
mod records;
mod rules;
mod solving;

use std::collections::{HashMap, VecDeque};
use std::iter::successors;

use super::generate::Scatter;
use super::setup::census;
use super::{Kind, Move, Position, Setup, Tsume};
use crate::core::{Problem, Random};
use crate::testing::{for_drawn, unlimited};

pub(super) const SHORT_RANGE: [Kind; 5] = [Kind::Pawn, Kind::Pawn, Kind::Knight, Kind::Silver, Kind::Gold];

pub(super) fn options(position: &mut Position) -> Vec<Move> {
    position.options(&mut unlimited()).unwrap()
}

/// Draws busy positions on boards of these sides, with every kind of piece and any zone.
pub(super) fn crowded(sides: &[i32]) -> impl Fn(&mut Random) -> Tsume {
    |random| {
        let side = sides[random.below(sides.len())];
        let (radius, pieces) = (random.within(2..=side as usize) as i32, random.below(30));
        let tsume = Scatter { side, kinds: &Kind::ALL, radius, pieces, most_in_hand: 6 }.build(random);
        Tsume::new(&Setup { zone: random.within(0..=side as usize) as i32, ..tsume.position().setup() }).unwrap()
    }
}

/// Tests `property` at each position of a random line of checks and replies, from each drawn problem.
pub(super) fn for_lines(cases: u32, draw: impl Fn(&mut Random) -> Tsume, mut property: impl FnMut(&mut Position)) {
    for_drawn(cases, draw, |tsume, random| wander(tsume, random, &mut property));
}

/// Calls `visit` at each position of a random line of checks and replies.
pub(super) fn wander(tsume: &Tsume, random: &mut Random, mut visit: impl FnMut(&mut Position)) {
    let mut position = tsume.position().clone();
    for _ in 0..8 {
        visit(&mut position);
        let Some(&chosen) = random.pick(&options(&mut position)) else { return };
        position.make(chosen);
    }
}

pub(super) fn describe(position: &Position) -> String {
    format!("{} to move in {}", position.turn().colour(), Tsume(position.clone()).write())
}

/// A position with only a few kinds of piece. With every kind at once, one rook would hide what the others can do.
pub(super) fn of_few_kinds(random: &mut Random) -> Tsume {
    let promoted = Kind::ALL[random.within(Kind::Tokin as usize..=Kind::Dragon as usize)];
    let [second, third] = [(); 2].map(|()| Kind::ALL[random.below(Kind::ALL.len())]);
    let (side, pieces) = ([4, 5, 6, 12][random.below(4)], random.within(3..=9));
    Scatter { side, kinds: &[promoted, second, third], radius: 2, pieces, most_in_hand: random.below(2) }.build(random)
}

/// The same position without the solver's guess at which pieces can come into play, which an oracle must not share.
pub(super) fn without_shortcuts(position: &Position) -> Position {
    let in_the_box = census(position.pieces().map(|(_, piece)| piece), &position.hands);
    // Looking along the lines of a large board is slow, and finds nothing if these exist in no form and no place.
    if [Kind::Lance, Kind::Bishop, Kind::Rook].iter().all(|&kind| in_the_box[kind as usize] == 0) {
        return position.clone();
    }
    Position::for_any_play(&position.setup(), position.turn()).unwrap()
}

/// The length of the shortest mate, if there is one, by backward induction over the `limit` nearest positions.
pub(super) fn naive_mate_length(tsume: &Tsume, limit: usize) -> Result<Option<u64>, TooLarge> {
    let mut position = without_shortcuts(tsume.position());
    let mut numbers = HashMap::from([(position.fingerprint(), 0)]);
    let mut nodes = vec![Node { depth: 0, arrival: None, parents: Vec::new(), mates_needed: 1 }];
    let (mut path, mut history, mut mated) = (Vec::new(), Vec::new(), VecDeque::new());
    let mut expanded = 0;
    while expanded < nodes.len().min(limit) {
        let arrivals = successors(Some(expanded), |&node| Some(nodes[node].arrival?.0));
        let missing: Vec<_> =
            arrivals.take_while(|&node| node > 0 && path.get(nodes[node].depth - 1) != Some(&node)).collect();
        path.truncate(nodes[expanded].depth - missing.len());
        position.rewind(&mut history, path.len());
        for &node in missing.iter().rev() {
            path.push(node);
            history.push(position.make(nodes[node].arrival.unwrap().1));
        }
        let options = options(&mut position);
        if position.turn() != position.attacker() {
            nodes[expanded].mates_needed = options.len();
            mated.extend(options.is_empty().then_some((expanded, 0)));
        }
        for option in options {
            let child = *numbers.entry(position.fingerprint_after(option)).or_insert(nodes.len());
            if child == nodes.len() {
                let depth = nodes[expanded].depth + 1;
                nodes.push(Node { depth, arrival: Some((expanded, option)), parents: Vec::new(), mates_needed: 1 });
            }
            nodes[child].parents.push(expanded);
        }
        expanded += 1;
    }
    let unseen_depth = nodes.get(expanded).map(|node| node.depth as u64);
    while let Some((node, plies)) = mated.pop_front() {
        if node == 0 {
            return if unseen_depth.is_none_or(|depth| plies <= depth + 1) { Ok(Some(plies)) } else { Err(TooLarge) };
        }
        for parent in std::mem::take(&mut nodes[node].parents) {
            if nodes[parent].mates_needed == 1 {
                mated.push_back((parent, plies + 1));
            }
            nodes[parent].mates_needed = nodes[parent].mates_needed.saturating_sub(1);
        }
    }
    unseen_depth.map_or(Ok(None), |_| Err(TooLarge))
}

struct Node {
    depth: usize,
    arrival: Option<(usize, Move)>,
    parents: Vec<usize>,
    mates_needed: usize,
}

pub(super) struct TooLarge;
