//! Saved cases: `OUT/FOLDER/REDUCTION/case-HASH.EXT`, with the original, the targets and the answers in a folder of the same stem.

use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use super::Comparison;
use crate::core::{Error, InputError, Instance, Pipeline, Source, write_atomically};

/// What macOS and Emacs put before a file's name, to keep something else beside it.
const SIDECARS: [&str; 2] = ["._", ".#"];
const COMPRESSED: [&str; 4] = ["", ".gz", ".xz", ".bz2"];

/// A folder of cases.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    folder: PathBuf,
    /// Where the second release saved this proof's cases, if that is elsewhere.
    by_bare_name: Option<PathBuf>,
}

pub(super) struct SavedCase {
    pub path: PathBuf,
    pub instance: Instance,
    pub warnings: Vec<InputError>,
}

/// A user's name for something, as part of a file's name.
fn plain(name: &str) -> String {
    name.replace(|character: char| !character.is_ascii_alphanumeric(), "-")
}

impl Store {
    pub(crate) fn new(out: &Path, pipeline: &Pipeline) -> Self {
        let step = |part| if let Component::Normal(name) = part { name } else { "--".as_ref() };
        let folder = out.join(pipeline.folder.components().map(step).collect::<PathBuf>()).join(plain(&pipeline.name));
        // That folder is the own one of a namesake in the working folder.
        let has_namesake = pipeline.stage_names().any(|name| Path::new(&name).is_file());
        let by_bare_name = Some(out.join(plain(&pipeline.name))).filter(|bare| *bare != folder && !has_namesake);
        Self { folder, by_bare_name }
    }

    fn at(folder: PathBuf) -> Self {
        Self { folder, by_bare_name: None }
    }

    /// Every file with the source's extension, whoever put it there, by name.
    pub(super) fn load(&self, pipeline: &Pipeline) -> Result<Vec<SavedCase>, Error> {
        let mut paths = Vec::new();
        for folder in self.by_bare_name.iter().chain([&self.folder]) {
            match fs::read_dir(folder) {
                Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                entries => {
                    for entry in entries.map_err(Error::io(folder))? {
                        paths.push(entry.map_err(Error::io(folder))?.path());
                    }
                }
            }
        }
        let is_case = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            // An author's instance is JSON, unless it is a board.
            let is_board = pipeline.source.extension == "json" && name.starts_with("case-") && name.ends_with(".txt");
            let ends_in = |packing| name.ends_with(&format!(".{}{packing}", pipeline.source.extension));
            (is_board || COMPRESSED.into_iter().any(ends_in))
                && !SIDECARS.iter().any(|prefix| name.starts_with(prefix))
                && !path.is_dir()
        };
        let mut cases = Vec::new();
        for path in paths.into_iter().filter(is_case).sorted() {
            let source = match Source::open(&path) {
                // Another shard has just replaced this case by its shrunk form.
                Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => continue,
                source => source?,
            };
            let instance = pipeline.source.read(&source, &pipeline.given)?;
            cases.push(SavedCase { path, instance, warnings: source.warnings() });
        }
        Ok(cases)
    }

    /// Where a case is saved. The name depends on nothing but the instance.
    pub(super) fn path_of(&self, instance: &Instance) -> PathBuf {
        self.folder.join(format!("case-{}", file_name(instance)))
    }

    /// The folder for cases that made a program fail. They are kept for replay, but not run first.
    pub(super) fn failures(&self) -> Self {
        Self::at(self.folder.join("failures"))
    }

    /// The folder beside a saved case.
    pub(super) fn findings_of(case: &Path) -> Self {
        Self::at(case.with_extension(""))
    }

    pub(super) fn save(&self, instance: &Instance) -> Result<PathBuf, Error> {
        let path = self.path_of(instance);
        write_atomically(&path, instance.text()).map(|()| path)
    }

    /// Like `save`, but a case that is there stays as its author has edited it. If it is now another, this gets a number.
    pub(super) fn save_unless_present(&self, instance: &Instance, pipeline: &Pipeline) -> Result<PathBuf, Error> {
        let (first, text) = (self.path_of(instance), instance.text());
        let (mut path, mut number) = (first.clone(), 1);
        while let Ok(source) = Source::open(&path) {
            if source.text() == text || pipeline.source.read(&source, &pipeline.given).is_ok_and(|it| it.text() == text)
            {
                return Ok(path);
            }
            number += 1;
            path = first.with_extension(format!("{number}.{}", instance.extension()));
        }
        write_atomically(&path, text).map(|()| path)
    }

    pub(super) fn save_original(&self, instance: &Instance) -> Result<PathBuf, Error> {
        let path = self.folder.join(format!("original-{}", file_name(instance)));
        write_atomically(&path, instance.text()).map(|()| path)
    }

    /// Writes each target, under the name of its problem, and the answers.
    pub(super) fn save_answers(&self, comparison: &Comparison, note: &str) -> Result<(), Error> {
        let mut names = vec!["answers.txt".to_owned()];
        for (stage, link) in comparison.links.iter().enumerate().skip(1) {
            let name = format!("{}.{}", plain(link.instance.problem()), link.instance.extension());
            names.push(if names.contains(&name) { format!("{stage}-{name}") } else { name });
            write_atomically(&self.folder.join(&names[stage]), link.instance.text())?;
        }
        let answers = comparison.links.iter().map(|link| link.describe()).join("\n");
        write_atomically(&self.folder.join(&names[0]), format!("{answers}\n{note}\n"))
    }
}

/// FNV-1a, which is the same in every release and on every machine.
pub(super) fn fingerprint(instance: &Instance) -> u64 {
    instance
        .text()
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn file_name(instance: &Instance) -> String {
    format!("{:016x}.{}", fingerprint(instance), instance.extension())
}
