//! Yoshiwatari, Shiota and Kamata: Ostle is PSPACE-hard, by way of Geography.

pub(crate) mod audit;
pub(crate) mod game;
pub(crate) mod geography_ostle;
pub(crate) mod qbf_geography;
pub(crate) mod tiles;
