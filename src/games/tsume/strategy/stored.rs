//! A strategy as JSON, with moves in USI notation.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Line, Strategy};
use crate::core::Source;
use crate::games::tsume::{Hand, Move, Player, sfen};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Table {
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

impl From<Strategy> for Table {
    fn from(Strategy { side, lines }: Strategy) -> Self {
        let row = |line: Line| Row {
            hand: line.hand.map(|hand| sfen::write_hands([hand, Hand::default()])),
            moves: line.moves.iter().map(|played| played.usi(side)).join(" "),
            replies: line.replies.iter().map(|&(reply, next)| (reply.usi(side), next)).collect(),
        };
        Self { side, lines: lines.into_iter().map(row).collect() }
    }
}

impl TryFrom<Table> for Strategy {
    type Error = String;

    fn try_from(Table { side, lines }: Table) -> Result<Self, String> {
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
        Ok(Self { side, lines: lines.into_iter().map(line).try_collect()? })
    }
}

/// A hand is written as Black's is in SFEN, whoever attacks.
fn read_hand(text: &str) -> Result<Hand, String> {
    let source = Source::new("hand", text.to_ascii_uppercase());
    let hands = sfen::read_hands(source.token(source.text())).map_err(|error| error.cause)?;
    Ok(hands[Player::Black])
}
