//! A strategy as JSON, with moves in USI notation.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Line, Strategy};
use crate::games::tsume::Move;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Table {
    side: i32,
    lines: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    moves: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    replies: BTreeMap<String, usize>,
}

impl From<Strategy> for Table {
    fn from(Strategy { side, lines }: Strategy) -> Self {
        let row = |line: Line| Row {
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
            Ok::<_, String>(Line { moves, replies })
        };
        Ok(Self { side, lines: lines.into_iter().map(line).try_collect()? })
    }
}
