//! Yokota and Tsukiji: generalized tsume-shogi is PSPACE-hard, by way of a game on Hamiltonian paths.

pub(crate) mod audit;
pub(crate) mod game;
pub(crate) mod hamilton;
pub(crate) mod hamilton_tsume;
pub(crate) mod qbf_hamilton;
pub(crate) mod tiles;
