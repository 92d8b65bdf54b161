//! Decision problems and their solvers.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Answer, Error, Exhausted, InputError, Meter, Setting, Settings, Source, Unproven};

/// A decision problem. A value of the type is one valid instance.
pub trait Problem: Clone + Debug + Send + Sync + 'static {
    /// The name on the command line.
    const NAME: &'static str;
    /// The question that an instance asks, in one line.
    const SUMMARY: &'static str;
    /// The extension of saved instances, without the dot.
    const EXTENSION: &'static str = "txt";
    /// The nodes that one solve may spend unless the user says otherwise.
    const DEFAULT_NODES: u64 = 5_000_000;
    /// Roughly how many nodes its solver spends in a second. A campaign plans its cases by this, not by the clock.
    const NODES_A_SECOND: u64 = super::work::USUAL_NODES_A_SECOND;
    /// The flags that [`configure`](Self::configure) reads.
    const SETTINGS: &'static [Setting] = &[];

    /// What proves an answer: an assignment, a plan or a whole strategy.
    /// It is stored as JSON, so a tree should be a flat table and not a nest.
    type Certificate: Serialize + DeserializeOwned + Send + Sync + 'static;
    /// The solver that [`decide`](crate::decide) and the command line use.
    type Solver: Solver<Self>;

    /// Reads and validates an instance.
    fn read(source: &Source) -> Result<Self, InputError>;

    /// The text that [`read`](Self::read) turns back into this instance.
    fn write(&self) -> String;

    /// The instance in Graphviz DOT, if it is a graph.
    fn write_dot(&self) -> Option<String> {
        None
    }

    /// The instance as a JSON object, if it has such a form. [`read`](Self::read) must take it too. A proof file's
    /// functions get that form, or else the text as one string.
    fn write_data(&self) -> Option<String> {
        None
    }

    /// Applies flags such as `--points`, which override the file.
    fn configure(self, _settings: &Settings) -> Result<Self, Error> {
        Ok(self)
    }

    /// The measure in which reductions declare their size bounds.
    fn size(&self) -> u64;

    /// The ways in which it is large, such as `("variables", 3)`. The first is what `--size` speaks of.
    /// A report gives the most of each that was decided.
    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        vec![("size", self.size())]
    }

    /// The answer that a certificate proves. It uses the plain rules and none of the search.
    fn certify(&self, certificate: &Self::Certificate, meter: &mut Meter) -> Result<Answer, Unproven>;

    /// A few lines that tell a person what a valid certificate says: the model, or the main line.
    fn explain(&self, _certificate: &Self::Certificate) -> Option<String> {
        None
    }
}

/// A way to decide the instances of `P`.
pub trait Solver<P: Problem> {
    /// Decides `instance`, charging `meter` as it goes. Callers want [`decide`](crate::decide),
    /// which also checks the certificate.
    fn solve(instance: &P, goal: Goal, meter: &mut Meter) -> Result<Solution<P::Certificate>, Exhausted>;
}

/// How much a solve must find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Yes or no, and the value where it comes free.
    Answer,
    /// The least number of turns or plies as well, in problems that have one.
    Shortest,
}

/// What a solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<C> {
    /// Yes or no.
    pub answer: Answer,
    /// The least number of turns or plies, where that is proved.
    pub value: Option<u64>,
    /// The proof, where the problem has one for this answer.
    pub certificate: Option<C>,
}

impl<C> Solution<C> {
    /// An answer without value or certificate.
    pub fn new(answer: Answer) -> Self {
        Self { answer, value: None, certificate: None }
    }

    /// Adds the least number of turns or plies.
    #[must_use]
    pub fn with_value(self, value: u64) -> Self {
        Self { value: Some(value), ..self }
    }

    /// Adds the proof.
    #[must_use]
    pub fn with_certificate(self, certificate: C) -> Self {
        Self { certificate: Some(certificate), ..self }
    }

    pub(crate) fn map<D>(self, change: impl FnOnce(C) -> D) -> Solution<D> {
        Solution { answer: self.answer, value: self.value, certificate: self.certificate.map(change) }
    }
}
