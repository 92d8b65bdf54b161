//! `list` and `completions`.

use std::ffi::OsStr;
use std::path::PathBuf;

use itertools::Itertools;
use serde_json::json;

use super::arguments;
use super::context::Context;
use super::output::{Exit, print};
use crate::core::{Error, Evidence, Pipeline, ProblemKind};
use crate::registry::Registry;
use crate::report::text::{indented, table};

pub(super) fn list(context: &Context) -> Result<Exit, Error> {
    let Registry { problems, reductions: pipelines, gadget_sets, .. } = &context.registry;
    let (variants, sound): (Vec<_>, Vec<_>) = pipelines.iter().partition(|pipeline| pipeline.is_known_wrong);
    let evidence =
        |pipeline: &Pipeline| Evidence::ALL.into_iter().filter(|&evidence| pipeline.offers(evidence)).collect_vec();
    let describe = |pipelines: &[&Pipeline]| {
        let one = |it: &&Pipeline| json!({ "name": it.name, "summary": it.summary, "evidence": evidence(it), "size": it.default_size, "cases": it.default_cases });
        pipelines.iter().map(one).collect_vec()
    };
    let size = |kind: &ProblemKind| kind.generator().ok().map(|generator| generator.default_size());
    let shapes_of = |kind: &ProblemKind| kind.generator().map(|generator| generator.shapes()).unwrap_or_default();
    let shapes =
        problems.iter().flat_map(|kind| shapes_of(kind).into_iter().map(|shape| (&kind.name, shape))).collect_vec();
    let sets = gadget_sets.iter().map(|set| set.name.as_str()).collect_vec();
    let json = json!({
        "problems": problems.iter().map(|kind| json!({ "name": kind.name, "summary": kind.summary, "size": size(kind) })).collect_vec(),
        "reductions": describe(&sound),
        "variants": describe(&variants),
        "shapes": shapes.iter().map(|(problem, shape)| json!({ "problem": problem, "name": shape.name, "summary": shape.summary })).collect_vec(),
        "gadget_sets": sets,
    });
    let section = |title: &str, rows: Vec<Vec<String>>| format!("{title}\n{}\n", indented(&table(&rows)));
    let shape_rows = shapes.iter().unique_by(|(_, shape)| (shape.name, shape.summary)).map(|(_, shape)| {
        let bound = shape.default_bound.map(|bound| format!(":K (default {bound})")).unwrap_or_default();
        let users = shapes.iter().filter(|(_, other)| (other.name, other.summary) == (shape.name, shape.summary));
        let users = users.map(|(problem, _)| problem).join(", ");
        vec![format!("{}{bound}", shape.name), format!("{} ({users})", shape.summary)]
    });
    let sections = [
        section(
            "Problems",
            problems
                .iter()
                .map(|it| {
                    vec![
                        it.name.to_owned(),
                        size(it).map_or("a target".to_owned(), |size| format!("size {size}")),
                        it.summary.to_owned(),
                    ]
                })
                .collect(),
        ),
        section(
            "Reductions",
            sound.iter().map(|it| vec![it.name.clone(), evidence(it).iter().join(", "), it.summary.clone()]).collect(),
        ),
        section(
            "Known-wrong variants (they run only when named)",
            variants.iter().map(|it| vec![it.name.clone(), it.summary.clone()]).collect(),
        ),
        section("Shapes", shape_rows.collect()),
        format!("Gadget sets\n    {}\n", sets.join(", ")),
    ];
    context.output.result(json, || sections.concat()).map(|()| Exit::Done)
}

pub(super) fn completions(shell: clap_complete::Shell, context: &Context) -> Result<Exit, Error> {
    let mut script = Vec::new();
    let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let name = program.file_stem().map_or("reductio".into(), OsStr::to_string_lossy);
    clap_complete::generate(shell, &mut arguments::command(&context.registry), name, &mut script);
    print(&String::from_utf8_lossy(&script)).map(|()| Exit::Done)
}
