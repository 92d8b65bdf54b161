//! `gadgets check`.

use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::arguments::Check;
use super::choice::{chosen, one_or_all, own_files};
use crate::gadgets::snapshot::{self as snapshots, Snapshot};
use crate::cli::context::Context;
use crate::cli::output::Exit;
use crate::core::picture::Picture;
use crate::core::{Budget, Error, write_atomically};
use crate::gadgets::boards::{Gadget, GadgetFile, Kind};
use crate::gadgets::{Checked, Claims, Contract, Entry, Failure, Tiled};
use crate::harness::Standing;
use crate::report::text::{diff, indented};
use crate::report::{html, junit};

/// One broken tile fails beside every neighbour; the first few failures say it all.
const FAULTS_SHOWN: usize = 5;

/// All that a check found.
#[derive(Default)]
struct Findings {
    /// Each with its set, and the picture that its line is played on if it is to be shown.
    checked: Vec<(String, Checked, Option<Picture>)>,
    dropped: Vec<Value>,
    snapshots: Vec<Snapshot>,
    text: String,
}

pub(super) fn check(arguments: &Check, context: &Context) -> Result<Exit, Error> {
    let files =
        arguments.set.as_ref().map(|first| own_files(first, &arguments.gadgets, context)).transpose()?.flatten();
    let Findings { checked, dropped, snapshots, mut text } = match files {
        Some(files) => of_files(&files, arguments, &context.budget),
        None => of_sets(arguments, context)?,
    };
    let compared = arguments
        .snapshots
        .as_ref()
        .map(|folder| snapshots::compare(folder, snapshots, arguments.accept, &context.budget))
        .transpose()?
        .unwrap_or_default();
    text.extend(compared.iter().map(snapshots::Compared::text));
    let detail = |it: &Checked| it.finding.outcome.as_ref().err().map(Failure::to_string);
    let claims = checked.iter().map(|(set, it, _)| {
        json!({
            "set": set, "gadget": it.subject, "claim": it.finding.claim, "outcome": verdict(it).1, "detail": detail(it),
            "counterexample": it.finding.counterexample(), "stated": it.claims == Claims::Stated,
        })
    });
    let tests = checked.iter().map(|(set, it, _)| {
        (set.clone(), format!("{}: {}", it.subject, it.finding.claim), verdict(it).0, detail(it).unwrap_or_default())
    });
    let tests = tests
        .chain(
            compared
                .iter()
                .map(|it| ("snapshots".to_owned(), it.name.clone(), it.standing(arguments.orphans), it.text())),
        )
        .collect_vec();
    let printed = context
        .output
        .result(json!({ "claims": claims.collect_vec(), "dropped": dropped, "snapshots": compared }), || text);
    let junit = arguments.junit.as_ref().map_or(Ok(()), |path| write_atomically(path, junit::render_checks(&tests)?));
    let lines = checked.iter().filter_map(|(_, it, picture)| {
        let (cause, steps) = it
            .finding
            .counterexample()
            .map(|found| (format!(": {}", found.cause), found.steps.clone()))
            .unwrap_or_default();
        Some((format!("{}: claim {} {}{cause}", it.subject, it.finding.claim, verdict(it).1), picture.clone()?, steps))
    });
    let html = arguments
        .html
        .as_ref()
        .map_or(Ok(()), |path| write_atomically(path, html::lines_page("Reductio: gadgets", &lines.collect_vec())));
    printed.and(junit).and(html).map(|()| tests.iter().map(|test| test.2).fold(Standing::Agrees, Standing::max).into())
}

/// What a check of this gadget speaks of.
pub(super) fn scope(gadget: &Gadget) -> String {
    match gadget.kind {
        Kind::Traversal => format!("ports clockwise: {}", gadget.order_text()),
        Kind::Slide | Kind::Table => "of the gadget alone, not beside its neighbours".to_owned(),
    }
}

fn of_files(files: &[GadgetFile], arguments: &Check, budget: &Budget) -> Findings {
    let mut findings = Findings::default();
    for (file, found) in files.iter().zip(files.par_iter().map(|file| file.gadget.check(budget)).collect::<Vec<_>>()) {
        for finding in found {
            let it = Checked { subject: file.name(), finding, claims: Claims::Stated };
            findings.text += &format!(
                "{}: claim {} {} ({})\n",
                file.path.display(),
                it.finding.claim,
                verdict(&it).1,
                scope(&file.gadget)
            );
            findings.text.extend(it.finding.outcome.as_ref().err().map(|failure| indented(&failure.to_string())));
            findings.checked.push((
                file.game_path.file_stem().unwrap_or_default().display().to_string(),
                it,
                file.gadget.draw(),
            ));
        }
        findings.snapshots.extend(arguments.snapshots.as_ref().map(|_| Snapshot::of_file(file, budget)));
    }
    findings
}

fn of_sets(arguments: &Check, context: &Context) -> Result<Findings, Error> {
    let mut findings = Findings::default();
    for Tiled { set, .. } in one_or_all(arguments.set.as_deref(), context)? {
        let names = chosen(&set, &arguments.gadgets)?;
        let (entries, checked) =
            (names.iter().map(|name| set.entry(name)).collect_vec(), set.check(&names, &context.budget));
        findings.dropped.extend(entries.iter().filter(|it| !dropped_text(it).is_empty()).map(
            |it| json!({ "set": set.name, "gadget": it.name, "ports": it.dropped_ports, "claims": it.dropped_claims }),
        ));
        findings.text += &check_text(&set.name, &entries, &checked, &context.budget);
        let wanted = entries.iter().filter(|_| arguments.snapshots.is_some());
        findings.snapshots.extend(
            wanted.map(|it| Snapshot::of_text(format!("{}-{}", set.name, it.name), it.snapshot(&context.budget))),
        );
        let mut room = if arguments.html.is_some() { FAULTS_SHOWN } else { 0 };
        for it in checked {
            let drawn = it
                .finding
                .counterexample()
                .filter(|_| room > 0)
                .map(|found| found.gadget.as_ref().unwrap_or(&it.subject));
            let picture = set.entries.iter().find(|entry| Some(&entry.name) == drawn).map(|entry| entry.picture());
            room -= usize::from(picture.is_some());
            findings.checked.push((set.name.clone(), it, picture));
        }
    }
    Ok(findings)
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
    for (name, [old, new]) in entries.iter().filter_map(|entry| Some((&entry.name, entry.departure(budget)?))) {
        text += &format!(
            "\n{name} differs from its built-in snapshot:\n{}",
            indented(&diff(["built-in", "yours"], &old, &new))
        );
    }
    text
}
