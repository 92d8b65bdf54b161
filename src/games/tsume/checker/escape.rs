//! Checks that the defender escapes.
//!
//! Each line is played once, in the first position in which it comes up, which shows what it needs of any position.
//! A step needs what its lines need, and what the steps after them need but the lines do not provide. In a position
//! that meets a step's needs, every check is thus answered, and play reaches a position that meets the next step's.
//! So there is no mate if the start meets the needs of step 0. No two positions are ever taken to be the same.

use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use super::board::Board;
use super::needs::{Needs, flips};
use super::passage::{KINDS, Passage};
use crate::core::{Meter, Unproven};
use crate::games::tsume::strategy::{Escape, Then};
use crate::games::tsume::{Kind, Move, Position};

/// Working out the needs before a passage costs a node, and one more for each so many switches.
const SWITCHES_PER_NODE: usize = 1 << 13;

/// A line of a step, as the passage that it makes there.
struct Link {
    step: usize,
    passage: usize,
    then: Then,
}

pub(super) fn check(start: &Position, escape: &Escape, meter: &mut Meter) -> Result<(), Unproven> {
    let (passages, links) = play_all(start, escape, meter)?;
    let (flips, switches) = flips(&mut Board::new(start), &passages);
    meter.reserve((escape.steps.len() * (size_of::<Needs>() + switches / 4)) as u64)?;
    let mut needs = vec![Needs::nothing(switches); escape.steps.len()];
    // Round a cycle the needs feed on themselves, so they are passed on until none grows.
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) {
        for &Link { step, passage, then } in &links {
            meter.charge(1 + (switches / SWITCHES_PER_NODE) as u64)?;
            let after = if let Then::Step(next) = then { needs[next].clone() } else { Needs::nothing(switches) };
            let mut before = after.before(&passages[passage], &flips[passage]).ok_or_else(|| {
                Unproven::rejected(format!("a line of step {step} leaves a board that the next step does not fit"))
            })?;
            if let Then::Lacks(kind) = then {
                let most = &mut before.most[kind as usize];
                *most = (passages[passage].least[kind as usize] - 1).min(*most);
            }
            if let Some(kind) = before.most[..KINDS].iter().position(|&most| most < 0) {
                return Err(hand_fault(step, kind));
            }
            is_growing |= needs[step].add(&before);
        }
    }
    let count = |player, sign: i64| Kind::IN_HAND.map(|kind| sign * i64::from(start.hand(player)[kind]));
    let held = chain(count(start.attacker(), 1), count(start.attacker().other(), -1));
    // Passage 0 is the start, which was played on the first board itself.
    let first = needs[0].clone().before(&passages[0], &flips[0]).filter(Needs::fit_the_first_board);
    let first = first.ok_or_else(|| Unproven::rejected("a line is used on a board that it does not fit"))?;
    held.zip(first.most).position(|(held, most)| held > most).map_or(Ok(()), |index| Err(hand_fault(0, index)))
}

fn hand_fault(step: usize, index: usize) -> Unproven {
    let kind = Kind::IN_HAND[index % KINDS].name();
    Unproven::rejected(match index {
        ..KINDS => format!("from step {step} on, the attacker can afford a {kind} drop that is not answered"),
        _ => format!("from step {step} on, the defender drops a {kind} that he does not have"),
    })
}

/// Walks the steps depth first. The links come out with the later ones first.
fn play_all(start: &Position, escape: &Escape, meter: &mut Meter) -> Result<(Vec<Passage>, Vec<Link>), Unproven> {
    let moves_of = |line: usize| {
        let moves = escape.lines.get(line).filter(|moves| !moves.is_empty());
        moves.ok_or_else(|| Unproven::rejected(format!("line {line} is missing or empty")))
    };
    let first_moves = |step: usize| -> Result<Vec<Move>, Unproven> {
        let lines = escape.steps.get(step).ok_or_else(|| Unproven::rejected(format!("there is no step {step}")))?;
        lines.iter().map(|&(line, _)| Ok(moves_of(line)?[0])).process_results(|moves| moves.sorted().collect())
    };
    let mut board = Board::new(start);
    let first = Passage::play(&mut board, &[], Some(&first_moves(0)?), meter);
    let mut passages = vec![first.map_err(|fault| fault.within("at the start"))?];
    let (mut links, mut known) = (Vec::new(), FxHashMap::default());
    let mut is_reached = vec![false; escape.steps.len()];
    is_reached[0] = true;
    // The links to the current step, each with the number of lines that its own step has dealt with.
    let mut path: Vec<(Link, usize)> = Vec::new();
    // The board lags behind, and shows these passages.
    let mut shown: Vec<usize> = Vec::new();
    let (mut step, mut done) = (0, 0);
    loop {
        meter.tick()?;
        let Some(&(line, then)) = escape.steps[step].get(done) else {
            let Some((link, dealt_with)) = path.pop() else { return Ok((passages, links)) };
            (step, done) = (link.step, dealt_with);
            links.push(link);
            continue;
        };
        done += 1;
        let next = if let Then::Step(next) = then { Some(next) } else { None };
        let key = (line, next.map(first_moves).transpose()?);
        if !known.contains_key(&key) {
            show(&mut board, &passages, &mut shown, path.iter().map(|(link, _)| link.passage).collect());
            let passage = Passage::play(&mut board, moves_of(line)?, key.1.as_deref(), meter);
            passages.push(passage.map_err(|fault| fault.within(format!("step {step}, line {line}")))?);
        }
        let link = Link { step, passage: *known.entry(key).or_insert(passages.len() - 1), then };
        match next.filter(|&next| !std::mem::replace(&mut is_reached[next], true)) {
            Some(next) => {
                path.push((link, done));
                (step, done) = (next, 0);
            }
            None => links.push(link),
        }
    }
}

/// Takes passages off the board and puts others on, until it shows `wanted`.
fn show(board: &mut Board, passages: &[Passage], shown: &mut Vec<usize>, wanted: Vec<usize>) {
    let shared = shown.iter().zip(&wanted).take_while(|(one, other)| one == other).count();
    let (off, on) = (shown[shared..].iter().rev(), wanted[shared..].iter());
    for (&passage, end) in chain(off.map(|it| (it, 0)), on.map(|it| (it, 1))) {
        let changes = passages[passage].notes.iter().take_while(|(_, [first, last])| first != last);
        board.settle(changes.map(|&(spot, values)| (spot, values[end])));
    }
    *shown = wanted;
}
