//! The certificate: one side's move in every position that can arise. Its check does not search.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::position::{Move, Position, Rules, Side};
use super::table::Table;
use crate::core::{Exhausted, Meter, Unproven};

/// A strategy, with a line of best play for the reader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strategy {
    /// `None` for a draw: then `moves` keeps the side that moves second from ever losing.
    pub(super) winner: Option<Side>,
    pub(super) line: Vec<Move>,
    pub(super) moves: BTreeMap<Position, Move>,
}

impl Strategy {
    pub(super) fn from_table(
        table: &Table,
        start: Position,
        winner: Option<Side>,
        meter: &mut Meter,
    ) -> Result<Self, Exhausted> {
        let player = winner.unwrap_or(start.side.other());
        let mut moves = BTreeMap::new();
        let mut pending = vec![start];
        while let Some(position) = pending.pop() {
            meter.tick()?;
            if position.side != player {
                pending.extend(position.moves(table.rules).filter_map(|(_, next)| next));
            } else if !moves.contains_key(&position)
                && let Some((played, next)) = table.best_move(position)
            {
                moves.insert(position, played);
                pending.extend(next);
            }
        }
        Ok(Self { winner, line: table.best_line(start), moves })
    }

    /// Checks that the strategy wins against every reply, or for a draw that it never loses.
    pub(super) fn check(&self, start: Position, rules: Rules, meter: &mut Meter) -> Result<(), Unproven> {
        let player = self.winner.unwrap_or(start.side.other());
        // A position is `false` while it is on the current line, and `true` once it is done.
        let mut done: FxHashMap<Position, bool> = FxHashMap::default();
        let mut pending = vec![(start, false)];
        while let Some((position, is_leaving)) = pending.pop() {
            meter.tick()?;
            let fault = |cause: &str| Unproven::rejected(format!("at {position}: {cause}"));
            match done.get(&position) {
                Some(false) if !is_leaving && self.winner.is_some() => {
                    return Err(fault("play goes round in a circle"));
                }
                Some(_) if !is_leaving => continue,
                _ => done.insert(position, is_leaving),
            };
            if is_leaving {
                continue;
            }
            pending.push((position, true));
            let mut moves = position.moves(rules).peekable();
            if moves.peek().is_none() {
                self.winner.map_or(Ok(()), |_| Err(fault("there is no move, which is a draw")))?;
            } else if position.side == player {
                let chosen = self.moves.get(&position).ok_or_else(|| fault("the strategy has no move"))?;
                let (_, next) = moves
                    .find(|(played, _)| played == chosen)
                    .ok_or_else(|| fault(&format!("{chosen} is not legal")))?;
                pending.extend(next.map(|next| (next, false)));
            } else {
                for (reply, next) in moves {
                    pending.push((next.ok_or_else(|| fault(&format!("the opponent wins by {reply}")))?, false));
                }
            }
        }
        Ok(())
    }
}
