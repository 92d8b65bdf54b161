//! A strategy as JSON, with moves in USI notation.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lines::{Escape, Line, Strategy};
use crate::core::{Player, Source};
use crate::games::tsume::{Hand, Kind, Move, sfen};
use crate::search::runs::Then;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    side: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<Row>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    escape: Option<EscapeTable>,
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
        let escape = self.escape.as_ref().map(|Escape { lines, steps }| EscapeTable {
            lines: lines.iter().map(names).collect(),
            steps: steps.iter().map(|links| links.iter().map(link).collect()).collect(),
        });
        Table { side, lines: self.as_mate().map(|mate| mate.lines.iter().map(row).collect()), escape }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Strategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Table::deserialize(deserializer)?.read().map_err(D::Error::custom)
    }
}

impl Table {
    fn read(self) -> Result<Strategy, String> {
        let Self { side, lines, escape } = self;
        if lines.is_some() == escape.is_some() {
            return Err("a certificate has either `lines` or `escape`".to_owned());
        }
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
        let escape = escape.map(|EscapeTable { lines, steps }| {
            let steps = steps.iter().map(|links| links.iter().map(link).try_collect()).try_collect()?;
            Ok::<_, String>(Escape { lines: lines.iter().map(moves).try_collect()?, steps })
        });
        Ok(Strategy { side, lines: lines.into_iter().flatten().map(line).try_collect()?, escape: escape.transpose()? })
    }
}

/// A hand is written as Black's is in SFEN, whoever attacks.
fn read_hand(text: &str) -> Result<Hand, String> {
    let source = Source::new("hand", text.to_ascii_uppercase());
    let hands = sfen::read_hands(source.token(source.text())).map_err(|error| error.cause)?;
    Ok(hands[Player::BLACK])
}
