//! Writes out the escape that a finished search has found, with one step for each whole position.

use rustc_hash::FxHashMap;

use super::cycles::Cycles;
use super::value::Value;
use super::{NO_HORIZON, ProofSearch};
use crate::core::{Exhausted, Meter};
use crate::papers::tsume::game::solver::game::{Game, Key, Progress};
use crate::papers::tsume::game::solver::stock::Stock;
use crate::papers::tsume::game::{Move, Position};
use crate::search::runs::{Playbook, Then};

/// Writing may take as many nodes as the search did, and this many more.
const SPARE_NODES: u64 = 500_000;
const MOST_LINES: usize = 50_000;
/// The checker walks along lines square by square, which on a larger board would take too long.
const LARGEST_RANGED_SIDE: i32 = 100;

/// The steps so far, by board. A step also serves for a smaller hand than its own.
#[derive(Default)]
struct Steps(FxHashMap<u64, Vec<(Stock, usize)>>);

impl Steps {
    fn find(&self, key: Key) -> Option<usize> {
        self.0.get(&key.board)?.iter().find(|(hand, _)| hand.covers(key.hand)).map(|&(_, step)| step)
    }

    fn insert(&mut self, key: Key, step: usize) {
        self.0.entry(key.board).or_default().push((key.hand, step));
    }
}

impl<G: Game> ProofSearch<G> {
    /// Fails if the escape is too large. A check that turns out to mate is left out, so the checker reports it.
    pub(crate) fn escape(mut self, start: &Position, meter: &mut Meter) -> Result<Playbook<Move>, Exhausted> {
        if start.is_ranged() && start.side() > LARGEST_RANGED_SIDE {
            return Err(Exhausted::Nodes);
        }
        let last_node = 2 * meter.nodes() + SPARE_NODES;
        let (mut position, mut history) = (start.clone(), Vec::new());
        let mut escape = Playbook { runs: Vec::new(), steps: vec![Vec::new()] };
        let mut steps = Steps::default();
        steps.insert(self.game.key(), 0);
        // The checks that are still to be answered, each with its step and the plies before it.
        let mut pending: Vec<_> = position.options(meter)?.into_iter().map(|check| (0, 0, check)).collect();
        while let Some((step, plies, check)) = pending.pop() {
            if meter.nodes() > last_node || escape.runs.len() == MOST_LINES {
                return Err(Exhausted::Nodes);
            }
            (plies..history.len()).for_each(|_| self.game.unmake());
            position.rewind(&mut history, plies);
            self.play(check);
            history.push(position.make(check));
            let Some(reply) = self.way_out(&position.options(meter)?, &steps, meter, last_node)? else { continue };
            self.play(reply);
            history.push(position.make(reply));
            let next = steps.find(self.game.key()).unwrap_or(escape.steps.len());
            if next == escape.steps.len() {
                steps.insert(self.game.key(), next);
                escape.steps.push(Vec::new());
                pending.extend(position.options(meter)?.into_iter().map(|check| (next, plies + 2, check)));
            }
            escape.steps[step].push((escape.runs.len(), Then::Step(next)));
            escape.runs.push(vec![check, reply]);
        }
        Ok(escape)
    }

    fn play(&mut self, played: Move) {
        self.game.make(self.game.step_of(played));
    }

    /// A reply that escapes: one that leads to a step, or else one that the table knows, or else one found anew.
    fn way_out(
        &mut self,
        replies: &[Move],
        steps: &Steps,
        meter: &mut Meter,
        last_node: u64,
    ) -> Result<Option<Move>, Exhausted> {
        let mut ranked = Vec::new();
        for &reply in replies {
            self.play(reply);
            let key = self.game.key();
            self.game.unmake();
            match self.table.find(key, NO_HORIZON, (1, 1)).value {
                _ if replies.len() == 1 || steps.find(key).is_some() => return Ok(Some(reply)),
                Value::Escape { .. } => ranked.push((0, reply)),
                Value::Open { disproof, .. } => ranked.push((disproof, reply)),
                Value::Mate { .. } => {}
            }
        }
        ranked.sort_unstable();
        // The table lacks the escapes that rest on a repetition, and those that it forgot.
        for (disproof, reply) in ranked {
            self.play(reply);
            self.cycles = Cycles::default();
            let progress = if disproof == 0 { Progress::NoMate } else { self.advance(meter, last_node)? };
            match progress {
                Progress::Paused => return Err(Exhausted::Nodes),
                _ => self.game.unmake(),
            }
            if progress == Progress::NoMate {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }
}
