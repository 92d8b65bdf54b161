//! The one place that writes files. Neither a mistyped name, nor a crash, nor a full disk loses one.
//!
//! No output is an input of this process or another of its outputs, and one that has a kind replaces only its own kind.
//! Inputs and outputs are checked against each other as they become known, so their order does not matter.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Error, OutputKind};

/// So much of a file tells its kind.
const START_BYTES: u64 = 4096;
const MAX_LINKS: usize = 40;

/// The files that this process uses, by their resolved paths.
struct Used {
    inputs: BTreeSet<PathBuf>,
    scripts: BTreeSet<PathBuf>,
    reserved: Vec<Output>,
}

fn used() -> MutexGuard<'static, Used> {
    static USED: Mutex<Used> =
        Mutex::new(Used { inputs: BTreeSet::new(), scripts: BTreeSet::new(), reserved: Vec::new() });
    USED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps every output off the file at `path`. It fails if the file is reserved for one.
pub(crate) fn note_read(path: &Path) -> Result<(), Error> {
    let Ok(input) = fs::canonicalize(path) else { return Ok(()) };
    let mut used = used();
    if let Some(output) = used.reserved.iter().find(|output| output.is(&input)) {
        return Err(output.refusal_as_input());
    }
    used.inputs.insert(input);
    Ok(())
}

/// Like [`note_read`], for a script and what it may read in turn.
pub(crate) fn note_script(path: &Path) -> Result<(), Error> {
    note_read(path)?;
    let (script, mut used) = (resolve(path)?, used());
    if let Some(output) = used.reserved.iter().find(|output| output.may_be_read_by(&script)) {
        return Err(output.refusal_as_input());
    }
    used.scripts.insert(script);
    Ok(())
}

/// Announces an output, so that it is refused before the work and not after. An instance or a gadget has no `kind`.
pub(crate) fn reserve(path: &Path, kind: Option<OutputKind>) -> Result<(), Error> {
    if is_stream(path) {
        return Ok(());
    }
    let (output, mut used) = (Output::new(path, kind)?, used());
    if used.reads(&output) {
        return Err(output.refusal_as_input());
    } else if output.is(Path::new("/dev/stdout")) || used.reserved.iter().any(|other| output.is(&other.real)) {
        return Err(output.refusal_as_shared());
    }
    output.require_own_kind(None)?;
    used.reserved.push(output);
    Ok(())
}

/// Replaces the file at `path` in one step, and makes its folder if need be.
pub(crate) fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Error> {
    let content = content.as_ref();
    if is_stream(path) {
        let device = File::options().append(true).open(path);
        return device.and_then(|mut it| it.write_all(content)).map_err(Error::io(path));
    }
    let mut output = Output::new(path, None)?;
    {
        let used = used();
        output.kind = used.reserved.iter().find(|other| output.is(&other.real)).and_then(|other| other.kind);
        if used.reads(&output) {
            let is_unchanged = fs::read(&output.real).is_ok_and(|old| old == content);
            return if is_unchanged { Ok(()) } else { Err(output.refusal_as_input()) };
        }
    }
    let start = start_of(content).map_err(Error::io(path))?;
    if output.kind.is_some_and(|kind| !kind.fits(&start)) {
        return Err(output.refusal_as_shared());
    }
    output.require_own_kind(Some(&start))?;
    replace(&output.real, content).map_err(Error::io(path))
}

impl Used {
    fn reads(&self, output: &Output) -> bool {
        output.real.is_file()
            && (self.inputs.iter().any(|input| output.is(input))
                || self.scripts.iter().any(|script| output.may_be_read_by(script)))
    }
}

struct Output {
    given: PathBuf,
    real: PathBuf,
    kind: Option<OutputKind>,
}

impl Output {
    fn new(path: &Path, kind: Option<OutputKind>) -> Result<Self, Error> {
        let output = Self { given: path.to_owned(), real: resolve(path)?, kind };
        if output.real.is_dir() { Err(output.refusal("is a folder")) } else { Ok(output) }
    }

    fn is(&self, other: &Path) -> bool {
        // The comparison opens both, which would block on a pipe.
        self.real == other
            || self.real.is_file() && other.is_file() && same_file::is_same_file(&self.real, other).unwrap_or(false)
    }

    /// What another process opens cannot be seen. So this takes any Python module, and a file that the script names.
    fn may_be_read_by(&self, script: &Path) -> bool {
        let is_module = |path: &Path| path.extension().is_some_and(|extension| extension == "py");
        let is_linked_module = || {
            let beside = script.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
            beside.map(|entry| entry.path()).any(|path| is_module(&path) && self.is(&path))
        };
        let is_named = || {
            let text = fs::read_to_string(script).unwrap_or_default();
            let mut quoted = text.split(['"', '\'']).map(Path::new);
            quoted.any(|path| self.is(path) || self.is(&script.with_file_name(path)))
        };
        // A script may name the report that it asks for.
        self.real.is_file() && (is_module(&self.real) || is_linked_module() || self.kind.is_none() && is_named())
    }

    /// `new` is the start of the new content, if that is known yet. An empty file has nothing to lose.
    fn require_own_kind(&self, new: Option<&str>) -> Result<(), Error> {
        let Some(kind) = self.kind.filter(|_| self.real.is_file()) else { return Ok(()) };
        let old = File::open(&self.real).and_then(start_of).map_err(Error::io(&self.given))?;
        if old.trim().is_empty() || kind.fits(&old) && new.is_none_or(|new| kind.are_alike(&old, new)) {
            return Ok(());
        }
        Err(self.refusal(&format!("is not {kind}, so it is never overwritten by one")))
    }

    fn refusal_as_input(&self) -> Error {
        self.refusal("is an input, which is never overwritten")
    }

    fn refusal_as_shared(&self) -> Error {
        self.refusal("would hold two outputs")
    }

    fn refusal(&self, cause: &str) -> Error {
        Error::Usage(format!("{} {cause}; choose another name", self.given.display()))
    }
}

fn start_of(content: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    content.take(START_BYTES).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// A device, a pipe or an open descriptor cannot be replaced, only written to.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Where `path` leads once its missing folders are made, with every link followed.
pub(crate) fn resolve(path: &Path) -> Result<PathBuf, Error> {
    fn follow(path: &Path, links: &mut usize) -> io::Result<PathBuf> {
        let mut real = PathBuf::new();
        for component in path.components() {
            if component == Component::ParentDir {
                real.pop();
                continue;
            }
            real.push(component);
            if let Ok(target) = fs::read_link(&real) {
                *links += 1;
                if *links > MAX_LINKS {
                    return Err(io::Error::new(ErrorKind::InvalidInput, "too many symbolic links"));
                }
                real = follow(&real.with_file_name(target), links)?;
            }
        }
        Ok(real)
    }
    std::path::absolute(path).and_then(|path| follow(&path, &mut 0)).map_err(Error::io(path))
}

/// The way to `target` from the folder of `file`, which is about to be written.
pub(crate) fn path_from(file: &Path, target: &Path) -> Result<String, Error> {
    let file = std::path::absolute(file).map_err(Error::io(file))?;
    let folder = file.parent().unwrap_or(&file);
    let folder = fs::create_dir_all(folder).and_then(|()| fs::canonicalize(folder)).map_err(Error::io(folder))?;
    let target = fs::canonicalize(target).map_err(Error::io(target))?;
    Ok(pathdiff::diff_paths(&target, folder)
        .unwrap_or(target)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/"))
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A path through a missing folder may lead to a device.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, content);
    }
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.as_file_mut().write_all(content)?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file().sync_data()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
