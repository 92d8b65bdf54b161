//! `gadgets list|show|export|check|mutate`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;
use similar::TextDiff;

use super::arguments::{GadgetAction, GadgetChoice, Mutate};
use super::context::Context;
use super::instances::drawn;
use super::output::{Exit, Progress, warn};
use super::signals;
use crate::core::picture::Picture;
use crate::core::{Error, Settings, Unproven, interrupt, write_atomically};
use crate::gadgets::TILES;
use crate::harness::mutation::{Fate, Plan};
use crate::harness::{Checked, Exhibit, Standing, Workbench};
use crate::registry;
use crate::report::text::{indented, table};
use crate::report::{mutation, svg};

/// One broken tile fails beside every neighbour; the first few failures say it all.
const FAULTS_SHOWN: usize = 5;

fn one_or_all(name: Option<&str>, context: &Context) -> Result<Vec<Arc<dyn Workbench>>, Error> {
    match name {
        Some(name) => Ok(vec![context.registry.gadget_set(name)?]),
        None if context.settings.has(&TILES) => Err(Error::Usage("--tiles needs the name of its set".to_owned())),
        None => Ok(context.registry.gadget_sets.clone()),
    }
}

/// The named gadgets, or all of the set. Prints the warnings about their files.
fn chosen(workbench: &dyn Workbench, names: &[String], settings: &Settings) -> Result<Vec<Exhibit>, Error> {
    let exhibits = match names {
        [] => workbench.exhibits(settings),
        _ => names
            .iter()
            .map(|name| registry::find("gadget", workbench.exhibits(settings)?, |exhibit| exhibit.name, name))
            .collect(),
    }?;
    exhibits.iter().flat_map(|exhibit| &exhibit.warnings).for_each(|warning| warn(format!("warning: {warning}")));
    Ok(exhibits)
}

pub(super) fn run(action: &GadgetAction, context: &Context) -> Result<Exit, Error> {
    match action {
        GadgetAction::List { set } => list(set.as_deref(), context),
        GadgetAction::Show { choice, output } => show(choice, output.as_deref(), context),
        GadgetAction::Export { set, out } => export(&*context.registry.gadget_set(set)?, out.clone(), context),
        GadgetAction::Check { set, gadgets } => check(set.as_deref(), gadgets, context),
        GadgetAction::Mutate(arguments) => mutate(arguments, context),
    }
}

fn list(set: Option<&str>, context: &Context) -> Result<Exit, Error> {
    let mut rows = Vec::new();
    for workbench in one_or_all(set, context)? {
        rows.extend(
            workbench
                .exhibits(&context.settings)?
                .into_iter()
                .map(|it| vec![workbench.name().to_owned(), it.name.to_owned(), it.description]),
        );
    }
    let gadgets = rows.iter().map(|row| json!({ "set": row[0], "name": row[1], "description": row[2] })).collect_vec();
    context.output.result(json!({ "gadgets": gadgets }), || table(&rows)).map(|()| Exit::Done)
}

fn titled(workbench: &dyn Workbench, exhibit: &Exhibit, settings: &Settings) -> Result<Picture, Error> {
    let mut picture = workbench.picture(settings, exhibit.name)?;
    let title = format!("{}: {}", exhibit.name, exhibit.description);
    match &mut picture {
        Picture::Text(text) => *text = format!("{title}\n{text}"),
        Picture::Board(board) => board.caption = title,
        Picture::Graph(graph) => graph.caption = title,
    }
    Ok(picture)
}

fn show(choice: &GadgetChoice, path: Option<&Path>, context: &Context) -> Result<Exit, Error> {
    let workbench = context.registry.gadget_set(&choice.set)?;
    let exhibits = chosen(&*workbench, &choice.gadgets, &context.settings)?;
    let pictures: Vec<_> =
        exhibits.iter().map(|exhibit| titled(&*workbench, exhibit, &context.settings)).try_collect()?;
    context.output.document("picture", &drawn(&pictures, path)?, path).map(|()| Exit::Done)
}

fn export(workbench: &dyn Workbench, out: Option<PathBuf>, context: &Context) -> Result<Exit, Error> {
    let (folder, settings) = match out {
        Some(folder) => (folder, context.settings.clone()),
        None => (
            context.settings.get(&TILES)?.unwrap_or_else(|| format!("{}-tiles", workbench.name()).into()),
            Settings::default(),
        ),
    };
    let files = workbench
        .exhibits(&settings)?
        .into_iter()
        .map(|it| (folder.join(format!("{}.txt", it.name)), it.text))
        .collect_vec();
    if let Some((path, _)) =
        files.iter().find(|(path, text)| fs::read(path).is_ok_and(|found| found != text.as_bytes()))
    {
        return Err(Error::Usage(format!(
            "{} has been edited; delete it, or export to another folder",
            path.display()
        )));
    }
    files.iter().try_for_each(|(path, text)| write_atomically(path, text))?;
    let names = files.iter().map(|(path, _)| path.display().to_string()).collect_vec();
    context.output.result(json!({ "files": names }), || names.join("\n") + "\n").map(|()| Exit::Done)
}

fn check(set: Option<&str>, gadgets: &[String], context: &Context) -> Result<Exit, Error> {
    let (mut claims, mut text, mut standing) = (Vec::new(), String::new(), Standing::Agrees);
    let mut dropped = Vec::new();
    for workbench in one_or_all(set, context)? {
        let exhibits = chosen(&*workbench, gadgets, &context.settings)?;
        let checked =
            workbench.check(&context.settings, &exhibits.iter().map(|it| it.name).collect_vec(), &context.budget)?;
        claims.extend(checked.iter().map(|it| {
            let detail = it.finding.outcome.as_ref().err().map(Unproven::to_string);
            json!({ "set": workbench.name(), "gadget": it.subject, "claim": it.finding.claim, "outcome": verdict(it).1, "detail": detail, "stated": it.is_stated })
        }));
        dropped.extend(exhibits.iter().filter(|it| !dropped_text(it).is_empty()).map(|it| {
            json!({ "set": workbench.name(), "gadget": it.name, "ports": it.dropped.ports, "claims": it.dropped.claims })
        }));
        standing = checked.iter().map(|it| verdict(it).0).fold(standing, Standing::max);
        text += &check_text(workbench.name(), &exhibits, &checked);
    }
    context.output.result(json!({ "claims": claims, "dropped": dropped }), || text).map(|()| standing.into())
}

fn verdict(checked: &Checked) -> (Standing, &'static str) {
    match checked.finding.outcome {
        Ok(()) => (Standing::Agrees, "holds"),
        Err(Unproven::Exhausted(_)) => (Standing::Inconclusive, "undecided"),
        Err(Unproven::Rejected(_)) => (Standing::Mismatch, "fails"),
    }
}

fn dropped_text(Exhibit { name, dropped, .. }: &Exhibit) -> String {
    let lines =
        [("ports", &dropped.ports), ("claims", &dropped.claims)].into_iter().filter(|(_, words)| !words.is_empty());
    let line = |(key, words): (_, &Vec<_>)| {
        format!("{name} dropped {key} that the construction relies on, checked all the same: {}\n", words.join(" "))
    };
    lines.map(line).collect()
}

fn check_text(set: &str, exhibits: &[Exhibit], checked: &[Checked]) -> String {
    let count = |standing| checked.iter().filter(|it| verdict(it).0 == standing).count();
    let (hold, fail, undecided) = (count(Standing::Agrees), count(Standing::Mismatch), count(Standing::Inconclusive));
    let mut text =
        format!("{set}: {} gadgets; {hold} claims hold, {fail} fail, {undecided} undecided\n", exhibits.len());
    text.extend(exhibits.iter().map(dropped_text));
    let faults = checked.iter().filter_map(|it| Some((it, it.finding.outcome.as_ref().err()?)));
    for (it, fault) in faults.sorted_by_key(|(it, _)| std::cmp::Reverse(verdict(it).0)).take(FAULTS_SHOWN) {
        text += &format!(
            "\n{}: claim {} {}{}\n{}",
            it.subject,
            it.finding.claim,
            verdict(it).1,
            if it.is_stated { "" } else { " (with the built-in ports and claims)" },
            indented(&fault.to_string())
        );
    }
    if fail + undecided > FAULTS_SHOWN {
        text += &format!("\nand {} more; --format json lists all\n", fail + undecided - FAULTS_SHOWN);
    }
    for exhibit in exhibits.iter().filter(|exhibit| exhibit.text != exhibit.built_in_text) {
        let diff =
            TextDiff::from_lines(&exhibit.built_in_text, &exhibit.text).unified_diff().context_radius(2).to_string();
        text += &format!("\n{} differs from its built-in snapshot:\n{}", exhibit.name, indented(&diff));
    }
    text
}

fn mutate(arguments: &Mutate, context: &Context) -> Result<Exit, Error> {
    let workbench = context.registry.gadget_set(&arguments.choice.set)?;
    let exhibits = chosen(&*workbench, &arguments.choice.gadgets, &context.settings)?;
    let gadgets = exhibits.iter().map(|exhibit| exhibit.name).collect();
    let plan = Plan {
        gadgets,
        sample: arguments.sample,
        boards: arguments.boards,
        seed: arguments.seed,
        budget: context.budget,
    };
    signals::stop_gently();
    let trials = workbench.mutate(&context.settings, &plan, &Progress::new("mutants", None))?;
    let folder = arguments.out.join(format!("mutation-{}", workbench.name()));
    let mut maps = Vec::new();
    for exhibit in &exhibits {
        let own = trials.iter().filter(|trial| trial.gadget == exhibit.name).cloned().collect_vec();
        if let Some(map) = mutation::map(titled(&*workbench, exhibit, &context.settings)?, &own) {
            let path = folder.join(format!("{}.svg", exhibit.name));
            write_atomically(&path, svg::render(&[map]))?;
            maps.push(path.display().to_string());
        }
    }
    let note = if maps.is_empty() { String::new() } else { format!("\nmaps: {}\n", folder.display()) };
    context.output.result(json!({ "set": workbench.name(), "maps": maps, "mutants": trials }), || {
        mutation::render(&trials) + &note
    })?;
    Ok(match trials.iter().any(|trial| trial.fate == Fate::Board) {
        true => Exit::Refuted,
        false if interrupt::requested() => Exit::Inconclusive,
        false => Exit::Done,
    })
}
