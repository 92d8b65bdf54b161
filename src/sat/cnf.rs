//! Formulas in conjunctive normal form.

use itertools::Itertools;

use super::{Literal, Variable};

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

    pub(crate) fn is_positive(&self) -> bool {
        self.clauses.iter().flatten().all(|literal| literal.is_positive())
    }

    pub(crate) fn made_positive(&self) -> Self {
        let clauses = self.clauses.iter().map(|clause| clause.iter().map(|it| it.variable().literal(true)).collect());
        Self::new(self.variable_count, clauses.collect())
    }

    /// With each variable's index replaced by the one at its place in `indices`.
    pub(crate) fn renumbered(&self, indices: &[usize]) -> Self {
        let moved = |it: &Literal| Variable::from_index(indices[it.variable().index()]).literal(it.is_positive());
        Self::new(self.variable_count, self.clauses.iter().map(|clause| clause.iter().map(moved).collect()).collect())
    }

    /// The clauses, with every variable's index raised by `count`.
    pub(crate) fn shifted(&self, count: usize) -> Vec<Vec<Literal>> {
        self.renumbered(&(count..count + self.variable_count).collect_vec()).clauses
    }

    /// The index of the first clause that `values` leaves false.
    pub(crate) fn first_false_clause(&self, values: &[bool]) -> Option<usize> {
        self.clauses.iter().position(|clause| !clause.iter().any(|literal| literal.holds(values)))
    }

    /// The formula in mathematical notation, one clause a line.
    pub(crate) fn notation(&self) -> String {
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
