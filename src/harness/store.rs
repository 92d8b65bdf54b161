//! Saved cases: `OUT/REDUCTION/case-HASH.EXT`, with the targets and the answers in a folder of the same stem.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Comparison;
use crate::core::{Error, Instance, Pipeline, Source, write_atomically};

/// One reduction's folder.
#[derive(Clone, Debug)]
pub(crate) struct Store(PathBuf);

impl Store {
    pub(crate) fn new(out: &Path, pipeline: &Pipeline) -> Self {
        Self(out.join(pipeline.name.replace(|character: char| !character.is_ascii_alphanumeric(), "-")))
    }

    /// Every file with the source's extension, whoever put it there, by name.
    pub(super) fn load(&self, pipeline: &Pipeline) -> Result<Vec<(PathBuf, Instance)>, Error> {
        let entries = match fs::read_dir(&self.0) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::io(&self.0))?,
        };
        let paths: Vec<PathBuf> = entries.map_ok(|entry| entry.path()).try_collect().map_err(Error::io(&self.0))?;
        let is_case =
            |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(pipeline.source.extension));
        let mut cases = Vec::new();
        for path in paths.into_iter().filter(is_case).sorted() {
            match Source::open(&path) {
                // Another shard has just replaced this case by its shrunk form.
                Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => {}
                source => cases.push((path, pipeline.source.read(&source?, &pipeline.given)?)),
            }
        }
        Ok(cases)
    }

    /// Where a case is saved. The name depends on nothing but the instance.
    pub(super) fn path_of(&self, instance: &Instance) -> PathBuf {
        let hash = instance
            .text()
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        self.0.join(format!("case-{hash:016x}.{}", instance.extension()))
    }

    /// The folder for cases that made a program fail. They are kept for replay, but not run first.
    pub(super) fn failures(&self) -> Self {
        Self(self.0.join("failures"))
    }

    pub(super) fn save(&self, instance: &Instance) -> Result<PathBuf, Error> {
        let path = self.path_of(instance);
        write_atomically(&path, instance.text()).map(|()| path)
    }

    /// Writes each target and the answers beside the case at `case`.
    pub(super) fn save_findings(case: &Path, comparison: &Comparison, note: &str) -> Result<(), Error> {
        let folder = case.with_extension("");
        for link in &comparison.links[1..] {
            let name = format!("{}.{}", link.instance.problem(), link.instance.extension());
            write_atomically(&folder.join(name), link.instance.text())?;
        }
        let answers = comparison.links.iter().map(|link| link.describe()).join("\n");
        write_atomically(&folder.join("answers.txt"), format!("{answers}\n{note}\n"))
    }
}
