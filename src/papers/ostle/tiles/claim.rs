//! The claims of a tile, such as `W0>2,1>`.

use itertools::Itertools;

use crate::core::{InputError, Player, Token};
use crate::gadgets::sheets;

/// One pass of the hole through a tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct HoleVisit {
    /// `None` if the game starts in the tile.
    pub entry: Option<usize>,
    pub exits: Vec<usize>,
}

/// The player can force a win, or one of the first visit's exits and a state in which the later visits hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct HoleClaim {
    pub text: String,
    pub player: Player,
    pub visits: Vec<HoleVisit>,
}

impl HoleClaim {
    pub(super) fn read(word: Token, ports: usize) -> Result<Self, InputError> {
        let player = match word.text().chars().next() {
            Some('B' | 'b') => Player::BLACK,
            Some('W' | 'w') => Player::WHITE,
            _ => return Err(word.expected("a claim such as `B0>12`")),
        };
        let port = |digit: Token| match digit.number("a port's number", 0..=9)? as usize {
            port if port < ports => Ok(port),
            port => Err(digit.error(format!("there is no port {port}"))),
        };
        let mut visits = Vec::new();
        for (entry, exits) in sheets::visits(word.slice(1..word.text().len()), "0>12")? {
            let entry = if entry.text().is_empty() && visits.is_empty() { None } else { Some(port(entry)?) };
            visits.push(HoleVisit { entry, exits: exits.characters().map(|(_, digit)| port(digit)).try_collect()? });
        }
        Ok(Self { text: word.text().to_ascii_uppercase(), player, visits })
    }
}
