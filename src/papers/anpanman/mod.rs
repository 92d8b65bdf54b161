//! Yashima, Koizumi and Otsuki: quantum Anpanman shogi.

mod audit;
mod game;

pub use self::game::Anpanman;
use super::Paper;
use crate::registry::Registry;

pub(super) const PAPER: Paper = Paper {
    name: "anpanman",
    title: "Yashima, Koizumi and Otsuki: quantum Anpanman shogi",
    register,
    audit: audit::audit,
};

fn register(registry: Registry) -> Registry {
    registry.with_problem::<Anpanman>()
}
