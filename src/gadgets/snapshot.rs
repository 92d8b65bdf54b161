//! Snapshots of gadgets, for an author's CI.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde::Serialize;

use super::Gadget;
use crate::core::{Budget, Error, Source, write_atomically};
use crate::harness::Standing;

const EXTENSION: &str = "snap";

/// A gadget of a registered set has the set's name in front of its own.
fn name_of(gadget: &Gadget) -> String {
    if gadget.path.is_some() { gadget.name.clone() } else { format!("{}-{}", gadget.format.family(), gadget.name) }
}

fn compare_one(gadget: &Gadget, folder: &Path, accepts: bool, budget: &Budget) -> Result<Compared, Error> {
    let name = name_of(gadget);
    let path = folder.join(format!("{name}.{EXTENSION}"));
    let compared = |state| Compared::new(&name, &path, state);
    let Ok(text) = gadget.snapshot(budget) else { return Ok(compared(State::Undecided)) };
    let (stored, new) = (path.exists().then(|| Source::open_to_update(&path)).transpose()?, plain(&text));
    let mut found = match stored.map(|source| plain(source.text())) {
        None => compared(State::Missing),
        Some(old) if old == new => return Ok(compared(State::Same)),
        Some(old) => Compared {
            change: Some(gadget.format.change_from(gadget, &old, budget).unwrap_or_else(|| "changed".to_owned())),
            diff: Some(diff(["snapshot", "now"], &old, &new)),
            ..compared(State::Changed)
        },
    };
    if accepts {
        write_atomically(&path, text)?;
        found.state = State::Accepted;
    }
    Ok(found)
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Orphans {
    /// Name it
    Warn,
    /// Name it, and fail the check
    Reject,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Same,
    Missing,
    Changed,
    Accepted,
    /// The budget is spent before the behaviour is known, so nothing is compared or written.
    Undecided,
    /// No gadget of this check has its name.
    Orphaned,
}

#[derive(Serialize)]
pub(crate) struct Compared {
    pub name: String,
    pub file: String,
    state: State,
    change: Option<String>,
    pub diff: Option<String>,
}

impl Compared {
    fn new(name: &str, path: &Path, state: State) -> Self {
        Self { name: name.to_owned(), file: path.display().to_string(), state, change: None, diff: None }
    }

    pub(crate) fn standing(&self, orphans: Orphans) -> Standing {
        match self.state {
            State::Missing | State::Changed => Standing::Mismatch,
            State::Orphaned if orphans == Orphans::Reject => Standing::Mismatch,
            State::Undecided => Standing::Inconclusive,
            State::Same | State::Accepted | State::Orphaned => Standing::Agrees,
        }
    }

    /// What is to be said of it, unless it is the same.
    pub(crate) fn remark(&self) -> Option<String> {
        Some(match self.state {
            State::Same => return None,
            State::Missing => "the snapshot is missing; --accept writes it".to_owned(),
            State::Changed => format!("{}; --accept records that", self.change.as_deref().unwrap_or_default()),
            State::Accepted => "accepted".to_owned(),
            State::Undecided => "undecided: the budget is spent, and the snapshot stays as it is".to_owned(),
            State::Orphaned => "an orphan: no gadget of this check has its name".to_owned(),
        })
    }
}

/// Compares each gadget with its snapshot in `folder`, and lists the snapshots that are left over.
pub(crate) fn compare(
    folder: &Path,
    gadgets: &[&Gadget],
    accepts: bool,
    budget: &Budget,
) -> Result<Vec<Compared>, Error> {
    let names = gadgets.iter().map(|gadget| name_of(gadget)).collect_vec();
    if let Some(twice) = names.iter().map(|name| name.to_lowercase()).duplicates().next() {
        return Err(Error::Usage(format!("two gadgets are named {twice}, and would share a snapshot")));
    }
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).sorted();
    let orphans = paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).filter_map(|path| {
        let name = path.file_stem()?.display().to_string();
        let is_orphan = !name.starts_with('.') && !names.contains(&name);
        is_orphan.then(|| Ok(Compared::new(&name, &path, State::Orphaned)))
    });
    gadgets.iter().map(|gadget| compare_one(gadget, folder, accepts, budget)).chain(orphans).collect()
}

pub(crate) fn diff([before, after]: [&'static str; 2], old: &str, new: &str) -> String {
    let mut options = diffy::DiffOptions::new();
    options.set_context_len(2).set_original_filename(before).set_modified_filename(after);
    options.create_patch(old, new).to_string()
}

/// An editor or a checkout may change the ends of lines, and the end of the file.
fn plain(text: &str) -> String {
    text.lines().map(str::trim_end).join("\n").trim_end().to_owned() + "\n"
}
