//! A strategy as JSON, with moves in USI notation.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Escape, Line, PawnCount, StoredRun, Strategy};
use crate::core::{Player, Source};
use crate::papers::tsume::game::{Hand, Kind, Move, sfen};
use crate::search::runs::{Playbook, Then};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    side: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<Row>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    escape: Option<EscapeTable>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortfall: Option<PawnCountTable>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PawnCountTable {
    roads: Vec<RunRow>,
    steps: Vec<Vec<(usize, usize)>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RunRow {
    forks: [usize; 2],
    after: Vec<usize>,
    moves: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct EscapeTable {
    lines: Vec<String>,
    steps: Vec<Vec<(usize, Sequel)>>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a step's number or a piece's letter")]
enum Sequel {
    Step(usize),
    Lacks(char),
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
        let names = |moves: &Vec<Move>| moves.iter().map(|played| played.usi(side)).join(" ");
        let row = |line: &Line| Row {
            hand: line.hand.map(|hand| sfen::write_hands([hand, Hand::default()])),
            moves: names(&line.moves),
            replies: line.replies.iter().map(|&(reply, next)| (reply.usi(side), next)).collect(),
        };
        let link = |&(line, then): &(usize, Then)| match then {
            Then::Step(next) => (line, Sequel::Step(next)),
            Then::Lacks(kind) => (line, Sequel::Lacks(Kind::IN_HAND[kind].letter())),
        };
        let road =
            |road: &StoredRun| RunRow { forks: road.forks, after: road.after.clone(), moves: names(&road.moves) };
        let mut table = Table { side, lines: None, escape: None, shortfall: None };
        match &self.escape {
            None => table.lines = Some(self.lines.iter().map(row).collect()),
            Some(Escape::Playbook(Playbook { runs: lines, steps })) => {
                let steps = steps.iter().map(|links| links.iter().map(link).collect()).collect();
                table.escape = Some(EscapeTable { lines: lines.iter().map(names).collect(), steps });
            }
            Some(Escape::PawnCount(PawnCount { runs: roads, steps })) => {
                table.shortfall =
                    Some(PawnCountTable { roads: roads.iter().map(road).collect(), steps: steps.clone() });
            }
        }
        table.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Strategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Table::deserialize(deserializer)?.read().map_err(D::Error::custom)
    }
}

impl Table {
    fn read(self) -> Result<Strategy, String> {
        let Self { side, lines, escape, shortfall } = self;
        let read = |text: &str| {
            Move::from_usi(text, side).ok_or_else(|| format!("{text:.30?} is no move on a board of side {side}"))
        };
        let moves = |text: &String| text.split_whitespace().map(read).try_collect();
        let line = |row: Row| {
            let mut replies: Vec<_> =
                row.replies.iter().map(|(reply, &next)| read(reply).map(|reply| (reply, next))).try_collect()?;
            replies.sort_unstable();
            let hand = row.hand.as_deref().map(read_hand).transpose()?;
            Ok::<_, String>(Line { hand, moves: moves(&row.moves)?, replies })
        };
        let link = |&(line, ref sequel): &(usize, Sequel)| match *sequel {
            Sequel::Step(next) => Ok((line, Then::Step(next))),
            Sequel::Lacks(letter) => match Kind::IN_HAND.into_iter().position(|kind| kind.letter() == letter) {
                Some(kind) => Ok((line, Then::Lacks(kind))),
                None => Err(format!("{letter:?} is no piece in hand")),
            },
        };
        let road = |row: RunRow| moves(&row.moves).map(|moves| StoredRun { forks: row.forks, after: row.after, moves });
        let escape = match (&lines, escape, shortfall) {
            (Some(_), None, None) => None,
            (None, Some(EscapeTable { lines, steps }), None) => Some(Escape::Playbook(Playbook {
                runs: lines.iter().map(moves).try_collect()?,
                steps: steps.iter().map(|links| links.iter().map(link).try_collect()).try_collect()?,
            })),
            (None, None, Some(PawnCountTable { roads, steps })) => {
                Some(Escape::PawnCount(PawnCount { runs: roads.into_iter().map(road).try_collect()?, steps }))
            }
            _ => return Err("a certificate has just one of `lines`, `escape` and `shortfall`".to_owned()),
        };
        Ok(Strategy { side, lines: lines.into_iter().flatten().map(line).try_collect()?, escape })
    }
}

/// A hand is written as Black's is in SFEN, whoever attacks.
fn read_hand(text: &str) -> Result<Hand, String> {
    let source = Source::new("hand", text.to_ascii_uppercase());
    let hands = sfen::read_hands(source.token(source.text())).map_err(|error| error.cause)?;
    Ok(hands[Player::BLACK])
}
