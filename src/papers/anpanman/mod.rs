//! Yashima, Koizumi and Otsuki: quantum Anpanman shogi.

mod audit;
mod game;

pub use self::game::Anpanman;
use crate::papers::auditor;
use crate::registry::Registry;

const TITLE: &str = "Yashima, Koizumi and Otsuki: quantum Anpanman shogi";

pub(super) fn register(registry: Registry) -> Registry {
    registry.with_audit(auditor::entry("anpanman", TITLE, audit::audit)).with_problem::<Anpanman>()
}
