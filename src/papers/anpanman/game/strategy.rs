//! The certificate: one side's move in every position that can arise. The plain rules check it.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Table;
use super::position::{A, B, Move, Position, Variant, letter_of};
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::search::{Explorer, Rules, Turn, Undecided};

/// A strategy, with a line of best play for the reader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strategy {
    /// `None` for a draw: then `moves` keeps the side that moves second from ever losing.
    #[serde(default, serialize_with = "write_side", deserialize_with = "read_side")]
    pub(super) winner: Option<Player>,
    pub(super) line: Vec<Move>,
    pub(super) moves: BTreeMap<Position, Move>,
}

fn write_side<S: Serializer>(side: &Option<Player>, serializer: S) -> Result<S::Ok, S::Error> {
    side.map(letter_of).serialize(serializer)
}

fn read_side<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Player>, D::Error> {
    let side = |letter| [A, B].into_iter().find(|&side| letter_of(side) == letter);
    let letter = Option::<char>::deserialize(deserializer)?;
    letter.map(|letter| side(letter).ok_or_else(|| D::Error::custom("expected the side A or B"))).transpose()
}

impl Strategy {
    pub(super) fn from_table(
        table: &Table,
        start: Position,
        winner: Option<Player>,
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
    pub(super) fn check(&self, start: Position, rules: Variant, meter: &mut Meter) -> Result<Answer, Unproven> {
        let attack = Attack { rules, attacker: self.winner.unwrap_or(start.side) };
        let rank = |position: &Result<Position, Player>, moves: &[(Move, Option<Position>)]| {
            let chosen = self.moves.get(&position.ok()?)?;
            moves.iter().position(|(played, _)| played == chosen)
        };
        let mut explorer = Explorer::new(&attack, Ok(start));
        let table = explorer.follow(Player::first_if(self.winner.is_some()), rank, meter)?;
        explorer.check(&table, meter).map(|_| (self.winner == Some(start.side)).into())
    }
}

/// The game in which one side is `First`, and must win. A draw counts for the other.
struct Attack {
    rules: Variant,
    attacker: Player,
}

impl Rules for Attack {
    /// A finished game is its winner.
    type Position = Result<Position, Player>;
    type Move = (Move, Option<Position>);

    fn turn(&self, position: &Self::Position, _: &mut Meter) -> Result<Turn<Self::Move>, Undecided> {
        let role = |side| Player::first_if(side == self.attacker);
        Ok(match position.map(|open| (open.side, open.moves(self.rules).collect::<Vec<_>>())) {
            Err(winner) => Turn::WonBy(role(winner)),
            Ok((_, moves)) if moves.is_empty() => Turn::WonBy(Player::Second),
            Ok((side, moves)) => Turn::ToMove(role(side), moves),
        })
    }

    fn play(&self, position: &Self::Position, (_, next): &Self::Move) -> Self::Position {
        next.ok_or((*position)?.side)
    }

    fn name(&self, (played, _): &Self::Move) -> String {
        played.to_string()
    }
}
