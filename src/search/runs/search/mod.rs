//! Depth-first search from fork to fork.

mod library;
mod look_ahead;
mod proof;
mod results;

use std::array::from_fn;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use self::library::{ForkId, Library, RunId};
use self::proof::{ProofBuilder, ROOT, STUCK};
use self::results::{RUNS_PER_STEP, ResultTable, RunResult};
use super::{Playbook, RunBoard, State, Stock, Then, UNBOUNDED};
use crate::core::{Exhausted, Meter, Player};

/// This many steps on the library's counts cost a node.
const STEPS_PER_NODE: usize = 128;
/// Making a move on the real board and taking it back later costs this many steps.
const STEPS_PER_PLY: usize = 16;
/// Most forks of a long line are searched just once. So on a first visit only one in so many stores its result.
const FORKS_A_RESULT: usize = 16;

/// A fork on the current line.
struct Frame {
    state: State,
    /// Its step in the proof.
    step: usize,
    /// The options are tried in a ring from this one.
    first: usize,
    tried: usize,
    hint: u64,
    stores_result: bool,
    /// The mover's loss by the options tried so far.
    loss: Outcome,
}

impl Frame {
    fn latest_option<M>(&self, options: &[M]) -> usize {
        (self.first + self.tried - 1) % options.len()
    }
}

struct Outcome {
    result: RunResult,
    /// The shallowest frame whose repetition it rests on. It cannot be stored until the search is back there.
    repeats: usize,
    /// The run that leads to it.
    run: RunId,
}

impl Outcome {
    fn new(winner: Player, stock: Stock, then: Then) -> Self {
        Self::of(RunResult { winner, runs: FixedBitSet::new(), stock, then })
    }

    fn of(result: RunResult) -> Self {
        Self { result, repeats: usize::MAX, run: 0 }
    }

    fn stuck(mover: Player) -> Self {
        Self::new(mover.other(), [UNBOUNDED; _], STUCK)
    }
}

/// A search that can be paused. Endless play counts for `Second`.
pub(crate) struct RunSearch<T: RunBoard> {
    library: Library<T>,
    results: ResultTable,
    proof: ProofBuilder,
    /// The runs that lead to the current position, and the frames at their ends.
    line: Vec<RunId>,
    frames: Vec<Frame>,
    depths: FxHashMap<State, usize>,
    /// With a stock, wins are not stored as results. This keeps the first move found to win in each position, so that
    /// following these moves never leads into a cycle.
    winning_moves: FxHashMap<State, T::Move>,
    /// The run to play in each position of the last win that a look ahead found.
    advice: FxHashMap<u128, RunId>,
    /// The real board lags behind: it is brought up to date only to record a run.
    board: T,
    runs_on_board: Vec<RunId>,
    unpaid_steps: usize,
}

impl<T: RunBoard> RunSearch<T> {
    pub(crate) fn new(board: T) -> Self {
        Self {
            library: Library::new(),
            results: ResultTable::default(),
            proof: ProofBuilder::new(),
            line: Vec::new(),
            frames: Vec::new(),
            depths: FxHashMap::default(),
            winning_moves: FxHashMap::default(),
            advice: FxHashMap::default(),
            board,
            runs_on_board: Vec::new(),
            unpaid_steps: 0,
        }
    }

    /// Searches on until the winner is known or the meter shows `pause` nodes.
    pub(crate) fn advance(&mut self, meter: &mut Meter, pause: u64) -> Result<Option<Player>, Exhausted> {
        while meter.nodes() < pause {
            let mut outcome = self.try_next_option(meter)?;
            while let Some(decided) = outcome {
                if self.frames.is_empty() {
                    self.proof.link(ROOT, (decided.run, decided.result.then), true);
                    return Ok(Some(decided.result.winner));
                }
                outcome = self.take_outcome(decided);
            }
            self.proof.collect_garbage(self.frames.iter().map(|frame| frame.step).chain(self.results.steps()), meter);
            self.results.keep_within(meter);
            meter.charge(1 + (self.unpaid_steps / STEPS_PER_NODE) as u64)?;
            self.unpaid_steps %= STEPS_PER_NODE;
        }
        Ok(None)
    }

    /// The proof that `First` wins, in a game with a stock.
    pub(crate) fn winning_move(&self, state: &State) -> Option<T::Move> {
        self.winning_moves.get(state).copied()
    }

    /// The proof of any other result, unless it was too large to write down.
    pub(crate) fn playbook(self) -> Option<Playbook<T::Move>> {
        self.proof.into_playbook(|run| self.library.runs[run].moves.clone())
    }

    /// Follows the last fork's next option. Gives its outcome, unless it leads to a fork that must be searched.
    fn try_next_option(&mut self, meter: &mut Meter) -> Result<Option<Outcome>, Exhausted> {
        let (start, (fingerprint, stock)) = match self.frames.last_mut().zip(self.line.last()) {
            Some((frame, &run)) => {
                let fork = self.library.runs[run].end;
                frame.tried += 1;
                (Some((fork, frame.latest_option(&self.library.forks[fork].options))), frame.state)
            }
            None => (None, self.board.state()),
        };
        let run = self.run_from(start, &stock, meter)?;
        let (terms, end) = (self.library.runs[run].terms, self.library.runs[run].end);
        if let Some(short) = (0..stock.len()).find(|&kind| stock[kind] < terms.least[kind]) {
            let mut failure = self.before(run, Outcome::new(Player::Second, [UNBOUNDED; _], Then::Lacks(short)));
            failure.result.stock[short] = terms.least[short] - 1;
            return Ok(Some(failure));
        }
        let state =
            (fingerprint.wrapping_add(terms.fingerprint_change), from_fn(|kind| stock[kind] + terms.gain[kind]));
        let known = match self.depths.get(&state) {
            _ if self.library.forks[end].options.is_empty() => Some(Outcome::stuck(self.library.forks[end].mover)),
            Some(&depth) => Some(Outcome {
                repeats: depth,
                ..Outcome::new(Player::Second, state.1, Then::Step(self.frames[depth].step))
            }),
            None => self.enter(run, end, state, meter)?,
        };
        Ok(known.map(|outcome| self.before(run, outcome)))
    }

    /// Plays a run to its fork and opens a frame there, unless a stored result settles it.
    fn enter(
        &mut self,
        run: RunId,
        fork: ForkId,
        state: State,
        meter: &mut Meter,
    ) -> Result<Option<Outcome>, Exhausted> {
        self.play(run);
        // With a stock, a result depends on all that can still be collected, so results are filed by what lies ahead.
        let hint = if T::HAS_STOCK { self.results.hint(&self.library, fork, &mut self.unpaid_steps) } else { 0 };
        if let Some(result) = self.results.look_up(&self.library, (fork, hint), &state.1, &mut self.unpaid_steps) {
            let known = Outcome::of(result.clone());
            self.take_back();
            return Ok(Some(known));
        }
        let mover = self.library.forks[fork].mover;
        let favourite = self.library.forks[fork].favourite;
        let stores_result = T::HAS_STOCK || favourite.is_some() || self.frames.len().is_multiple_of(FORKS_A_RESULT);
        let first = match favourite {
            _ if T::HAS_STOCK => 0,
            Some(option) if self.library.forks[fork].is_far && !self.advice.contains_key(&state.0) => option,
            _ => self.quick_win(fork, state.0, meter)?.or(favourite).unwrap_or(0),
        };
        self.library.forks[fork].favourite = Some(first);
        self.depths.insert(state, self.frames.len());
        let step = self.proof.open_step();
        self.frames.push(Frame { state, step, first, tried: 0, hint, stores_result, loss: Outcome::stuck(mover) });
        Ok(None)
    }

    /// Takes the outcome of the last fork's latest option. If that decides the fork, leaves it and gives its outcome.
    fn take_outcome(&mut self, mut outcome: Outcome) -> Option<Outcome> {
        let (frame, run) = (self.frames.last_mut()?, *self.line.last()?);
        let end = self.library.runs[run].end;
        let fork = &mut self.library.forks[end];
        let (option, has_won) = (frame.latest_option(&fork.options), outcome.result.winner == fork.mover);
        let is_shared = !T::HAS_STOCK || outcome.result.winner == Player::Second;
        if is_shared {
            self.proof.link(frame.step, (outcome.run, outcome.result.then), has_won);
        }
        if !has_won {
            let earlier = &frame.loss;
            self.unpaid_steps += earlier.result.runs.len() / RUNS_PER_STEP;
            outcome.result.runs.union_with(&earlier.result.runs);
            outcome.result.stock = from_fn(|kind| outcome.result.stock[kind].min(earlier.result.stock[kind]));
            outcome.repeats = outcome.repeats.min(earlier.repeats);
            if frame.tried < fork.options.len() {
                frame.loss = outcome;
                return None;
            }
        } else if !is_shared {
            self.winning_moves.entry(frame.state).or_insert(fork.options[option]);
        } else if !T::HAS_STOCK {
            fork.favourite = Some(option);
        }
        let Frame { state, step, hint, stores_result, .. } = self.frames.pop()?;
        outcome.result.then = Then::Step(step);
        self.depths.remove(&state);
        if is_shared && stores_result && outcome.repeats >= self.frames.len() {
            self.results.store(&self.library, (end, hint), outcome.result.clone(), &mut self.unpaid_steps);
        }
        self.take_back();
        Some(self.before(run, outcome))
    }

    /// The outcome at the end of a run, as it stands at the run's start.
    fn before(&self, run: RunId, mut outcome: Outcome) -> Outcome {
        let (terms, result) = (&self.library.runs[run].terms, &mut outcome.result);
        result.runs.grow_and_insert(run);
        result.stock = from_fn(|kind| (result.stock[kind] - terms.gain[kind]).min(terms.most[kind]));
        Outcome { run, ..outcome }
    }

    fn play(&mut self, run: RunId) {
        self.unpaid_steps += 2 * self.library.apply(run, 1);
        self.line.push(run);
    }

    fn take_back(&mut self) {
        if let Some(run) = self.line.pop() {
            self.library.apply(run, -1);
        }
    }

    /// The run that starts with this option of the current fork. It is recorded if none that is known fits.
    fn run_from(
        &mut self,
        start: Option<(ForkId, usize)>,
        stock: &Stock,
        meter: &mut Meter,
    ) -> Result<RunId, Exhausted> {
        if let Some(known) = start.and_then(|(fork, option)| self.library.find(fork, option, stock)) {
            return Ok(known);
        }
        self.catch_up();
        let first = start.map(|(fork, option)| self.library.forks[fork].options[option]);
        let recording = self.board.record(first, meter)?;
        self.library.add(start, recording, meter)
    }

    /// Brings the real board to the end of the current line.
    fn catch_up(&mut self) {
        let shared = self.line.iter().zip(&self.runs_on_board).take_while(|(run, played)| run == played).count();
        for run in self.runs_on_board.drain(shared..) {
            self.library.runs[run].moves.iter().for_each(|_| self.board.undo());
        }
        for &run in &self.line[shared..] {
            self.library.runs[run].moves.iter().for_each(|&played| self.board.play(played));
            self.unpaid_steps += STEPS_PER_PLY * self.library.runs[run].moves.len();
            self.runs_on_board.push(run);
        }
    }

    /// The board at the last fork, with its state and its options.
    #[cfg(test)]
    pub(crate) fn last_fork(&mut self) -> (&T, State, &[T::Move]) {
        self.catch_up();
        let fork = self.library.runs[*self.line.last().unwrap()].end;
        (&self.board, self.frames.last().unwrap().state, &self.library.forks[fork].options)
    }

    /// The latest option to fail there, unless by a repetition, and the largest stock for which it does.
    #[cfg(test)]
    pub(crate) fn last_failure(&self) -> Option<(usize, Stock)> {
        let frame = self.frames.last().filter(|frame| frame.loss.repeats == usize::MAX)?;
        Some((frame.tried.checked_sub(1)?, frame.loss.result.stock))
    }
}
