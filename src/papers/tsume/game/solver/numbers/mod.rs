//! Depth-first proof-number search.

mod cycles;
mod escape;
mod node;
mod table;
#[cfg(test)]
mod tests;
mod value;

use cycles::Cycles;
use node::{Assessment, Child, Effort, assess};
use table::Table;
use value::{NEVER, Value};

use super::game::{Game, Progress, Successor};
use crate::core::{Exhausted, Meter};
use crate::papers::tsume::game::{Choice, Hand, Move, Position};

/// Longer than any mate, and shorter than an escape that lasts for ever.
const NO_HORIZON: u32 = NEVER - 1;

/// A ray on a huge board can give a position millions of children. Looking over this many costs a node.
const CHILDREN_PER_NODE: usize = 256;

/// A position on the current line.
struct Frame {
    first_child: usize,
    /// The child being searched.
    current: usize,
    limit: Effort,
    nodes_at_entry: u64,
    is_stored: bool,
}

pub(super) struct ProofSearch<G: Game> {
    game: G,
    table: Table,
    cycles: Cycles,
    frames: Vec<Frame>,
    children: Vec<Child<G::Step>>,
    scratch: Vec<Successor<G::Step>>,
    /// Mates longer than this do not count.
    horizon: u32,
    /// In a cycle the proof numbers depend on themselves, and the search could go to and fro for ever. So after it
    /// meets a position known from nearer the root, it ignores its limits until it learns something.
    ignores_limits: bool,
}

impl<G: Game> ProofSearch<G> {
    pub(super) fn new(game: G) -> Self {
        Self {
            game,
            table: Table::new(),
            cycles: Cycles::default(),
            frames: Vec::new(),
            children: Vec::new(),
            scratch: Vec::new(),
            horizon: NO_HORIZON,
            ignores_limits: false,
        }
    }

    /// Makes the next search look for a mate of at most `plies`. The last search must have finished.
    pub(super) fn set_horizon(&mut self, plies: u32) {
        self.horizon = plies;
        self.cycles = Cycles::default();
    }

    /// Searches on until the answer is known or the meter shows `pause` nodes.
    pub(super) fn advance(&mut self, meter: &mut Meter, pause: u64) -> Result<Progress, Exhausted> {
        if self.frames.is_empty() {
            self.enter(Effort::UNLIMITED, true, meter)?;
        }
        while meter.nodes() < pause {
            let attacking = self.is_attacking();
            let top = self.frames.len() - 1;
            let Frame { first_child, limit, .. } = self.frames[top];
            meter.charge(((self.children.len() - first_child) / CHILDREN_PER_NODE) as u64)?;
            let value = match assess(&self.game, &self.children[first_child..], attacking) {
                Assessment::Open(prospect) if self.ignores_limits || prospect.effort.is_below(limit) => {
                    let has_siblings = self.children.len() - first_child > 1;
                    self.frames[top].current = first_child + prospect.best;
                    let child = &mut self.children[first_child + prospect.best];
                    self.ignores_limits &= !(std::mem::take(&mut child.is_new) && (has_siblings || G::STORES_RUNS));
                    self.game.make(child.successor.step);
                    self.enter(prospect.limit_for_best(limit), has_siblings, meter)?;
                    continue;
                }
                Assessment::Open(prospect) => prospect.effort.value(attacking),
                Assessment::Decided(value) => value,
            };
            let value = self.leave(value, meter)?;
            let Some(parent) = self.frames.last() else {
                return Ok(if matches!(value, Value::Mate { .. }) { Progress::Mate } else { Progress::NoMate });
            };
            let current = parent.current;
            self.game.unmake();
            self.children[current].value = Some(value);
            self.wake_children(current + 1);
        }
        Ok(Progress::Paused)
    }

    /// The length of the shortest mate found from the first position.
    pub(super) fn mate_length(&self) -> Option<u32> {
        Some(self.table.shortest_mate(self.game.key())?.0)
    }

    /// The check with the shortest known mate. Every reply to it has a shorter one, so this policy ends in mate.
    pub(super) fn best_check(&self, choice: &Choice<'_>) -> Option<Move> {
        let checks = self.game.keys_after(choice.position, choice.checks).into_iter().zip(choice.checks);
        checks.filter_map(|(key, &check)| Some((self.table.shortest_mate(key)?.0, check))).min().map(|(_, check)| check)
    }

    /// The part of the attacker's hand that the shortest known mate needs.
    pub(super) fn needed_hand(&self, position: &Position) -> Option<Hand> {
        Some(self.table.shortest_mate(self.game.key_with_hand(position)?)?.1.hand())
    }

    fn is_attacking(&self) -> bool {
        !self.frames.len().is_multiple_of(2)
    }

    fn enter(&mut self, limit: Effort, has_siblings: bool, meter: &mut Meter) -> Result<(), Exhausted> {
        let (first_child, nodes_at_entry) = (self.children.len(), meter.nodes());
        self.game.successors(&mut self.scratch, meter)?;
        if self.children.capacity() - first_child < self.scratch.len() {
            meter.reserve((first_child.max(self.scratch.len()) * size_of::<Child<G::Step>>()) as u64)?;
        }
        let is_stored = G::STORES_RUNS || has_siblings || self.scratch.len() > 1;
        self.frames.push(Frame { first_child, current: first_child, limit, nodes_at_entry, is_stored });
        self.cycles.enter(self.game.key());
        self.scratch
            .iter()
            .filter(|successor| !successor.deferred)
            .for_each(|successor| self.table.warm(successor.key));
        self.children.extend(self.scratch.drain(..).map(|successor| Child { successor, value: None, is_new: false }));
        for index in first_child..self.children.len() {
            if !self.children[index].successor.deferred {
                self.look_up(index);
                if self.children[index].value.is_some_and(|value| value.is_sure_win_for(self.is_attacking())) {
                    break;
                }
                self.wake_children(index + 1);
            }
        }
        Ok(())
    }

    fn leave(&mut self, value: Value, meter: &Meter) -> Result<Value, Exhausted> {
        let value = self.cycles.leave(value, meter);
        let Some(frame) = self.frames.pop() else { return Ok(value) };
        self.children.truncate(frame.first_child);
        self.ignores_limits = false;
        if frame.is_stored && !matches!(value, Value::Escape { cycle: Some(_), .. }) {
            let (depth, work) = (self.frames.len() as u32, meter.nodes() - frame.nodes_at_entry);
            self.table.store(self.game.key(), value, depth, work, meter)?;
        }
        Ok(value)
    }

    /// Looks up each deferred child from `index` on, as long as the child before it has failed.
    fn wake_children(&mut self, mut index: usize) {
        while self.children.get(index).is_some_and(|child| child.successor.deferred)
            && self.children[index - 1].value.is_some_and(|value| value.is_loss_for(self.is_attacking()))
        {
            self.look_up(index);
            index += 1;
        }
    }

    fn look_up(&mut self, index: usize) {
        let depth = self.frames.len() as u32;
        let is_reply = !self.is_attacking();
        let child = &mut self.children[index];
        let Successor { key, guess, .. } = child.successor;
        // The root is at depth 0 and checks come at odd depths, so only a reply can pass an odd horizon.
        if is_reply && depth > self.horizon {
            child.value = Some(Value::Escape { plies: 1, hand: self.game.pool(), cycle: None });
            return;
        }
        let plies_left = if self.horizon == NO_HORIZON { self.horizon } else { self.horizon - depth };
        let found = self.table.find(key, plies_left, (guess.0.into(), guess.1.into()));
        let mut value = found.value;
        if let Value::Open { .. } = value {
            match self.cycles.repetition(key).or_else(|| self.cycles.recall(key, plies_left)) {
                Some(escape) => value = escape,
                None => self.ignores_limits |= found.depth.is_some_and(|known| known < depth),
            }
        }
        child.value = Some(value);
        child.is_new = found.depth.is_none();
    }
}
