//! The built-in reductions, one folder an arrow.

pub(crate) mod geister_purple;
pub(crate) mod geography_ostle;
pub(crate) mod hamilton_tsume;
pub(crate) mod qbf_geography;
pub(crate) mod qbf_hamilton;
pub(crate) mod sat_iq;
