//! What the five papers bring.

use quickcheck::{Arbitrary, Gen};

use super::entries::Registry;
use crate::games::anpanman::Anpanman;
use crate::games::geister::{Geister, Purple};
use crate::games::iq::Iq;
use crate::games::ostle::Ostle;
use crate::games::tsume::Tsume;
use crate::graphs::geography::Geography;
use crate::graphs::hamilton::Hamilton;
use crate::harness::property::Arbitrarily;
use crate::logic::qbf::Qbf;
use crate::logic::sat::Cnf;
use crate::reductions::{geister_purple, geography_ostle, hamilton_tsume, qbf_geography, qbf_hamilton, sat_iq};

macro_rules! problems {
    ($($problem:ty),*) => {
        fn problems() -> Registry {
            Registry::default()$(.with_problem::<$problem>())*
        }

        $(impl Arbitrary for $problem {
            fn arbitrary(generator: &mut Gen) -> Self {
                Arbitrarily::arbitrary(generator).0
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                Box::new(Arbitrarily(self.clone()).shrink().map(|smaller| smaller.0))
            }
        })*
    };
}

problems!(Cnf, Qbf, Geography, Hamilton, Ostle, Tsume, Iq, Geister, Purple, Anpanman);

impl Registry {
    /// What the `reductio` command offers.
    pub fn built_in() -> Self {
        let pipelines = [
            sat_iq::pipelines(),
            qbf_geography::pipelines(),
            geography_ostle::pipelines(),
            qbf_hamilton::pipelines(),
            hamilton_tsume::pipelines(),
            geister_purple::pipelines(),
        ];
        let reductions = pipelines.into_iter().flatten().fold(problems(), Self::with_reduction);
        reductions
            .with_gadget_set(geography_ostle::GeographyOstle::default())
            .with_gadget_set(hamilton_tsume::HamiltonTsume::default())
            .with_gadget_set(sat_iq::SatIq::new())
            .with_gadget_set(qbf_hamilton::QbfHamilton::default())
            .with_gadget_set(qbf_geography::QbfGeography::default())
    }
}
