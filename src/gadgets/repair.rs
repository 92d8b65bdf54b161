//! The fewest edits that make a contract hold, for any gadget that can be edited and checked.

use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::boards::anneal::Pen;
use super::boards::edits::Patch;
use super::boards::gadget::Gadget;
use super::search::Hunt;
use crate::core::picture::Point;
use crate::core::{Budget, Random};
use crate::gadgets::{Change, Claims, Collection, Contract, Counterexample, Edit, Failure, Place};

/// A gadget under repair.
pub(crate) trait Patient: Sized + Send + Sync {
    type Edit: Send + Sync;

    /// The edits that a repair is likely to need, each with the places that it changes.
    fn edits(&self) -> Vec<(Self::Edit, Vec<Place>)>;

    /// All the others, without which no repair is known to be the least.
    fn unlikely_edits(&self) -> Vec<(Self::Edit, Vec<Place>)> {
        Vec::new()
    }

    /// Whether those two lists leave out nothing that may stand in a cell.
    fn knows_every_edit(&self) -> bool;

    /// `None` if the result is no gadget.
    fn edited(&self, edit: &Self::Edit) -> Option<Self>;
    /// Without `wants_line`, a counterexample need not have one.
    fn examine(&self, wants_line: bool, hunt: &Hunt) -> Result<(), Failure>;

    /// Whether it passes the ordinary `gadgets check`.
    fn passes(&self, budget: &Budget) -> bool;

    /// A repair of any size, by a search that is not exhaustive. With it comes the number of its edits.
    fn wander(&self, _pinned: &[Point], _hunt: &Hunt) -> Option<(Self, usize)> {
        None
    }
}

pub(crate) struct Repair<P> {
    /// The mended gadget, and the number of its edits.
    pub mended: Option<(P, usize)>,
    /// No repair has this many edits or fewer. `None` unless the gadget is known to be broken.
    pub ruled_out: Option<usize>,
}

pub(crate) fn repair<P: Patient>(patient: P, pinned: &[Point], hunt: &Hunt) -> Repair<P> {
    let Err(failure) = patient.examine(false, hunt) else {
        return Repair { mended: Some((patient, 0)), ruled_out: None };
    };
    let is_broken = failure.decided().is_ok();
    let search = Search { pinned, hunt, has_gap: AtomicBool::new(!patient.knows_every_edit()) };
    let (likely, all) = (search.free(patient.edits()).len(), search.every_edit(&patient).len());
    let mut ruled_out = 0;
    for depth in 1.. {
        let ways = |choices: usize| {
            (0..depth).fold(1.0, |count, taken| count * choices.saturating_sub(taken) as f64 / (taken + 1) as f64)
        };
        let combinations = ways(likely);
        if ways(all) == 0.0 || !hunt.can_afford(combinations / (1 << (depth - 1).min(3)) as f64) && depth > 1 {
            break;
        }
        // The guided search finds most repairs soon. Only the plain one can show that there is none.
        let may_exhaust = || depth == 1 || ruled_out + 1 == depth && hunt.can_afford(ways(all));
        let (mut mended, mut is_exhausted) = (search.guided(&patient, depth), false);
        if mended.is_none() && may_exhaust() {
            (mended, is_exhausted) = (search.plain(&patient, depth, None), true);
        }
        if let Some(mended) = mended {
            return Repair { mended: Some((mended, depth)), ruled_out: is_broken.then_some(ruled_out) };
        } else if hunt.is_over() {
            break;
        }
        ruled_out += usize::from(is_exhausted && ruled_out + 1 == depth && !search.has_gap.load(Ordering::Relaxed));
    }
    Repair { mended: patient.wander(pinned, hunt), ruled_out: is_broken.then_some(ruled_out) }
}

struct Search<'a> {
    pinned: &'a [Point],
    hunt: &'a Hunt<'a>,
    /// Whether some candidate was left out or undecided, so that nothing is ruled out.
    has_gap: AtomicBool,
}

impl Search<'_> {
    fn free<E>(&self, mut edits: Vec<(E, Vec<Place>)>) -> Vec<(E, Vec<Place>)> {
        edits.retain(|(_, places)| !self.pinned.iter().any(|&cell| places.contains(&Place::Cell(cell))));
        edits
    }

    fn every_edit<P: Patient>(&self, patient: &P) -> Vec<(P::Edit, Vec<Place>)> {
        self.free(patient.edits().into_iter().chain(patient.unlikely_edits()).collect())
    }

    fn examine(&self, patient: &impl Patient, wants_line: bool) -> Option<Result<(), Counterexample>> {
        match self.hunt.goes_on().then(|| patient.examine(wants_line, self.hunt))? {
            Ok(()) => Some(Ok(())),
            Err(Failure::Refuted(found)) => Some(Err(found)),
            Err(Failure::Exhausted(_)) => {
                self.has_gap.store(true, Ordering::Relaxed);
                None
            }
        }
    }

    /// A line of play stays as it is unless an edit touches what it depends on, which is mostly what it passes and the
    /// cells next to those. So each edit is made there, nearest the line's end first, and the next by the new line.
    fn guided<P: Patient>(&self, patient: &P, depth: usize) -> Option<P> {
        let found = self.examine(patient, true)?.err()?;
        let last = found.steps.last().and_then(|step| step.changes.last()).map(|&(cell, _)| Place::Cell(cell));
        let near = self
            .free(patient.edits())
            .into_iter()
            .take_while(|_| !self.hunt.is_over())
            .filter(|(_, places)| found.touched.is_empty() || gap(places, &found.touched) <= 1);
        near.sorted_by_key(|(_, places)| gap(places, &last))
            .collect_vec()
            .par_iter()
            .by_exponential_blocks()
            .find_map_first(|(edit, _)| {
                let next = (!self.hunt.is_over()).then(|| patient.edited(edit))??;
                if depth == 1 { self.examine(&next, false)?.ok().map(|()| next) } else { self.guided(&next, depth - 1) }
            })
    }

    /// Edits that share no place can be made in any order, so those are tried only in the order of their places.
    fn plain<P: Patient>(&self, patient: &P, depth: usize, earlier: Option<&[Place]>) -> Option<P> {
        let follows = |places: &[Place]| {
            earlier.is_none_or(|earlier| {
                earlier[0] < places[0] || earlier.len() + places.len() > 2 && gap(places, earlier) == 0
            })
        };
        self.every_edit(patient).par_iter().by_exponential_blocks().find_map_first(|(edit, places)| {
            let next = (follows(places) && !self.hunt.is_over()).then(|| patient.edited(edit))?;
            // A further edit might have made it a gadget again.
            self.has_gap.fetch_or(next.is_none() && depth > 1, Ordering::Relaxed);
            let next = next?;
            if depth == 1 {
                self.examine(&next, false)?.ok().map(|()| next)
            } else {
                self.plain(&next, depth - 1, Some(places))
            }
        })
    }
}

/// The least number of king's moves between two sets of places.
fn gap<'a>(places: &[Place], others: impl IntoIterator<Item = &'a Place>) -> u64 {
    let between = |(other, place): (&Place, &Place)| match (place, other) {
        (Place::Cell(one), Place::Cell(other)) => one.0.abs_diff(other.0).max(one.1.abs_diff(other.1)),
        _ => {
            if place == other {
                0
            } else {
                u64::MAX
            }
        }
    };
    others.into_iter().cartesian_product(places).map(between).min().unwrap_or(u64::MAX)
}

fn placed(patches: Vec<Patch>) -> Vec<(Patch, Vec<Place>)> {
    let places = |patch: &Patch| patch.iter().map(|&(cell, _)| Place::Cell(cell)).collect();
    patches.into_iter().map(|patch| (patch.clone(), places(&patch))).collect()
}

impl Patient for Gadget {
    type Edit = Patch;

    fn edits(&self) -> Vec<(Patch, Vec<Place>)> {
        placed(Self::edits(self))
    }

    fn unlikely_edits(&self) -> Vec<(Patch, Vec<Place>)> {
        placed(self.partial_edits())
    }

    fn knows_every_edit(&self) -> bool {
        self.game.knows_symbols()
    }

    fn edited(&self, patch: &Patch) -> Option<Self> {
        Some(self.patched(patch))
    }

    fn examine(&self, wants_line: bool, hunt: &Hunt) -> Result<(), Failure> {
        if wants_line {
            self.check(&hunt.budget).into_iter().try_for_each(|finding| finding.outcome)
        } else {
            self.verdict(&hunt.budget)
        }
    }

    fn passes(&self, budget: &Budget) -> bool {
        self.check(budget).iter().all(|finding| finding.outcome.is_ok())
    }

    fn wander(&self, pinned: &[Point], hunt: &Hunt) -> Option<(Self, usize)> {
        let cells = self.inner_cells().into_iter().filter(|cell| !pinned.contains(cell)).collect_vec();
        let pen = Some(Pen { cells, places: Vec::new(), ..Pen::free(self) }).filter(|pen| !pen.cells.is_empty())?;
        let changed =
            |next: &Self| pen.cells.iter().copied().filter(|&cell| next.at(cell) != self.at(cell)).collect_vec();
        let run = |index| {
            pen.anneal(
                self.clone(),
                |next| 0.1 * changed(next).len() as f64,
                &hunt.budget,
                hunt,
                &mut Random::for_case(hunt.seed, index),
            )
        };
        let mut batches = (0..).step_by(16).take_while(|_| !hunt.is_over());
        let mut mended = batches.find_map(|first| {
            (first..first + 16_u64).into_par_iter().filter_map(run).min_by_key(|it| changed(it).len())
        })?;
        // Whatever can be put back as it was is put back.
        let undone = |mended: &Self| {
            let edits =
                Self::edits(mended).into_iter().take_while(|_| !hunt.is_over()).map(|patch| mended.patched(&patch));
            edits
                .filter(|next| changed(next).len() < changed(mended).len())
                .find(|next| next.verdict(&hunt.budget).is_ok())
        };
        while let Some(nearer) = undone(&mended) {
            mended = nearer;
        }
        let count = changed(&mended).len();
        Some((mended, count))
    }
}

/// One gadget of a built-in set. It must hold beside its neighbours too, and keep what the construction relies on.
pub(crate) struct Member {
    pub set: Collection,
    pub name: String,
}

impl Member {
    /// Without each piece or edge in turn that can go, until none can; and their number.
    pub(crate) fn lightened(mut self, hunt: &Hunt) -> (Self, usize) {
        // One removal may free a piece that was tried before, so the turns go round.
        let (mut removed, mut turn, mut kept) = (0, 0, 0);
        loop {
            let removals = self.set.edits(&self.name).into_iter().filter(|edit| edit.is_removal).collect_vec();
            if kept >= removals.len() || !hunt.goes_on() {
                return (self, removed);
            }
            turn %= removals.len();
            match self.edited(&removals[turn].change).filter(|it| it.examine(false, hunt).is_ok()) {
                Some(lighter) => (self, removed, kept) = (lighter, removed + 1, 0),
                None => (turn, kept) = (turn + 1, kept + 1),
            }
        }
    }
}

impl Patient for Member {
    type Edit = Change;

    fn passes(&self, budget: &Budget) -> bool {
        self.set.check(std::slice::from_ref(&self.name), budget).iter().all(|checked| checked.finding.outcome.is_ok())
    }

    fn edits(&self) -> Vec<(Change, Vec<Place>)> {
        let drawing = &self.set.entry(&self.name).drawing;
        let placed = |Edit { change, .. }| (change.clone(), drawing.places(&change));
        self.set.edits(&self.name).into_iter().map(placed).collect()
    }

    fn knows_every_edit(&self) -> bool {
        self.set.edits_every_symbol()
    }

    fn edited(&self, change: &Change) -> Option<Self> {
        let drawing = self.set.entry(&self.name).drawing.clone().with(change.clone());
        Some(Self { set: self.set.redrawn(&self.name, &drawing).ok()?, name: self.name.clone() })
    }

    fn examine(&self, _: bool, hunt: &Hunt) -> Result<(), Failure> {
        let names = std::slice::from_ref(&self.name);
        // Most candidates have a claim that fails at once, beside others that would spend the whole budget.
        let brief = self.set.first_failure(names, Claims::BuiltIn, &hunt.budget.small());
        let failure = |claims| self.set.first_failure(names, claims, &hunt.budget);
        let has_own_claims = !self.set.entry(&self.name).has_built_in_claims();
        brief
            .and_then(
                |found| if found.finding.counterexample().is_some() { Some(found) } else { failure(Claims::BuiltIn) },
            )
            .or_else(|| has_own_claims.then(|| failure(Claims::Stated))?)
            .map_or(Ok(()), |checked| checked.finding.outcome)
    }
}
