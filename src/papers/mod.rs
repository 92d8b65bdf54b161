//! The five papers. Each folder has all of one: rules, solver, checker, tiles, reductions and audit.

pub(crate) mod anpanman;
pub(crate) mod audit;
mod files;
pub(crate) mod geister;
pub(crate) mod iq;
pub(crate) mod ostle;
#[cfg(test)]
mod tests;
pub(crate) mod tsume;
