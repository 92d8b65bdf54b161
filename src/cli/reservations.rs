//! The outputs that a command line names. They are reserved before anything is read or computed.

use std::path::{Path, PathBuf};

use super::arguments::{Command, Verify};
use super::figures::{is_figure, picture_kind};
use super::gadget_arguments::GadgetAction;
use crate::core::{Error, OutputKind, note_read, reserve};

pub(super) fn reserve_outputs(command: &Command) -> Result<(), Error> {
    match command {
        Command::Verify(arguments) => {
            note_programs(arguments)?;
            reports(&arguments.files.junit, &arguments.files.html)
        }
        Command::Merge(arguments) => reports(&arguments.files.junit, &arguments.files.html),
        Command::Audit(arguments) => file(&arguments.record, Some(OutputKind::AuditRecord)),
        Command::Solve(arguments) => {
            file(&arguments.certificate, Some(OutputKind::Certificate))?;
            file(&arguments.lrat, Some(OutputKind::Lrat))?;
            file(&arguments.cnf, Some(OutputKind::RefutedClauses))
        }
        Command::Generate(arguments) => file(&unless_printed(&arguments.output), None),
        Command::Reduce(arguments) if is_figure(arguments.output.as_deref()) => picture(&arguments.output),
        Command::Reduce(arguments) => file(&unless_printed(&arguments.output), None),
        Command::Show(arguments) => picture(&unless_printed(&arguments.output)),
        Command::Gadgets(action) => match action {
            GadgetAction::Show(arguments) => picture(&unless_printed(&arguments.output)),
            GadgetAction::Infer { output, .. } => picture(output),
            GadgetAction::Check(arguments) => reports(&arguments.junit, &arguments.html),
            GadgetAction::Repair(arguments) => file(&arguments.output, None),
            GadgetAction::Find(arguments) => file(&arguments.output, None),
            GadgetAction::Simulate(arguments) => file(&arguments.output, None),
            // The names of their files depend on the gadgets.
            GadgetAction::Export { .. } | GadgetAction::Mutate(_) => Ok(()),
            GadgetAction::List { .. } | GadgetAction::Survey(_) | GadgetAction::Hardness(_) => Ok(()),
        },
        Command::New(arguments) => reserve(&arguments.file, None),
        Command::List | Command::Completions { .. } | Command::Check(_) | Command::Certify(_) => Ok(()),
    }
}

fn file(path: &Option<PathBuf>, kind: Option<OutputKind>) -> Result<(), Error> {
    path.as_ref().map_or(Ok(()), |path| reserve(path, kind))
}

fn unless_printed(path: &Option<PathBuf>) -> Option<PathBuf> {
    path.clone().filter(|path| path != Path::new("-"))
}

fn picture(path: &Option<PathBuf>) -> Result<(), Error> {
    file(path, Some(picture_kind(path.as_deref())?))
}

fn reports(junit: &Option<PathBuf>, html: &Option<PathBuf>) -> Result<(), Error> {
    file(junit, Some(OutputKind::JUnit))?;
    file(html, Some(OutputKind::Html))
}

/// Each word of an outside program's command may be a file that it reads.
fn note_programs(Verify { comparison, generator, filter, .. }: &Verify) -> Result<(), Error> {
    let commands = [&comparison.exec, &comparison.source_solver, &comparison.target_solver, generator, filter];
    let mut words = commands.into_iter().flatten().filter_map(|command| shlex::split(command)).flatten();
    words.try_for_each(|word| word.split(['<', '=', ';', '|']).try_for_each(|part| note_read(part.as_ref())))
}
