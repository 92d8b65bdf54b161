//! The five papers. Each folder has all of one: rules, solver, checker, tiles, reductions and audit.

mod anpanman;
mod auditor;
mod files;
mod geister;
mod iq;
mod known_wrong;
mod ostle;
mod settings;
#[cfg(test)]
mod tests;
mod tsume;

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

crate::harness::property::arbitrary!(Hamilton, Ostle, Tsume, Iq, Geister, Purple, Anpanman);

/// The classical problems, and all that the papers bring.
pub(crate) fn registry() -> Registry {
    let papers = [iq::register, ostle::register, tsume::register, geister::register, anpanman::register];
    papers.iter().fold(Registry::classical(), |registry, register| register(registry))
}
