//! The fewest edits that make a contract hold, and the pieces that a gadget can do without.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::drawing::Edit;
use super::{Claims, Counterexample, Failure, Gadget, GadgetSearch, GadgetSet, Place};
use crate::core::{Budget, Point, Source};

/// One gadget of a set. It must hold beside its neighbours too, and keep what the construction relies on.
pub(crate) struct Repairable {
    pub set: GadgetSet,
    pub index: usize,
}

pub(crate) struct Repair {
    /// The mended gadget, and the number of its edits.
    pub mended: Option<(Repairable, usize)>,
    /// No repair has this many edits or fewer. `None` unless the gadget is known to be broken.
    pub ruled_out: Option<usize>,
}

impl Repairable {
    pub(crate) fn gadget(&self) -> &Arc<Gadget> {
        &self.set.gadgets[self.index]
    }

    /// Whether its file, written and read again, passes the ordinary `gadgets check`.
    pub(crate) fn passes(&self, budget: &Budget) -> bool {
        let gadget = self.gadget();
        let file = gadget.format.write(gadget, gadget.path.as_deref().unwrap_or("".as_ref()));
        let saved = file.and_then(|text| self.set.with_file(self.index, &Source::new(&gadget.name, text)));
        saved.is_ok_and(|set| set.check(&[self.index], budget).iter().all(|it| it.finding.outcome.is_ok()))
    }

    /// `None` if the result is no gadget.
    fn edited(&self, edit: &Edit) -> Option<Self> {
        Some(Self { set: self.set.edited(self.index, edit).ok()?, index: self.index })
    }

    /// A counterexample comes with its line.
    fn check(&self, budget: &Budget) -> Result<(), Failure> {
        let outcome = |claims, budget: &Budget| {
            self.set.first_failure(&[self.index], claims, budget).map_or(Ok(()), |checked| checked.finding.outcome)
        };
        // Most candidates have a claim that fails at once, beside others that would spend the whole budget.
        match outcome(Claims::BuiltIn, &budget.small()) {
            Err(Failure::Exhausted(_)) => outcome(Claims::BuiltIn, budget)?,
            decided => decided?,
        }
        if self.gadget().relied_on().is_some() { outcome(Claims::Stated, budget) } else { Ok(()) }
    }

    /// A counterexample may lack its line.
    fn verdict(&self, budget: &Budget) -> Result<(), Failure> {
        self.gadget().format.quick_verdict(self.gadget(), budget).unwrap_or_else(|| self.check(budget))
    }

    /// Removes each piece or edge in turn that can go, until none can. With the result comes their number.
    pub(crate) fn without_spare_pieces(mut self, search: &GadgetSearch) -> (Self, usize) {
        // One removal may free a piece that was tried before, so the turns go round.
        let (mut removed, mut turn, mut kept) = (0, 0, 0);
        loop {
            let gadget = self.gadget();
            let removals = gadget.edits().into_iter().filter(|edit| gadget.is_removal(edit)).collect_vec();
            if kept >= removals.len() || !search.goes_on() {
                return (self, removed);
            }
            turn %= removals.len();
            match self.edited(&removals[turn]).filter(|it| it.verdict(&search.budget).is_ok()) {
                Some(smaller) => (self, removed, kept) = (smaller, removed + 1, 0),
                None => (turn, kept) = (turn + 1, kept + 1),
            }
        }
    }

    /// Tries one edit, then two, and so on while the time allows. No edit touches a `pinned` cell.
    pub(crate) fn repair(self, pinned: &[Point], search: &GadgetSearch) -> Repair {
        let Err(failure) = self.verdict(&search.budget) else {
            return Repair { mended: Some((self, 0)), ruled_out: None };
        };
        let (gadget, is_broken) = (self.gadget(), failure.decided().is_ok());
        let edits = EditSearch { pinned, search, has_gap: gadget.format.other_edits(gadget).is_none().into() };
        let (likely, all) = (edits.allowed(gadget, gadget.edits()).len(), edits.every_edit(gadget).len());
        let mut ruled_out = 0;
        for depth in 1..=all {
            // The guided search tries only edits near a counterexample, which halves the choices at each level.
            let guided_candidates = binomial(likely, depth) / f64::from(1 << (depth - 1).min(3));
            if depth > 1 && !search.can_afford(guided_candidates) {
                break;
            }
            // The guided search finds most repairs soon. Only the plain one can show that there is none.
            let mut mended = edits.guided(&self, depth);
            let is_exhaustive =
                mended.is_none() && (depth == 1 || ruled_out + 1 == depth && search.can_afford(binomial(all, depth)));
            if is_exhaustive {
                mended = edits.plain(&self, depth, None);
            }
            if let Some(mended) = mended {
                return Repair { mended: Some((mended, depth)), ruled_out: is_broken.then_some(ruled_out) };
            } else if search.is_over() {
                break;
            } else if is_exhaustive && !edits.has_gap.load(Ordering::Relaxed) {
                ruled_out = depth;
            }
        }
        let mended = gadget.format.repair_by_annealing(gadget, pinned, search).and_then(|(drawing, count)| {
            Some((Self { set: self.set.redrawn(self.index, drawing).ok()?, index: self.index }, count))
        });
        Repair { mended, ruled_out: is_broken.then_some(ruled_out) }
    }
}

fn binomial(choices: usize, taken: usize) -> f64 {
    (0..taken).fold(1.0, |count, earlier| count * choices.saturating_sub(earlier) as f64 / (earlier + 1) as f64)
}

struct EditSearch<'a> {
    pinned: &'a [Point],
    search: &'a GadgetSearch<'a>,
    /// Whether some candidate was left out or undecided, so that nothing is ruled out.
    has_gap: AtomicBool,
}

impl EditSearch<'_> {
    /// The edits that touch no pinned cell, each with the places that it changes.
    fn allowed(&self, gadget: &Gadget, edits: Vec<Edit>) -> Vec<(Vec<Place>, Edit)> {
        let placed = edits.into_iter().map(|edit| (gadget.drawing.places(&edit), edit));
        placed.filter(|(places, _)| !self.pinned.iter().any(|&cell| places.contains(&Place::Cell(cell)))).collect()
    }

    fn every_edit(&self, gadget: &Gadget) -> Vec<(Vec<Place>, Edit)> {
        self.allowed(gadget, [gadget.edits(), gadget.format.other_edits(gadget).unwrap_or_default()].concat())
    }

    /// Counts a candidate and checks it. `None` if the search is over, or the check is undecided.
    fn attempt(&self, check: impl FnOnce(&Budget) -> Result<(), Failure>) -> Option<Result<(), Counterexample>> {
        if !self.search.goes_on() {
            return None;
        }
        match check(&self.search.budget) {
            Ok(()) => Some(Ok(())),
            Err(Failure::Refuted(found)) => Some(Err(found)),
            Err(Failure::Exhausted(_)) => {
                self.has_gap.store(true, Ordering::Relaxed);
                None
            }
        }
    }

    fn if_sound(&self, candidate: Repairable) -> Option<Repairable> {
        matches!(self.attempt(|budget| candidate.verdict(budget)), Some(Ok(()))).then_some(candidate)
    }

    /// A counterexample stays unless an edit touches what its line depends on. That is mostly the cells that it passes
    /// and their neighbours, so edits are tried there, nearest the line's end first.
    fn guided(&self, broken: &Repairable, depth: usize) -> Option<Repairable> {
        let found = self.attempt(|budget| broken.check(budget))?.err()?;
        let last = found.steps.last().and_then(|step| step.changes.last()).map(|&(cell, _)| Place::Cell(cell));
        let edits = self.allowed(broken.gadget(), broken.gadget().edits()).into_iter();
        let mut near = edits
            .take_while(|_| !self.search.is_over())
            .filter(|(places, _)| found.touched.is_empty() || distance(places, &found.touched) <= 1)
            .collect_vec();
        near.sort_by_key(|(places, _)| distance(places, &last));
        near.par_iter().by_exponential_blocks().find_map_first(|(_, edit)| {
            if self.search.is_over() {
                return None;
            }
            let next = broken.edited(edit)?;
            if depth == 1 { self.if_sound(next) } else { self.guided(&next, depth - 1) }
        })
    }

    /// Edits that share no place can be made in any order, so those are tried only in the order of their places.
    fn plain(&self, broken: &Repairable, depth: usize, earlier: Option<&[Place]>) -> Option<Repairable> {
        let follows = |places: &[Place]| {
            earlier.is_none_or(|earlier| {
                earlier[0] < places[0] || earlier.len() + places.len() > 2 && distance(places, earlier) == 0
            })
        };
        self.every_edit(broken.gadget()).par_iter().by_exponential_blocks().find_map_first(|(places, edit)| {
            if !follows(places) || self.search.is_over() {
                return None;
            }
            let next = broken.edited(edit);
            // A further edit might have made it a gadget again.
            self.has_gap.fetch_or(next.is_none() && depth > 1, Ordering::Relaxed);
            if depth == 1 { self.if_sound(next?) } else { self.plain(&next?, depth - 1, Some(places)) }
        })
    }
}

/// The least number of king's moves between two sets of places.
fn distance<'a>(places: &[Place], others: impl IntoIterator<Item = &'a Place>) -> u64 {
    let between = |(other, place): (&Place, &Place)| match (place, other) {
        (Place::Cell(one), Place::Cell(other)) => one.0.abs_diff(other.0).max(one.1.abs_diff(other.1)),
        _ if place == other => 0,
        _ => u64::MAX,
    };
    others.into_iter().cartesian_product(places).map(between).min().unwrap_or(u64::MAX)
}
