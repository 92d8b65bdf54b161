//! What a tile claims, as in `W>S+1,E>stuck`: one visit after another, each with its entry and its outcome.

use std::fmt;

use itertools::Itertools;

use crate::core::{InputError, Player, Side, Token};
use crate::gadgets::sheets;

const MOST_PAWNS: u64 = 9;

#[derive(Clone, Debug)]
pub(super) struct KingClaim {
    pub visits: Vec<KingVisit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KingVisit {
    /// `None` at the start of the game.
    pub entry: Option<Side>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The king leaves by one of these, which `chooser` picks, and the attacker has `gain` more pawns.
    /// If he cannot afford that he is stuck.
    Leaves { exits: Vec<Side>, chooser: Player, gain: i64 },
    /// The attacker can force neither mate nor an exit.
    Stuck,
    /// The attacker forces mate, on the square where the king started.
    Mate,
}

pub(super) fn side_named(letter: char) -> Option<Side> {
    "NESW".find(letter.to_ascii_uppercase()).map(|index| Side::ALL[index])
}

fn read_side(word: Token, among: &[Side], what: &str) -> Result<Side, InputError> {
    let side = word.text().parse().ok().and_then(side_named).filter(|side| among.contains(side));
    side.ok_or_else(|| word.expected(&format!("{what} of this tile ({})", among.iter().join(" or "))))
}

impl KingClaim {
    pub(super) fn read(word: Token, entries: &[Side], exits: &[Side], is_home: bool) -> Result<Self, InputError> {
        let mut visits: Vec<KingVisit> = Vec::new();
        for (place, outcome) in sheets::visits(word, "W>E|S+1")? {
            let entry = match is_home && visits.is_empty() {
                true if place.is("start") => None,
                true => return Err(place.expected("`start`, the first visit of the home tile")),
                false => Some(read_side(place, entries, "an entry")?),
            };
            if visits.iter().any(|earlier| earlier.entry == entry || !matches!(earlier.outcome, Outcome::Leaves { .. }))
            {
                return Err(place.error("a later visit follows an exit, and comes by another entry"));
            }
            visits.push(KingVisit { entry, outcome: Outcome::read(outcome, exits)? });
        }
        Ok(Self { visits })
    }
}

impl Outcome {
    fn read(word: Token, exits: &[Side]) -> Result<Self, InputError> {
        if word.is("stuck") || word.is("mate") {
            return Ok(if word.is("mate") { Self::Mate } else { Self::Stuck });
        }
        let pawns = |count: Token| count.number("a number of pawns", 0..=MOST_PAWNS).map(|count| count as i64);
        let (sides, gain) = match (word.split_once('+'), word.split_once('-')) {
            (Some((sides, count)), _) => (sides, pawns(count)?),
            (None, Some((sides, count))) => (sides, -pawns(count)?),
            (None, None) => (word, 0),
        };
        let (separator, chooser) = if sides.text().contains('&') { ('&', Player::WHITE) } else { ('|', Player::BLACK) };
        let exits: Vec<Side> = sides.split(separator).map(|side| read_side(side, exits, "an exit")).try_collect()?;
        Ok(Self::Leaves { exits: exits.into_iter().unique().collect(), chooser, gain })
    }
}

impl fmt::Display for KingClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visits.iter().format(",").fmt(f)
    }
}

impl fmt::Display for KingVisit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>", self.entry.map_or_else(|| "start".to_owned(), |side| side.to_string()))?;
        match &self.outcome {
            Outcome::Stuck => f.write_str("stuck"),
            Outcome::Mate => f.write_str("mate"),
            Outcome::Leaves { exits, chooser, gain } => {
                exits.iter().format(if *chooser == Player::BLACK { "|" } else { "&" }).fmt(f)?;
                if *gain == 0 { Ok(()) } else { write!(f, "{gain:+}") }
            }
        }
    }
}
