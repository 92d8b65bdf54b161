//! The five papers. Each folder has all of one: rules, solver, checker, tiles, reductions and audit.

mod anpanman;
mod audit;
mod files;
mod geister;
mod iq;
mod known_wrong;
mod ostle;
mod settings;
#[cfg(test)]
mod tests;
mod tsume;

pub(crate) use self::audit::{Findings, Paper, PaperClaim};
use self::games::{Anpanman, Geister, Hamilton, Iq, Ostle, Purple, Tsume};
use crate::registry::Registry;

/// The problems that the crate exports.
pub(crate) mod games {
    pub use super::anpanman::Anpanman;
    pub use super::geister::{Geister, Purple};
    pub use super::iq::Iq;
    pub use super::ostle::Ostle;
    pub use super::tsume::{Hamilton, Tsume};
}

pub(crate) const PAPERS: [Paper; 5] = [iq::PAPER, ostle::PAPER, tsume::PAPER, geister::PAPER, anpanman::PAPER];

crate::harness::property::arbitrary!(Hamilton, Ostle, Tsume, Iq, Geister, Purple, Anpanman);

/// The classical problems, and all that the papers bring.
pub(crate) fn registry() -> Registry {
    PAPERS.iter().fold(Registry::classical(), |registry, paper| (paper.register)(registry))
}
