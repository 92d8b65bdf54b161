//! A campaign: the saved cases, then many new ones in parallel, then the shrinking of what went wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;

use super::cases::{Case, Cases, Feedback, Origin, Schedule, Task};
use super::coverage::{Coverage, Rivals};
use super::mismatch::{Found, Mismatch, Provenance, SHRUNK, first_different};
use super::shrink::shrink;
use super::slips::{Agreed, require_code, try_slips};
use super::store::{Store, fingerprint};
use super::summary::{FEW_DISTINCT, MANY_CASES, Standing, Stop, Summary};
use super::{Comparison, Outcome, Shard, without_panic};
use crate::core::{Error, interrupt, work};

/// A run that has failed or run out of budget for this long, and has decided nothing, is not going to.
const PATIENCE: Duration = Duration::from_secs(60);
/// Nor is a premise going to be met that so many cases have missed, in all their attempts.
const HOPELESS_CASES: u64 = 12;
/// How many cases are drawn again, to see whether the source problem has more instances than the run met.
const PROBED_CASES: u64 = 1000;
/// The cases of a default run whose work cannot be counted.
const CASES_WITHOUT_WORK: u64 = 200;
const WORK_OF_A_SLIP: u64 = 30 * work::SECOND;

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
    pub(crate) length: Length,
    pub(crate) time: Option<Duration>,
    pub(crate) mutate: bool,
    pub(crate) shrink_time: Option<Duration>,
    pub(crate) fail_fast: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) store: Option<Store>,
}

/// When the cases end, if the time does not end them first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Length {
    /// After the reduction's own amount of work or number of cases.
    Default,
    /// Over all shards.
    Cases(u64),
    /// Never, or when an exhaustive run is complete.
    Endless,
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
    /// This shard's cases of the walk that are not yet decided or refused.
    unwalked: BTreeSet<u64>,
    /// For `--mutate`: the cases that agree, by their hashes, each with the lowest of its indices.
    agreed: BTreeMap<u64, (u64, Agreed)>,
}

/// What the cases of one run share.
struct Run<'a> {
    campaign: &'a Campaign,
    cases: &'a Cases,
    rivals: Rivals,
    ledger: Mutex<Ledger>,
    observer: &'a dyn Observer,
}

impl Campaign {
    /// The number of new cases that this run will try, if that is known.
    pub(crate) fn planned_cases(&self) -> Option<u64> {
        self.count().map(|count| count.div_ceil(self.shard.map_or(1, |shard| shard.count)))
    }

    fn count(&self) -> Option<u64> {
        let pipeline = &self.cases.judge.pipeline;
        match self.length {
            Length::Cases(count) => Some(count),
            Length::Default if pipeline.default_work.is_none() => Some(pipeline.default_cases),
            Length::Default if self.default_work().is_none() => Some(CASES_WITHOUT_WORK),
            Length::Default | Length::Endless => None,
        }
    }

    /// If the run finds its own sizes, the work of a default one.
    fn default_work(&self) -> Option<u64> {
        let is_free = !matches!(self.length, Length::Cases(_)) && self.cases.is_work_counted();
        self.cases.judge.pipeline.default_work.filter(|_| is_free)
    }

    pub(crate) fn summarise(&self, observer: &dyn Observer) -> Result<Summary, Error> {
        let (started, mut cases) = (Instant::now(), self.cases_for(self.time));
        if !matches!(cases.origin, Origin::Program(_)) {
            cases.judge.pipeline.generator().require_ready()?;
        }
        if self.mutate {
            require_code(&cases.judge)?;
        }
        let mut ledger = Ledger { summary: self.blank_summary(), ..Ledger::default() };
        let schedule = cases.schedule(self.default_work(), self.length == Length::Endless)?;
        self.replay_saved(&cases, &mut ledger)?;
        let run =
            Run { campaign: self, cases: &cases, rivals: Rivals::of(&cases), ledger: Mutex::new(ledger), observer };
        let Ledger { mut summary, regressions, finds, drafts, agreed, .. } = run.run(schedule)?;
        self.list_mismatches(&mut summary, regressions, finds, observer);
        for draft in drafts {
            if summary.mismatches.iter().all(|kept| !kept.file.is_empty() && kept.file != draft.display().to_string()) {
                let _ = std::fs::remove_file(draft);
            }
        }
        for problem in &mut summary.problems {
            if let (Some(store), Some(instance)) = (&self.store, &problem.instance) {
                let file = store.failures().save(instance).inspect_err(|fault| warn_unsaved(observer, fault));
                problem.replay = file.ok().map(|file| self.cases.judge.replay_command(&file));
            }
        }
        summary.small_space = summary.distinct < Some(FEW_DISTINCT) && self.has_few_instances(summary.counts.cases);
        if self.mutate && summary.standing() == Standing::Agrees {
            let agreed = agreed.into_values().sorted_by_key(|&(index, _)| index).map(|(_, case)| case).collect_vec();
            summary.mutants = Some(try_slips(&self.cases.judge, &agreed, WORK_OF_A_SLIP)?);
        }
        if interrupt::requested() {
            summary.stop(Stop::Signal);
            summary.mutants = None;
        }
        summary.close(self.shard, started.elapsed());
        Ok(summary)
    }

    /// The summary before any case.
    pub(crate) fn blank_summary(&self) -> Summary {
        let count = self.count().into_iter().flat_map(|count| ["--cases".to_owned(), count.to_string()]);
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

    fn list_mismatches(
        &self,
        summary: &mut Summary,
        regressions: Vec<Found>,
        finds: BTreeMap<u64, Comparison>,
        observer: &dyn Observer,
    ) {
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
                    if let Err(fault) = mismatch.save(&self.cases.judge, self.store.as_ref()) {
                        warn_unsaved(observer, &fault);
                    }
                    summary.add_mismatch(mismatch);
                }
            }
        }
    }

    /// Whether so many cases of the source problem's own are as monotonous, so that nothing is amiss.
    pub(super) fn has_few_instances(&self, count: u64) -> bool {
        if matches!(self.cases.origin, Origin::Program(_)) || interrupt::requested() {
            return false;
        }
        let instances = without_panic(|| self.cases.unrestricted(count.clamp(MANY_CASES, PROBED_CASES) as usize));
        instances.is_ok_and(|all| all.iter().map(|instance| instance.text()).unique().count() < FEW_DISTINCT as usize)
    }
}

/// The report still shows the case, which matters more than its file.
fn warn_unsaved(observer: &dyn Observer, fault: &Error) {
    observer.warn(&format!("a case could not be saved: {fault}"));
}

impl Run<'_> {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(self, mut schedule: Schedule) -> Result<Ledger, Error> {
        while let Some(round) = schedule.next_round() {
            let lessons: Vec<_> =
                self.tasks(schedule.by_ref().take(round)).par_bridge().map(|it| self.case(&it)).collect();
            if lessons.len() < round {
                return self.finish(&schedule);
            }
            schedule.learn(lessons);
        }
        let own = self.tasks(schedule.by_ref()).filter(|task| self.campaign.owns(task.index));
        own.par_bridge().for_each(|task| _ = self.case(&task));
        self.finish(&schedule)
    }

    /// Those that come before the run is over.
    fn tasks(&self, tasks: impl Iterator<Item = Task> + Send) -> impl Iterator<Item = Task> + Send {
        tasks.take_while(|task| {
            let mut ledger = self.ledger();
            let is_wanted = self.campaign.count().is_none_or(|count| task.index < count);
            if task.walked.is_some() && (self.campaign.owns(task.index) || !is_wanted) {
                ledger.unwalked.insert(task.index);
            }
            let is_late = is_wanted && self.cases.judge.budget.is_called_off();
            ledger.summary.out_of_time |= is_late;
            is_wanted && !is_late && !ledger.summary.interrupted
        })
    }

    fn case(&self, task: &Task) -> Feedback {
        let started = Instant::now();
        let (case, feedback) = self.cases.run(task);
        // A case that the end of the run cut short was never given its budget, so it does not count.
        if !case.comparison.is_decided() && self.cases.judge.budget.is_called_off() {
            self.ledger().summary.out_of_time = true;
        } else if self.campaign.owns(task.index) {
            self.rivals.meet(&case.comparison);
            self.observer.case_done();
            self.enter(task.index, case, started.elapsed());
        }
        feedback
    }

    fn enter(&self, index: u64, case: Case, elapsed: Duration) {
        let (campaign, ledger) = (self.campaign, &mut *self.ledger());
        ledger.summary.count(index, &case, elapsed);
        let is_unknown = matches!(case.comparison.outcome, Outcome::Undecided(_) | Outcome::Failed(_));
        if case.style.is_none() && !is_unknown || case.follows_refused_walk {
            ledger.unwalked.remove(&index);
        }
        if campaign.mutate && matches!(case.comparison.outcome, Outcome::Agree(..)) {
            let new = || (index, Agreed::of(&case.comparison));
            let (lowest, _) = ledger.agreed.entry(fingerprint(case.comparison.source())).or_insert_with(new);
            *lowest = index.min(*lowest);
        }
        let counts = ledger.summary.counts;
        let is_tired = counts.elapsed > PATIENCE && (counts.failed > 0 || counts.undecided >= HOPELESS_CASES);
        let is_hopeless = counts.undecided + counts.skipped == counts.cases
            && (is_tired || counts.redrawn > 0 && counts.skipped >= HOPELESS_CASES);
        if is_hopeless {
            ledger.summary.stop(Stop::GaveUp);
        }
        if !case.comparison.is_mismatch() || ledger.finds.range(..index).count() >= SHRUNK {
            return;
        }
        // It is saved at once, so that it outlives even a killed process. If that fails, the second try says so.
        let source = case.comparison.source();
        if let Some(store) = campaign.store.as_ref().filter(|store| !store.path_of(source).exists()) {
            ledger.drafts.extend(store.save(source));
        }
        if campaign.fail_fast {
            ledger.summary.stop(Stop::FirstMismatch);
        } else if ledger.finds.is_empty() {
            let name = &ledger.summary.name;
            self.observer.warn(&format!("{name}: case {index} is a mismatch; it is shrunk when the cases are done"));
        }
        ledger.finds.insert(index, case.comparison);
    }

    fn finish(self, schedule: &Schedule) -> Result<Ledger, Error> {
        let mut ledger = std::mem::take(&mut *self.ledger());
        let first_gap = ledger.unwalked.first().copied().unwrap_or(u64::MAX);
        let summary = &mut ledger.summary;
        let mut lines_not_run = BTreeSet::new();
        // If the code failed or the run stopped early, what did not run says nothing about the cases.
        if !summary.interrupted && summary.counts.failed == 0 && !interrupt::requested() {
            for stage in &self.cases.judge.pipeline.stages {
                lines_not_run.extend(stage.lines_not_run()?);
            }
        }
        let complete = schedule.covered.iter().take_while(|&&(next, _)| next <= first_gap);
        summary.coverage = Coverage {
            complete: complete.map(|(_, what)| what.clone()).collect(),
            sizes_stopped_at: schedule.sizes_stopped_at(),
            unrefuted_rivals: self.rivals.unrefuted(),
            lines_not_run,
        };
        summary.out_of_time &= !interrupt::requested();
        summary.cut_short = summary.out_of_time && self.campaign.length == Length::Default;
        // Running out of cases or time is how a random campaign ends, but it leaves a listing unfinished.
        if matches!(self.cases.origin, Origin::Exhaustive) {
            if let Some(fault) = &schedule.fault_of_walk {
                return Err(Error::Usage(format!("--exhaustive: {fault}")));
            } else if schedule.is_walking() || summary.out_of_time {
                summary.stop(Stop::Unfinished);
            }
        }
        Ok(ledger)
    }
}
