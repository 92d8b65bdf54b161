//! Yokota and Tsukiji: generalized tsume-shogi is PSPACE-hard.

mod audit;
mod game;
mod hamilton;
mod hamilton_tsume;
mod qbf_hamilton;
pub(super) mod tiles;

pub use self::game::Tsume;
pub use self::hamilton::Hamilton;
use self::hamilton_tsume::HamiltonTsume;
use self::qbf_hamilton::QbfHamilton;
use crate::papers::auditor;
use crate::registry::Registry;

const TITLE: &str = "Yokota and Tsukiji: generalized tsume-shogi is PSPACE-hard";

pub(super) fn register(registry: Registry) -> Registry {
    let (first, second) = (QbfHamilton::default(), HamiltonTsume::default());
    registry
        .with_audit(auditor::entry("tsume", TITLE, audit::audit))
        .with_problem::<Hamilton>()
        .with_problem::<Tsume>()
        .with_chain("qbf-tsume", first.clone(), second.clone())
        .with_known_wrong(qbf_hamilton::faults::variants())
        .with_known_wrong(hamilton_tsume::faults::variants())
        .with_gadget_set(second.tiles, |tiles| HamiltonTsume { tiles })
        .with_gadget_set(first.gadgets, |gadgets| QbfHamilton { gadgets })
}
