//! `gadgets check`.

use std::cmp::Reverse;

use itertools::{Itertools, chain};
use serde_json::{Value, json};

use super::choice::Choice;
use crate::cli::context::Context;
use crate::cli::gadget_arguments::Check;
use crate::cli::output::Exit;
use crate::core::picture::{Picture, Step};
use crate::core::{Budget, Error, write_atomically};
use crate::gadgets::snapshot::{self, Compared, diff};
use crate::gadgets::{Checked, Claims, Failure, Gadget, GadgetSet};
use crate::harness::Standing;
use crate::report::text::indented;
use crate::report::{html, junit};

/// One broken tile fails beside every neighbour; the first few failures say it all.
const FAULTS_SHOWN: usize = 5;

/// One claim as it is reported.
struct Row<'a> {
    set: &'a GadgetSet,
    checked: Checked,
}

pub(super) fn check(arguments: &Check, context: &Context) -> Result<Exit, Error> {
    let choices = Choice::one_or_all(arguments.set.as_deref(), &arguments.gadgets, context)?;
    let budget = &context.budget;
    let gadgets = choices.iter().flat_map(Choice::gadgets).collect_vec();
    let (mut rows, mut pages, mut text) = (Vec::new(), Vec::new(), String::new());
    for choice @ Choice { set, chosen } in &choices {
        let own = set.check(chosen, budget).into_iter().map(|checked| Row { set, checked }).collect_vec();
        text += &text_of(choice, &own, budget);
        if arguments.html.is_some() {
            pages.extend(shown(&own).into_iter().filter_map(Row::page));
        }
        rows.extend(own);
    }
    let snapshots = match &arguments.snapshots {
        Some(folder) => snapshot::compare(folder, &gadgets, arguments.accept, budget)?,
        None => Vec::new(),
    };
    text.extend(snapshots.iter().map(snapshot_text));
    let snapshot_test =
        |it: &Compared| ("snapshots".to_owned(), it.name.clone(), it.standing(arguments.orphans), snapshot_text(it));
    let tests = rows.iter().map(Row::test).chain(snapshots.iter().map(snapshot_test)).collect_vec();
    let json = json!({
        "claims": rows.iter().map(Row::json).collect_vec(),
        "dropped": gadgets.iter().filter_map(|gadget| dropped_json(gadget)).collect_vec(),
        "snapshots": snapshots,
    });
    // Each output is tried, even if another cannot be written.
    let printed = context.output.result(json, || text);
    let junit = arguments.junit.as_ref().map_or(Ok(()), |path| write_atomically(path, junit::render_checks(&tests)?));
    let page = || html::lines_page("Reductio: gadgets", &pages);
    let html = arguments.html.as_ref().map_or(Ok(()), |path| write_atomically(path, page()));
    printed.and(junit).and(html)?;
    Ok(tests.iter().map(|test| test.2).fold(Standing::Agrees, Standing::max).into())
}

impl Row<'_> {
    fn gadget(&self) -> &Gadget {
        &self.set.gadgets[self.checked.subject.first]
    }

    fn subject(&self) -> String {
        self.set.name_of(self.checked.subject)
    }

    fn standing(&self) -> Standing {
        match self.checked.finding.outcome {
            Ok(()) => Standing::Agrees,
            Err(Failure::Exhausted(_)) => Standing::Inconclusive,
            Err(Failure::Refuted(_)) => Standing::Mismatch,
        }
    }

    fn outcome(&self) -> &'static str {
        match self.standing() {
            Standing::Agrees => "holds",
            Standing::Inconclusive => "undecided",
            Standing::Mismatch => "fails",
        }
    }

    fn detail(&self) -> Option<String> {
        let finding = &self.checked.finding;
        chain(finding.outcome.as_ref().err().map(Failure::to_string), finding.notes())
            .reduce(|cause, notes| cause + "\n" + &notes)
    }

    fn verdict(&self) -> String {
        format!("{} {} {}", self.gadget().format.claim_word(), self.checked.finding.claim, self.outcome())
    }

    fn text(&self) -> String {
        let subject = self.gadget().path.as_ref().map_or_else(|| self.subject(), |path| path.display().to_string());
        let remark = match self.checked.claims {
            Claims::Stated => self.gadget().format.scope(),
            Claims::BuiltIn => Some("with the built-in ports and claims".to_owned()),
        };
        let remark = remark.map(|remark| format!(" ({remark})")).unwrap_or_default();
        let detail = indented(&self.detail().unwrap_or_default());
        format!("{subject}: {}{remark}\n{detail}", self.verdict())
    }

    fn json(&self) -> Value {
        let Checked { finding, claims, .. } = &self.checked;
        json!({
            "set": self.gadget().format.family(), "gadget": self.subject(), "claim": finding.claim, "outcome": self.outcome(),
            "detail": self.detail(), "counterexample": finding.counterexample(), "stated": *claims == Claims::Stated,
        })
    }

    fn test(&self) -> (String, String, Standing, String) {
        let name = format!("{}: {}", self.subject(), self.checked.finding.claim);
        (self.gadget().format.family(), name, self.standing(), self.detail().unwrap_or_default())
    }

    /// A title, a picture and the line that is played on it. A pair's line needs a gadget to count its cells from.
    fn page(&self) -> Option<(String, Picture, Vec<Step>)> {
        let found = self.checked.finding.counterexample();
        if let Some((found, failed)) = found.and_then(|found| Some((found, found.tiling.as_ref()?))) {
            return Some((format!("{}: {}", self.subject(), found.cause), failed.picture.clone(), failed.line.clone()));
        }
        let gadget = match found.and_then(|found| found.gadget.as_ref()) {
            Some(name) => &**self.set.gadgets.iter().find(|gadget| gadget.name == *name)?,
            None if self.checked.subject.neighbour.is_none() => self.gadget(),
            None => return None,
        };
        let (cause, steps) = found.map(|found| (format!(": {}", found.cause), found.steps.clone())).unwrap_or_default();
        Some((format!("{}: {}{cause}", self.subject(), self.verdict()), gadget.picture(), steps))
    }
}

/// The claim of each file that the author named, and the worst faults among all other claims.
fn shown<'a>(rows: &'a [Row]) -> Vec<&'a Row<'a>> {
    let (named, mut others): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.gadget().path.is_some());
    others.retain(|row| row.standing() != Standing::Agrees);
    others.sort_by_key(|row| Reverse(row.standing()));
    named.into_iter().chain(others.into_iter().take(FAULTS_SHOWN)).collect()
}

fn text_of(choice: &Choice, rows: &[Row], budget: &Budget) -> String {
    let (shown, mut text) = (shown(rows), String::new());
    let count = |standing| rows.iter().filter(|row| row.standing() == standing).count();
    let [hold, fail, undecided] = [Standing::Agrees, Standing::Mismatch, Standing::Inconclusive].map(count);
    let is_summed_up = choice.gadgets().any(|gadget| gadget.path.is_none());
    if is_summed_up {
        let (name, gadgets) = (&choice.set.name, choice.chosen.len());
        text += &format!("{name}: {gadgets} gadgets; {hold} claims hold, {fail} fail, {undecided} undecided\n");
    }
    text.extend(choice.gadgets().map(dropped_text));
    text.extend(shown.iter().flat_map(|row| [if is_summed_up { "\n" } else { "" }.to_owned(), row.text()]));
    if let Some(more @ 1..) = (fail + undecided).checked_sub(shown.len()) {
        text += &format!("\nand {more} more; --format json lists all\n");
    }
    text.extend(choice.gadgets().filter_map(|gadget| difference_from_built_in(gadget, budget)));
    text
}

/// The ports and the claims of the built-in gadget that its replacement does not state.
fn dropped(gadget: &Gadget) -> [&[String]; 2] {
    gadget.replacement.as_ref().map_or([&[], &[]], |it| [&it.dropped_ports, &it.dropped_claims])
}

fn dropped_json(gadget: &Gadget) -> Option<Value> {
    let [ports, claims] = dropped(gadget);
    let json = || json!({ "set": gadget.format.family(), "gadget": gadget.name, "ports": ports, "claims": claims });
    (!ports.is_empty() || !claims.is_empty()).then(json)
}

fn dropped_text(gadget: &Gadget) -> String {
    let line = |(key, words): (&str, &[String])| {
        let (name, words) = (&gadget.name, words.join(" "));
        format!("{name} dropped {key} that the construction relies on, checked all the same: {words}\n")
    };
    ["ports", "claims"].into_iter().zip(dropped(gadget)).filter(|(_, words)| !words.is_empty()).map(line).collect()
}

/// It compares the two snapshots, or past the budget just the files.
fn difference_from_built_in(gadget: &Gadget, budget: &Budget) -> Option<String> {
    let both = [gadget.differing_built_in()?, gadget];
    let [old, new] = match both.map(|gadget| gadget.snapshot(budget)) {
        [Ok(old), Ok(new)] => [old, new],
        _ => both.map(Gadget::text),
    };
    let change = indented(&diff(["built-in", "yours"], &old, &new));
    Some(format!("\n{} differs from its built-in snapshot:\n{change}", gadget.name))
}

fn snapshot_text(compared: &Compared) -> String {
    let Some(remark) = compared.remark() else { return String::new() };
    format!("{}: {remark}\n{}", compared.file, indented(compared.diff.as_deref().unwrap_or_default()))
}
