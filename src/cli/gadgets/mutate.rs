//! `gadgets mutate`.

use itertools::Itertools;
use serde_json::json;

use super::choice::Choice;
use crate::cli::context::Context;
use crate::cli::gadget_arguments::Mutate;
use crate::cli::output::{Exit, Progress};
use crate::cli::signals;
use crate::core::{Error, OutputKind, interrupt, reserve, write_atomically};
use crate::gadgets::Gadget;
use crate::gadgets::mutation::{self, Fate, Plan};
use crate::report::mutation::{map, render, text_map};
use crate::report::svg;
use crate::report::text::indented;

pub(super) fn mutate(arguments: &Mutate, context: &Context) -> Result<Exit, Error> {
    let &Mutate { choice: ref words, sample, boards, seed, .. } = arguments;
    signals::stop_gently();
    let choice = Choice::new(&words.set, &words.gadgets, context)?;
    let folder = arguments.out.join(format!("mutation-{}", choice.set.name));
    let path_of = |gadget: &Gadget| folder.join(format!("{}.svg", gadget.name));
    for &index in choice.chosen.iter().unique() {
        reserve(&path_of(&choice.set.gadgets[index]), Some(OutputKind::Svg))?;
    }
    let plan = Plan { gadgets: choice.chosen.clone(), sample, boards, seed, budget: context.budget };
    let mutants = mutation::run(&choice.set, &plan, &Progress::new("mutants", None))?;
    let (mut maps, mut text) = (Vec::new(), render(&mutants));
    for gadget in choice.gadgets() {
        let own = mutants.iter().filter(|mutant| mutant.gadget == gadget.name).cloned().collect_vec();
        if let Some(map) = map(gadget.picture().titled(format!("{}: the cells that matter", gadget.name)), &own) {
            write_atomically(&path_of(gadget), svg::render(&[map]))?;
            maps.push(path_of(gadget).display().to_string());
            text += &format!("\n{}:\n{}", gadget.name, indented(&text_map(&gadget.drawing.to_string(), &own)));
        }
    }
    if !maps.is_empty() {
        text += &format!("\nmaps: {}\n", folder.display());
    }
    context.output.result(json!({ "set": choice.set.name, "maps": maps, "mutants": mutants }), || text)?;
    Ok(match mutants.iter().any(|mutant| mutant.fate == Fate::Board) {
        true => Exit::Refuted,
        false if interrupt::requested() => Exit::Inconclusive,
        false => Exit::Done,
    })
}
