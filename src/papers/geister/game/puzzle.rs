//! The two problems: the real game, and the paper's game with purple pieces.

use super::notation::MAX_PLIES;
use super::rules::{Position, Reading};
use crate::core::{Error, Setting, Settings};

pub(super) const PLIES: Setting =
    Setting::valued("plies", "N", "Geister: the plies allowed; with `generate anpanman`, the exact length");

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
