//! Ishii, Kawakami, Hashimoto and Ikeda: tsume-Geister puzzles.

pub(crate) mod audit;
pub(crate) mod game;
pub(crate) mod geister_purple;
