//! Checks a playbook.
//!
//! Each run is played once, in the first position in which it comes up. What it reads there is what it *needs* of any
//! position. A step needs what its runs need, and whatever the next steps need that those runs do not provide. So in a
//! position that meets a step's needs, every move of the loser is answered, and play reaches a position that meets the
//! next step's needs. The playbook holds if the start meets the needs of step 0. For `First`, its steps must also have
//! no cycle.

mod needs;
mod noted;
mod referee;
mod switches;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use needs::Needs;
pub(crate) use noted::Noted;
use referee::misfit;
pub(crate) use referee::{KINDS, PlayedRun, RunReferee, UNBOUNDED};
use rustc_hash::FxHashMap;
pub(crate) use switches::{Flip, flips};

use super::{Playbook, Then};
use crate::core::{Answer, Meter, Player, Unproven};

/// Working out the needs before a run costs a node, and one more for each so many switches.
const SWITCHES_PER_NODE: usize = 1 << 13;

/// One run of a step, by its index among those played, and what follows it.
struct Link {
    step: usize,
    run: usize,
    then: Then,
}

/// The answer that the playbook proves, if `winner` wins by it.
pub(crate) fn check<U: RunReferee>(
    referee: &mut U,
    winner: Player,
    book: &Playbook<U::Move>,
    meter: &mut Meter,
) -> Result<Answer, Unproven> {
    let Played { played_runs, links, has_cycle } = play_all(referee, book, meter)?;
    if has_cycle && winner == Player::First {
        return Err(Unproven::rejected("play goes round in a circle"));
    }
    let (flips, switches) = flips(referee, &played_runs);
    let mut needs: Vec<Option<Box<Needs>>> = vec![None; book.steps.len()];
    let mut uses_left = vec![0_u32; book.steps.len()];
    links.iter().filter_map(|link| link.then.step()).for_each(|next| uses_left[next] += 1);
    // In a cycle a step's needs depend on themselves, so they are passed backwards until none grows.
    let mut is_growing = true;
    while std::mem::take(&mut is_growing) {
        for &Link { step, run, then } in &links {
            meter.charge(1 + (switches / SWITCHES_PER_NODE) as u64)?;
            let after = then.step().and_then(|next| {
                uses_left[next] -= u32::from(!has_cycle);
                if uses_left[next] == 0 { needs[next].take() } else { needs[next].clone() }
            });
            let mut before = after.unwrap_or_else(|| Needs::nothing(switches));
            before.move_before(&played_runs[run], &flips[run]).ok_or_else(|| {
                Unproven::rejected(format!("a line of step {step} leaves a board that the next step does not fit"))
            })?;
            if let Then::Lacks(kind) = then {
                before.most[kind] = before.most[kind].min(played_runs[run].least[kind] - 1);
            }
            if let Some(kind) = before.most[..KINDS].iter().position(|&most| most < 0) {
                return Err(U::shortage(step, kind));
            }
            let has_grown = match &mut needs[step] {
                Some(known) => known.add(&before),
                unknown => unknown.replace(before).is_none(),
            };
            is_growing |= has_cycle && has_grown;
        }
    }
    // The first run has no move, and was played on the first position itself.
    let mut first = needs[0].take().unwrap_or_else(|| Needs::nothing(switches));
    if first.move_before(&played_runs[0], &flips[0]).is_none() || !first.fit_the_first_board() {
        return Err(misfit());
    }
    match referee.stocks().into_iter().zip(first.most).position(|(held, most)| held > most) {
        Some(index) => Err(U::shortage(0, index)),
        None => Ok((winner == Player::First).into()),
    }
}

struct Played<U: RunReferee> {
    played_runs: Vec<PlayedRun<U>>,
    /// The later ones come first.
    links: Vec<Link>,
    has_cycle: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StepState {
    NotYet,
    Open,
    Done,
}

/// Walks the steps depth first, and leaves the board as it was at the start.
fn play_all<U: RunReferee>(
    referee: &mut U,
    book: &Playbook<U::Move>,
    meter: &mut Meter,
) -> Result<Played<U>, Unproven> {
    let moves_of = |line: usize| {
        let moves = book.runs.get(line).filter(|moves| !moves.is_empty());
        moves.ok_or_else(|| Unproven::rejected(format!("line {line} is missing or empty")))
    };
    let first_moves = |step: usize| -> Result<Vec<U::Move>, Unproven> {
        let runs = book.steps.get(step).ok_or_else(|| Unproven::rejected(format!("there is no step {step}")))?;
        runs.iter().map(|&(line, _)| Ok(moves_of(line)?[0])).process_results(|moves| moves.sorted().collect())
    };
    let first = referee.play_run(&[], Some(&first_moves(0)?), meter).map_err(|fault| fault.within("at the start"))?;
    let mut played = Played { played_runs: vec![first], links: Vec::new(), has_cycle: false };
    let (mut known, mut states) = (FxHashMap::default(), vec![StepState::NotYet; book.steps.len()]);
    states[0] = StepState::Open;
    // The links to the current step, each with the number of runs that its own step has dealt with.
    let mut path: Vec<(Link, usize)> = Vec::new();
    // The runs that are on the real board, which is brought up to date only to play a new one.
    let mut shown: Vec<usize> = Vec::new();
    let (mut step, mut done) = (0, 0);
    loop {
        meter.tick()?;
        let Some(&(line, then)) = book.steps[step].get(done) else {
            states[step] = StepState::Done;
            let Some((link, dealt_with)) = path.pop() else { break };
            (step, done) = (link.step, dealt_with);
            played.links.push(link);
            continue;
        };
        done += 1;
        let key = (line, then.step().map(first_moves).transpose()?);
        if !known.contains_key(&key) {
            show(referee, &played.played_runs, &mut shown, path.iter().map(|(link, _)| link.run).collect())?;
            let run = referee.play_run(moves_of(line)?, key.1.as_deref(), meter);
            played.played_runs.push(run.map_err(|fault| fault.within(format!("step {step}, line {line}")))?);
        }
        let link = Link { step, run: *known.entry(key).or_insert(played.played_runs.len() - 1), then };
        played.has_cycle |= then.step().is_some_and(|next| states[next] == StepState::Open);
        match then.step().filter(|&next| states[next] == StepState::NotYet) {
            Some(next) => {
                path.push((link, done));
                (states[next], step, done) = (StepState::Open, next, 0);
            }
            None => played.links.push(link),
        }
    }
    show(referee, &played.played_runs, &mut shown, Vec::new()).map(|()| played)
}

/// Takes runs off the board and puts others on, until it shows `wanted`.
fn show<U: RunReferee>(
    referee: &mut U,
    played_runs: &[PlayedRun<U>],
    shown: &mut Vec<usize>,
    wanted: Vec<usize>,
) -> Result<(), Unproven> {
    let shared = shown.iter().zip(&wanted).take_while(|(one, other)| one == other).count();
    shown[shared..].iter().rev().for_each(|&run| referee.take_off(&played_runs[run]));
    *shown = wanted;
    shown[shared..].iter().try_for_each(|&run| referee.put_on(&played_runs[run]))
}
