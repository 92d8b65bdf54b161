//! A loaded gadget set: the built-in one, or a user's folder laid over it.

use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::subject::Subject;
use super::{Finding, GadgetSet, Sheet};
use crate::core::{Budget, Error, Exhausted, InputError, Setting, Settings, Source, Unproven};

/// The flag that swaps in a user's gadgets.
pub(crate) const TILES: Setting = Setting::valued("tiles", "DIR", "Take gadgets from this folder, by name");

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

/// One gadget of a set.
#[derive(Clone, Debug)]
pub(crate) struct Entry<G> {
    pub name: &'static str,
    pub description: String,
    /// The file in the current format version.
    pub text: String,
    pub gadget: G,
    /// The gadget with the built-in ports and claims: those are what the construction relies on.
    relied_on: Result<G, InputError>,
}

/// All gadgets of the set `S`, in the order of [`GadgetSet::BUILT_IN`]. Clones share them.
pub(crate) struct Gadgets<S: GadgetSet> {
    entries: Arc<[Entry<S::Gadget>]>,
    proof: Arc<OnceLock<Result<(), Unproven>>>,
}

impl<S: GadgetSet> Gadgets<S> {
    pub(crate) fn built_in() -> Self {
        Self::overlay(BTreeMap::new()).expect("the built-in gadgets are well formed")
    }

    /// The folder that `--tiles` names, if it was given. Each `NAME.txt` replaces the built-in gadget of that name.
    /// Other files are left to the other sets of a chain; [`require_known_gadgets`] refuses what no set takes.
    pub(crate) fn from_settings(settings: &Settings) -> Result<Option<Self>, Error> {
        let mut sources = BTreeMap::new();
        for (stem, path) in gadget_files(settings)? {
            if let Some(&(name, _)) = S::BUILT_IN.iter().find(|(name, _)| name.eq_ignore_ascii_case(&stem))
                && sources.insert(name, Source::open(&path)?).is_some()
            {
                return Err(Error::Usage(format!("{}: another file defines `{name}` too", path.display())));
            }
        }
        Ok(if sources.is_empty() { None } else { Some(Self::overlay(sources)?) })
    }

    fn overlay(files: BTreeMap<&str, Source>) -> Result<Self, InputError> {
        let entries = S::BUILT_IN.iter().map(|&(name, text)| {
            let built_in_source = Source::new(format!("built-in {name}.txt"), text);
            let built_in = Sheet::read(name, &built_in_source)?;
            let mut sheet = Sheet::read(name, files.get(name).unwrap_or(&built_in_source))?;
            sheet.inherit(&built_in);
            let (description, text, gadget) = (sheet.description.to_owned(), sheet.write(), S::read(&sheet)?);
            let relied_on = S::read(&Sheet { ports: built_in.ports, claims: built_in.claims, ..sheet });
            Ok(Entry { name, description, text, gadget, relied_on })
        });
        Ok(Self { entries: entries.collect::<Result<_, InputError>>()?, proof: Arc::default() })
    }

    pub(crate) fn entries(&self) -> &[Entry<S::Gadget>] {
        &self.entries
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.entries.iter().map(|entry| entry.name.to_owned()).collect()
    }

    /// The gadget of this name, which must be one of [`GadgetSet::BUILT_IN`].
    pub(crate) fn get(&self, name: &str) -> &S::Gadget {
        &self.entries.iter().find(|entry| entry.name == name).expect("a built-in gadget's name").gadget
    }

    /// This set with one gadget replaced by an edited copy of itself.
    pub(crate) fn with(&self, name: &str, gadget: S::Gadget) -> Self {
        let mut entries = self.entries.to_vec();
        for entry in entries.iter_mut().filter(|entry| entry.name == name) {
            entry.gadget = gadget.clone();
            entry.relied_on = Ok(gadget.clone());
        }
        Self { entries: entries.into(), proof: Arc::default() }
    }

    /// Checks, once for all clones, the built-in contracts on these gadgets and on every pair of them.
    /// A file's own claims play no part: weaker ones must not pass for evidence.
    pub(crate) fn prove(&self) -> Result<(), Unproven> {
        self.proof.get_or_init(|| self.check_relied_on()).clone()
    }

    /// Each gadget alone, then each unordered pair.
    pub(crate) fn subjects(&self) -> impl Iterator<Item = Subject<'_, S>> {
        let pairs = self.entries.iter().enumerate().flat_map(|(at, first)| {
            self.entries[at..].iter().map(move |second| Subject { first, neighbour: Some(second) })
        });
        self.entries.iter().map(|first| Subject { first, neighbour: None }).chain(pairs)
    }

    fn check_relied_on(&self) -> Result<(), Unproven> {
        if let Some(error) = self.entries.iter().find_map(|entry| entry.relied_on.as_ref().err()) {
            return Err(Unproven::rejected(error));
        }
        let mut undecided: Option<Exhausted> = None;
        for subject in self.subjects() {
            let findings = subject.check(|entry| entry.relied_on.as_ref().unwrap_or(&entry.gadget), &Budget::default());
            for Finding { claim, outcome } in findings {
                match outcome {
                    Ok(()) => {}
                    Err(Unproven::Exhausted(why)) => undecided = Some(why),
                    Err(Unproven::Rejected(line)) => {
                        return Err(Unproven::Rejected(format!("{subject} breaks the claim {claim}: {line}")));
                    }
                }
            }
        }
        undecided.map_or(Ok(()), |why| Err(why.into()))
    }
}

impl<S: GadgetSet> Clone for Gadgets<S> {
    fn clone(&self) -> Self {
        Self { entries: Arc::clone(&self.entries), proof: Arc::clone(&self.proof) }
    }
}

impl<S: GadgetSet> fmt::Debug for Gadgets<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gadgets({})", S::NAME)
    }
}
