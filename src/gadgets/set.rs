//! What a set of gadgets must offer to the workbench.

use std::fmt::Debug;

use super::{Gadgets, Sheet};
use crate::core::picture::{Picture, Point};
use crate::core::{Budget, InputError, Reduction, Unproven};

/// The gadgets of one construction.
pub(crate) trait GadgetSet: Sized + 'static {
    /// The name on the command line.
    const NAME: &'static str;
    /// Each gadget's name and file. A user's set replaces these by name.
    const BUILT_IN: &'static [(&'static str, &'static str)];

    /// One gadget with its ports and claims.
    type Gadget: Clone + Debug + Send + Sync;

    fn read(sheet: &Sheet) -> Result<Self::Gadget, InputError>;

    /// Checks one gadget's contract over all lines of play. `budget` holds for each claim.
    fn check(gadget: &Self::Gadget, budget: &Budget) -> Vec<Finding>;

    /// Checks every legal way for the two to stand side by side. It is called once for each unordered pair.
    fn check_neighbours(_first: &Self::Gadget, _second: &Self::Gadget, _budget: &Budget) -> Vec<Finding> {
        Vec::new()
    }

    /// Every edit of a single cell or edge.
    fn mutants(gadget: &Self::Gadget) -> Vec<Mutant<Self::Gadget>>;

    /// The gadget with its ports and lines of play. A board uses the coordinates of [`Mutant::cell`].
    fn draw(gadget: &Self::Gadget) -> Picture;
}

/// The outcome of one claim. A rejection shows the line of play.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub claim: String,
    pub outcome: Result<(), Unproven>,
}

/// A gadget with one edit.
#[derive(Clone, Debug)]
pub(crate) struct Mutant<G> {
    /// The edit in words, such as `(3,4) W to .`.
    pub edit: String,
    /// The edited cell of a tile.
    pub cell: Option<Point>,
    /// Whether the edit takes away a piece or an edge. Sampling keeps all of those.
    pub is_removal: bool,
    pub gadget: G,
}

/// A reduction that builds from a gadget set. Its part counts use the gadgets' names.
pub(crate) trait Tiled: Reduction {
    type Set: GadgetSet;

    /// The same reduction with other gadgets.
    fn with_gadgets(&self, gadgets: Gadgets<Self::Set>) -> Self;
}
