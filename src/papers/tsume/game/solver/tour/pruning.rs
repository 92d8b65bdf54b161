//! The game whose moves are runs, without those that no mate can still use.
//!
//! A mate needs all the pawns but a few spare ones, and passes no fork twice. So a pawn that only one run still takes
//! forces that run, which rules out the others at its two forks, and so on.

use std::hash::BuildHasher;
use std::iter::successors;

use fixedbitset::FixedBitSet;
use itertools::{Itertools, chain};
use rustc_hash::FxBuildHasher;

use super::graph::{Run, RunGraph};
use crate::core::{Exhausted, Meter, Player};
use crate::papers::tsume::game::grid::square_at;
use crate::papers::tsume::game::{Kind, Piece};
use crate::search::and_or::Cursor;
use crate::search::{Key, Turn, key_of};

const RUNS_PER_NODE: usize = 64;
/// Indices of [`Run::forks`].
const START: usize = 0;
const END: usize = 1;

pub(super) struct PrunedGame<'a> {
    graph: &'a RunGraph<'a>,
    /// For each fork, the runs that start there and those that end there.
    fans: Vec<[Vec<usize>; 2]>,
    /// For each of the defender's pawns, the runs that take it off the board.
    takers: Vec<Vec<usize>>,
    /// How many of those pawns the cheapest mate can do without.
    spare: i64,
    line: Vec<usize>,
    /// What is known before each run of the line, and after the last.
    known: Vec<Knowledge>,
}

#[derive(Clone, PartialEq, Eq)]
struct Knowledge {
    /// The runs that may be part of a mate.
    open: FixedBitSet,
    /// The forks that every mate passes.
    certain: FixedBitSet,
}

impl<'a> PrunedGame<'a> {
    /// It does not suit a board on which the attacker gains pawns in other ways, as by taking tokins.
    pub(super) fn new(graph: &'a RunGraph) -> Result<Self, Exhausted> {
        let (start, mut fans) = (graph.start, vec![[Vec::new(), Vec::new()]; graph.forks.len()]);
        let (mut takings, mut prices) = (Vec::new(), Vec::new());
        for (number, run) in graph.runs.iter().enumerate() {
            [START, END].into_iter().for_each(|side| fans[run.forks[side]][side].push(number));
            let files = files_cleared(run, Piece::new(start.attacker().other(), Kind::Pawn));
            let price =
                u32::try_from(files.len() as i64 - run.terms.gain[Kind::Pawn as usize]).or(Err(Exhausted::Unsuited))?;
            if is_mate(graph, run.forks[END]) {
                prices.push(i64::from(price));
            }
            takings.extend(files.into_iter().map(|file| (file, number)));
        }
        let takers = takings.into_iter().into_group_map().into_values().collect_vec();
        let pawns = takers.len() as i64 + i64::from(start.hand(start.attacker())[Kind::Pawn]);
        let spare = prices.into_iter().min().map_or(-1, |price| pawns - price);
        let open = (0..graph.runs.len()).collect();
        let known = vec![Knowledge { open, certain: FixedBitSet::from_iter([0]) }];
        Ok(Self { graph, fans, takers, spare, line: Vec::new(), known })
    }

    fn fork(&self) -> usize {
        self.line.last().map_or(0, |&run| self.graph.runs[run].forks[END])
    }

    /// Rules out the runs that play cannot reach, and those that lead into a cycle or end where the attacker has lost.
    fn rule_out_useless(&self, open: &mut FixedBitSet) {
        let (mut ahead, mut pending) = (FixedBitSet::with_capacity(self.fans.len()), vec![self.fork()]);
        let mut useful = FixedBitSet::from_iter(self.line.iter().copied());
        while let Some(fork) = pending.pop() {
            let is_choice = fork == self.fork() || self.only_way_on(fork, open).is_none();
            for &run in self.fans[fork][START].iter().filter(|&&run| open.contains(run)) {
                let end = self.graph.runs[run].forks[END];
                let mut forced = successors(Some(end), |&next| self.only_way_on(next, open)).enumerate();
                let goes_round = is_choice && forced.any(|(count, next)| next == fork || count > self.fans.len());
                if !goes_round && self.may_win_at(end, open) {
                    useful.grow_and_insert(run);
                    if !ahead.put(end) {
                        pending.push(end);
                    }
                }
            }
        }
        open.intersect_with(&useful);
    }

    /// The next fork, if just one run is open.
    fn only_way_on(&self, fork: usize, open: &FixedBitSet) -> Option<usize> {
        let only = self.fans[fork][START].iter().filter(|&&run| open.contains(run)).exactly_one().ok()?;
        Some(self.graph.runs[*only].forks[END])
    }

    fn may_win_at(&self, fork: usize, open: &FixedBitSet) -> bool {
        let mut options = self.graph.forks[fork].iter().map(|runs| runs.iter().any(|&run| open.contains(run)));
        match self.graph.fork(fork).mover {
            Player::First => options.any(|is_open| is_open),
            Player::Second => options.all(|is_open| is_open),
        }
    }

    /// One round of conclusions. `None` if there can be no mate.
    fn narrow(&self, Knowledge { mut open, mut certain }: Knowledge) -> Option<Knowledge> {
        self.rule_out_useless(&mut open);
        let in_reach = self.takers.iter().filter(|runs| runs.iter().any(|&run| open.contains(run))).collect_vec();
        let missed = (self.takers.len() - in_reach.len()) as i64;
        if missed > self.spare || !self.may_win_at(self.fork(), &open) {
            return None;
        }
        let pawns = in_reach.into_iter().filter(|_| missed == self.spare);
        let fans = certain.ones().flat_map(|fork| &self.fans[fork]).filter(|runs| !runs.is_empty());
        // Every mate has one run of each of these.
        for needed in chain(pawns, fans).collect_vec() {
            let left = needed.iter().copied().filter(|&run| open.contains(run)).collect_vec();
            if left.is_empty() {
                return None;
            }
            for side in [START, END] {
                if let Ok(fork) = left.iter().map(|&run| self.graph.runs[run].forks[side]).all_equal_value() {
                    certain.grow_and_insert(fork);
                    self.fans[fork][side].iter().for_each(|&run| open.set(run, open[run] && left.contains(&run)));
                }
            }
        }
        Some(Knowledge { open, certain })
    }
}

impl Cursor<usize> for PrunedGame<'_> {
    fn turn(&mut self, meter: &mut Meter) -> Result<Turn<usize>, Exhausted> {
        let last = self.line.len();
        loop {
            meter.charge(1 + (self.graph.runs.len() / RUNS_PER_NODE) as u64)?;
            let Some(narrower) = self.narrow(self.known[last].clone()) else { return Ok(Turn::WonBy(Player::Second)) };
            if std::mem::replace(&mut self.known[last], narrower) == self.known[last] {
                break;
            }
        }
        let (mover, open) = (self.graph.fork(self.fork()).mover, &self.known[last].open);
        let options = self.graph.forks[self.fork()].iter();
        let options = options.map(|runs| runs.iter().copied().filter(|&run| open.contains(run)).collect_vec());
        // The defender picks a move and not a run, so he keeps to the moves whose run is known.
        Ok(Turn::ToMove(mover, options.filter(|runs| mover == Player::First || runs.len() == 1).concat()))
    }

    fn play(&mut self, chosen: usize) {
        let mut known = self.known[self.line.len()].clone();
        self.fans[self.fork()][START].iter().for_each(|&run| known.open.set(run, run == chosen));
        self.known.push(known);
        self.line.push(chosen);
    }

    fn undo(&mut self) {
        self.known.pop();
        self.line.pop();
    }

    fn key(&self) -> Key {
        let changes = self.line.iter().map(|&run| self.graph.runs[run].terms.fingerprint_change);
        // What is ruled out depends on the line, and not only on the board.
        key_of(changes.fold(FxBuildHasher.hash_one(&self.line).into(), u128::wrapping_add))
    }
}

fn is_mate(graph: &RunGraph, fork: usize) -> bool {
    graph.forks[fork].is_empty() && graph.fork(fork).mover == Player::Second
}

/// The files that have this pawn before the run and not after it. A pawn never leaves its file.
fn files_cleared(run: &Run, pawn: Piece) -> Vec<i32> {
    let mut files = [Vec::new(), Vec::new()];
    for patch in run.patches.iter().filter(|patch| patch.changed != 0) {
        for (files, squares) in files.iter_mut().zip([&patch.before, &patch.after]) {
            let indices = squares.iter().positions(|&piece| piece == Some(pawn));
            files.extend(indices.map(|index| square_at(patch.key, index).x));
        }
    }
    let [before, after] = files;
    before.into_iter().filter(|file| !after.contains(file)).collect()
}
