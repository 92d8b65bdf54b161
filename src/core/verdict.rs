//! Answers, verdicts, and the kinds of evidence behind them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a finished solve says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// Satisfiable, true, or a win.
    Yes,
    /// Provably not so.
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Verdict::from(*self).fmt(f)
    }
}

/// An [`Answer`], or the lack of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Satisfiable, true, or a win.
    Yes,
    /// Provably not so.
    No,
    /// Not decided. This is never no, and never agreement.
    Unknown,
}

impl Verdict {
    /// The answer, if there is one.
    pub fn answer(self) -> Option<Answer> {
        match self {
            Self::Yes => Some(Answer::Yes),
            Self::No => Some(Answer::No),
            Self::Unknown => None,
        }
    }
}

impl From<Answer> for Verdict {
    fn from(answer: Answer) -> Self {
        match answer {
            Answer::Yes => Self::Yes,
            Answer::No => Self::No,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Yes => "yes",
            Self::No => "no",
            Self::Unknown => "unknown",
        })
    }
}

/// How a target's verdict was reached, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// The target was solved from the rules alone.
    Solved,
    /// A strategy carried over from the source passed the certificate checker against every reply.
    Certified,
    /// The tile contracts hold, and the graph read back from the board is the graph that went in.
    Composed,
}

impl Evidence {
    pub(crate) const ALL: [Self; 3] = [Self::Solved, Self::Certified, Self::Composed];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Certified => "certified",
            Self::Composed => "composed",
        }
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
