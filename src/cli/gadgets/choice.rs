//! From the words of a `gadgets` command to a set, or to an author's own files.

use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};

use crate::cli::context::Context;
use crate::cli::output::warn;
use crate::core::Error;
use crate::gadgets::boards::{GadgetFile, gadget_files};
use crate::gadgets::{Collection, TILES, Tiled, require_known_gadgets};
use crate::registry;

/// The files that the words name, unless the first is the name of a set or no path at all.
pub(super) fn own_files(first: &str, others: &[String], context: &Context) -> Result<Option<Vec<GadgetFile>>, Error> {
    let path = Path::new(first);
    if context.registry.gadget_set(first).is_ok()
        || !path.exists() && path.extension().is_none() && path.components().count() == 1
    {
        return Ok(None);
    }
    context.settings.require_among(&[], "gadget files")?;
    gadget_files(&chain([first], others.iter().map(String::as_str)).map(PathBuf::from).collect_vec(), context.budget)
        .map(Some)
}

/// One gadget file, and no folder.
pub(super) fn own_file(path: &Path, context: &Context) -> Result<GadgetFile, Error> {
    if path.is_dir() {
        return Err(Error::Usage(format!("{} is a folder; name one gadget file", path.display())));
    }
    Ok(gadget_files(&[path.to_owned()], context.budget)?.remove(0))
}

/// The named set, with the files of `--tiles` laid over it.
pub(super) fn load(name: &str, Context { registry, settings, .. }: &Context) -> Result<Tiled, Error> {
    let tiled = registry.gadget_set(name)?;
    require_known_gadgets(settings, &tiled.set.names())?;
    Ok(Tiled { set: tiled.set.configure(settings)?, ..tiled })
}

pub(super) fn one_or_all(name: Option<&str>, context: &Context) -> Result<Vec<Tiled>, Error> {
    match name {
        Some(name) => Ok(vec![load(name, context)?]),
        None if context.settings.has(&TILES) => Err(Error::Usage("--tiles needs the name of its set".to_owned())),
        None => Ok(context.registry.gadget_sets.clone()),
    }
}

/// The named gadgets as the set spells them, or all of it. Prints the warnings about their files.
pub(super) fn chosen(set: &Collection, names: &[String]) -> Result<Vec<String>, Error> {
    let known = |name: &String| registry::find("gadget", set.names(), String::as_str, name);
    let names = if names.is_empty() { set.names() } else { names.iter().map(known).try_collect()? };
    names.iter().flat_map(|name| &set.entry(name).warnings).for_each(|warning| warn(format!("warning: {warning}")));
    Ok(names)
}
