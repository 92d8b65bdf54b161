//! Every problem and reduction that the command line knows.

use itertools::Itertools;

use super::{geister_purple, geography_ostle, hamilton_tsume, qbf_geography, qbf_hamilton, sat_iq};
use crate::core::{Error, Pipeline, ProblemKind};
use crate::gadgets::Tiled;
use crate::games::{anpanman, geister, iq, ostle, tsume};
use crate::graphs::{geography, hamilton};
use crate::logic::{qbf, sat};

pub(crate) fn problems() -> Vec<ProblemKind> {
    vec![
        ProblemKind::of::<sat::Cnf>(),
        ProblemKind::of::<qbf::Qbf>(),
        ProblemKind::of::<geography::Geography>(),
        ProblemKind::of::<hamilton::Hamilton>(),
        ProblemKind::of::<ostle::Ostle>(),
        ProblemKind::of::<tsume::Tsume>(),
        ProblemKind::of::<iq::Iq>(),
        ProblemKind::of::<geister::Geister>(),
        ProblemKind::of::<geister::Purple>(),
        ProblemKind::of::<anpanman::Anpanman>(),
    ]
}

/// The sound reductions and their known-wrong variants.
pub(crate) fn reductions() -> Vec<Pipeline> {
    [
        sat_iq::pipelines(),
        qbf_geography::pipelines(),
        geography_ostle::pipelines(),
        qbf_hamilton::pipelines(),
        hamilton_tsume::pipelines(),
        geister_purple::pipelines(),
    ]
    .concat()
}

/// Whatever can be made from a reduction that builds from gadgets.
pub(crate) trait FromTiled {
    fn from_tiled(reduction: impl Tiled) -> Self;
}

/// Each gadget set, through the reduction that builds from it.
pub(crate) fn gadget_sets<T: FromTiled>() -> Vec<T> {
    vec![
        T::from_tiled(geography_ostle::GeographyOstle::default()),
        T::from_tiled(hamilton_tsume::HamiltonTsume::default()),
        T::from_tiled(sat_iq::SatIq::new()),
        T::from_tiled(qbf_hamilton::QbfHamilton::default()),
        T::from_tiled(qbf_geography::QbfGeography::default()),
    ]
}

pub(crate) fn problem(name: &str) -> Result<ProblemKind, Error> {
    find("problem", problems(), |kind| kind.name, name)
}

pub(crate) fn reduction(name: &str) -> Result<Pipeline, Error> {
    find("reduction", reductions(), |pipeline| &pipeline.name, name)
}

pub(crate) fn find<T>(what: &str, mut all: Vec<T>, name_of: fn(&T) -> &str, name: &str) -> Result<T, Error> {
    match all.iter().position(|entry| name_of(entry).eq_ignore_ascii_case(name)) {
        Some(index) => Ok(all.swap_remove(index)),
        None => Err(Error::Usage(format!(
            "there is no {what} `{}`; choose from {}",
            name.escape_debug(),
            all.iter().map(name_of).join(", ")
        ))),
    }
}
