//! A plan: what the player does in each turn.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Site;

/// The turns from turn 0 on. The cubes roll between one turn and the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Plan {
    pub(super) turns: Vec<Turn>,
}

/// Written as in `"capture, down 2, right 1, mark"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Turn(pub Vec<Action>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Walk(Direction, u32),
    /// Marks the character's cell; there must be no mark yet.
    Mark,
    Cancel,
    Capture,
    /// Fires the area centred on this cell of the stage.
    Fire(Site),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// In the order of [`Site::neighbours`].
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub(super) fn step(self, cell: Site) -> Site {
        cell.neighbours()[self as usize]
    }

    fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Walk(direction, steps) => write!(f, "{} {steps}", direction.name()),
            Self::Mark => f.write_str("mark"),
            Self::Cancel => f.write_str("cancel"),
            Self::Capture => f.write_str("capture"),
            Self::Fire(centre) => write!(f, "fire {} {}", centre.x, centre.y),
        }
    }
}

impl FromStr for Action {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_ascii_lowercase();
        let coordinate = |word: &str| word.parse::<i32>().ok().map(i64::from);
        let action = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["mark"] => Some(Self::Mark),
            ["cancel"] => Some(Self::Cancel),
            ["capture"] => Some(Self::Capture),
            ["fire", x, y] => coordinate(x).zip(coordinate(y)).map(|(x, y)| Self::Fire(Site { x, y })),
            [name, steps] => (Direction::ALL.into_iter().find(|direction| direction.name() == name))
                .and_then(|direction| Some(Self::Walk(direction, steps.parse().ok()?))),
            _ => None,
        };
        action.ok_or_else(|| format!("`{}` is not an action", text.trim().escape_debug()))
    }
}

impl From<Turn> for String {
    fn from(turn: Turn) -> Self {
        turn.0.iter().join(", ")
    }
}

impl TryFrom<String> for Turn {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.split(',').filter(|part| !part.trim().is_empty()).map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}
