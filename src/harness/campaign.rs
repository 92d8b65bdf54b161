//! A campaign: the saved cases, then many new ones in parallel, then the shrinking of what went wrong.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::cases::{draw_size, generated_case, random_case};
use super::judge::without_panic;
use super::summary::{Balance, LISTED, Trouble};
use super::{Comparison, Counts, Judge, Mismatch, Origin, Outcome, Premise, Shard, Store, Summary, shrink};
use crate::core::{Error, Evidence, Instance, Random, interrupt};

/// A program that has failed this long, and has never worked, is not going to.
const PATIENCE: Duration = Duration::from_secs(60);

/// Hears of a campaign's progress, from any thread.
pub(crate) trait Observer: Sync {
    fn case_done(&self) {}
    fn warn(&self, _message: &str) {}
}

impl Observer for () {}

#[derive(Clone)]
pub(crate) struct Campaign {
    pub judge: Judge,
    pub premise: Premise,
    pub origin: Origin,
    pub seed: u64,
    pub size: usize,
    /// Over all shards. With `None`, cases run until the time is up or the listing ends.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Option<Shard>,
    pub store: Option<Store>,
}

/// A mismatch as it was found.
struct Find {
    comparison: Comparison,
    /// The file that keeps it safe until its shrunk form is saved, if this run made that file.
    draft: Option<PathBuf>,
}

#[derive(Default)]
struct Ledger {
    summary: Summary,
    /// The mismatches of the lowest indices.
    finds: BTreeMap<u64, Find>,
}

impl Campaign {
    /// The reduction's default campaign, which saves nothing.
    pub(crate) fn new(judge: Judge, seed: u64) -> Self {
        let (size, cases) = (judge.pipeline.default_size, Some(judge.pipeline.default_cases));
        Self {
            judge,
            premise: Premise::default(),
            origin: Origin::Random,
            seed,
            size,
            cases,
            time: None,
            shard: None,
            store: None,
        }
    }

    /// The number of new cases that this run will try, if that is known.
    pub(crate) fn planned_cases(&self) -> Option<u64> {
        self.cases.map(|cases| cases.div_ceil(self.shard.map_or(1, |shard| shard.count)))
    }

    pub(crate) fn run(&self, observer: &dyn Observer) -> Result<Summary, Error> {
        let mut summary = self.blank_summary();
        let regressions = self.replay_saved(&mut summary)?;
        let Ledger { mut summary, finds } = self.run_cases(summary, observer)?;
        let drafts: Vec<PathBuf> = finds.values().filter_map(|find| find.draft.clone()).collect();
        let found = regressions.into_iter().map(|(path, comparison)| (None, Some(path), comparison));
        let found: Vec<_> =
            found.chain(finds.into_iter().map(|(index, find)| (Some(index), None, find.comparison))).collect();
        let shrunk: Vec<_> = found
            .into_par_iter()
            .map(|(case, path, comparison)| self.shrink(case, path, comparison))
            .collect::<Result<_, _>>()?;
        shrunk.into_iter().for_each(|mismatch| summary.add_mismatch(mismatch));
        for draft in
            drafts.iter().filter(|draft| summary.mismatches.iter().all(|kept| kept.file != draft.display().to_string()))
        {
            let _ = std::fs::remove_file(draft);
        }
        for problem in &mut summary.problems {
            if let (Some(store), Some(instance)) = (&self.store, &problem.instance) {
                problem.replay = Some(self.judge.replay_command(&store.failures().save(instance)?));
            }
        }
        summary.interrupted |= interrupt::requested();
        Ok(summary)
    }

    fn blank_summary(&self) -> Summary {
        let limits = [("--size", Some(self.size as u64)), ("--cases", self.cases)];
        let limits =
            limits.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?.to_string()])).flatten();
        Summary {
            name: self.judge.pipeline.name.clone(),
            arguments: [self.judge.arguments(), self.premise.arguments(), self.origin.arguments(), limits.collect()]
                .concat(),
            evidence: Evidence::ALL.map(|evidence| (evidence, Balance::default())).into(),
            parts: self.judge.pipeline.parts().into_iter().map(|name| (name, 0)).collect(),
            ..Summary::default()
        }
    }

    /// Returns the saved cases that still disagree.
    fn replay_saved(&self, summary: &mut Summary) -> Result<Vec<(PathBuf, Comparison)>, Error> {
        let Some(store) = &self.store else { return Ok(Vec::new()) };
        let saved = store.load(&self.judge.pipeline)?.into_par_iter();
        let mut regressions = Vec::new();
        for (path, (outcome, comparison)) in
            saved.map(|(path, instance)| (path, self.try_case(&self.judge, &instance))).collect::<Vec<_>>()
        {
            summary.saved += u64::from(!matches!(outcome, Outcome::Refused(_)));
            match (&outcome, comparison) {
                (Outcome::Mismatch(_), Some(comparison)) => regressions.push((path, comparison)),
                (Outcome::Undecided(reason) | Outcome::Failed(reason), _) => {
                    summary.saved_undecided += 1;
                    let (failed, replay) =
                        (matches!(outcome, Outcome::Failed(_)), Some(self.judge.replay_command(&path)));
                    summary.problems.push(Trouble {
                        case: None,
                        failed,
                        reason: reason.clone(),
                        replay,
                        instance: None,
                    });
                }
                _ => {}
            }
        }
        Ok(regressions)
    }

    fn run_cases(&self, summary: Summary, observer: &dyn Observer) -> Result<Ledger, Error> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let judge = Judge { budget: self.judge.budget.called_off_at(deadline), ..self.judge.clone() };
        let ledger = Mutex::new(Ledger { summary, ..Ledger::default() });
        let lock = || ledger.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let listed = self.listing()?.take_while(|_| !judge.budget.is_called_off() && !lock().summary.interrupted);
        listed.filter(|&(index, _)| self.shard.is_none_or(|shard| shard.owns(index))).par_bridge().try_for_each(
            |(index, given)| {
                let started = Instant::now();
                let (size, instance) = self.make_case(&judge, index, given);
                let (outcome, comparison) = match &instance {
                    Ok(instance) => self.try_case(&judge, instance),
                    Err(failure) => (Outcome::Failed(failure.clone()), None),
                };
                // A case that the end of the run cut short was never given its budget, so it does not count.
                if matches!(outcome, Outcome::Undecided(_) | Outcome::Failed(_)) && judge.budget.is_called_off() {
                    return Ok(());
                }
                let mut ledger = lock();
                ledger.count(size, &outcome, comparison.as_ref(), started.elapsed());
                observer.case_done();
                match (&outcome, comparison) {
                    (Outcome::Mismatch(_), Some(comparison)) => self.keep(&mut ledger, index, comparison, observer)?,
                    (Outcome::Undecided(reason) | Outcome::Failed(reason), _) => {
                        let (failed, reason) = (matches!(outcome, Outcome::Failed(_)), reason.clone());
                        ledger.summary.problems.push(Trouble {
                            case: Some(index),
                            failed,
                            reason,
                            replay: None,
                            instance: instance.ok(),
                        });
                        ledger.summary.keep_first_problems();
                    }
                    _ => {}
                }
                Ok::<_, Error>(())
            },
        )?;
        Ok(std::mem::take(&mut *lock()))
    }

    /// Each case's index, with its instance if the instances are listed and not drawn.
    fn listing(&self) -> Result<impl Iterator<Item = (u64, Option<Instance>)> + Send + use<>, Error> {
        let source = self.judge.pipeline.source;
        let instances: Box<dyn Iterator<Item = Option<Instance>> + Send> = match self.origin {
            Origin::Exhaustive => {
                let cannot =
                    || Error::Usage(format!("--exhaustive: the instances of {} cannot be listed", source.name));
                Box::new(source.enumerate(self.size).ok_or_else(cannot)?.map(Some))
            }
            _ => Box::new(std::iter::repeat(None)),
        };
        Ok((0..self.cases.unwrap_or(u64::MAX)).zip(instances))
    }

    /// The case with the size that it counts under: for a listed one, its own measure.
    pub(super) fn make_case(
        &self,
        judge: &Judge,
        index: u64,
        given: Option<Instance>,
    ) -> (usize, Result<Instance, String>) {
        if let Some(instance) = given {
            return (instance.measure() as usize, Ok(instance));
        }
        let mut random = Random::for_case(self.seed, index);
        let size = draw_size(&mut random, self.size);
        let instance = match &self.origin {
            Origin::Program(program) => generated_case(&judge.pipeline, program, &mut random, size, &judge.budget),
            _ => without_panic(|| random_case(&judge.pipeline, &self.premise, &mut random, index, size)),
        };
        (size, instance)
    }

    fn try_case(&self, judge: &Judge, instance: &Instance) -> (Outcome, Option<Comparison>) {
        match self.premise.admits(instance, &judge.budget) {
            Ok(true) => {
                let comparison = judge.compare(instance);
                (comparison.outcome.clone(), Some(comparison))
            }
            Ok(false) => (Outcome::Refused("outside the premise".to_owned()), None),
            Err(failure) => (Outcome::Failed(failure), None),
        }
    }

    /// Saves a mismatch at once, so that it outlives even a killed process.
    fn keep(
        &self,
        ledger: &mut Ledger,
        index: u64,
        comparison: Comparison,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        if ledger.finds.range(..index).count() >= LISTED {
            return Ok(());
        }
        let source = &comparison.links[0].instance;
        let draft = self
            .store
            .as_ref()
            .filter(|store| !store.path_of(source).exists())
            .map(|store| store.save(source))
            .transpose()?;
        if ledger.finds.is_empty() {
            observer.warn(&format!(
                "{}: case {index} is a mismatch; it is shrunk when the cases are done",
                self.judge.pipeline.name
            ));
        }
        ledger.finds.insert(index, Find { comparison, draft });
        if ledger.finds.len() > LISTED
            && let Some((_, Find { draft: Some(draft), .. })) = ledger.finds.pop_last()
        {
            let _ = std::fs::remove_file(draft);
        }
        Ok(())
    }

    fn shrink(&self, case: Option<u64>, saved_as: Option<PathBuf>, found: Comparison) -> Result<Mismatch, Error> {
        let before = found.links[0].instance.text();
        let comparison = without_panic(|| shrink::minimise(&self.judge, &self.premise, found.clone())).unwrap_or(found);
        let (source, target) = (&comparison.links[0], &comparison.links[comparison.links.len() - 1]);
        let instance = source.instance.text();
        let file = match (saved_as.filter(|_| instance == before), &self.store) {
            (Some(path), _) => path,
            (None, Some(store)) => store.save(&source.instance)?,
            (None, None) => PathBuf::new(),
        };
        let reason = comparison.outcome.reason().unwrap_or_default().to_owned();
        let (replay, blame) = (self.judge.replay_command(&file), self.judge.blame(&comparison));
        if self.store.is_some() {
            let lines = [Some(&reason), blame.as_ref(), Some(&replay)];
            Store::save_findings(&file, &comparison, &itertools::join(lines.into_iter().flatten(), "\n"))?;
        }
        let (file, source, target) = (file.display().to_string(), source.verdict(), target.verdict());
        let (cases, from_saved) = (case.into_iter().collect(), case.is_none());
        Ok(Mismatch {
            file,
            replay,
            source,
            target,
            reason,
            blame,
            instance,
            cases,
            from_saved,
            comparison: Some(comparison),
        })
    }
}

impl Ledger {
    fn count(&mut self, size: usize, outcome: &Outcome, comparison: Option<&Comparison>, elapsed: Duration) {
        let counts =
            Counts { nodes: comparison.map_or(0, |comparison| comparison.nodes), elapsed, ..Counts::of(outcome) };
        let summary = &mut self.summary;
        summary.counts.add(counts);
        summary.sizes.entry(size).or_default().add(counts);
        // Only a decided case has put its parts to the test.
        if let Some(comparison) = comparison.filter(|comparison| comparison.evidence.is_some()) {
            summary.add_parts(&comparison.parts);
        }
        if let Outcome::Agree(_, evidence) = *outcome {
            summary.add_balance(evidence, Balance { yes: counts.yes, no: counts.no });
        }
        summary.interrupted |= summary.counts.failed == summary.counts.cases && summary.counts.elapsed > PATIENCE;
    }
}
