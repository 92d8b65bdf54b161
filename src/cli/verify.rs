//! `verify` and `merge`.

use std::path::Path;
use std::time::Instant;

use super::arguments::{Merge, ReportFiles, Verify};
use super::certificate::read_json;
use super::output::{Exit, Progress, warn};
use super::selection::{Sources, checked_size, configure, fresh_seed};
use super::{Context, signals};
use crate::core::{Error, Pipeline, Source, interrupt, write_atomically};
use crate::harness::{self, Campaign, Origin, Premise, Program, Report, Standing, Stop, Store};
use crate::reductions::registry;
use crate::report::{html, junit, text};

const DEFAULT_EXHAUSTIVE_SIZE: usize = 2;

pub(super) fn verify(arguments: &Verify, context: &Context) -> Result<Exit, Error> {
    // Shards that each drew their own seed could never be merged.
    let seed = arguments.seed.unwrap_or_else(|| if arguments.shard.is_some() { 0 } else { fresh_seed() });
    let pipelines = configure(&chosen_pipelines(arguments)?, Sources::Generated, &context.settings)?;
    let campaigns: Vec<Campaign> =
        pipelines.into_iter().map(|pipeline| campaign(arguments, pipeline, seed, context)).collect::<Result<_, _>>()?;
    signals::stop_gently();
    let (started, count) = (Instant::now(), campaigns.len());
    let mut report = Report::new(seed, arguments.shard, Vec::new());
    for (done, mut campaign) in campaigns.into_iter().enumerate() {
        campaign.time = arguments.time.map(|time| time.saturating_sub(started.elapsed()) / (count - done) as u32);
        let mut summary = campaign.blank_summary();
        if arguments.fail_fast && report.standing() == Standing::Mismatch {
            summary.stop(Stop::FirstMismatch);
        } else {
            summary = campaign.run(&Progress::new(&summary.name, campaign.planned_cases()))?;
        }
        report.reductions.push(summary);
    }
    interrupt::acknowledge();
    publish(&report, &arguments.files, context)
}

fn chosen_pipelines(arguments: &Verify) -> Result<Vec<Pipeline>, Error> {
    if let Some(outside) = arguments.comparison.outside_pipeline()? {
        return Ok(vec![outside]);
    }
    if !arguments.reductions.is_empty() {
        return arguments.reductions.iter().map(|name| registry::reduction(name)).collect();
    }
    let has_evidence =
        |pipeline: &Pipeline| arguments.comparison.evidence.is_none_or(|evidence| pipeline.offers(evidence));
    Ok(registry::reductions()
        .into_iter()
        .filter(|pipeline| !pipeline.is_known_wrong() && has_evidence(pipeline))
        .collect())
}

fn campaign(arguments: &Verify, pipeline: Pipeline, seed: u64, context: &Context) -> Result<Campaign, Error> {
    let source = pipeline.source;
    let mut campaign = Campaign::new(arguments.comparison.judge(pipeline, context)?, seed);
    let filter = arguments.filter.as_ref().map(|command| Program::new("filter", command));
    campaign.store = Some(Store::new(&arguments.out, &campaign.cases.judge.pipeline));
    (campaign.shard, campaign.fail_fast) = (arguments.shard, arguments.fail_fast);
    campaign.shrink_time = Some(arguments.shrink_time);
    if arguments.cases.is_some() || arguments.time.is_some() || arguments.exhaustive {
        campaign.count = arguments.cases;
    }
    let cases = &mut campaign.cases;
    cases.premise = Premise::new(source, &arguments.shape, filter)?;
    if let Some(command) = &arguments.generator {
        cases.origin = Origin::Program(Program::new("generator", command));
    } else if arguments.exhaustive {
        (cases.origin, cases.size) = (Origin::Exhaustive, DEFAULT_EXHAUSTIVE_SIZE);
    }
    cases.size = checked_size(source, arguments.size.unwrap_or(cases.size))?;
    Ok(campaign)
}

pub(super) fn merge(arguments: &Merge, context: &Context) -> Result<Exit, Error> {
    let read = |path: &Path| {
        Ok((path.display().to_string(), read_json(&Source::open(path)?, "a report of `verify --format json`")?))
    };
    let reports: Vec<_> = arguments.reports.iter().map(|path| read(path)).collect::<Result<_, Error>>()?;
    publish(&harness::merge(&reports)?, &arguments.files, context)
}

/// Every destination is tried, so that one full disk does not lose the others.
fn publish(report: &Report, files: &ReportFiles, context: &Context) -> Result<Exit, Error> {
    report.reductions.iter().flat_map(text::warnings).for_each(warn);
    let printed = context.output.result(report, || text::render(report));
    let junit = files.junit.as_ref().map_or(Ok(()), |path| write_atomically(path, junit::render(report)?));
    let html =
        files.html.as_ref().map_or(Ok(()), |path| write_atomically(path, html::report_page(report, &context.budget)));
    printed.and(junit).and(html).map(|()| report.standing().into())
}
