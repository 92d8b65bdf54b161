//! What a contract is about: one gadget, or two side by side.

use std::fmt;
use std::mem::discriminant;

use super::collection::Entry;
use super::{Finding, GadgetSet};
use crate::core::{Budget, Unproven};

pub(crate) struct Subject<'a, S: GadgetSet> {
    pub(super) first: &'a Entry<S::Gadget>,
    pub(super) neighbour: Option<&'a Entry<S::Gadget>>,
}

impl<S: GadgetSet> Subject<'_, S> {
    pub(crate) fn involves(&self, name: &str) -> bool {
        self.first.name == name || self.neighbour.is_some_and(|neighbour| neighbour.name == name)
    }

    /// `gadget_of` chooses between an entry's stated claims and those that the construction relies on.
    pub(crate) fn check(&self, gadget_of: fn(&Entry<S::Gadget>) -> &S::Gadget, budget: &Budget) -> Vec<Finding> {
        match self.neighbour {
            Some(neighbour) => S::check_neighbours(gadget_of(self.first), gadget_of(neighbour), budget),
            None => S::check(gadget_of(self.first), budget),
        }
    }

    /// What the built-in ports and claims show beyond `stated`, the findings for those of the files.
    pub(crate) fn check_unstated(&self, stated: &[Finding], budget: &Budget) -> Vec<Finding> {
        if self.first.relied_on.is_none() && self.neighbour.is_none_or(|neighbour| neighbour.relied_on.is_none()) {
            return Vec::new();
        }
        if let (Some(misfit), None) = (self.first.misfit(), self.neighbour) {
            let why = format!("the gadget cannot be read with the built-in ports and claims: {misfit}");
            return vec![Finding { claim: "ports".to_owned(), outcome: Err(Unproven::Rejected(why)) }];
        }
        let standing = |finding: &Finding| finding.outcome.as_ref().err().map(discriminant);
        let mut findings = self.check(Entry::as_relied_on, budget);
        findings.retain(|new| !stated.iter().any(|old| old.claim == new.claim && standing(old) == standing(new)));
        findings
    }
}

impl<S: GadgetSet> fmt::Display for Subject<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.first.name)?;
        self.neighbour.map_or(Ok(()), |neighbour| write!(f, " beside {}", neighbour.name))
    }
}
