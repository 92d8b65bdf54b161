//! The one path by which contracts are checked: each gadget alone, then each pair side by side, then each
//! gadget with all its neighbours.

use std::fmt;
use std::mem::discriminant;

use itertools::{Itertools, chain};
use rayon::prelude::*;

use super::contract::{Contract, Failure, Finding};
use super::gadget::Entry;
use super::set::Collection;
use crate::core::{Budget, Unproven};

/// Whose ports and claims a drawing is held to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claims {
    Stated,
    BuiltIn,
}

/// A claim's outcome, with the gadget or pair that it is about.
pub(crate) struct Checked {
    pub subject: String,
    pub finding: Finding,
    pub claims: Claims,
}

struct Subject<'a> {
    set: &'a Collection,
    first: &'a Entry,
    neighbour: Option<&'a Entry>,
}

impl Collection {
    /// Every stated or built-in claim of the named gadgets, and of every pair that holds one of them.
    pub(crate) fn check(&self, names: &[String], budget: &Budget) -> Vec<Checked> {
        let mut checked: Vec<_> =
            self.subjects(names).into_par_iter().flat_map_iter(|subject| subject.check_both(budget)).collect();
        // A fault that shows alone or in a pair would only be found again.
        if checked.iter().all(|it| it.finding.outcome.is_ok()) {
            checked.par_extend(names.par_iter().flat_map_iter(|name| self.check_among(self.entry(name), budget)));
        }
        checked
    }

    fn check_among(&self, centre: &Entry, budget: &Budget) -> Vec<Checked> {
        let set: Vec<_> = self.entries.iter().flat_map(|entry| Claims::BuiltIn.of(entry)).collect();
        let findings = Claims::BuiltIn.of(centre).map(|it| (self.reader.check_among)(it, &set, budget));
        let claims = if centre.relied_on.is_some() { Claims::BuiltIn } else { Claims::Stated };
        let checked = |finding| Checked { subject: centre.name.clone(), finding, claims };
        findings.into_iter().flatten().map(checked).collect()
    }

    /// The first of those claims that is refuted, or else one that is undecided.
    pub(crate) fn first_failure(&self, names: &[String], claims: Claims, budget: &Budget) -> Option<Checked> {
        // A pair would only try again, at the same cost, what was undecided of its gadgets alone.
        let (alone, pairs): (Vec<_>, Vec<_>) = self.subjects(names).into_iter().partition(|it| it.neighbour.is_none());
        [alone, pairs].iter().find_map(|subjects| {
            let checked = subjects.iter().flat_map(|subject| subject.check(claims, budget));
            let failures = checked.filter(|it| it.finding.outcome.is_err());
            failures.find_or_last(|it| it.finding.counterexample().is_some())
        })
    }

    /// A file's own claims play no part: weaker ones must not pass for evidence.
    pub(crate) fn prove(&self) -> Result<(), Unproven> {
        // On this thread alone: were it to wait for the pool, it could steal a case that waits for this very proof.
        let prove = || match self.first_failure(&self.names(), Claims::BuiltIn, &Budget::default()) {
            Some(Checked { subject, finding: Finding { claim, outcome }, .. }) => {
                outcome.map_err(|failure| failure.within(format!("{subject} breaks the claim {claim}")).into())
            }
            None => Ok(()),
        };
        self.proof.get_or_init(prove).clone()
    }

    fn subjects(&self, names: &[String]) -> Vec<Subject<'_>> {
        let (all, is_named) = (&self.entries, |entry: &Entry| names.contains(&entry.name));
        let pairs = (0..all.len()).flat_map(|at| all[at..].iter().map(move |second| (&*all[at], Some(&**second))));
        let subjects = chain(all.iter().map(|first| (&**first, None)), pairs);
        let named = subjects.filter(|&(first, neighbour)| is_named(first) || neighbour.is_some_and(is_named));
        named.map(|(first, neighbour)| Subject { set: self, first, neighbour }).collect()
    }
}

impl Subject<'_> {
    fn check(&self, claims: Claims, budget: &Budget) -> Vec<Checked> {
        let mut findings = match (claims.of(self.first), self.neighbour.map(|neighbour| claims.of(neighbour))) {
            (Ok(first), None) => first.check(budget),
            (Ok(first), Some(Ok(second))) => (self.set.reader.check_beside)(first, second, budget),
            (Err(misfit), None) => vec![Finding::new("ports", Err(misfit))],
            // The misfit is reported once, where the gadget stands alone.
            _ => Vec::new(),
        };
        if findings.is_empty() && self.neighbour.is_none() {
            findings.push(Finding::new("claims", Err(Failure::refuted("the gadget claims nothing"))));
        }
        findings.into_iter().map(|finding| Checked { subject: self.to_string(), finding, claims }).collect()
    }

    /// The findings for the files' own claims, and what the built-in ones show beyond those.
    fn check_both(&self, budget: &Budget) -> Vec<Checked> {
        let mut checked = self.check(Claims::Stated, budget);
        if chain([self.first], self.neighbour).any(|entry| entry.relied_on.is_some()) {
            let gist = |it: &Checked| (it.finding.claim.clone(), it.finding.outcome.as_ref().err().map(discriminant));
            let known: Vec<_> = checked.iter().map(gist).collect();
            checked.extend(self.check(Claims::BuiltIn, budget).into_iter().filter(|it| !known.contains(&gist(it))));
        }
        checked
    }
}

impl Claims {
    fn of(self, entry: &Entry) -> Result<&dyn Contract, Failure> {
        const MISFIT: &str = "the gadget cannot be read with the built-in ports and claims";
        match entry.relied_on.as_ref().filter(|_| self == Self::BuiltIn) {
            Some(reading) => reading.as_deref().map_err(|error| Failure::refuted(error).within(MISFIT)),
            None => Ok(&*entry.stated),
        }
    }
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.first.name)?;
        self.neighbour.map_or(Ok(()), |neighbour| write!(f, " beside {}", neighbour.name))
    }
}
