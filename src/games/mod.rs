//! The games. Each knows its own rules and nothing of any reduction.

pub mod anpanman;
pub mod geister;
pub mod iq;
pub mod ostle;
pub mod tsume;
