//! `gadgets infer`.

use std::path::Path;

use serde_json::{Value, json};

use crate::cli::context::Context;
use crate::cli::figures::drawn;
use crate::cli::output::{Exit, count_json};
use crate::core::{Error, write_atomically};
use crate::gadgets::boards::{Behaviour, BoardGadget};
use crate::gadgets::networks::NetworkFile;
use crate::gadgets::{AuthorFile, Failure};
use crate::report::text::indented;

pub(super) fn infer(file: &Path, path: Option<&Path>, is_bare: bool, context: &Context) -> Result<Exit, Error> {
    let file = match AuthorFile::open(file, context.budget)? {
        AuthorFile::Network(network) => return of_network(&network, path, is_bare, context),
        file => file.on_board()?,
    };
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
    let name = told(&gadget.name(&behaviour));
    if let Some(path) = path {
        write_atomically(
            path,
            drawn(gadget.beside(&behaviour, format!("{}: {name}", file.name())), is_bare, Some(path))?,
        )?;
    }
    let text = || text_of(&behaviour, &gadget.letters, format!("{shown}: {name}"), gadget.scope());
    context.output.result(behaviour_json(gadget, &behaviour), text).map(|()| Exit::Done)
}

fn of_network(network: &NetworkFile, path: Option<&Path>, is_bare: bool, context: &Context) -> Result<Exit, Error> {
    let (shown, letters, order) = (network.path.display(), &network.letters, network.order());
    let behaviour = network.infer(&context.budget).map_err(|why| Error::Inconclusive(format!("{shown}: {why}")))?;
    let (name, crossing) = (behaviour.name(letters, &order), network.crossing());
    if let Some(path) = path {
        write_atomically(
            path,
            drawn(network.beside(&behaviour, format!("{}: {}", network.name(), told(&name))), is_bare, Some(path))?,
        )?;
    }
    let order = String::from_iter(order.iter().map(|&port| letters[port]));
    let scope =
        format!("{} with the ports in the order {order}", if crossing.is_some() { "not planar" } else { "planar" });
    let text = text_of(&behaviour, letters, format!("{shown}: {}", told(&name)), scope);
    let mut json = json_of(&behaviour, letters, name, order);
    json["planar"] = crossing.is_none().into();
    context.output.result(json, || text).map(|()| Exit::Done)
}

/// A known gadget, with the ports that play its own.
type Name = Option<(&'static str, String)>;

fn told(name: &Name) -> String {
    match name {
        Some((name, roles)) if roles.chars().is_sorted() => (*name).to_owned(),
        Some((name, roles)) => format!("{name}, with the ports in the order {roles} of its definition"),
        None => "no known gadget".to_owned(),
    }
}

fn text_of(behaviour: &Behaviour, letters: &[char], heading: String, scope: String) -> String {
    let size = behaviour
        .states()
        .map_or("each row with its solutions".to_owned(), |states| format!("{states} states, from s0"));
    format!("{heading}\n{size}; {scope}\n{}", indented(&behaviour.lines(letters).join("\n")))
}

fn json_of(behaviour: &Behaviour, letters: &[char], name: Name, order: String) -> Value {
    let (name, roles) = name.unzip();
    let mut json = json!({ "kind": behaviour.kind(), "name": name, "roles": roles, "order": order, "leaks": false });
    let count = |(row, count): (String, String)| (row, count_json(&count));
    match behaviour.states() {
        Some(states) => (json["states"], json["steps"]) = (states.into(), behaviour.lines(letters).into()),
        None => json["rows"] = Value::Object(behaviour.rows(letters).into_iter().map(count).collect()),
    }
    json
}

/// What a gadget's `infer` gives in JSON.
pub(super) fn behaviour_json(gadget: &BoardGadget, behaviour: &Behaviour) -> Value {
    let mut json = json_of(behaviour, &gadget.letters, gadget.name(behaviour), gadget.order_text());
    if gadget.game.goal_binds_gadgets() {
        json["goal"] = behaviour.goal_states().into();
    }
    json
}
