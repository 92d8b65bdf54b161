//! A loaded gadget set: the built-in one, or a user's folder laid over it.

use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::subject::Subject;
use super::{Finding, GadgetSet, Sheet, misspelt};
use crate::core::{Budget, Error, Exhausted, InputError, Setting, Settings, Source, Token, Unproven};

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
    pub dropped: Dropped,
    pub warnings: Vec<InputError>,
    /// The gadget with the built-in ports and claims, if the file states others. The construction relies on those.
    pub(super) relied_on: Option<Result<G, InputError>>,
}

impl<G> Entry<G> {
    /// The gadget with the built-in ports and claims, if it can be read with them.
    pub(super) fn as_relied_on(&self) -> &G {
        self.relied_on.as_ref().and_then(|read| read.as_ref().ok()).unwrap_or(&self.gadget)
    }

    /// Why it cannot.
    pub(super) fn misfit(&self) -> Option<&InputError> {
        self.relied_on.as_ref()?.as_ref().err()
    }
}

/// The words of a built-in gadget that the file in its place does not state.
#[derive(Clone, Debug)]
pub(crate) struct Dropped {
    /// All of the ports, if the file has others or another order.
    pub ports: Vec<String>,
    pub claims: Vec<String>,
}

impl Dropped {
    fn between(built_in: &Sheet, own: &Sheet) -> Self {
        let is_kept = |claim: &str| own.claims.iter().any(|word| word.is(claim));
        let ports_differ = !texts(&built_in.ports).eq(texts(&own.ports));
        Self {
            ports: texts(&built_in.ports).filter(|_| ports_differ).map_into().collect(),
            claims: texts(&built_in.claims).filter(|claim| !is_kept(claim)).map_into().collect(),
        }
    }
}

fn texts<'a>(words: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    words.iter().map(|word| word.text())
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
            let warnings = misspelt::review(&sheet, |meant| S::read(meant).is_ok())?;
            let (description, text, gadget) = (sheet.description.to_owned(), sheet.write(), S::read(&sheet)?);
            let dropped = Dropped::between(&built_in, &sheet);
            let departs = !dropped.ports.is_empty() || !texts(&built_in.claims).eq(texts(&sheet.claims));
            let relied_on =
                departs.then(|| S::read(&Sheet { ports: built_in.ports, claims: built_in.claims, ..sheet }));
            Ok(Entry { name, description, text, gadget, dropped, warnings, relied_on })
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
            entry.relied_on = None;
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
        if let Some(error) = self.entries.iter().find_map(Entry::misfit) {
            return Err(Unproven::rejected(error));
        }
        let mut undecided: Option<Exhausted> = None;
        for subject in self.subjects() {
            let findings = subject.check(Entry::as_relied_on, &Budget::default());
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
