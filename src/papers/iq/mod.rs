//! Mizuno and Tanaka: I.Q Intelligent Qube is NP-complete.

mod audit;
mod game;
mod parts;
mod sat_iq;

pub use self::game::Iq;
use self::sat_iq::SatIq;
use crate::papers::auditor;
use crate::registry::Registry;

const TITLE: &str = "Mizuno and Tanaka: I.Q Intelligent Qube is NP-complete";

pub(super) fn register(registry: Registry) -> Registry {
    let sound = SatIq::default();
    registry
        .with_audit(auditor::entry("iq", TITLE, audit::audit))
        .with_problem::<Iq>()
        .with_reduction(sound.clone())
        .with_known_wrong(sat_iq::faults::variants())
        .with_gadget_set(sound.parts, |parts| SatIq { parts })
}
