//! What the five papers bring.

use std::sync::{Arc, LazyLock};

use quickcheck::{Arbitrary, Gen};

use crate::core::{Budget, Goal, Pipeline, Settings, Source, Unproven, work};
use crate::harness::property::Arbitrarily;
use crate::papers::anpanman::game::Anpanman;
use crate::papers::geister::game::{Geister, Purple};
use crate::papers::geister::geister_purple::GeisterPurple;
use crate::papers::iq::game::Iq;
use crate::papers::iq::sat_iq::{self, SatIq};
use crate::papers::ostle::game::Ostle;
use crate::papers::ostle::geography_ostle::{self, GeographyOstle};
use crate::papers::ostle::qbf_geography::{self, QbfGeography};
use crate::papers::tsume::game::Tsume;
use crate::papers::tsume::hamilton::Hamilton;
use crate::papers::tsume::hamilton_tsume::{self, HamiltonTsume};
use crate::papers::tsume::qbf_hamilton::{self, QbfHamilton};
use crate::problems as catalogue;
use crate::problems::geography::Geography;
use crate::registry::Registry;
use crate::rules_files::Rulebook;
use crate::sat::{Cnf, Qbf};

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
        let (qbf_geography, geography_ostle) = (QbfGeography::default(), GeographyOstle::default());
        let (qbf_hamilton, hamilton_tsume) = (QbfHamilton::default(), HamiltonTsume::default());
        let sat_iq = SatIq::default();
        let qbf_ostle = Pipeline::from(qbf_geography.clone()).then(geography_ostle.clone()).expect("the ends meet");
        let qbf_tsume = Pipeline::from(qbf_hamilton.clone()).then(hamilton_tsume.clone()).expect("the ends meet");
        let sound = catalogue::problems()
            .into_iter()
            .chain([crate::gadgets::mazes::kind()])
            .fold(problems(), Self::with_kind)
            .with_reduction(sat_iq.clone())
            .with_reduction(qbf_geography.clone())
            .with_reduction(geography_ostle.clone())
            .with_reduction(by_work(qbf_ostle.named("qbf-ostle")))
            .with_reduction(qbf_hamilton.clone())
            .with_reduction(hamilton_tsume.clone())
            .with_reduction(by_work(qbf_tsume.named("qbf-tsume")))
            .with_reduction(GeisterPurple::Sound);
        known_wrong()
            .fold(sound, Self::with_reduction)
            .with_gadget_set(geography_ostle.tiles, GeographyOstle::new)
            .with_gadget_set(hamilton_tsume.tiles, |tiles| HamiltonTsume { tiles })
            .with_gadget_set(sat_iq.parts, |parts| SatIq { parts })
            .with_gadget_set(qbf_hamilton.gadgets, |gadgets| QbfHamilton { gadgets })
            .with_gadget_set(qbf_geography.gadgets, |gadgets| QbfGeography { gadgets })
    }
}

/// The image of a formula of three variables may be out of reach, so these chains find their own sizes.
fn by_work(chain: Pipeline) -> Pipeline {
    Pipeline { default_work: Some(3 * work::SECOND), ..chain.with_defaults(3, 34) }
}

fn known_wrong() -> impl Iterator<Item = Pipeline> {
    itertools::chain!(
        [sat_iq::faults::Faulty::PaperK, sat_iq::faults::Faulty::ParallelDoors].map(Pipeline::known_wrong),
        [Pipeline::known_wrong(qbf_geography::faults::NoParity::default())],
        geography_ostle::faults::Fault::ALL.map(geography_ostle::faults::Faulty::new).map(Pipeline::known_wrong),
        qbf_hamilton::faults::variants().map(Pipeline::known_wrong),
        hamilton_tsume::faults::variants().map(Pipeline::known_wrong),
        [GeisterPurple::Literal, GeisterPurple::NoHiddenBlue].map(Pipeline::known_wrong),
    )
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::built_in);

/// For the fuzzer: reads `file` in place of the gadget `SET/NAME`, draws it and writes it again, unless it is refused.
#[doc(hidden)]
pub fn rewrite_gadget(gadget: &str, file: &[u8]) -> Option<String> {
    let (set, name) = gadget.split_once('/')?;
    let set = REGISTRY.gadget_set(set).ok()?;
    let index = set.names().iter().position(|known| known == name)?;
    let gadget = &set.with_file(index, &Source::new("input", file)).ok()?.gadgets[index];
    gadget.picture();
    Some(gadget.text())
}

/// For the fuzzer: reads `file` as an instance of a built-in problem, or else of the rules file whose text `problem` is.
/// It solves the instance briefly and writes it again, unless it is refused.
#[doc(hidden)]
pub fn rewrite_instance(problem: &str, file: &[u8]) -> Option<String> {
    let rules = || Some(Rulebook::read(&Source::new("rules", problem)).ok().map(Arc::new)?.kind());
    let kind = REGISTRY.problem(problem).ok().or_else(rules)?;
    let instance =
        kind.read(&Source::new("input", file), &Settings::default()).ok().filter(|it| it.measure() < 1000)?;
    let solution = instance.decide(Goal::Answer, &Budget::default().nodes(200)).solution;
    assert!(!matches!(solution, Err(Unproven::Rejected(_))), "a checker refuses its own solver");
    Some(instance.text())
}
