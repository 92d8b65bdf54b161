//! Checks a playbook.
//!
//! Each line is played once, in the first position in which it comes up, which shows what it needs of any position.
//! A step needs what its lines need, and what the steps after them need but the lines do not provide. In a position
//! that meets a step's needs, every move of the loser is thus answered, and play reaches a position that meets the next
//! step's. So the playbook holds if the start meets the needs of step 0, and, for `First`, if its steps have no cycle.

mod needs;
mod noted;
mod referee;
mod switches;

use itertools::Itertools;
use needs::Needs;
pub(crate) use noted::Noted;
pub(crate) use referee::{KINDS, Passage, UNBOUNDED, Umpire};
use rustc_hash::FxHashMap;
pub(crate) use switches::{Flip, flips};

use super::playbook::{Playbook, Then};
use crate::core::{Answer, Meter, Player, Unproven};

/// Working out the needs before a passage costs a node, and one more for each so many switches.
const SWITCHES_PER_NODE: usize = 1 << 13;

/// A line of a step, as the passage that it makes there.
struct Link {
    step: usize,
    passage: usize,
    then: Then,
}

/// The answer that the playbook proves, if `winner` wins by it.
pub(crate) fn check<U: Umpire>(
    umpire: &mut U,
    winner: Player,
    book: &Playbook<U::Move>,
    meter: &mut Meter,
) -> Result<Answer, Unproven> {
    let Played { passages, links, has_cycle } = play_all(umpire, book, meter)?;
    if has_cycle && winner == Player::First {
        return Err(Unproven::rejected("play goes round in a circle"));
    }
    let (flips, switches) = flips(umpire, &passages);
    let mut needs: Vec<Option<Box<Needs>>> = vec![None; book.steps.len()];
    let mut uses_left = vec![0_u32; book.steps.len()];
    links.iter().filter_map(|link| link.then.step()).for_each(|next| uses_left[next] += 1);
    // Round a cycle the needs feed on themselves, so they are passed on until none grows.
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) {
        for &Link { step, passage, then } in &links {
            meter.charge(1 + (switches / SWITCHES_PER_NODE) as u64)?;
            let after = then.step().and_then(|next| {
                uses_left[next] -= u32::from(!has_cycle);
                if uses_left[next] == 0 { needs[next].take() } else { needs[next].clone() }
            });
            let mut before = after.unwrap_or_else(|| Needs::nothing(switches));
            before.put_behind(&passages[passage], &flips[passage]).ok_or_else(|| {
                Unproven::rejected(format!("a line of step {step} leaves a board that the next step does not fit"))
            })?;
            if let Then::Lacks(kind) = then {
                before.most[kind] = before.most[kind].min(passages[passage].least[kind] - 1);
            }
            if let Some(kind) = before.most[..KINDS].iter().position(|&most| most < 0) {
                return Err(U::shortage(step, kind));
            }
            is_growing |= has_cycle
                & match &mut needs[step] {
                    Some(known) => known.add(&before),
                    unknown => unknown.replace(before).is_none(),
                };
        }
    }
    // Passage 0 is the start, which was played on the first board itself.
    let mut first = needs[0].take().unwrap_or_else(|| Needs::nothing(switches));
    first.put_behind(&passages[0], &flips[0]).filter(|()| first.fit_the_first_board()).ok_or_else(referee::misfit)?;
    match umpire.stocks().into_iter().zip(first.most).position(|(held, most)| held > most) {
        Some(index) => Err(U::shortage(0, index)),
        None => Ok((winner == Player::First).into()),
    }
}

struct Played<U: Umpire> {
    passages: Vec<Passage<U>>,
    /// The later ones come first.
    links: Vec<Link>,
    has_cycle: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    NotYet,
    Open,
    Done,
}

/// Walks the steps depth first, and leaves the board as it was at the start.
fn play_all<U: Umpire>(umpire: &mut U, book: &Playbook<U::Move>, meter: &mut Meter) -> Result<Played<U>, Unproven> {
    let moves_of = |line: usize| {
        let moves = book.lines.get(line).filter(|moves| !moves.is_empty());
        moves.ok_or_else(|| Unproven::rejected(format!("line {line} is missing or empty")))
    };
    let first_moves = |step: usize| -> Result<Vec<U::Move>, Unproven> {
        let lines = book.steps.get(step).ok_or_else(|| Unproven::rejected(format!("there is no step {step}")))?;
        lines.iter().map(|&(line, _)| Ok(moves_of(line)?[0])).process_results(|moves| moves.sorted().collect())
    };
    let first = umpire.passage(&[], Some(&first_moves(0)?), meter).map_err(|fault| fault.within("at the start"))?;
    let mut played = Played { passages: vec![first], links: Vec::new(), has_cycle: false };
    let (mut known, mut visits) = (FxHashMap::default(), vec![Visit::NotYet; book.steps.len()]);
    visits[0] = Visit::Open;
    // The links to the current step, each with the number of lines that its own step has dealt with.
    let mut path: Vec<(Link, usize)> = Vec::new();
    // The board lags behind, and shows these passages.
    let mut shown: Vec<usize> = Vec::new();
    let (mut step, mut done) = (0, 0);
    loop {
        meter.tick()?;
        let Some(&(line, then)) = book.steps[step].get(done) else {
            visits[step] = Visit::Done;
            let Some((link, dealt_with)) = path.pop() else { break };
            (step, done) = (link.step, dealt_with);
            played.links.push(link);
            continue;
        };
        done += 1;
        let key = (line, then.step().map(first_moves).transpose()?);
        if !known.contains_key(&key) {
            show(umpire, &played.passages, &mut shown, path.iter().map(|(link, _)| link.passage).collect())?;
            let passage = umpire.passage(moves_of(line)?, key.1.as_deref(), meter);
            played.passages.push(passage.map_err(|fault| fault.within(format!("step {step}, line {line}")))?);
        }
        let link = Link { step, passage: *known.entry(key).or_insert(played.passages.len() - 1), then };
        played.has_cycle |= then.step().is_some_and(|next| visits[next] == Visit::Open);
        match then.step().filter(|&next| visits[next] == Visit::NotYet) {
            Some(next) => {
                path.push((link, done));
                (visits[next], step, done) = (Visit::Open, next, 0);
            }
            None => played.links.push(link),
        }
    }
    show(umpire, &played.passages, &mut shown, Vec::new()).map(|()| played)
}

/// Takes passages off the board and puts others on, until it shows `wanted`.
fn show<U: Umpire>(
    umpire: &mut U,
    passages: &[Passage<U>],
    shown: &mut Vec<usize>,
    wanted: Vec<usize>,
) -> Result<(), Unproven> {
    let shared = shown.iter().zip(&wanted).take_while(|(one, other)| one == other).count();
    shown[shared..].iter().rev().for_each(|&passage| umpire.take_off(&passages[passage]));
    *shown = wanted;
    shown[shared..].iter().try_for_each(|&passage| umpire.put_on(&passages[passage]))
}
