//! Snapshots of gadgets, for an author's CI.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde::Serialize;

use crate::core::{Budget, Error, Source, write_atomically};
use crate::gadgets::Contract;
use crate::harness::Standing;
use crate::report::text::{diff, indented};
use crate::workbench::{Behaviour, GadgetFile};

const EXTENSION: &str = "snap";
const BEHAVIOUR: &str = "\nbehaviour:\n";

pub(super) struct Snapshot {
    name: String,
    text: String,
    /// With its ports, where a change can be put into words.
    behaviour: Option<(Behaviour, Vec<char>)>,
}

impl Snapshot {
    pub(super) fn of_text(name: String, text: String) -> Self {
        Self { name, text, behaviour: None }
    }

    pub(super) fn of_file(file: &GadgetFile, budget: &Budget) -> Self {
        let gadget = &file.gadget;
        let lines = gadget.behaviour(budget).iter().map(|line| format!("{line}\n")).join("");
        let text = format!("ports: {}\n\nlayout:\n{}{BEHAVIOUR}{lines}", gadget.ports_value(), gadget.board());
        Self { name: file.name(), text, behaviour: gadget.infer(budget).ok().map(|it| (it, gadget.letters.clone())) }
    }

    fn change_from(&self, old: &str) -> String {
        let [before, now] =
            [old, &self.text].map(|text| text.rsplit_once(BEHAVIOUR.trim_end()).map(|(_, lines)| lines.trim()));
        let change =
            || self.behaviour.as_ref().and_then(|(it, ports)| it.change_from(&before?.lines().collect_vec(), ports));
        match before.is_some() && before == now {
            true => "redrawn, does the same".to_owned(),
            false => change().map_or("changed".to_owned(), |change| format!("now {change}")),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Same,
    Missing,
    Changed,
    Accepted,
    /// No gadget of this check has its name.
    Orphaned,
}

#[derive(Serialize)]
pub(super) struct Compared {
    pub name: String,
    file: String,
    state: State,
    change: Option<String>,
    diff: Option<String>,
}

impl Compared {
    pub(super) fn standing(&self) -> Standing {
        if matches!(self.state, State::Missing | State::Changed) { Standing::Mismatch } else { Standing::Agrees }
    }

    pub(super) fn text(&self) -> String {
        let words = match self.state {
            State::Same => return String::new(),
            State::Missing => "the snapshot is missing; --accept writes it".to_owned(),
            State::Changed => format!("{}; --accept records that", self.change.as_deref().unwrap_or_default()),
            State::Accepted => "accepted".to_owned(),
            State::Orphaned => "an orphan: no gadget of this check has its name".to_owned(),
        };
        format!("{}: {words}\n{}", self.file, indented(self.diff.as_deref().unwrap_or_default()))
    }
}

pub(super) fn compare(folder: &Path, snapshots: Vec<Snapshot>, accepts: bool) -> Result<Vec<Compared>, Error> {
    if let Some(twice) = snapshots.iter().map(|it| it.name.to_lowercase()).duplicates().next() {
        return Err(Error::Usage(format!("two gadgets are named {twice}, and would share a snapshot")));
    }
    // An editor or a checkout may change the ends of lines, and the end of the file.
    let plain = |text: &str| text.lines().map(str::trim_end).join("\n").trim_end().to_owned() + "\n";
    let mut compared = Vec::new();
    for snapshot in &snapshots {
        let path = folder.join(format!("{}.{EXTENSION}", snapshot.name));
        let old = path.exists().then(|| Source::open(&path)).transpose()?.map(|source| plain(source.text()));
        let changed = old.as_ref().filter(|&old| *old != plain(&snapshot.text));
        let mut state = if old.is_none() {
            State::Missing
        } else if changed.is_some() {
            State::Changed
        } else {
            State::Same
        };
        if accepts && state != State::Same {
            state = write_atomically(&path, &snapshot.text).map(|()| State::Accepted)?;
        }
        let (change, diff) = changed
            .map(|old| (snapshot.change_from(old), diff(["snapshot", "now"], old, &plain(&snapshot.text))))
            .unzip();
        compared.push(Compared { name: snapshot.name.clone(), file: path.display().to_string(), state, change, diff });
    }
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).sorted() {
        let name = path.file_stem().unwrap_or_default().display().to_string();
        if path.extension().is_some_and(|it| it == EXTENSION)
            && !name.starts_with('.')
            && snapshots.iter().all(|it| it.name != name)
        {
            compared.push(Compared {
                name,
                file: path.display().to_string(),
                state: State::Orphaned,
                change: None,
                diff: None,
            });
        }
    }
    Ok(compared)
}
