//! Repetition. A shortest mate never returns to a board with no more in the attacker's hand,
//! so a move that does counts as an escape. That holds only on the current line, so such
//! escapes stay out of the table, and are kept here with the line that they rest on.

use rustc_hash::FxHashMap;

use super::value::{Cycle, NEVER, Value};
use crate::core::Meter;
use crate::papers::tsume::game::solver::game::Key;

/// All escapes with a proviso are forgotten at this count, or sooner if memory is short.
const MOST_REMEMBERED: u64 = 1 << 21;
/// What each may take while both maps grow.
const BYTES_PER_ESCAPE: u64 = 256;

/// A hash of the moves from the root to a position.
type LineId = u64;

struct LineEntry {
    key: Key,
    line: LineId,
    /// The depth of the last earlier visit to the same board.
    earlier: Option<u32>,
}

#[derive(Clone, Copy)]
struct Provisional {
    plies: u32,
    cycle: Option<Cycle>,
    /// The line up to the cycle's deepest position.
    anchor: LineId,
}

#[derive(Default)]
pub(super) struct Cycles {
    line: Vec<LineEntry>,
    last_visits: FxHashMap<u64, u32>,
    escapes: FxHashMap<Key, Provisional>,
    /// The lines that ended in an escape by repetition, each with the line before its last move as the anchor.
    failed_lines: FxHashMap<LineId, Provisional>,
}

impl Cycles {
    pub(super) fn enter(&mut self, key: Key) {
        let before = self.line.last().map_or(0, |visit| visit.line);
        let line = crate::core::hash::mix(before ^ key.board);
        let earlier = self.last_visits.insert(key.board, self.line.len() as u32);
        self.line.push(LineEntry { key, line, earlier });
    }

    /// Leaves the last position, and returns its value without the provisos that name the position itself.
    pub(super) fn leave(&mut self, value: Value, meter: &Meter) -> Value {
        let Some(visit) = self.line.pop() else { return value };
        match visit.earlier {
            Some(depth) => self.last_visits.insert(visit.key.board, depth),
            None => self.last_visits.remove(&visit.key.board),
        };
        let Value::Escape { plies, hand, cycle: Some(cycle) } = value else { return value };
        if self.failed_lines.len() as u64 >= MOST_REMEMBERED.min(meter.bytes_left() / BYTES_PER_ESCAPE) {
            self.escapes.clear();
            self.failed_lines.clear();
        }
        let cycle = cycle.above(self.line.len() as u32);
        let before = self.line.last().map_or(0, |visit| visit.line);
        self.failed_lines.insert(visit.line, Provisional { plies, cycle, anchor: before });
        if let Some(Cycle { deepest, .. }) = cycle {
            self.escapes.insert(visit.key, Provisional { plies, cycle, anchor: self.line[deepest as usize].line });
        }
        Value::Escape { plies, hand, cycle }
    }

    /// The escape, if a move from the last position to `key` repeats the line.
    pub(super) fn repetition(&self, key: Key) -> Option<Value> {
        let first = self.last_visits.get(&key.board).copied();
        let mut visits = std::iter::successors(first, |&depth| self.line[depth as usize].earlier);
        let depth = visits.find(|&depth| self.line[depth as usize].key.hand.covers(key.hand))?;
        Some(Value::Escape { plies: NEVER, hand: key.hand, cycle: Some(Cycle { shallowest: depth, deepest: depth }) })
    }

    /// An escape found earlier for `key` whose proviso still holds.
    pub(super) fn recall(&mut self, key: Key, plies_left: u32) -> Option<Value> {
        let known = self.escapes.get_mut(&key)?;
        while let Some(cycle) = known.cycle
            && self.line.get(cycle.deepest as usize).is_none_or(|visit| visit.line != known.anchor)
        {
            // The deepest position relied on has left the line. If it was an escape, its provisos take its place.
            let failed = self.failed_lines.get(&known.anchor)?;
            let rest = Cycle::union(Some(cycle), failed.cycle).and_then(|rest| rest.above(cycle.deepest));
            *known = Provisional { plies: known.plies.min(failed.plies), cycle: rest, anchor: failed.anchor };
        }
        (known.plies > plies_left).then_some(Value::Escape { plies: known.plies, hand: key.hand, cycle: known.cycle })
    }
}
