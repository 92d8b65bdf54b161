//! What a gadget promises, and what a check gives back.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt::{self, Display};

use itertools::Itertools;
use serde::Serialize;

use crate::core::picture::{Form, Glyph, Ink, Picture, Point, Step};
use crate::core::{Budget, Exhausted, Unproven};

/// A gadget as its set understands it: a drawing with ports and claims, and the means to prove them.
pub trait Contract: Any + Send + Sync {
    /// Checks each claim over all lines of play. `budget` holds for each claim.
    fn check(&self, budget: &Budget) -> Vec<Finding>;

    /// Checks every legal way for the two to stand side by side. It is called once for each unordered pair.
    fn check_beside(&self, _other: &Self, _budget: &Budget) -> Vec<Finding>
    where
        Self: Sized,
    {
        Vec::new()
    }

    /// Checks it with a neighbour from `set` at every port at once. Where the checks of pairs are meant to be enough,
    /// this tests that they are. It is part of `gadgets check`, and not of [`Gadgets::prove`](super::Gadgets::prove).
    fn check_among(&self, _set: &[&Self], _budget: &Budget) -> Vec<Finding>
    where
        Self: Sized,
    {
        Vec::new()
    }

    /// A better picture than the bare drawing, in the same coordinates or with the same names.
    fn draw(&self) -> Option<Picture> {
        None
    }

    /// What the gadget does, as lines that follow its file in a snapshot.
    fn behaviour(&self, _budget: &Budget) -> Result<Vec<String>, Exhausted> {
        Ok(Vec::new())
    }
}

/// The outcome of one claim.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) claim: String,
    pub(crate) outcome: Result<(), Failure>,
    /// What was tried or seen, where the outcome alone would not say.
    pub(crate) remark: Option<String>,
    /// The boards that a kit's stage was tried on.
    pub(crate) coverage: Vec<Coverage>,
}

impl Finding {
    /// The claim holds if `outcome` is `Ok`.
    pub fn new(claim: impl Display, outcome: Result<(), Failure>) -> Self {
        Self { claim: claim.to_string(), outcome, remark: None, coverage: Vec::new() }
    }

    pub(crate) fn remarking(self, remark: impl Into<Option<String>>) -> Self {
        Self { remark: remark.into(), ..self }
    }

    /// The remark, and a line for each sort of board that was tried.
    pub(crate) fn notes(&self) -> Option<String> {
        let lines = self.remark.iter().cloned().chain(self.coverage.iter().map(Coverage::to_string));
        lines.reduce(|before, line| before + "\n" + &line)
    }

    /// What refutes the claim. There is none if it holds, or if the budget was spent.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        if let Err(Failure::Refuted(found)) = &self.outcome { Some(found) } else { None }
    }
}

/// How many boards of one sort were tried.
#[derive(Clone, Debug)]
pub(crate) struct Coverage {
    pub sort: &'static str,
    pub agreed: usize,
    pub undecided: usize,
    /// How many there are, if they can be listed.
    pub total: Option<usize>,
}

impl Coverage {
    pub(crate) fn is_complete(&self) -> bool {
        self.total == Some(self.agreed)
    }
}

impl Display for Coverage {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { sort, agreed, undecided, total } = self;
        match total {
            _ if self.is_complete() => write!(out, "{sort}: all {agreed} boards agree")?,
            Some(total) => write!(out, "{sort}: a sample of {agreed} in {total} boards agree")?,
            None => write!(out, "{sort}: a sample of {agreed} boards agree")?,
        }
        if *undecided > 0 { write!(out, ", and {undecided} more are undecided") } else { Ok(()) }
    }
}

/// Why a claim is not proved. The methods add to a counterexample, and leave a spent budget as it is.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    /// The claim is false.
    #[error("{0}")]
    Refuted(Counterexample),
    /// The check did not finish.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

/// What shows a claim to be false.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// What is wrong at the end of the line.
    pub cause: String,
    /// The line of play, as changes to the gadget's picture. A fault of form has none.
    pub steps: Vec<Step>,
    /// What the line changes or passes, and what the cause names. The rules may have read more.
    pub touched: BTreeSet<Place>,
    /// In the check of a pair, the gadget from whose top left the cells are counted.
    pub gadget: Option<String>,
    /// For a kit, the tiles that show the fault.
    #[serde(flatten)]
    pub(crate) tiling: Option<Box<FailedTiling>>,
}

/// A tiling whose board does not do what its tiles say.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct FailedTiling {
    pub stage: &'static str,
    pub blame: Option<String>,
    /// In the data form.
    pub tiling: serde_json::Value,
    pub board: String,
    /// The solution or the line that the board has.
    pub solution: Option<String>,
    #[serde(skip)]
    pub picture: Picture,
    #[serde(skip)]
    pub line: Vec<Step>,
}

/// A part of a drawing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub enum Place {
    /// A cell of a grid, or one beyond it.
    Cell(Point),
    /// A vertex of a graph, by its name.
    Vertex(String),
}

impl Failure {
    /// A counterexample with this cause, and no line yet.
    pub fn refuted(cause: impl Display) -> Self {
        Self::Refuted(Counterexample { cause: cause.to_string(), ..Counterexample::default() })
    }

    /// Names a cell that is at fault.
    pub fn at(self, cell: Point) -> Self {
        self.amend(|found| found.touched.extend([Place::Cell(cell)]))
    }

    /// Names a vertex that is at fault.
    pub fn at_vertex(self, name: &str) -> Self {
        self.amend(|found| found.touched.extend([Place::Vertex(name.to_owned())]))
    }

    /// Puts `steps` in front of the line, as a search does on its way back up.
    pub fn after(self, steps: Vec<Step>) -> Self {
        self.amend(|found| {
            // Once the line is placed in one gadget of a pair, earlier steps are in the other's coordinates.
            if found.gadget.is_none() {
                found.touched.extend(steps.iter().flat_map(|step| &step.changes).map(|&(cell, _)| Place::Cell(cell)));
                found.steps.splice(..0, steps);
            }
        })
    }

    /// Puts a path through a graph in front of the line, as one step.
    pub fn via(self, path: &[String]) -> Self {
        let step = Step { label: path.join(" "), changes: Vec::new() };
        path.iter().fold(self.after(vec![step]), |failure, name| failure.at_vertex(name))
    }

    /// Says which gadget of a pair the cells belong to, unless that has been said.
    pub fn inside(self, gadget: &str) -> Self {
        self.amend(|found| _ = found.gadget.get_or_insert_with(|| gadget.to_owned()))
    }

    /// Says in front of the cause which case was being tried.
    pub fn within(self, case: impl Display) -> Self {
        self.amend(|found| found.cause = format!("{case}: {}", found.cause))
    }

    /// The counterexample. A spent budget shows nothing, and stays an error.
    pub(crate) fn decided(self) -> Result<Counterexample, Exhausted> {
        match self {
            Self::Refuted(found) => Ok(found),
            Self::Exhausted(why) => Err(why),
        }
    }

    pub(super) fn amend(mut self, change: impl FnOnce(&mut Counterexample)) -> Self {
        if let Self::Refuted(found) = &mut self {
            change(found);
        }
        self
    }
}

impl From<Failure> for Unproven {
    fn from(failure: Failure) -> Self {
        if let Failure::Exhausted(why) = failure { why.into() } else { Self::rejected(failure) }
    }
}

impl Counterexample {
    /// The gadget's picture at the end of the line, with the touched places in red.
    pub fn replay(&self, mut picture: Picture) -> Picture {
        match &mut picture {
            Picture::Board(board) => {
                board.play(&self.steps);
                let (left, top) = board.origin;
                let (columns, rows) = (left..left + board.width as i64, top..top + board.height as i64);
                let cells = columns.clone().cartesian_product(rows.clone());
                let touched = cells.filter(|&cell| self.touched.contains(&Place::Cell(cell)));
                board.glyphs.splice(..0, touched.map(|cell| (cell, Glyph::plain("*", Form::Square, Ink::Red))));
                board.glyphs.retain(|((x, y), _)| columns.contains(x) && rows.contains(y));
                board.paths.clear();
            }
            Picture::Graph(graph) => {
                for vertex in &mut graph.vertices {
                    let name = vertex.label.trim_matches(['[', ']']).to_owned();
                    vertex.ink = if self.touched.contains(&Place::Vertex(name)) { Ink::Red } else { Ink::White };
                }
                graph.legend = vec![(Ink::Red, "touched".to_owned())];
            }
            Picture::Text(_) => {}
        }
        picture
    }
}

impl Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let after = if self.steps.is_empty() { "" } else { ", after " };
        write!(f, "{}{after}{}", self.cause, self.steps.iter().map(|step| &step.label).format("; "))
    }
}
