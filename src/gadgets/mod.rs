//! Gadgets with ports and contracts.

pub(crate) mod geography;
pub(crate) mod hamilton;
pub(crate) mod iq;
pub(crate) mod ostle;
pub(crate) mod tsume;
