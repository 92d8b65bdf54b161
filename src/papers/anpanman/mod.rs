//! Yashima, Koizumi and Otsuki: quantum Anpanman shogi.

pub(crate) mod audit;
pub(crate) mod game;
