//! The `gadgets` commands. Those that only print or copy gadgets are here.

mod check;
mod choice;
mod effort;
mod find;
mod hardness;
mod infer;
mod mutate;
mod repair;
mod show;
mod simulate;
mod survey;

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use serde_json::json;

use self::choice::Choice;
use super::context::Context;
use super::gadget_arguments::GadgetAction;
use super::output::Exit;
use crate::core::{Error, resolve, write_atomically};
use crate::gadgets::TILES;
use crate::report::text::table;

pub(super) fn run(action: &GadgetAction, context: &Context) -> Result<Exit, Error> {
    match action {
        GadgetAction::List { set } => list(set.as_deref(), context),
        GadgetAction::Show(arguments) => show::show(arguments, context),
        GadgetAction::Export { set, out } => export(set, out.clone(), context),
        GadgetAction::Infer { file, output, bare } => infer::infer(file, output.as_deref(), *bare, context),
        GadgetAction::Check(arguments) => check::check(arguments, context),
        GadgetAction::Repair(arguments) => repair::repair(arguments, context),
        GadgetAction::Find(arguments) => find::find(arguments, context),
        GadgetAction::Survey(arguments) => survey::survey(arguments, context),
        GadgetAction::Simulate(arguments) => simulate::simulate(arguments, context),
        GadgetAction::Hardness(arguments) => hardness::hardness(arguments, context),
        GadgetAction::Mutate(arguments) => mutate::mutate(arguments, context),
    }
}

fn list(set: Option<&str>, context: &Context) -> Result<Exit, Error> {
    let choices = Choice::one_or_all(set, &[], context)?;
    let gadgets = choices.iter().flat_map(Choice::gadgets);
    let rows = gadgets.map(|it| vec![it.format.family(), it.name.clone(), it.description.clone()]).collect_vec();
    let gadgets = rows.iter().map(|row| json!({ "set": row[0], "name": row[1], "description": row[2] })).collect_vec();
    context.output.result(json!({ "gadgets": gadgets }), || table(&rows)).map(|()| Exit::Done)
}

fn export(name: &str, out: Option<PathBuf>, context: &Context) -> Result<Exit, Error> {
    let built_in = context.registry.gadget_set(name)?;
    // Without --out, --tiles names the folder to write and not one to read.
    let set = if out.is_some() { Choice::new(name, &[], context)?.set } else { built_in };
    let folder = out.or(context.settings.get(&TILES)?).unwrap_or_else(|| format!("{}-tiles", set.name).into());
    let files = set.gadgets.iter().map(|it| (folder.join(format!("{}.txt", it.name)), it.text())).collect_vec();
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
