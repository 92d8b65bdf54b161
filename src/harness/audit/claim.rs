//! A claim of a paper, and what became of it.

use std::fmt::Display;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Supported,
    SupportedUnderReading,
    /// We get something else, but cannot show that the paper is wrong.
    NotReproduced,
    CannotBeChecked,
}

impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Supported => "supported",
            Self::SupportedUnderReading => "supported under a reading",
            Self::NotReproduced => "not reproduced",
            Self::CannotBeChecked => "cannot be checked",
        }
    }
}

/// An instance, and the command that shows the point on it.
#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub text: String,
    pub extension: &'static str,
    /// The arguments before the file.
    pub command: Vec<String>,
    /// Words that the command prints.
    pub shows: String,
}

/// What a check saw.
#[derive(Clone, Debug)]
pub(crate) struct Observation {
    pub holds: bool,
    pub found: String,
    pub witness: Option<Witness>,
}

impl Observation {
    pub(crate) fn new(holds: bool, found: impl Display) -> Self {
        Self { holds, found: found.to_string(), witness: None }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            holds: self.holds && other.holds,
            found: format!("{}; {}", self.found, other.found),
            witness: self.witness.or(other.witness),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PaperClaim {
    pub id: String,
    /// Where the paper says it.
    pub place: &'static str,
    /// What the paper says.
    pub expected: String,
    pub outcome: Outcome,
    pub found: String,
    pub reading: Option<&'static str>,
    pub witness: Option<Witness>,
}

impl PaperClaim {
    /// A claim that has not been checked yet.
    pub(crate) fn new(id: impl Display, place: &'static str, expected: impl Display) -> Self {
        let (id, expected) = (id.to_string(), expected.to_string());
        Self {
            id,
            place,
            expected,
            outcome: Outcome::CannotBeChecked,
            found: String::new(),
            reading: None,
            witness: None,
        }
    }

    pub(crate) fn reading(self, reading: &'static str) -> Self {
        Self { reading: Some(reading), ..self }
    }

    pub(crate) fn supported_if(self, Observation { holds, found, witness }: Observation) -> Self {
        let outcome = match (holds, self.reading) {
            (false, _) => Outcome::NotReproduced,
            (true, None) => Outcome::Supported,
            (true, Some(_)) => Outcome::SupportedUnderReading,
        };
        Self { outcome, found, witness, ..self }
    }

    /// Adds what happens without the reading. That shows the reading to be needed, and is no evidence for the claim.
    pub(crate) fn otherwise(self, Observation { found, witness, .. }: Observation) -> Self {
        Self { found: format!("{}; without the reading, {found}", self.found), witness, ..self }
    }

    pub(crate) fn out_of_reach(self, reason: &str) -> Self {
        Self { found: reason.to_owned(), ..self }
    }
}

/// A computed figure that the paper does not give.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub id: String,
    pub found: String,
}

impl Figure {
    pub(crate) fn new(id: impl Display, found: impl Display) -> Self {
        Self { id: id.to_string(), found: found.to_string() }
    }
}

pub(crate) struct Findings {
    pub claims: Vec<PaperClaim>,
    /// Figures that go beyond the paper.
    pub figures: Vec<Figure>,
}

impl From<Vec<PaperClaim>> for Findings {
    fn from(claims: Vec<PaperClaim>) -> Self {
        Self { claims, figures: Vec::new() }
    }
}
