//! Yashima, Koizumi and Otsuki: quantum Anpanman shogi.

mod audit;
mod game;

pub use self::game::Anpanman;
use super::Paper;
use crate::registry::Registry;

const TITLE: &str = "Yashima, Koizumi and Otsuki: quantum Anpanman shogi";
pub(super) const PAPER: Paper = Paper { name: "anpanman", title: TITLE, register, audit: audit::audit };

fn register(registry: Registry) -> Registry {
    registry.with_problem::<Anpanman>()
}
