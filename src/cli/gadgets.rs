//! `gadgets list|show|export|check|mutate`.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::json;

use super::arguments::{GadgetAction, GadgetChoice, Mutate};
use super::context::Context;
use super::instances::drawn;
use super::output::{Exit, Progress, warn};
use super::signals;
use crate::core::picture::Picture;
use crate::core::{Budget, Error, interrupt, write_atomically};
use crate::gadgets::{Checked, Claims, Collection, Entry, Failure, TILES, Tiled, require_known_gadgets};
use crate::harness::Standing;
use crate::harness::mutation::{self, Fate, Plan};
use crate::registry;
use crate::report::mutation::{map, render};
use crate::report::svg;
use crate::report::text::{indented, table};

/// One broken tile fails beside every neighbour; the first few failures say it all.
const FAULTS_SHOWN: usize = 5;

/// The named set, with the files of `--tiles` laid over it.
fn load(name: &str, Context { registry, settings, .. }: &Context) -> Result<Tiled, Error> {
    let tiled = registry.gadget_set(name)?;
    require_known_gadgets(settings, &tiled.set.names())?;
    Ok(Tiled { set: tiled.set.configure(settings)?, ..tiled })
}

fn one_or_all(name: Option<&str>, context: &Context) -> Result<Vec<Tiled>, Error> {
    match name {
        Some(name) => Ok(vec![load(name, context)?]),
        None if context.settings.has(&TILES) => Err(Error::Usage("--tiles needs the name of its set".to_owned())),
        None => Ok(context.registry.gadget_sets.clone()),
    }
}

/// The named gadgets as the set spells them, or all of it. Prints the warnings about their files.
fn chosen(set: &Collection, names: &[String]) -> Result<Vec<String>, Error> {
    let known = |name: &String| registry::find("gadget", set.names(), String::as_str, name);
    let names = if names.is_empty() { set.names() } else { names.iter().map(known).try_collect()? };
    names.iter().flat_map(|name| &set.entry(name).warnings).for_each(|warning| warn(format!("warning: {warning}")));
    Ok(names)
}

pub(super) fn run(action: &GadgetAction, context: &Context) -> Result<Exit, Error> {
    match action {
        GadgetAction::List { set } => list(set.as_deref(), context),
        GadgetAction::Show { choice, output } => show(choice, output.as_deref(), context),
        GadgetAction::Export { set, out } => export(set, out.clone(), context),
        GadgetAction::Check { set, gadgets } => check(set.as_deref(), gadgets, context),
        GadgetAction::Mutate(arguments) => mutate(arguments, context),
    }
}

fn list(set: Option<&str>, context: &Context) -> Result<Exit, Error> {
    let mut rows = Vec::new();
    for Tiled { set, .. } in one_or_all(set, context)? {
        rows.extend(set.entries.iter().map(|it| vec![set.name.clone(), it.name.clone(), it.description.clone()]));
    }
    let gadgets = rows.iter().map(|row| json!({ "set": row[0], "name": row[1], "description": row[2] })).collect_vec();
    context.output.result(json!({ "gadgets": gadgets }), || table(&rows)).map(|()| Exit::Done)
}

fn titled(entry: &Entry, words: &str) -> Picture {
    let (mut picture, title) = (entry.picture(), format!("{}: {words}", entry.name));
    match &mut picture {
        Picture::Text(text) => *text = format!("{title}\n{text}"),
        Picture::Board(board) => board.caption = title,
        Picture::Graph(graph) => graph.caption = title,
    }
    picture
}

/// A gadget that fails alone is drawn a second time, at the end of its first counterexample.
fn show(choice: &GadgetChoice, path: Option<&Path>, context: &Context) -> Result<Exit, Error> {
    let (set, mut pictures) = (load(&choice.set, context)?.set, Vec::new());
    for entry in chosen(&set, &choice.gadgets)?.iter().map(|name| set.entry(name)) {
        pictures.push(titled(entry, &entry.description));
        pictures.extend(entry.stated.check(&context.budget).iter().find_map(|finding| {
            let found = finding.counterexample()?;
            Some(found.replay(titled(entry, &format!("claim {} fails: {}", finding.claim, found.cause))))
        }));
    }
    context.output.document("picture", &drawn(&pictures, path)?, path).map(|()| Exit::Done)
}

fn export(name: &str, out: Option<PathBuf>, context: &Context) -> Result<Exit, Error> {
    // Without --out, --tiles names the folder to write and not one to read.
    let set = if out.is_some() { load(name, context)? } else { context.registry.gadget_set(name)? }.set;
    let folder = out.or(context.settings.get(&TILES)?).unwrap_or_else(|| format!("{}-tiles", set.name).into());
    let files = set.entries.iter().map(|it| (folder.join(format!("{}.txt", it.name)), it.text())).collect_vec();
    let edited = files.iter().find(|(path, text)| fs::read(path).is_ok_and(|found| found != text.as_bytes()));
    if let Some(path) = edited.map(|(path, _)| path.display()) {
        return Err(Error::Usage(format!("{path} has been edited; delete it, or export to another folder")));
    }
    files.iter().try_for_each(|(path, text)| write_atomically(path, text))?;
    let names = files.iter().map(|(path, _)| path.display().to_string()).collect_vec();
    context.output.result(json!({ "files": names }), || names.join("\n") + "\n").map(|()| Exit::Done)
}

fn check(set: Option<&str>, gadgets: &[String], context: &Context) -> Result<Exit, Error> {
    let (mut claims, mut dropped, mut text, mut standing) = (Vec::new(), Vec::new(), String::new(), Standing::Agrees);
    for Tiled { set, .. } in one_or_all(set, context)? {
        let names = chosen(&set, gadgets)?;
        let (entries, checked) =
            (names.iter().map(|name| set.entry(name)).collect_vec(), set.check(&names, &context.budget));
        claims.extend(checked.iter().map(|it| {
            json!({
                "set": set.name, "gadget": it.subject, "claim": it.finding.claim, "outcome": verdict(it).1,
                "detail": it.finding.outcome.as_ref().err().map(Failure::to_string),
                "counterexample": it.finding.counterexample(), "stated": it.claims == Claims::Stated,
            })
        }));
        dropped.extend(entries.iter().filter(|it| !dropped_text(it).is_empty()).map(
            |it| json!({ "set": set.name, "gadget": it.name, "ports": it.dropped_ports, "claims": it.dropped_claims }),
        ));
        standing = checked.iter().map(|it| verdict(it).0).fold(standing, Standing::max);
        text += &check_text(&set.name, &entries, &checked, &context.budget);
    }
    context.output.result(json!({ "claims": claims, "dropped": dropped }), || text).map(|()| standing.into())
}

fn verdict(checked: &Checked) -> (Standing, &'static str) {
    match checked.finding.outcome {
        Ok(()) => (Standing::Agrees, "holds"),
        Err(Failure::Exhausted(_)) => (Standing::Inconclusive, "undecided"),
        Err(Failure::Refuted(_)) => (Standing::Mismatch, "fails"),
    }
}

fn dropped_text(Entry { name, dropped_ports, dropped_claims, .. }: &Entry) -> String {
    let lines =
        [("ports", dropped_ports), ("claims", dropped_claims)].into_iter().filter(|(_, words)| !words.is_empty());
    let line = |(key, words): (_, &Vec<_>)| {
        format!("{name} dropped {key} that the construction relies on, checked all the same: {}\n", words.join(" "))
    };
    lines.map(line).collect()
}

fn check_text(set: &str, entries: &[&Entry], checked: &[Checked], budget: &Budget) -> String {
    let count = |standing| checked.iter().filter(|it| verdict(it).0 == standing).count();
    let (hold, fail, undecided) = (count(Standing::Agrees), count(Standing::Mismatch), count(Standing::Inconclusive));
    let mut text =
        format!("{set}: {} gadgets; {hold} claims hold, {fail} fail, {undecided} undecided\n", entries.len());
    text.extend(entries.iter().copied().map(dropped_text));
    let faults = checked.iter().filter_map(|it| Some((it, it.finding.outcome.as_ref().err()?)));
    for (it, fault) in faults.sorted_by_key(|(it, _)| std::cmp::Reverse(verdict(it).0)).take(FAULTS_SHOWN) {
        let whose = if it.claims == Claims::Stated { "" } else { " (with the built-in ports and claims)" };
        text += &format!("\n{}: claim {} {}{whose}\n", it.subject, it.finding.claim, verdict(it).1);
        text += &indented(&fault.to_string());
    }
    if fail + undecided > FAULTS_SHOWN {
        text += &format!("\nand {} more; --format json lists all\n", fail + undecided - FAULTS_SHOWN);
    }
    for (name, diff) in entries.iter().filter_map(|entry| Some((&entry.name, entry.diff(budget)?))) {
        text += &format!("\n{name} differs from its built-in snapshot:\n{}", indented(&diff));
    }
    text
}

fn mutate(arguments: &Mutate, context: &Context) -> Result<Exit, Error> {
    let &Mutate { ref choice, sample, boards, seed, .. } = arguments;
    let tiled @ Tiled { set, .. } = &load(&choice.set, context)?;
    let plan = Plan { gadgets: chosen(set, &choice.gadgets)?, sample, boards, seed, budget: context.budget };
    signals::stop_gently();
    let mutants = mutation::run(tiled, &plan, &Progress::new("mutants", None))?;
    let folder = arguments.out.join(format!("mutation-{}", set.name));
    let mut maps = Vec::new();
    for entry in plan.gadgets.iter().map(|name| set.entry(name)) {
        let own = mutants.iter().filter(|mutant| mutant.gadget == entry.name).cloned().collect_vec();
        if let Some(map) = map(titled(entry, &entry.description), &own) {
            let path = folder.join(format!("{}.svg", entry.name));
            write_atomically(&path, svg::render(&[map]))?;
            maps.push(path.display().to_string());
        }
    }
    let note = if maps.is_empty() { String::new() } else { format!("\nmaps: {}\n", folder.display()) };
    context.output.result(json!({ "set": set.name, "maps": maps, "mutants": mutants }), || render(&mutants) + &note)?;
    Ok(match mutants.iter().any(|mutant| mutant.fate == Fate::Board) {
        true => Exit::Refuted,
        false if interrupt::requested() => Exit::Inconclusive,
        false => Exit::Done,
    })
}
