//! `gadgets repair`.

use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

use super::choice::Choice;
use crate::cli::context::Context;
use crate::cli::gadget_arguments::Repair;
use crate::cli::output::Exit;
use crate::core::{Error, write_atomically};
use crate::gadgets::snapshot::diff;
use crate::gadgets::{Claims, Repairable};

const DEFAULT_TIME: Duration = Duration::from_secs(60);

pub(super) fn repair(arguments: &Repair, context: &Context) -> Result<Exit, Error> {
    let broken = first_broken(Choice::new(&arguments.file, arguments.gadget.as_slice(), context)?, context)?;
    let before = broken.gadget().text();
    let (found, effort) =
        arguments.searching.run(DEFAULT_TIME, context, |search| broken.repair(&arguments.pin, search));
    let ruled_out = match found.ruled_out {
        Some(most @ 1..) => format!("every repair of up to {most} edits was tried"),
        Some(0) => "the search was not exhaustive".to_owned(),
        None => "the gadget itself is undecided".to_owned(),
    };
    let Some((mended, edits)) = found.mended.filter(|(mended, _)| mended.passes(&context.budget)) else {
        let json = effort.added_to(json!({ "found": false, "exhaustive": false, "ruled_out": found.ruled_out }));
        context.output.result(json, || format!("found no repair among {effort}; {ruled_out}\n"))?;
        return Ok(Exit::Inconclusive);
    };
    let gadget = mended.gadget();
    if let Some(path) = &arguments.output {
        write_atomically(path, gadget.format.write(gadget, path)?)?;
    }
    let is_least = found.ruled_out.map_or(0, |most| most + 1) == edits;
    let change = diff(["broken", "mended"], &before, &gadget.text());
    let count = if edits == 1 { "1 edit".to_owned() } else { format!("{edits} edits") };
    let text = match (edits, is_least) {
        (0, _) => "the claim holds as it is\n".to_owned(),
        (_, true) => format!("mended by {count}, which is the least ({effort})\n{change}"),
        (_, false) => format!("mended by {count}; fewer may do ({ruled_out}; {effort})\n{change}"),
    };
    let json = json!({
        "found": true, "edits": edits, "least": is_least, "diff": change, "board": gadget.text(), "file": arguments.output,
    });
    context.output.result(effort.added_to(json), || text).map(|()| Exit::Done)
}

/// A fault shows beside every neighbour, so the author's own gadgets are suspected before the built-in ones.
fn first_broken(choice: Choice, context: &Context) -> Result<Repairable, Error> {
    if choice.set.gadgets.iter().all(|gadget| gadget.path.is_none() && gadget.replacement.is_none()) {
        return Err(Error::Usage("a repair in a set needs --tiles".to_owned()));
    }
    let Choice { set, chosen } = choice;
    let is_suspect = |index: &&usize| {
        let gadget = &set.gadgets[**index];
        let is_own = gadget.path.is_some() || gadget.differing_built_in().is_some();
        chosen.len() == 1 || is_own && set.first_failure(&[**index], Claims::BuiltIn, &context.budget).is_some()
    };
    let index = *chosen.iter().find_or_first(is_suspect).expect("a choice is never empty");
    match &set.gadgets[index].path {
        // The description of a gadget file is its claim.
        Some(path) if set.gadgets[index].description.is_empty() => {
            Err(Error::Usage(format!("{}: a repair needs a `claim`", path.display())))
        }
        _ => Ok(Repairable { set, index }),
    }
}
