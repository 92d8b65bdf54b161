//! A campaign: the saved cases, then many new ones in parallel, then the shrinking of what went wrong.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;

use super::cases::{Case, Cases, Origin};
use super::counts::Shard;
use super::judge::Comparison;
use super::mismatch::{Found, Mismatch, Provenance, SHRUNK, first_different};
use super::shrink::shrink;
use super::store::Store;
use super::summary::{FEW_DISTINCT, MANY_CASES, Stop, Summary};
use crate::core::{Error, interrupt};

/// A run that has failed or run out of budget for this long, and has decided nothing, is not going to.
const PATIENCE: Duration = Duration::from_secs(60);
/// Nor is a premise going to be met that so many cases have missed, in all their attempts.
const HOPELESS_CASES: u64 = 12;
/// How many cases are drawn again, to see whether the source problem has more instances than the run met.
const PROBED_CASES: usize = 1000;

/// Hears of a campaign's progress, from any thread.
pub(crate) trait Observer: Sync {
    fn case_done(&self) {}
    fn warn(&self, _message: &str) {}
}

impl Observer for () {}

/// What `reductio verify` runs for one reduction. The crate's front page has an example.
#[derive(Clone)]
pub struct Campaign {
    pub(crate) cases: Cases,
    /// Over all shards. With `None`, cases run until the time is up or the listing ends.
    pub(crate) count: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) shrink_time: Option<Duration>,
    pub(crate) fail_fast: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) store: Option<Store>,
}

#[derive(Default)]
struct Ledger {
    summary: Summary,
    /// The saved cases that still disagree.
    regressions: Vec<Found>,
    /// The mismatches of the lowest indices.
    finds: BTreeMap<u64, Comparison>,
    /// The files that keep those safe until their shrunk forms are saved.
    drafts: Vec<PathBuf>,
}

impl Campaign {
    /// The number of new cases that this run will try, if that is known.
    pub(crate) fn planned_cases(&self) -> Option<u64> {
        self.count.map(|count| count.div_ceil(self.shard.map_or(1, |shard| shard.count)))
    }

    pub(crate) fn summarise(&self, observer: &dyn Observer) -> Result<Summary, Error> {
        let (started, cases) = (Instant::now(), self.cases_for(self.time));
        if !matches!(cases.origin, Origin::Program(_)) {
            cases.judge.pipeline.generator().require_ready()?;
        }
        let mut ledger = Ledger { summary: self.blank_summary(), ..Ledger::default() };
        self.replay_saved(&cases, &mut ledger)?;
        let Ledger { mut summary, regressions, finds, drafts } = self.run_cases(&cases, ledger, observer)?;
        self.list_mismatches(&mut summary, regressions, finds)?;
        for draft in drafts {
            if summary.mismatches.iter().all(|kept| kept.file != draft.display().to_string()) {
                let _ = std::fs::remove_file(draft);
            }
        }
        for problem in &mut summary.problems {
            if let (Some(store), Some(instance)) = (&self.store, &problem.instance) {
                problem.replay = Some(self.cases.judge.replay_command(&store.failures().save(instance)?));
            }
        }
        if interrupt::requested() {
            summary.stop(Stop::Signal);
        }
        summary.small_space = summary.distinct < Some(FEW_DISTINCT) && self.has_few_instances(summary.counts.cases)?;
        summary.close(self.shard, started.elapsed());
        Ok(summary)
    }

    /// The summary before any case.
    pub(crate) fn blank_summary(&self) -> Summary {
        let count = self.count.iter().flat_map(|count| ["--cases".to_owned(), count.to_string()]);
        Summary::new(&self.cases.judge, self.cases.arguments().into_iter().chain(count).collect())
    }

    /// The cases, with everything called off after `time`.
    fn cases_for(&self, time: Option<Duration>) -> Cases {
        let mut cases = self.cases.clone();
        cases.judge.budget = cases.judge.budget.called_off_at(time.and_then(|time| Instant::now().checked_add(time)));
        cases
    }

    fn owns(&self, index: u64) -> bool {
        self.shard.is_none_or(|shard| shard.owns(index))
    }

    fn replay_saved(&self, cases: &Cases, ledger: &mut Ledger) -> Result<(), Error> {
        let Some(store) = &self.store else { return Ok(()) };
        let saved = store.load(&cases.judge.pipeline)?;
        let comparisons: Vec<_> = saved.par_iter().map(|case| cases.compare(&case.instance)).collect();
        for (case, mut comparison) in saved.into_iter().zip(comparisons) {
            comparison.warnings.extend(case.warnings.iter().map(ToString::to_string));
            ledger.summary.count_saved(&comparison, cases.judge.replay_command(&case.path));
            if comparison.is_mismatch() {
                ledger.regressions.push(Found { comparison, provenance: Provenance::Saved(case.path) });
                if self.fail_fast {
                    ledger.summary.stop(Stop::FirstMismatch);
                }
            }
        }
        Ok(())
    }

    fn run_cases(&self, cases: &Cases, ledger: Ledger, observer: &dyn Observer) -> Result<Ledger, Error> {
        let ledger = Mutex::new(ledger);
        let lock = || ledger.lock().unwrap_or_else(PoisonError::into_inner);
        // Running out of cases or time is how a random campaign ends, but it leaves a listing unfinished.
        let leave_out = || {
            if matches!(cases.origin, Origin::Exhaustive) {
                lock().summary.stop(Stop::Unfinished);
            }
        };
        let goes_on = |index: u64| {
            let is_over = self.count.is_some_and(|count| index >= count) || cases.judge.budget.is_called_off();
            if is_over {
                leave_out();
            }
            !is_over && !lock().summary.interrupted
        };
        let listing = cases.listing()?.take_while(|&(index, _)| goes_on(index)).filter(|&(index, _)| self.owns(index));
        listing.par_bridge().try_for_each(|(index, listed)| {
            let started = Instant::now();
            let case = cases.run(index, listed);
            // A case that the end of the run cut short was never given its budget, so it does not count.
            if !case.comparison.is_decided() && cases.judge.budget.is_called_off() {
                leave_out();
                return Ok(());
            }
            observer.case_done();
            self.enter(&mut lock(), index, case, started.elapsed(), observer)
        })?;
        Ok(std::mem::take(&mut *lock()))
    }

    fn enter(
        &self,
        ledger: &mut Ledger,
        index: u64,
        case: Case,
        elapsed: Duration,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        ledger.summary.count(index, &case, elapsed);
        let counts = ledger.summary.counts;
        let is_tired = counts.elapsed > PATIENCE && (counts.failed > 0 || counts.undecided >= HOPELESS_CASES);
        let is_hopeless = counts.undecided + counts.skipped == counts.cases
            && (is_tired || counts.redrawn > 0 && counts.skipped >= HOPELESS_CASES);
        if is_hopeless {
            ledger.summary.stop(Stop::GaveUp);
        }
        if !case.comparison.is_mismatch() || ledger.finds.range(..index).count() >= SHRUNK {
            return Ok(());
        }
        // It is saved at once, so that it outlives even a killed process.
        let source = case.comparison.source();
        if let Some(store) = self.store.as_ref().filter(|store| !store.path_of(source).exists()) {
            ledger.drafts.push(store.save(source)?);
        }
        if self.fail_fast {
            ledger.summary.stop(Stop::FirstMismatch);
        } else if ledger.finds.is_empty() {
            let name = &ledger.summary.name;
            observer.warn(&format!("{name}: case {index} is a mismatch; it is shrunk when the cases are done"));
        }
        ledger.finds.insert(index, case.comparison);
        Ok(())
    }

    fn list_mismatches(
        &self,
        summary: &mut Summary,
        regressions: Vec<Found>,
        finds: BTreeMap<u64, Comparison>,
    ) -> Result<(), Error> {
        let cases = self.cases_for(self.shrink_time);
        let shrunk = |found: &Found| Mismatch::new(&cases.judge, found.clone(), shrink(&cases, &found.comparison));
        let saved: Vec<_> = regressions.par_iter().map(shrunk).collect();
        let finds =
            finds.into_iter().map(|(index, comparison)| Found { comparison, provenance: Provenance::Case(index) });
        let finds = finds.take(if self.fail_fast { 1 } else { SHRUNK }).collect_vec();
        let in_batches = finds
            .chunks(rayon::current_num_threads())
            .flat_map(|batch| batch.par_iter().map(shrunk).collect::<Vec<_>>());
        for mut mismatch in saved.into_iter().chain(first_different(in_batches)) {
            // In a shard, a saved case may be another shard's find, which must not hide this one's.
            let twin = summary.mismatches.iter_mut().find(|listed| self.shard.is_none() && listed.is_like(&mismatch));
            match twin {
                Some(listed) if listed.instance != mismatch.instance => listed.absorb(mismatch),
                _ => {
                    mismatch.save(&self.cases.judge, self.store.as_ref())?;
                    summary.add_mismatch(mismatch);
                }
            }
        }
        Ok(())
    }

    /// Whether so many cases of the source problem's own are as monotonous, so that nothing is amiss.
    pub(super) fn has_few_instances(&self, count: u64) -> Result<bool, Error> {
        if matches!(self.cases.origin, Origin::Program(_)) || interrupt::requested() {
            return Ok(false);
        }
        let own = self.cases.listing()?.filter(|&(index, _)| self.owns(index)).take(count.max(MANY_CASES) as usize);
        let instances = own.filter_map(|(index, listed)| self.cases.unrestricted(index, listed)).take(PROBED_CASES);
        Ok(instances.map(|instance| instance.text()).unique().nth(FEW_DISTINCT as usize - 1).is_none())
    }
}
