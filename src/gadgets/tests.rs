//! Helpers for the tests of a set.

use super::*;
use crate::core::{Budget, Source};

/// The built-in set after a change to one of its files.
pub(crate) fn rewritten<G: Contract>(name: &str, change: impl FnOnce(String) -> String) -> Result<Gadgets<G>, String>
where
    Gadgets<G>: Default,
{
    let set = Gadgets::<G>::default().0;
    let source = Source::new("f", change(set.entry(name).text()));
    set.with_file(name, &source).map(Gadgets::of).map_err(|error| error.to_string())
}

pub(crate) fn replaced<G: Contract + Clone>(name: &str, old: &str, new: &str) -> Result<G, String>
where
    Gadgets<G>: Default,
{
    let set = rewritten::<G>(name, |text| Some(text.replacen(old, new, 1)).filter(|_| text.contains(old)).unwrap())?;
    Ok(set.get(name).clone())
}

/// A line for each claim that is refuted.
pub(crate) fn failures(findings: Vec<Finding>) -> String {
    let line = |it: Finding| Some(format!("{}: {}\n", it.claim, it.counterexample()?));
    findings.into_iter().filter_map(line).collect()
}

pub(crate) fn faults(gadget: &impl Contract) -> String {
    failures(gadget.check(&Budget::default()))
}

#[test]
fn a_gadget_that_claims_nothing_proves_nothing() {
    struct Silent;
    impl Contract for Silent {
        fn check(&self, _: &Budget) -> Vec<Finding> {
            Vec::new()
        }
    }
    let set = Gadgets::new("set", Medium::Graph, &[("mute", "edge a b")], |_| Ok(Silent)).unwrap();
    assert!(set.prove().unwrap_err().to_string().ends_with("the gadget claims nothing"));
}
