//! The one model of a gadget, whichever kind of file it was read from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::drawing::{Drawing, Edit};
use super::{Contract, Failure, GadgetSearch};
use crate::core::picture::{Picture, Point};
use crate::core::{Budget, Error, Exhausted, InputError, Source};

pub(crate) struct Gadget {
    pub name: String,
    pub description: String,
    /// The file that the author named. A gadget of a registered set has none.
    pub path: Option<PathBuf>,
    pub drawing: Drawing,
    pub warnings: Vec<InputError>,
    /// The drawing with the ports and claims that its file states.
    pub contract: Box<dyn Contract>,
    pub replacement: Option<Replacement>,
    pub format: Arc<dyn Format>,
}

/// How a gadget stands to the built-in one whose place it takes.
pub(crate) struct Replacement {
    pub built_in: Arc<Gadget>,
    /// The built-in ports, if the file has others or another order.
    pub dropped_ports: Vec<String>,
    /// The built-in claims that the file does not state.
    pub dropped_claims: Vec<String>,
    /// The drawing with the built-in ports and claims, if the file states others. The construction relies on those.
    pub relied_on: Option<Result<Box<dyn Contract>, InputError>>,
}

/// All that depends on the kind of a gadget's file. A value also holds what the file says beside the drawing.
pub(crate) trait Format: Send + Sync {
    /// The set or the game that the gadget belongs to.
    fn family(&self) -> String;

    /// The gadget in `source`, which takes the place of `old`.
    fn read(&self, old: &Arc<Gadget>, source: &Source) -> Result<Gadget, Error>;

    /// The gadget's file, as it is to stand at `path`.
    fn write(&self, gadget: &Gadget, path: &Path) -> Result<String, Error>;

    /// The same ports and claims on another drawing.
    fn redrawn(self: Arc<Self>, old: &Arc<Gadget>, drawing: Drawing) -> Result<Gadget, Error>;

    /// What a diff shows of the gadget.
    fn text(&self, gadget: &Gadget) -> String;

    /// What a snapshot has before the behaviour.
    fn snapshot_head(&self, gadget: &Gadget) -> String {
        self.text(gadget)
    }

    /// How the gadget differs from the behaviour in an older snapshot, in words.
    fn change_from(&self, _gadget: &Gadget, _snapshot: &str, _budget: &Budget) -> Option<String> {
        None
    }

    /// What the findings of its check are about.
    fn claim_word(&self) -> &'static str {
        "claim"
    }

    /// What its claim speaks of, if that must be said beside the result.
    fn scope(&self) -> Option<String> {
        None
    }

    /// What `gadgets show` draws. A gadget that fails alone is drawn a second time, at the end of its counterexample.
    fn figure(&self, gadget: &Gadget, budget: &Budget) -> Vec<Picture> {
        let (name, picture, findings) = (&gadget.name, gadget.picture(), gadget.contract.check(budget));
        let failure = findings.iter().find_map(|it| Some((&it.claim, it.counterexample()?)));
        let failure = failure.map(|(claim, found)| {
            found.replay(picture.clone().titled(format!("{name}: claim {claim} fails: {}", found.cause)))
        });
        [picture.titled(gadget.title())].into_iter().chain(failure).collect()
    }

    /// A panel for each row or state, if it has those.
    fn solutions(&self, _gadget: &Gadget, _budget: &Budget) -> Option<Result<Vec<Picture>, Exhausted>> {
        None
    }

    /// The edits that leave pieces whole, in a fixed order. Not every result need be a gadget.
    fn edits(&self, gadget: &Gadget) -> Vec<Edit>;

    /// All other edits of one cell. `None` if something that a drawing may hold is in neither list.
    fn other_edits(&self, gadget: &Gadget) -> Option<Vec<Edit>>;

    /// The symbol that is left where a piece is removed.
    fn empty_cell(&self) -> Option<char>;

    fn describe(&self, drawing: &Drawing, edit: &Edit) -> String {
        drawing.describe(edit)
    }

    /// Whether its claims hold, where that is found sooner without a counterexample's line.
    fn quick_verdict(&self, _gadget: &Gadget, _budget: &Budget) -> Option<Result<(), Failure>> {
        None
    }

    /// A repair of any size, by a search that is not exhaustive, with the number of its edits.
    fn repair_by_annealing(&self, _: &Gadget, _pinned: &[Point], _: &GadgetSearch) -> Option<(Drawing, usize)> {
        None
    }
}

impl Gadget {
    /// For a figure.
    pub(super) fn title(&self) -> String {
        format!("{}: {}", self.name, self.description)
    }

    pub(crate) fn text(&self) -> String {
        self.format.text(self)
    }

    pub(crate) fn picture(&self) -> Picture {
        self.contract.draw().unwrap_or_else(|| self.drawing.picture())
    }

    pub(crate) fn edits(&self) -> Vec<Edit> {
        self.format.edits(self)
    }

    /// Whether the edit takes away a piece or an edge.
    pub(crate) fn is_removal(&self, edit: &Edit) -> bool {
        match edit {
            Edit::Cells(cells) => cells.iter().all(|&(_, symbol)| Some(symbol) == self.format.empty_cell()),
            Edit::Edge(_, new) => new.is_none(),
        }
    }

    pub(super) fn relied_on(&self) -> Option<&Result<Box<dyn Contract>, InputError>> {
        self.replacement.as_ref()?.relied_on.as_ref()
    }

    /// Its drawing and what it does, so that a diff can tell a mere redrawing from a change of behaviour.
    pub(crate) fn snapshot(&self, budget: &Budget) -> Result<String, Exhausted> {
        let behaviour = self.contract.behaviour(budget)?;
        Ok(behaviour.iter().fold(self.format.snapshot_head(self), |text, line| text + line + "\n"))
    }

    /// The built-in gadget that it replaces, unless their files are the same.
    pub(crate) fn differing_built_in(&self) -> Option<&Self> {
        let built_in = &*self.replacement.as_ref()?.built_in;
        (built_in.text() != self.text()).then_some(built_in)
    }
}
