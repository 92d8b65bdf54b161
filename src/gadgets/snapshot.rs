//! Snapshots of gadgets, for an author's CI.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde::Serialize;

use crate::core::{Budget, Error, Exhausted, Source, write_atomically};
use crate::gadgets::Contract;
use crate::gadgets::boards::{Gadget, GadgetFile};
use crate::harness::Standing;
use crate::report::text::{diff, indented};

const EXTENSION: &str = "snap";
const BEHAVIOUR: &str = "\nbehaviour:\n";

pub(crate) struct Snapshot {
    name: String,
    text: Result<String, Exhausted>,
    /// Where a change can be put into words.
    gadget: Option<Gadget>,
}

impl Snapshot {
    pub(crate) fn of_text(name: String, text: Result<String, Exhausted>) -> Self {
        Self { name, text, gadget: None }
    }

    pub(crate) fn of_file(file: &GadgetFile, budget: &Budget) -> Self {
        let gadget = &file.gadget;
        let text = gadget.behaviour(budget).map(|lines| {
            let layout = format!("ports: {}\n\nlayout:\n{}{BEHAVIOUR}", gadget.ports_value(), gadget.board());
            lines.iter().fold(layout, |text, line| text + line + "\n")
        });
        Self { name: file.name(), text, gadget: Some(gadget.clone()) }
    }

    fn compare(&self, folder: &Path, accepts: bool, budget: &Budget) -> Result<Compared, Error> {
        let path = folder.join(format!("{}.{EXTENSION}", self.name));
        let compared = |state| Compared::new(&self.name, &path, state);
        let Ok(text) = &self.text else { return Ok(compared(State::Undecided)) };
        let (stored, new) = (path.exists().then(|| Source::open_to_update(&path)).transpose()?, plain(text));
        let mut found = match stored.map(|source| plain(source.text())) {
            None => compared(State::Missing),
            Some(old) if old == new => return Ok(compared(State::Same)),
            Some(old) => Compared {
                change: Some(self.change(&old, &new, budget)),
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

    fn change(&self, old: &str, new: &str, budget: &Budget) -> String {
        let [before, now] =
            [old, new].map(|text| text.rsplit_once(BEHAVIOUR.trim_end()).map(|(_, lines)| lines.trim()));
        let change =
            || self.gadget.as_ref().and_then(|it| it.infer(budget).ok()?.change_from(before?.lines(), &it.letters));
        match before.is_some() && before == now {
            true => "redrawn, does the same".to_owned(),
            false => change().map_or("changed".to_owned(), |change| format!("now {change}")),
        }
    }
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
    file: String,
    state: State,
    change: Option<String>,
    diff: Option<String>,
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

    pub(crate) fn text(&self) -> String {
        let words = match self.state {
            State::Same => return String::new(),
            State::Missing => "the snapshot is missing; --accept writes it".to_owned(),
            State::Changed => format!("{}; --accept records that", self.change.as_deref().unwrap_or_default()),
            State::Accepted => "accepted".to_owned(),
            State::Undecided => "undecided: the budget is spent, and the snapshot stays as it is".to_owned(),
            State::Orphaned => "an orphan: no gadget of this check has its name".to_owned(),
        };
        format!("{}: {words}\n{}", self.file, indented(self.diff.as_deref().unwrap_or_default()))
    }
}

pub(crate) fn compare(
    folder: &Path,
    snapshots: Vec<Snapshot>,
    accepts: bool,
    budget: &Budget,
) -> Result<Vec<Compared>, Error> {
    if let Some(twice) = snapshots.iter().map(|it| it.name.to_lowercase()).duplicates().next() {
        return Err(Error::Usage(format!("two gadgets are named {twice}, and would share a snapshot")));
    }
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).sorted();
    let orphans = paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).filter_map(|path| {
        let name = path.file_stem()?.display().to_string();
        let is_orphan = !name.starts_with('.') && snapshots.iter().all(|it| it.name != name);
        is_orphan.then(|| Ok(Compared::new(&name, &path, State::Orphaned)))
    });
    snapshots.iter().map(|snapshot| snapshot.compare(folder, accepts, budget)).chain(orphans).collect()
}

/// An editor or a checkout may change the ends of lines, and the end of the file.
fn plain(text: &str) -> String {
    text.lines().map(str::trim_end).join("\n").trim_end().to_owned() + "\n"
}
