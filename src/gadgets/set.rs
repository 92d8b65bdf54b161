//! A gadget set with its type erased, so that loading, editing and checking are compiled once.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::drawing::{Drawing, Edit, Medium};
use super::gadget::{Entry, Reader};
use crate::core::{Error, InputError, Setting, Settings, Source, Unproven};

/// The flag that swaps in a user's gadgets. A reduction that builds from gadgets declares it.
pub const TILES: Setting = Setting::valued("tiles", "DIR", "Take gadgets from this folder, by name");

/// The stem and path of each gadget file in the folder that `--tiles` names.
fn gadget_files(settings: &Settings) -> Result<Vec<(String, PathBuf)>, Error> {
    let Some(folder) = settings.get::<PathBuf>(&TILES)? else { return Ok(Vec::new()) };
    let mut files = Vec::new();
    for entry in fs::read_dir(&folder).map_err(Error::io(&folder))? {
        let path = entry.map_err(Error::io(&folder))?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if !stem.starts_with('.') && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("txt")) {
            files.push((stem, path));
        }
    }
    if files.is_empty() {
        return Err(Error::Usage(format!("{}: the folder has no gadget file (NAME.txt)", folder.display())));
    }
    files.sort();
    Ok(files)
}

/// Refuses a file under `--tiles` that would be ignored: a misspelt name must not pass for a checked gadget.
pub(crate) fn require_known_gadgets(settings: &Settings, known: &[String]) -> Result<(), Error> {
    match gadget_files(settings)?
        .into_iter()
        .find(|(stem, _)| !known.iter().any(|name| name.eq_ignore_ascii_case(stem)))
    {
        Some((_, path)) => Err(Error::Usage(format!(
            "{}: no gadget has this name; there are {}",
            path.display(),
            known.iter().unique().join(", ")
        ))),
        None => Ok(()),
    }
}

/// The gadgets of one set, in their built-in order. Clones share them.
#[derive(Clone)]
pub(crate) struct Collection {
    pub name: String,
    pub entries: Arc<[Arc<Entry>]>,
    pub(super) reader: Arc<Reader>,
    pub(super) proof: Arc<OnceLock<Result<(), Unproven>>>,
}

impl Collection {
    pub(super) fn new(name: &str, reader: Reader, files: &[(&str, &str)]) -> Result<Self, InputError> {
        let read = |&(name, text)| reader.entry(name, &Source::new(format!("built-in {name}.txt"), text), None);
        let entries = files.iter().map(|file| read(file).map(Arc::new)).try_collect()?;
        Ok(Self { name: name.to_owned(), entries, reader: Arc::new(reader), proof: Arc::default() })
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.entries.iter().map(|entry| entry.name.clone()).collect()
    }

    pub(crate) fn entry(&self, name: &str) -> &Entry {
        self.entries.iter().find(|entry| entry.name == name).unwrap_or_else(|| panic!("no gadget is named {name}"))
    }

    /// Each `NAME.txt` in the folder that `--tiles` names replaces the gadget of that name.
    /// Other files are left to the other sets of a chain; [`require_known_gadgets`] refuses what no set takes.
    pub(crate) fn configure(&self, settings: &Settings) -> Result<Self, Error> {
        let (mut set, files) = (self.clone(), gadget_files(settings)?);
        for name in self.names() {
            match files.iter().filter(|(stem, _)| name.eq_ignore_ascii_case(stem)).collect_vec()[..] {
                [] => {}
                [(_, path)] => set = set.with_file(&name, &Source::open(path)?)?,
                [_, (_, path), ..] => {
                    return Err(Error::Usage(format!("{}: another file defines `{name}` too", path.display())));
                }
            }
        }
        Ok(set)
    }

    pub(crate) fn with_file(&self, name: &str, source: &Source) -> Result<Self, InputError> {
        let mut entries = self.entries.to_vec();
        for entry in entries.iter_mut().filter(|entry| entry.name == name) {
            *entry = Arc::new(self.reader.entry(name, source, Some(entry))?);
        }
        Ok(Self { entries: entries.into(), proof: Arc::default(), ..self.clone() })
    }

    /// Every edit of one cell or edge of this gadget. The set may refuse to read some.
    pub(crate) fn edits(&self, name: &str) -> Vec<Edit> {
        self.entry(name).drawing.edits(&self.reader.medium)
    }

    /// Whether edits reach all that a drawing may hold. They put no fixed symbol on a grid, and no new vertex in a graph.
    pub(crate) fn edits_every_symbol(&self) -> bool {
        matches!(&self.reader.medium, Medium::Grid { fixed, .. } if fixed.is_empty())
    }

    /// The same ports and claims on another drawing. It goes by way of a file, as a user's edit would,
    /// so there is no edited gadget that cannot be saved, or that behaves otherwise once it is.
    pub(crate) fn redrawn(&self, name: &str, drawing: &Drawing) -> Result<Self, InputError> {
        self.with_file(
            name,
            &Source::new(format!("edited {name}.txt"), format!("{}{drawing}", self.entry(name).header)),
        )
    }
}
