//! A strategy as JSON, with moves in USI notation.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lines::{Line, Strategy};
use crate::core::{Player, Source};
use crate::games::tsume::{Hand, Move, sfen};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    side: i32,
    lines: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hand: Option<String>,
    moves: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    replies: BTreeMap<String, usize>,
}

impl Serialize for Strategy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let side = self.side;
        let row = |line: &Line| Row {
            hand: line.hand.map(|hand| sfen::write_hands([hand, Hand::default()])),
            moves: line.moves.iter().map(|played| played.usi(side)).join(" "),
            replies: line.replies.iter().map(|&(reply, next)| (reply.usi(side), next)).collect(),
        };
        Table { side, lines: self.lines.iter().map(row).collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Strategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Table { side, lines } = Table::deserialize(deserializer)?;
        let read = |text: &str| {
            Move::from_usi(text, side).ok_or_else(|| format!("{text:.30?} is no move on a board of side {side}"))
        };
        let line = |row: Row| {
            let moves = row.moves.split_whitespace().map(read).try_collect()?;
            let mut replies: Vec<_> =
                row.replies.iter().map(|(reply, &next)| read(reply).map(|reply| (reply, next))).try_collect()?;
            replies.sort_unstable();
            Ok::<_, String>(Line { hand: row.hand.as_deref().map(read_hand).transpose()?, moves, replies })
        };
        Ok(Self { side, lines: lines.into_iter().map(line).try_collect().map_err(D::Error::custom)? })
    }
}

/// A hand is written as Black's is in SFEN, whoever attacks.
fn read_hand(text: &str) -> Result<Hand, String> {
    let source = Source::new("hand", text.to_ascii_uppercase());
    let hands = sfen::read_hands(source.token(source.text())).map_err(|error| error.cause)?;
    Ok(hands[Player::BLACK])
}
