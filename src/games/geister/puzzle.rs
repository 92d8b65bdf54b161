//! The two problems: the real game, and the paper's game with purple pieces.

use super::notation::{self, MAX_PLIES};
use super::rules::{Position, Reading};
use super::strategy::Strategy;
use super::{belief, proof_numbers};
use crate::core::{Answer, Error, InputError, Meter, Problem, Setting, Settings, Source, Unproven};

pub(super) const PLIES: Setting =
    Setting::valued("plies", "N", "Geister: the plies allowed; with `generate anpanman`, the exact length");
const LITERAL: Setting = Setting::switch("literal", "Purple: every taken hidden piece is red, however many there are");

/// A Geister puzzle with hidden colours: the problem `geister`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geister {
    pub(crate) position: Position,
    pub(crate) plies: u8,
}

/// A Geister puzzle in which each hidden piece is whatever colour hurts most: the problem `purple`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purple {
    pub(crate) puzzle: Geister,
    pub(crate) reading: Reading,
}

pub(super) fn plies_from(settings: &Settings, setting: &Setting) -> Result<Option<u8>, Error> {
    match settings.get::<u64>(setting)? {
        Some(plies) if plies > MAX_PLIES.into() => {
            Err(Error::Usage(format!("--{} {plies} is past the limit of {MAX_PLIES}", setting.name)))
        }
        plies => Ok(plies.map(|plies| plies as u8)),
    }
}

impl Problem for Geister {
    const NAME: &'static str = "geister";
    const SUMMARY: &'static str = "Does the solver win the Geister puzzle in time, against every colouring?";
    const DEFAULT_NODES: u64 = 100_000_000;
    const SETTINGS: &'static [Setting] = &[PLIES];

    type Certificate = Strategy;
    type Solver = belief::OverColourings;

    fn read(source: &Source) -> Result<Self, InputError> {
        let file = notation::read(source)?;
        match file.literal {
            Some(line) => Err(line.error("a reading belongs to the problem `purple`")),
            None => Ok(Self { position: file.position, plies: file.plies }),
        }
    }

    fn write(&self) -> String {
        notation::write(self.position, self.plies, Reading::Hidden)
    }

    fn configure(self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self { plies: plies_from(settings, &PLIES)?.unwrap_or(self.plies), ..self })
    }

    fn size(&self) -> u64 {
        (self.position.blue | self.position.red | self.position.enemies()).count_ones().into()
    }

    fn certify(&self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        strategy.longest_line(self, Reading::Hidden.into(), meter).map(|_| Answer::Yes)
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        strategy.describe(self, Reading::Hidden)
    }
}

impl Problem for Purple {
    const NAME: &'static str = "purple";
    const SUMMARY: &'static str = "Does the solver win the Geister puzzle in time, against purple pieces?";
    const DEFAULT_NODES: u64 = 100_000_000;
    const SETTINGS: &'static [Setting] = &[PLIES, LITERAL];

    type Certificate = Strategy;
    type Solver = proof_numbers::ProofNumbers;

    fn read(source: &Source) -> Result<Self, InputError> {
        let file = notation::read(source)?;
        let reading = if file.literal.is_some() { Reading::Literal } else { Reading::Purple };
        Ok(Self { puzzle: Geister { position: file.position, plies: file.plies }, reading })
    }

    fn write(&self) -> String {
        notation::write(self.puzzle.position, self.puzzle.plies, self.reading)
    }

    fn configure(self, settings: &Settings) -> Result<Self, Error> {
        let reading = if settings.has(&LITERAL) { Reading::Literal } else { self.reading };
        Ok(Self { puzzle: self.puzzle.configure(settings)?, reading })
    }

    fn size(&self) -> u64 {
        self.puzzle.size()
    }

    fn certify(&self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        strategy.longest_line(&self.puzzle, self.reading.into(), meter).map(|_| Answer::Yes)
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        strategy.describe(&self.puzzle, self.reading)
    }
}
