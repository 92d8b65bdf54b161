//! Yoshiwatari, Shiota and Kamata: Ostle is PSPACE-hard.

mod audit;
mod game;
mod geography_ostle;
mod qbf_geography;
pub(super) mod tiles;

pub use self::game::Ostle;
use self::geography_ostle::GeographyOstle;
use self::qbf_geography::QbfGeography;
use crate::papers::auditor;
use crate::registry::Registry;

const TITLE: &str = "Yoshiwatari, Shiota and Kamata: Ostle is PSPACE-hard";

pub(super) fn register(registry: Registry) -> Registry {
    let (first, second) = (QbfGeography::default(), GeographyOstle::default());
    registry
        .with_audit(auditor::entry("ostle", TITLE, audit::audit))
        .with_problem::<Ostle>()
        .with_chain("qbf-ostle", first.clone(), second.clone())
        .with_known_wrong([qbf_geography::faults::no_parity()])
        .with_known_wrong(geography_ostle::faults::variants())
        .with_gadget_set(second.tiles, GeographyOstle::new)
        .with_gadget_set(first.gadgets, |gadgets| QbfGeography { gadgets })
}
