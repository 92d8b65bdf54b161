//! Ishii, Kawakami, Hashimoto and Ikeda: tsume-Geister puzzles.

mod audit;
mod game;
mod geister_purple;

pub use self::game::{Geister, Purple};
use self::geister_purple::GeisterPurple;
use crate::papers::auditor;
use crate::registry::Registry;

const TITLE: &str = "Ishii, Kawakami, Hashimoto and Ikeda: tsume-Geister puzzles";

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_audit(auditor::entry("geister", TITLE, audit::audit))
        .with_problem::<Geister>()
        .with_problem::<Purple>()
        .with_reduction(GeisterPurple::Sound)
        .with_known_wrong([GeisterPurple::Literal, GeisterPurple::NoHiddenBlue])
}
