//! `gadgets survey`.

use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

use super::infer::behaviour_json;
use crate::cli::context::Context;
use crate::cli::gadget_arguments::Survey;
use crate::cli::output::Exit;
use crate::core::Error;
use crate::gadgets::boards::{self, Game};
use crate::report::text::indented;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

pub(super) fn survey(arguments: &Survey, context: &Context) -> Result<Exit, Error> {
    let game = Game::load(&arguments.game, context.budget)?;
    let ports = arguments.ports.iter().map(|&count| count.into()).sorted().collect_vec();
    let (examples, effort) = arguments
        .searching
        .run(DEFAULT_TIME, context, |search| boards::survey(&game, arguments.kind, &ports, arguments.size, search));
    let examples = examples?;
    let named = examples.iter().filter(|it| it.name.is_some()).count();
    let (count, mut behaviours) = (examples.len(), Vec::new());
    let mut text =
        format!("{count} behaviours, {named} of them named, among {effort}; the search was not exhaustive\n");
    for (rank, example) in examples.iter().enumerate() {
        let (gadget, mut json) = (&example.gadget, behaviour_json(&example.gadget, &example.behaviour));
        json["board"] = gadget.board().into();
        json["ports"] = gadget.ports_value().into();
        json["open_cells"] = gadget.open_cells().into();
        behaviours.push(json);
        if rank < named + arguments.unnamed {
            let claim = example.behaviour.as_claim(&gadget.letters);
            text += &format!("\n{}: {} open cells\n", example.name.unwrap_or("no name"), gadget.open_cells());
            text += &indented(&format!("ports = {}\nclaim = {claim}\n{}", gadget.ports_value(), gadget.board()));
        }
    }
    context.output.result(effort.added_to(json!({ "behaviours": behaviours, "exhaustive": false })), || text)?;
    Ok(if examples.is_empty() { Exit::Inconclusive } else { Exit::Done })
}
