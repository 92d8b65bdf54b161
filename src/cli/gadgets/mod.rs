//! `gadgets list|show|export|infer|mutate`.

pub(super) mod arguments;
mod behaviour;
mod check;
mod choice;
mod searches;

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use self::arguments::{GadgetAction, GadgetChoice, Mutate};
use self::behaviour::behaviour_json;
use self::choice::{chosen, load, one_or_all, own_file, own_files};
use super::context::Context;
use super::instances::drawn;
use super::output::{Exit, Progress};
use super::signals;
use crate::core::picture::{Picture, Point};
use crate::core::{Error, OutputKind, interrupt, reserve, resolve, write_atomically};
use crate::gadgets::boards::{Gadget, GadgetFile};
use crate::gadgets::mutation::{self, Fate, Mutant, Plan};
use crate::gadgets::{Contract, Failure, TILES, Tiled};
use crate::report::mutation::{map, render, text_map};
use crate::report::svg;
use crate::report::text::{indented, table};

/// What stands for the name of a set where the gadgets are files.
const OWN_SET: &str = "own";

pub(super) fn run(action: &GadgetAction, context: &Context) -> Result<Exit, Error> {
    match action {
        GadgetAction::List { set } => list(set.as_deref(), context),
        GadgetAction::Show { choice, output } => show(choice, output.as_deref(), context),
        GadgetAction::Export { set, out } => export(set, out.clone(), context),
        GadgetAction::Infer { file, output } => infer(&own_file(file, context)?, output.as_deref(), context),
        GadgetAction::Check(arguments) => check::check(arguments, context),
        GadgetAction::Repair(arguments) => searches::repair(arguments, context),
        GadgetAction::Find(arguments) => searches::find(arguments, context),
        GadgetAction::Survey(arguments) => searches::survey(arguments, context),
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

fn titled(mut picture: Picture, name: &str, words: &str) -> Picture {
    let title = format!("{name}: {words}");
    match &mut picture {
        Picture::Text(text) => *text = format!("{title}\n{text}"),
        Picture::Board(board) => board.caption = title,
        Picture::Graph(graph) => graph.caption = title,
    }
    picture
}

/// A gadget that fails alone is drawn a second time, at the end of its first counterexample.
fn show(choice: &GadgetChoice, path: Option<&Path>, context: &Context) -> Result<Exit, Error> {
    let mut pictures = Vec::new();
    let mut draw = |gadget: &dyn Contract, picture: Picture, name: &str, description: &str| {
        pictures.push(titled(picture.clone(), name, description));
        pictures.extend(gadget.check(&context.budget).iter().find_map(|finding| {
            let found = finding.counterexample()?;
            Some(found.replay(titled(
                picture.clone(),
                name,
                &format!("claim {} fails: {}", finding.claim, found.cause),
            )))
        }));
    };
    if let Some(files) = own_files(&choice.set, &choice.gadgets, context)? {
        files.iter().for_each(|it| {
            draw(&it.gadget, Picture::Board(it.gadget.picture()), &it.name(), &it.claim_value().unwrap_or_default())
        });
    } else {
        let set = load(&choice.set, context)?.set;
        chosen(&set, &choice.gadgets)?
            .iter()
            .map(|name| set.entry(name))
            .for_each(|it| draw(&*it.stated, it.picture(), &it.name, &it.description));
    }
    context.output.document("picture", &drawn(&pictures, path)?, path).map(|()| Exit::Done)
}

fn export(name: &str, out: Option<PathBuf>, context: &Context) -> Result<Exit, Error> {
    // Without --out, --tiles names the folder to write and not one to read.
    let set = if out.is_some() { load(name, context)? } else { context.registry.gadget_set(name)? }.set;
    let folder = out.or(context.settings.get(&TILES)?).unwrap_or_else(|| format!("{}-tiles", set.name).into());
    let files = set.entries.iter().map(|it| (folder.join(format!("{}.txt", it.name)), it.text())).collect_vec();
    for (path, text) in &files {
        if fs::read(resolve(path)?).is_ok_and(|found| found != text.as_bytes()) {
            let path = path.display();
            return Err(Error::Usage(format!("{path} has been edited; delete it, or export to another folder")));
        }
    }
    files.iter().try_for_each(|(path, text)| write_atomically(path, text))?;
    let names = files.iter().map(|(path, _)| path.display().to_string()).collect_vec();
    context.output.result(json!({ "files": names }), || names.join("\n") + "\n").map(|()| Exit::Done)
}

fn infer(file: &GadgetFile, path: Option<&Path>, context: &Context) -> Result<Exit, Error> {
    let (gadget, shown) = (&file.gadget, file.path.display());
    let behaviour = match gadget.infer(&context.budget) {
        Ok(behaviour) => behaviour,
        Err(failure) => {
            let found = if let Failure::Refuted(found) = &failure { Some(found) } else { None };
            let leaks = found.is_some_and(|found| found.cause.starts_with("leaks"));
            let json = json!({ "kind": gadget.kind, "name": null, "leaks": leaks, "detail": failure.to_string(), "counterexample": found });
            context
                .output
                .result(json, || format!("{shown}: {}{failure}\n", if found.is_some() { "" } else { "undecided: " }))?;
            return Ok(if found.is_some() { Exit::Refuted } else { Exit::Inconclusive });
        }
    };
    let name = match gadget.name(&behaviour) {
        Some((name, roles)) if roles.chars().is_sorted() => name.to_owned(),
        Some((name, roles)) => format!("{name}, with the ports in the order {roles} of its definition"),
        None => "no known gadget".to_owned(),
    };
    if let Some(path) = path {
        write_atomically(path, drawn(&gadget.beside(&behaviour, format!("{}: {name}", file.name())), Some(path))?)?;
    }
    let size = behaviour
        .states()
        .map_or("each row with its solutions".to_owned(), |states| format!("{states} states, from s0"));
    let scope = check::scope(gadget);
    let lines = indented(&behaviour.lines(&gadget.letters).join("\n"));
    context
        .output
        .result(behaviour_json(gadget, &behaviour), || format!("{shown}: {name}\n{size}; {scope}\n{lines}"))
        .map(|()| Exit::Done)
}

/// Every edit of a gadget file, by whether its claim notices.
fn mutants_of(file: &GadgetFile, context: &Context) -> Result<Vec<Mutant>, Error> {
    let failure = |gadget: &Gadget| gadget.check(&context.budget).into_iter().find_map(|finding| finding.outcome.err());
    if let Some(failure) = failure(&file.gadget) {
        return Err(Error::Usage(format!(
            "{}: mutation testing needs a gadget whose claim holds: {failure}",
            file.path.display()
        )));
    }
    let mutant = |patch: Vec<(Point, char)>| {
        let (fate, caught_by) = match failure(&file.gadget.patched(&patch)) {
            Some(Failure::Refuted(found)) => (Fate::Contract, Some(found.cause)),
            Some(Failure::Exhausted(_)) => (Fate::Undecided, None),
            None => (Fate::Survived, None),
        };
        let edit = patch.iter().map(|((x, y), symbol)| format!("{y},{x} to {symbol}")).join(", ");
        Mutant { gadget: file.name(), edit, cell: Some(patch[0].0), fate, caught_by }
    };
    Ok(file.gadget.edits().into_par_iter().filter(|_| !interrupt::requested()).map(mutant).collect())
}

fn mutate(arguments: &Mutate, context: &Context) -> Result<Exit, Error> {
    let &Mutate { ref choice, sample, boards, seed, .. } = arguments;
    signals::stop_gently();
    let files = own_files(&choice.set, &choice.gadgets, context)?;
    let folder_of = |set: &str| arguments.out.join(format!("mutation-{set}"));
    let map_of = |set: &str, name: &str| folder_of(set).join(format!("{name}.svg"));
    let (set, mutants, pictures): (_, Vec<_>, Vec<_>) = if let Some(files) = &files {
        files.iter().try_for_each(|it| reserve(&map_of(OWN_SET, &it.name()), Some(OutputKind::Svg)))?;
        let pictures = files
            .iter()
            .map(|it| (it.name(), titled(Picture::Board(it.gadget.picture()), &it.name(), "the cells that matter")));
        (
            OWN_SET.to_owned(),
            files.iter().map(|file| mutants_of(file, context)).flatten_ok().try_collect()?,
            pictures.collect(),
        )
    } else {
        let tiled @ Tiled { set, .. } = &load(&choice.set, context)?;
        let plan = Plan { gadgets: chosen(set, &choice.gadgets)?, sample, boards, seed, budget: context.budget };
        plan.gadgets.iter().unique().try_for_each(|name| reserve(&map_of(&set.name, name), Some(OutputKind::Svg)))?;
        let pictures = plan
            .gadgets
            .iter()
            .map(|name| set.entry(name))
            .map(|it| (it.name.clone(), titled(it.picture(), &it.name, &it.description)));
        (set.name.clone(), mutation::run(tiled, &plan, &Progress::new("mutants", None))?, pictures.collect())
    };
    let (folder, mut maps, mut note) = (folder_of(&set), Vec::new(), String::new());
    for (index, (name, picture)) in pictures.into_iter().enumerate() {
        let own = mutants.iter().filter(|mutant| mutant.gadget == name).cloned().collect_vec();
        note.extend(
            files
                .as_ref()
                .map(|files| format!("\n{name}:\n{}", indented(&text_map(&files[index].gadget.board(), &own)))),
        );
        if let Some(map) = map(picture, &own) {
            let path = map_of(&set, &name);
            write_atomically(&path, svg::render(&[map]))?;
            maps.push(path.display().to_string());
        }
    }
    note.extend((!maps.is_empty()).then(|| format!("\nmaps: {}\n", folder.display())));
    context.output.result(json!({ "set": set, "maps": maps, "mutants": mutants }), || render(&mutants) + &note)?;
    Ok(match mutants.iter().any(|mutant| mutant.fate == Fate::Board) {
        true => Exit::Refuted,
        false if interrupt::requested() => Exit::Inconclusive,
        false => Exit::Done,
    })
}
