//! Ishii, Kawakami, Hashimoto and Ikeda: tsume-Geister puzzles.

mod audit;
mod game;
mod geister_purple;

pub use self::game::{Geister, Purple};
use self::geister_purple::GeisterPurple;
use super::Paper;
use crate::registry::Registry;

const TITLE: &str = "Ishii, Kawakami, Hashimoto and Ikeda: tsume-Geister puzzles";
pub(super) const PAPER: Paper = Paper { name: "geister", title: TITLE, register, audit: audit::audit };

fn register(registry: Registry) -> Registry {
    registry
        .with_problem::<Geister>()
        .with_problem::<Purple>()
        .with_reduction(GeisterPurple::Sound)
        .with_known_wrong([GeisterPurple::Literal, GeisterPurple::NoHiddenBlue])
}
