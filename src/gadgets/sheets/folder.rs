//! The folder of `--tiles`, whose sheets replace a set's own.

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;

use crate::core::{Error, Setting, Settings, Source};
use crate::gadgets::GadgetSet;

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

impl GadgetSet {
    /// Each `NAME.txt` in the folder that `--tiles` names replaces the gadget of that name.
    /// Other files are left to the other sets of a chain; [`require_known_gadgets`] refuses what no set takes.
    pub(crate) fn configure(&self, settings: &Settings) -> Result<Self, Error> {
        let (mut set, files) = (self.clone(), gadget_files(settings)?);
        for (index, name) in self.names().iter().enumerate() {
            match files.iter().filter(|(stem, _)| name.eq_ignore_ascii_case(stem)).collect_vec()[..] {
                [] => {}
                [(_, path)] => set = set.with_file(index, &Source::open(path)?)?,
                [_, (_, path), ..] => {
                    return Err(Error::Usage(format!("{}: another file defines `{name}` too", path.display())));
                }
            }
        }
        Ok(set)
    }
}
