//! Makes a referee of runs from a referee of moves whose board notes which cells are read.

use std::hash::Hash;
use std::marker::PhantomData;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::referee::{PlayedRun, RunReferee, misfit};
use crate::core::{Meter, Player, Unproven};
use crate::search::Key;
use crate::search::checker::{Referee, play_line};
use crate::search::runs::Noting;

/// The spot of the board's summary, which is no cell's number.
const SUMMARY: u32 = u32::MAX;

pub(crate) struct Noted<R, M> {
    referee: R,
    winner: Player,
    summaries: IndexSet<Key, FxBuildHasher>,
    moves: PhantomData<M>,
}

impl<R, M> Noted<R, M> {
    pub(crate) fn new(referee: R, winner: Player) -> Self {
        Self { referee, winner, summaries: IndexSet::default(), moves: PhantomData }
    }
}

impl<M: Copy + Ord + Hash, R: Referee<M> + Noting> RunReferee for Noted<R, M> {
    type Move = M;
    type Spot = u32;
    type Value = u32;

    fn play_run(
        &mut self,
        moves: &[M],
        answered: Option<&[M]>,
        meter: &mut Meter,
    ) -> Result<PlayedRun<Self>, Unproven> {
        self.referee.take_read();
        play_line(&mut self.referee, self.winner, moves, answered.unwrap_or_default(), meter)?;
        let read = self.referee.take_read().into_iter().chain([SUMMARY]);
        let mut notes: Vec<_> = read.map(|spot| (spot, [self.value(spot); 2])).collect();
        moves.iter().for_each(|_| self.referee.undo());
        notes.iter_mut().for_each(|(spot, [first, _])| *first = self.value(*spot));
        Ok(PlayedRun { notes, ..PlayedRun::new(moves) })
    }

    fn put_on(&mut self, run: &PlayedRun<Self>) -> Result<(), Unproven> {
        // Its moves are known to be legal only where it fits.
        if !run.notes.iter().all(|&(spot, [first, _])| self.value(spot) == first) {
            return Err(misfit());
        }
        run.moves.iter().for_each(|&legal| self.referee.play(legal));
        Ok(())
    }

    fn take_off(&mut self, run: &PlayedRun<Self>) {
        run.moves.iter().for_each(|_| self.referee.undo());
    }

    fn value(&mut self, spot: u32) -> u32 {
        match spot {
            SUMMARY => self.summaries.insert_full(self.referee.summary()).0 as u32,
            cell => self.referee.content(cell).into(),
        }
    }
}
