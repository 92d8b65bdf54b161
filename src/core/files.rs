//! Writing files so that a crash or a full disk loses nothing.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::Error;

/// Replaces the file at `path` in one step, and makes its folder if need be.
pub(crate) fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Error> {
    replace(path, content.as_ref()).map_err(Error::io(path))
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
    // A device or a pipe cannot be replaced, only written to.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, content);
    }
    // Through a link, it is the file behind it that gets replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    draft.as_file_mut().write_all(content)?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file().sync_data()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}
