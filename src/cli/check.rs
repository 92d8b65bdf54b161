//! `check`.

use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};

use super::arguments::Check;
use super::output::Exit;
use super::selection::{Sources, configure, read};
use super::{Context, stop_gently_on_signals};
use crate::core::{Error, Verdict};
use crate::harness::{Comparison, Judge, Outcome, Standing};
use crate::reductions::registry;
use crate::report::text::indented;

pub(super) fn check(arguments: &Check, context: &Context) -> Result<Exit, Error> {
    let (pipeline, files) = match (arguments.comparison.outside_pipeline()?, &arguments.operands[..]) {
        (Some(outside), files) => (outside, files),
        (None, [name, files @ ..]) if !files.is_empty() => (registry::reduction(&name.to_string_lossy())?, files),
        (None, _) => return Err(Error::Usage("check needs a reduction and at least one file".to_owned())),
    };
    let pipeline = configure(&[pipeline], Sources::Files, &context.settings)?.remove(0);
    let instances: Vec<_> =
        files.iter().map(|file| read(pipeline.source, Path::new(file), &context.settings)).try_collect()?;
    let judge = arguments.comparison.judge(pipeline, context)?;
    stop_gently_on_signals();
    let (mut results, mut text, mut standing) = (Vec::new(), String::new(), Standing::Agrees);
    for (file, instance) in files.iter().map(|file| file.to_string_lossy()).zip(&instances) {
        let comparison = judge.compare(instance);
        if let Outcome::Refused(cause) = &comparison.outcome {
            return Err(Error::Usage(format!("{file}: {} does not take this instance: {cause}", judge.pipeline.name)));
        }
        standing = standing.max((&comparison.outcome).into());
        let (result, lines) = describe(&file, &comparison, &judge);
        results.push(result);
        text += &lines;
    }
    context.output.result(json!({ "results": results }), || text)?;
    Ok(standing.into())
}

fn describe(file: &str, comparison: &Comparison, judge: &Judge) -> (Value, String) {
    let outcome = match Standing::from(&comparison.outcome) {
        Standing::Agrees => "agree",
        Standing::Mismatch => "mismatch",
        Standing::Inconclusive => "undecided",
    };
    let links = &comparison.links;
    let target = links.get(judge.pipeline.stages.len()).map_or(Verdict::Unknown, |link| link.verdict());
    let stages = links
        .iter()
        .map(|link| json!({ "problem": link.instance.problem(), "answer": link.verdict(), "value": link.value() }));
    let (reason, blame) = (comparison.outcome.reason(), judge.blame(comparison));
    let result = json!({
        "file": file, "source": links[0].verdict(), "target": target, "outcome": outcome, "evidence": comparison.evidence,
        "reason": reason, "blame": blame, "stages": stages.collect_vec(), "nodes": comparison.nodes,
    });
    let evidence = comparison.evidence.map(|evidence| format!("; evidence {evidence}")).unwrap_or_default();
    let details = reason.map(str::to_owned).into_iter().chain(blame.map(|blame| format!("blame: {blame}"))).join("\n");
    (
        result,
        format!(
            "{file}: {outcome} ({}{evidence})\n{}",
            links.iter().map(|link| link.describe()).join(", "),
            indented(&details)
        ),
    )
}
