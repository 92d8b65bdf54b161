//! The one path by which contracts are checked: each gadget alone, then each pair side by side, then each
//! gadget with all its neighbours.

use std::mem::discriminant;

use itertools::{Itertools, chain};
use rayon::prelude::*;

use super::{Contract, Failure, Finding, Gadget, GadgetSet};
use crate::core::{Budget, Unproven};

/// Whose ports and claims a drawing is held to. Only a replacement for a built-in gadget can differ in them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claims {
    Stated,
    BuiltIn,
}

/// A claim's outcome, with the gadget or pair that it is about.
pub(crate) struct Checked {
    pub subject: Subject,
    pub finding: Finding,
    pub claims: Claims,
}

/// One gadget or a pair, by their indices in the set.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub first: usize,
    pub neighbour: Option<usize>,
}

impl Subject {
    fn alone(first: usize) -> Self {
        Self { first, neighbour: None }
    }

    fn members(self) -> impl Iterator<Item = usize> {
        chain([self.first], self.neighbour)
    }
}

impl GadgetSet {
    /// Every stated or built-in claim of the chosen gadgets, and of every pair that holds one of them.
    pub(crate) fn check(&self, chosen: &[usize], budget: &Budget) -> Vec<Checked> {
        let subjects = self.subjects(chosen).into_par_iter();
        let mut checked: Vec<_> = subjects.flat_map_iter(|subject| self.check_both_claims(subject, budget)).collect();
        // A fault that shows alone or in a pair would only be found again.
        if checked.iter().all(|it| it.finding.outcome.is_ok()) {
            checked.par_extend(chosen.par_iter().flat_map_iter(|&centre| self.check_surrounded(centre, budget)));
        }
        checked
    }

    /// The first of those claims that is refuted, or else one that is undecided.
    pub(crate) fn first_failure(&self, chosen: &[usize], claims: Claims, budget: &Budget) -> Option<Checked> {
        // A pair would only try again, at the same cost, what was undecided of its gadgets alone.
        let (alone, pairs): (Vec<_>, Vec<_>) = self.subjects(chosen).into_iter().partition(|it| it.neighbour.is_none());
        [alone, pairs].iter().find_map(|subjects| {
            let checked = subjects.iter().flat_map(|&subject| self.check_subject(subject, claims, budget));
            let failures = checked.filter(|it| it.finding.outcome.is_err());
            failures.find_or_last(|it| it.finding.counterexample().is_some())
        })
    }

    /// A replacement's own claims play no part: weaker ones must not pass for evidence.
    pub(crate) fn prove(&self) -> Result<(), Unproven> {
        // On this thread alone: were it to wait for the pool, it could steal a case that waits for this very proof.
        self.proof.get_or_init(|| self.require_sound(&self.indices(), &Budget::default())).clone()
    }

    pub(super) fn require_sound(&self, chosen: &[usize], budget: &Budget) -> Result<(), Unproven> {
        let Some(Checked { subject, finding, .. }) = self.first_failure(chosen, Claims::BuiltIn, budget) else {
            return Ok(());
        };
        let context = format!("{} breaks the claim {}", self.name_of(subject), finding.claim);
        finding.outcome.map_err(|failure| failure.within(context).into())
    }

    pub(crate) fn name_of(&self, subject: Subject) -> String {
        subject.members().map(|index| &self.gadgets[index].name).join(" beside ")
    }

    fn subjects(&self, chosen: &[usize]) -> Vec<Subject> {
        let count = self.gadgets.len();
        let pairs = (0..count).flat_map(|first| (first..count).map(move |it| Subject { first, neighbour: Some(it) }));
        let all = (0..count).map(Subject::alone).chain(pairs);
        all.filter(|subject| subject.members().any(|index| chosen.contains(&index))).collect()
    }

    fn check_subject(&self, subject: Subject, claims: Claims, budget: &Budget) -> Vec<Checked> {
        let contract = |index: usize| claims.of(&self.gadgets[index]);
        let mut findings = match (contract(subject.first), subject.neighbour.map(contract)) {
            (Ok(first), None) => first.check(budget),
            (Ok(first), Some(Ok(second))) => (self.check_beside)(first, second, budget),
            (Err(misfit), None) => vec![Finding::new("ports", Err(misfit))],
            // The misfit is reported once, where the gadget stands alone.
            _ => Vec::new(),
        };
        if findings.is_empty() && subject.neighbour.is_none() {
            findings.push(Finding::new("claims", Err(Failure::refuted("the gadget claims nothing"))));
        }
        findings.into_iter().map(|finding| Checked { subject, finding, claims }).collect()
    }

    /// The findings for the files' own claims, and what the built-in ones show beyond those.
    fn check_both_claims(&self, subject: Subject, budget: &Budget) -> Vec<Checked> {
        let mut checked = self.check_subject(subject, Claims::Stated, budget);
        if subject.members().any(|index| self.gadgets[index].relied_on().is_some()) {
            let gist = |it: &Checked| (it.finding.claim.clone(), it.finding.outcome.as_ref().err().map(discriminant));
            let known: Vec<_> = checked.iter().map(gist).collect();
            let built_in = self.check_subject(subject, Claims::BuiltIn, budget);
            checked.extend(built_in.into_iter().filter(|it| !known.contains(&gist(it))));
        }
        checked
    }

    fn check_surrounded(&self, centre: usize, budget: &Budget) -> Vec<Checked> {
        let gadget = &self.gadgets[centre];
        let Ok(contract) = Claims::BuiltIn.of(gadget) else { return Vec::new() };
        let neighbours: Vec<_> = self.gadgets.iter().flat_map(|gadget| Claims::BuiltIn.of(gadget)).collect();
        let claims = if gadget.relied_on().is_some() { Claims::BuiltIn } else { Claims::Stated };
        let findings = (self.check_among)(contract, &neighbours, budget);
        findings.into_iter().map(|finding| Checked { subject: Subject::alone(centre), finding, claims }).collect()
    }
}

impl Claims {
    fn of(self, gadget: &Gadget) -> Result<&dyn Contract, Failure> {
        const MISFIT: &str = "the gadget cannot be read with the built-in ports and claims";
        match (self, gadget.relied_on()) {
            (Self::BuiltIn, Some(read)) => read.as_deref().map_err(|error| Failure::refuted(error).within(MISFIT)),
            _ => Ok(&*gadget.contract),
        }
    }
}
