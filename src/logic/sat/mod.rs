//! Satisfiability of formulas in conjunctive normal form.

mod certificate;
pub(super) mod generate;
pub(super) mod shapes;
pub(super) mod shrink;
mod solver;

use itertools::Itertools;

pub(crate) use self::certificate::Certificate;
use super::{Literal, dimacs};
use crate::core::picture::Picture;
use crate::core::{Answer, Draw, InputError, Meter, Problem, Source, Unproven};

/// A formula in conjunctive normal form: the problem `sat`.
///
/// Clauses may be empty, and may repeat a literal or hold both of a variable's literals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cnf {
    variable_count: usize,
    clauses: Vec<Vec<Literal>>,
}

impl Cnf {
    /// A formula over at least `variable_count` variables: more if the clauses use more.
    pub fn new(variable_count: usize, clauses: Vec<Vec<Literal>>) -> Self {
        let used = clauses.iter().flatten().map(|literal| literal.variable().index() + 1).max().unwrap_or(0);
        Self { variable_count: variable_count.max(used), clauses }
    }

    /// The number of variables, used or not.
    pub fn variable_count(&self) -> usize {
        self.variable_count
    }

    /// The clauses, as written.
    pub fn clauses(&self) -> &[Vec<Literal>] {
        &self.clauses
    }

    /// The number of literal occurrences.
    pub(crate) fn literal_count(&self) -> usize {
        self.clauses.iter().map(Vec::len).sum()
    }

    /// The index of the first clause that `values` leaves false.
    pub(crate) fn first_false_clause(&self, values: &[bool]) -> Option<usize> {
        self.clauses.iter().position(|clause| !clause.iter().any(|literal| literal.holds(values)))
    }

    /// The formula in mathematical notation, one clause a line.
    pub(super) fn notation(&self) -> String {
        let name =
            |literal: &Literal| format!("{}x{}", if literal.is_positive() { "" } else { "¬" }, literal.variable());
        match self.clauses.is_empty() {
            true => "  true (no clauses)\n".to_owned(),
            false => format!(
                "  {}\n",
                self.clauses.iter().map(|c| format!("({})", c.iter().map(name).join(" ∨ "))).join("\n∧ ")
            ),
        }
    }
}

impl Problem for Cnf {
    const NAME: &'static str = "sat";
    const SUMMARY: &'static str = "Is the CNF formula satisfiable? (DIMACS)";
    const EXTENSION: &'static str = "cnf";
    const DEFAULT_NODES: u64 = 10_000_000;

    type Certificate = Certificate;
    type Solver = solver::Varisat;

    fn read(source: &Source) -> Result<Self, InputError> {
        let document = dimacs::read(source)?;
        match document.first_prefix_line {
            Some(line) => Err(line.error("this file has quantifiers; read it as `qbf`")),
            None => Ok(document.cnf),
        }
    }

    fn write(&self) -> String {
        dimacs::write(&[], self)
    }

    fn size(&self) -> u64 {
        (self.variable_count + self.clauses.len() + self.literal_count()) as u64
    }

    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        let width = self.clauses.iter().map(Vec::len).max();
        let uses = self.clauses.iter().flatten().map(|literal| literal.variable().index()).counts().into_values().max();
        let all = [
            ("variables", Some(self.variable_count)),
            ("clauses", Some(self.clauses.len())),
            ("width", width),
            ("occurrences", uses),
        ];
        all.map(|(name, most)| (name, most.unwrap_or(0) as u64)).into()
    }

    fn certify(&self, certificate: &Certificate, meter: &mut Meter) -> Result<Answer, Unproven> {
        certificate.check(self, meter)
    }

    fn explain(&self, certificate: &Certificate) -> Option<String> {
        Some(match certificate {
            Certificate::Model(literals) => format!("model: {}", literals.iter().join(" ")),
            Certificate::Refutation(lemmas) => format!("{}-lemma refutation", lemmas.len()),
        })
    }
}

impl Draw for Cnf {
    fn draw(&self) -> Picture {
        Picture::Text(self.notation())
    }
}
