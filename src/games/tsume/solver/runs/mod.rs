//! Depth-first search from fork to fork, for large boards on which most moves are forced.
//! It needs the rules to have a bounded [`sight`](Position::sight).

mod lessons;
mod library;
mod record;
#[cfg(test)]
mod tests;

use std::array::from_fn;

use indexmap::IndexSet;
use lessons::{Escape, Lessons, RunSet};
use library::{ForkId, Library, RunId};
use record::{Counts, UNBOUNDED, counts, record};
use rustc_hash::FxHashMap;

use super::game::Progress;
use crate::core::{Exhausted, Meter};
use crate::games::tsume::strategy::{self, Then};
use crate::games::tsume::{Choice, Kind, Move, Position};

/// This many steps on the library's counts cost a node.
const STEPS_PER_NODE: usize = 128;
/// Making a move on the real board and taking it back later costs this many steps.
const STEPS_PER_PLY: usize = 16;
/// After this many refuted options the escape is no longer written down.
const MOST_LINKS: usize = 1 << 22;
/// The number of the root, which comes before every frame, and of a position without a check.
const ROOT: usize = 0;
const STUCK: Then = Then::Step(1);

/// The board's fingerprint and the attacker's hand, from which the defender's follows.
type State = (u128, Counts);

/// A fork on the current line.
struct Frame {
    /// The run that led here.
    run: RunId,
    state: State,
    /// Frames are numbered as they are opened.
    number: usize,
    next_option: usize,
    hint: u64,
    /// What the options tried so far have shown.
    failure: Failure,
}

struct Failure {
    escape: Escape,
    /// The shallowest frame whose repetition it rests on. It is no lesson until the search is back there.
    repeats: usize,
    /// The run that leads to it.
    run: RunId,
}

impl Failure {
    fn new(hand: Counts, then: Then) -> Self {
        Self::of(Escape { runs: RunSet::default(), hand, then })
    }

    fn of(escape: Escape) -> Self {
        Self { escape, repeats: usize::MAX, run: 0 }
    }
}

enum Outcome {
    Mate,
    NoMate(Failure),
}

pub(super) struct RunSearch {
    library: Library,
    lessons: Lessons,
    frames: Vec<Frame>,
    depths: FxHashMap<State, usize>,
    /// The first check found to mate in each position, so that following them never goes round.
    mating_checks: FxHashMap<State, Move>,
    /// The real board lags behind: it is brought up to date only to record a run.
    position: Position,
    runs_on_board: Vec<RunId>,
    unpaid_steps: usize,
    /// Each option that failed: the number of its frame, its run, and what followed. None once they are too many.
    links: Option<Vec<(usize, RunId, Then)>>,
    last_number: usize,
}

fn state_of(position: &Position) -> State {
    (position.board_fingerprint(), counts(position))
}

impl RunSearch {
    pub(super) fn new(start: &Position) -> Self {
        Self {
            library: Library::default(),
            lessons: Lessons::default(),
            frames: Vec::new(),
            depths: FxHashMap::default(),
            mating_checks: FxHashMap::default(),
            position: start.clone(),
            runs_on_board: Vec::new(),
            unpaid_steps: 0,
            links: Some(Vec::new()),
            last_number: 1,
        }
    }

    /// Searches on until the answer is known or the meter shows `pause` nodes.
    pub(super) fn advance(&mut self, meter: &mut Meter, pause: u64) -> Result<Progress, Exhausted> {
        while meter.nodes() < pause {
            let mut outcome = self.try_next_option(meter)?;
            while let Some(decided) = outcome {
                if let (Outcome::NoMate(failure), Some(links)) = (&decided, &mut self.links) {
                    let number = self.frames.last().map_or(ROOT, |frame| frame.number);
                    links.push((number, failure.run, failure.escape.then));
                }
                if self.frames.is_empty() {
                    return Ok(if matches!(decided, Outcome::Mate) { Progress::Mate } else { Progress::NoMate });
                }
                outcome = self.absorb(decided);
            }
            self.links
                .take_if(|links| links.len() > MOST_LINKS || 4 * size_of_val(&links[..]) as u64 > meter.bytes_left());
            self.lessons.keep_within(meter);
            meter.charge(1 + (self.unpaid_steps / STEPS_PER_NODE) as u64)?;
            self.unpaid_steps %= STEPS_PER_NODE;
        }
        Ok(Progress::Paused)
    }

    pub(super) fn best_check(&self, choice: &Choice<'_>) -> Option<Move> {
        self.mating_checks.get(&state_of(choice.position)).copied()
    }

    /// The escape that the search has found, without the frames and runs that it does not use.
    pub(super) fn escape(self) -> Option<strategy::Escape> {
        let mut links = self.links?;
        let root = match *links.last()? {
            (_, run, Then::Step(first)) if self.library.runs[run].moves.is_empty() => first,
            _ => ROOT,
        };
        links.sort_by_key(|&(number, ..)| number);
        let (mut frames, mut runs, mut steps) = (IndexSet::from([root]), IndexSet::new(), Vec::new());
        while let Some(&frame) = frames.get_index(steps.len()) {
            let own = links[links.partition_point(|link| link.0 < frame)..].iter().take_while(|link| link.0 == frame);
            let renumbered = own.map(|&(_, run, then)| match then {
                Then::Step(next) => (runs.insert_full(run).0, Then::Step(frames.insert_full(next).0)),
                lack => (runs.insert_full(run).0, lack),
            });
            steps.push(renumbered.collect());
        }
        let moves = |run: RunId| self.library.runs[run].moves.iter().map(|made| made.played).collect();
        Some(strategy::Escape { lines: runs.into_iter().map(moves).collect(), steps })
    }

    /// Follows the last fork's next option. Gives its outcome, unless it leads to a fork that must be searched.
    fn try_next_option(&mut self, meter: &mut Meter) -> Result<Option<Outcome>, Exhausted> {
        let (start, (fingerprint, hand)) = match self.frames.last_mut() {
            Some(frame) => {
                frame.next_option += 1;
                (Some((self.library.runs[frame.run].end, frame.next_option - 1)), frame.state)
            }
            None => (None, state_of(&self.position)),
        };
        let run = match start.and_then(|(fork, option)| self.library.find(fork, option, &hand)) {
            Some(run) => run,
            None => self.record_run(start, meter)?,
        };
        let (terms, end) = (self.library.runs[run].terms, self.library.runs[run].end);
        if let Some(short) = (0..hand.len()).find(|&kind| hand[kind] < terms.least[kind]) {
            let mut failure = self.before(run, Failure::new([UNBOUNDED; 7], Then::Lacks(Kind::IN_HAND[short])));
            failure.escape.hand[short] = terms.least[short] - 1;
            return Ok(Some(Outcome::NoMate(failure)));
        }
        let fork = &self.library.forks[end];
        if fork.options.is_empty() {
            let stuck = || Outcome::NoMate(self.before(run, Failure::new([UNBOUNDED; 7], STUCK)));
            return Ok(Some(if fork.attacker_to_move { stuck() } else { Outcome::Mate }));
        }
        let state = (fingerprint.wrapping_add(terms.fingerprint_change), from_fn(|kind| hand[kind] + terms.gain[kind]));
        let known = match self.depths.get(&state) {
            Some(&depth) => {
                Some(Failure { repeats: depth, ..Failure::new(state.1, Then::Step(self.frames[depth].number)) })
            }
            None => self.enter(run, end, state),
        };
        Ok(known.map(|failure| Outcome::NoMate(self.before(run, failure))))
    }

    /// Plays a run to its fork and opens a frame there, unless a lesson settles it.
    fn enter(&mut self, run: RunId, fork: ForkId, state: State) -> Option<Failure> {
        let steps = &mut self.unpaid_steps;
        *steps += 2 * self.library.apply(run, 1);
        let hint = self.lessons.hint(&self.library, fork, steps);
        if let Some(escape) = self.lessons.recall(&self.library, (fork, hint), &state.1, steps) {
            self.library.apply(run, -1);
            return Some(Failure::of(escape.clone()));
        }
        self.depths.insert(state, self.frames.len());
        self.last_number += 1;
        let failure = Failure::new([UNBOUNDED; 7], STUCK);
        self.frames.push(Frame { run, state, number: self.last_number, next_option: 0, hint, failure });
        None
    }

    /// Takes the outcome of the last fork's latest option. If that decides the fork, leaves it and gives its outcome.
    fn absorb(&mut self, outcome: Outcome) -> Option<Outcome> {
        let frame = self.frames.last_mut()?;
        let end = self.library.runs[frame.run].end;
        let fork = &self.library.forks[end];
        let has_more = frame.next_option < fork.options.len();
        let mut failure = match (outcome, fork.attacker_to_move) {
            (Outcome::Mate, true) => {
                self.mating_checks.entry(frame.state).or_insert(fork.options[frame.next_option - 1]);
                None
            }
            (Outcome::Mate, false) if has_more => return None,
            (Outcome::Mate, false) => None,
            (Outcome::NoMate(failure), false) => Some(failure),
            (Outcome::NoMate(mut failure), true) => {
                let earlier = &frame.failure;
                failure.escape.runs.add_all(&earlier.escape.runs);
                failure.escape.hand = from_fn(|kind| failure.escape.hand[kind].min(earlier.escape.hand[kind]));
                failure.repeats = failure.repeats.min(earlier.repeats);
                if has_more {
                    frame.failure = failure;
                    return None;
                }
                Some(failure)
            }
        };
        let Frame { run, state, number, hint, .. } = self.frames.pop()?;
        failure.iter_mut().for_each(|failure| failure.escape.then = Then::Step(number));
        self.depths.remove(&state);
        if let Some(failure) = failure.as_ref().filter(|failure| failure.repeats >= self.frames.len()) {
            self.lessons.learn(&self.library, (end, hint), failure.escape.clone(), &mut self.unpaid_steps);
        }
        self.library.apply(run, -1);
        Some(failure.map_or(Outcome::Mate, |failure| Outcome::NoMate(self.before(run, failure))))
    }

    /// The failure at the end of a run, as it stands at the run's start.
    fn before(&self, run: RunId, mut failure: Failure) -> Failure {
        let terms = &self.library.runs[run].terms;
        failure.run = run;
        failure.escape.runs.insert(run);
        failure.escape.hand = from_fn(|kind| (failure.escape.hand[kind] - terms.gain[kind]).min(terms.most[kind]));
        failure
    }

    fn record_run(&mut self, start: Option<(ForkId, usize)>, meter: &mut Meter) -> Result<RunId, Exhausted> {
        self.catch_up();
        let first = start.map(|(fork, option)| self.library.forks[fork].options[option]);
        let recording = record(&mut self.position, first, meter)?;
        self.library.add(start, recording, &self.runs_on_board, meter)
    }

    /// Brings the real board to the end of the current line.
    fn catch_up(&mut self) {
        let line = self.frames.iter().map(|frame| frame.run);
        let shared = line.clone().zip(&self.runs_on_board).take_while(|&(run, &played)| run == played).count();
        for run in self.runs_on_board.drain(shared..).rev() {
            self.library.runs[run].moves.iter().rev().for_each(|&played| self.position.unmake(played));
        }
        for run in line.skip(shared) {
            for played in &self.library.runs[run].moves {
                self.position.make(played.played);
                self.unpaid_steps += STEPS_PER_PLY;
            }
            self.runs_on_board.push(run);
        }
    }
}
