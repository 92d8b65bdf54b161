//! Tsume-Geister: can the solver win within a number of plies, whatever the hidden colours are?

mod belief;
pub(crate) mod census;
mod composer;
mod generate;
mod notation;
mod picture;
mod proof_numbers;
mod puzzle;
mod refutation;
mod rules;
mod situation;
mod square;
mod strategy;
#[cfg(test)]
mod tests;

pub use puzzle::{Geister, Purple};
use puzzle::{PLIES, plies_from};
pub(crate) use rules::{Reading, Variant};
use strategy::Strategy;

use crate::core::{Answer, Error, InputError, Meter, Problem, Setting, Settings, Source, Unproven};

const LITERAL: Setting = Setting::switch("literal", "Purple: every taken hidden piece is red, however many there are");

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
        strategy.check(self, Reading::Hidden, meter)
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
        strategy.check(&self.puzzle, self.reading, meter)
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        strategy.describe(&self.puzzle, self.reading)
    }
}
