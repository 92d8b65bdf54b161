//! `gadgets repair|find|survey`.

use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use super::arguments::{Find, Repair, Searching, Survey};
use super::behaviour::behaviour_json;
use super::choice::{chosen, load, own_file, own_files};
use crate::cli::context::Context;
use crate::cli::output::{Exit, Progress};
use crate::cli::signals;
use crate::core::{Budget, Error, Source, interrupt, write_atomically};
use crate::gadgets::boards::{self as workbench, Claim, Gadget, GadgetFile, Game, Wanted};
use crate::gadgets::repair::{self, Member, Patient};
use crate::gadgets::search::Hunt;
use crate::gadgets::{Claims, Failure, TILES};
use crate::harness::Observer;
use crate::report::text::{diff, indented};

/// Runs a search, and gives its effort in words and as JSON with its result.
fn hunted<T>(
    searching: &Searching,
    default_seconds: u64,
    context: &Context,
    search: impl FnOnce(&Hunt) -> T,
) -> (T, String, Value) {
    signals::stop_gently();
    let bar = Progress::new("candidates", None);
    let progress = || bar.case_done();
    let hunt = Hunt::new(
        searching.seed,
        searching.time.unwrap_or(Duration::from_secs(default_seconds)),
        context.budget,
        &progress,
    );
    let (result, seconds) = (search(&hunt), hunt.elapsed().as_secs_f64());
    interrupt::acknowledge();
    (
        result,
        format!("{} candidates in {seconds:.1} s", hunt.tried()),
        json!({ "candidates": hunt.tried(), "seconds": seconds, "seed": searching.seed }),
    )
}

fn merged(mut json: Value, more: Value) -> Value {
    json.as_object_mut().into_iter().for_each(|object| object.extend(more.as_object().cloned().unwrap_or_default()));
    json
}

pub(super) fn repair(arguments: &Repair, context: &Context) -> Result<Exit, Error> {
    if own_files(&arguments.file, &[], context)?.is_some() {
        let file = own_file(arguments.file.as_ref(), context)?;
        if file.gadget.claim.is_none() {
            return Err(Error::Usage(format!("{}: a repair needs a `claim`", file.path.display())));
        }
        return mend(file.gadget.clone(), Gadget::board, |mended, path| file.redrawn(mended, path), arguments, context);
    }
    let set = load(&arguments.file, context)?.set;
    if !context.settings.has(&TILES) {
        return Err(Error::Usage("a repair in a set needs --tiles".to_owned()));
    }
    // A fault shows beside every neighbour, so the gadgets that were edited are the suspects.
    let is_suspect = |name: &&String| {
        set.entry(name).departure(&context.budget).is_some()
            && set.first_failure(&[(*name).clone()], Claims::BuiltIn, &context.budget).is_some()
    };
    let names = chosen(&set, arguments.gadget.as_slice())?;
    let name = names.iter().find_or_first(is_suspect).cloned().unwrap_or_default();
    let text = |member: &Member| member.set.entry(&member.name).text();
    mend(Member { set, name }, text, |mended, _| Ok(text(mended)), arguments, context)
}

fn mend<P: Patient>(
    patient: P,
    drawing: impl Fn(&P) -> String,
    file: impl Fn(&P, &Path) -> Result<String, Error>,
    arguments: &Repair,
    context: &Context,
) -> Result<Exit, Error> {
    let before = drawing(&patient);
    let (found, effort, json) =
        hunted(&arguments.searching, 60, context, |hunt| repair::repair(patient, &arguments.pin, hunt));
    let ruled_out = match found.ruled_out {
        Some(most @ 1..) => format!("every repair of up to {most} edits was tried"),
        Some(0) => "the search was not exhaustive".to_owned(),
        None => "the gadget itself is undecided".to_owned(),
    };
    let Some((mended, edits)) = found.mended.filter(|(mended, _)| mended.passes(&context.budget)) else {
        let json = merged(json, json!({ "found": false, "exhaustive": false, "ruled_out": found.ruled_out }));
        return context
            .output
            .result(json, || format!("found no repair among {effort}; {ruled_out}\n"))
            .map(|()| Exit::Inconclusive);
    };
    arguments.output.iter().try_for_each(|path| write_atomically(path, file(&mended, path)?))?;
    let (is_least, change) =
        (found.ruled_out.map_or(0, |most| most + 1) == edits, diff(["broken", "mended"], &before, &drawing(&mended)));
    let count = if edits == 1 { "1 edit".to_owned() } else { format!("{edits} edits") };
    let text = match (edits, is_least) {
        (0, _) => "the claim holds as it is\n".to_owned(),
        (_, true) => format!("mended by {count}, which is the least ({effort})\n{change}"),
        (_, false) => format!("mended by {count}; fewer may do ({ruled_out}; {effort})\n{change}"),
    };
    let more = json!({ "found": true, "edits": edits, "least": is_least, "diff": change, "board": drawing(&mended), "file": arguments.output });
    context.output.result(merged(json, more), || text).map(|()| Exit::Done)
}

pub(super) fn find(arguments: &Find, context: &Context) -> Result<Exit, Error> {
    if let Some(set) =
        arguments.game.as_ref().and_then(|it| it.to_str()).filter(|it| context.registry.gadget_set(it).is_ok())
    {
        return lighten(set, arguments, context);
    }
    let claim_file = arguments.claim.as_ref().map(Path::new).filter(|it| it.extension().is_some() || it.is_file());
    let model = arguments.from.as_deref().or(claim_file).map(|path| own_file(path, context)).transpose()?;
    let game_path = arguments.game.clone().or(model.as_ref().map(|it| it.game_path.clone())).unwrap_or_default();
    let game = Game::load(&game_path, context.budget)?;
    let search = |hunt: &Hunt| {
        let wanted = wanted(arguments, game.clone(), model.as_ref(), &hunt.budget)?;
        Ok::<_, Error>(wanted.map(|(wanted, claim)| (workbench::find(&wanted, hunt), claim)))
    };
    let (searched, effort, json) = hunted(&arguments.searching, 60, context, search);
    let searched = searched?;
    let is_undecided = searched.is_none();
    let ((found, is_exhaustive), claim) = searched.unwrap_or_default();
    let json = merged(json, json!({ "found": found.is_some(), "exhaustive": is_exhaustive }));
    let scope = match is_exhaustive {
        true => "the search was exhaustive",
        false if is_undecided => "the given gadget itself is undecided",
        false => "the search was not exhaustive",
    };
    let Some(gadget) = found else {
        let what = if arguments.from.is_some() { "no smaller gadget" } else { "no gadget" };
        if !game.knows_symbols() && !is_undecided {
            let cause = "name GAME's `symbols`, so that the search knows what may stand in a cell";
            return Err(Error::Usage(format!("{}: found {what} among {effort}; {cause}", game_path.display())));
        }
        return context
            .output
            .result(json, || format!("found {what} among {effort}; {scope}\n"))
            .map(|()| Exit::Inconclusive);
    };
    let path = arguments.output.as_deref();
    let text = gadget.file(&game_path, &claim, path.unwrap_or("gadget.toml".as_ref()))?;
    GadgetFile::require_sound(
        path.unwrap_or("gadget.toml".as_ref()),
        &Source::new("the result", text.clone()),
        context.budget,
    )?;
    path.iter().try_for_each(|path| write_atomically(path, &text))?;
    let json = merged(
        json,
        json!({ "open_cells": gadget.open_cells(), "board": gadget.board(), "gadget": text, "file": path }),
    );
    context
        .output
        .result(json, || format!("# {} open cells, from {effort}; {scope}\n{text}", gadget.open_cells()))
        .map(|()| Exit::Done)
}

/// What to look for, and its claim as TOML. `None` if that is what `model` does, and the budget does not decide it.
fn wanted(
    arguments: &Find,
    game: Game,
    model: Option<&GadgetFile>,
    budget: &Budget,
) -> Result<Option<(Wanted, String)>, Error> {
    let own_size = model.map(|it| (it.gadget.rows.len(), it.gadget.rows[0].len()));
    let size = arguments.size.or(own_size).ok_or_else(|| Error::Usage("find needs --size ROWSxCOLUMNS".to_owned()))?;
    let Some(file) = model else {
        if arguments.keep.is_some() {
            return Err(Error::Usage("--keep needs a gadget file as --claim or --from".to_owned()));
        }
        let name = arguments.claim.clone().unwrap_or_default();
        let wanted = Wanted { blank: Gadget::claiming(game, &name, size)?, kept: None, known: None };
        return Ok(Some((wanted, toml::Value::from(name).to_string())));
    };
    let refuse = |cause: String| Error::Usage(format!("{}: {cause}", file.path.display()));
    let mut like = file.gadget.clone();
    // What is wanted of `--from` is what the gadget does, which its claim may only outline or miss.
    let claim = match file.claim_value().filter(|_| arguments.from.is_none() || like.passes(budget)) {
        Some(stated) => stated,
        None => match like.infer(budget) {
            Ok(behaviour) => {
                like.claim = Some(Claim::of(behaviour.clone()));
                behaviour.as_claim(&like.letters)
            }
            Err(Failure::Exhausted(_)) => return Ok(None),
            Err(failure) => return Err(refuse(failure.to_string())),
        },
    };
    let blank = like.blank_like(game, size, arguments.keep).map_err(refuse)?;
    Ok(Some((Wanted { blank, kept: arguments.keep, known: arguments.from.is_some().then_some(like) }, claim)))
}

/// `find SET --from FILE`: a set's tiles have a fixed size, so a smaller one is one with fewer pieces.
fn lighten(set: &str, arguments: &Find, context: &Context) -> Result<Exit, Error> {
    let path = arguments.from.as_deref().ok_or_else(|| Error::Usage("find in a set needs --from FILE".to_owned()))?;
    let set = load(set, context)?.set;
    let name = chosen(&set, &[path.file_stem().unwrap_or_default().display().to_string()])?.remove(0);
    let member = Member { set: set.with_file(&name, &Source::open(path)?)?, name };
    let before = member.set.entry(&member.name).text();
    let ((lighter, removed), effort, json) = hunted(&arguments.searching, 60, context, |hunt| member.lightened(hunt));
    let (text, is_found) = (lighter.set.entry(&lighter.name).text(), removed > 0 && lighter.passes(&context.budget));
    arguments.output.iter().filter(|_| is_found).try_for_each(|path| write_atomically(path, &text))?;
    let words = match is_found {
        true => format!("{removed} pieces or edges can go ({effort})\n{}", diff(["before", "after"], &before, &text)),
        false => format!("found no smaller gadget among {effort}; the search was not exhaustive\n"),
    };
    let json = merged(json, json!({ "found": is_found, "exhaustive": false, "removed": removed, "gadget": text }));
    context.output.result(json, || words).map(|()| if is_found { Exit::Done } else { Exit::Inconclusive })
}

pub(super) fn survey(arguments: &Survey, context: &Context) -> Result<Exit, Error> {
    let (game, ports) = (
        Game::load(&arguments.game, context.budget)?,
        arguments.ports.iter().map(|&count| count.into()).sorted().collect_vec(),
    );
    let search = |hunt: &Hunt| workbench::survey::survey(&game, arguments.kind, &ports, arguments.size, hunt);
    let (specimens, effort, json) = hunted(&arguments.searching, 10, context, search);
    let specimens = specimens?;
    let named = specimens.iter().filter(|it| it.name.is_some()).count();
    let all = specimens.iter().map(|it| {
        merged(behaviour_json(&it.gadget, &it.behaviour), json!({ "board": it.gadget.board(), "ports": it.gadget.ports_value(), "open_cells": it.gadget.open_cells() }))
    });
    let text = || {
        let listed = specimens.iter().take(named + arguments.unnamed).map(|it| {
            let (name, claim) = (it.name.unwrap_or("no name"), it.behaviour.as_claim(&it.gadget.letters));
            format!(
                "\n{name}: {} open cells\n{}",
                it.gadget.open_cells(),
                indented(&format!("ports = {}\nclaim = {claim}\n{}", it.gadget.ports_value(), it.gadget.board()))
            )
        });
        format!(
            "{} behaviours, {named} of them named, among {effort}; the search was not exhaustive\n{}",
            specimens.len(),
            listed.format("")
        )
    };
    let json = merged(json, json!({ "behaviours": all.collect_vec(), "exhaustive": false }));
    context.output.result(json, text).map(|()| if specimens.is_empty() { Exit::Inconclusive } else { Exit::Done })
}
