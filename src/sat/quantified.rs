//! Quantified formulas in prenex conjunctive normal form.

use itertools::Itertools;

use super::{Cnf, Literal, Variable};

/// Who picks a variable's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quantifier {
    /// The player who wants every clause true.
    Exists,
    /// The player who wants some clause false.
    ForAll,
}

impl Quantifier {
    pub(crate) const BOTH: [Self; 2] = [Self::Exists, Self::ForAll];

    /// This one and the other in turn, without end.
    pub(crate) fn alternating(self) -> impl Iterator<Item = Self> {
        Self::BOTH.into_iter().cycle().skip(self as usize)
    }

    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::Exists => "e",
            Self::ForAll => "a",
        }
    }
}

/// A closed quantified formula: the problem `qbf`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Qbf {
    pub(crate) prefix: Vec<(Quantifier, Variable)>,
    pub(crate) matrix: Cnf,
}

impl Qbf {
    /// A formula with this prefix, outermost first. As in QDIMACS, a variable that the prefix leaves out is
    /// existential and outermost. A variable that it repeats is bound by its innermost quantifier.
    pub fn new(prefix: impl IntoIterator<Item = (Quantifier, Variable)>, mut matrix: Cnf) -> Self {
        let mut prefix: Vec<_> = prefix.into_iter().collect();
        let count = prefix.iter().map(|(_, variable)| variable.index() + 1).fold(matrix.variable_count(), usize::max);
        if count > matrix.variable_count() {
            matrix = Cnf::new(count, matrix.clauses().to_vec());
        }
        let mut bound = vec![false; count];
        prefix.reverse();
        prefix.retain(|(_, variable)| !std::mem::replace(&mut bound[variable.index()], true));
        let free = (0..count).rev().filter(|&index| !bound[index]);
        prefix.extend(free.map(|index| (Quantifier::Exists, Variable::from_index(index))));
        prefix.reverse();
        Self { prefix, matrix }
    }

    /// Every variable exactly once, outermost first.
    pub fn prefix(&self) -> &[(Quantifier, Variable)] {
        &self.prefix
    }

    /// The clauses.
    pub fn matrix(&self) -> &Cnf {
        &self.matrix
    }

    /// The runs of like quantifiers, outermost first.
    pub(crate) fn blocks(&self) -> Vec<(Quantifier, Vec<Variable>)> {
        let runs = self.prefix.chunk_by(|one, next| one.0 == next.0);
        runs.map(|run| (run[0].0, run.iter().map(|&(_, variable)| variable).collect())).collect()
    }

    /// For each variable, the index of its block.
    pub(crate) fn depths(&self) -> Vec<usize> {
        let mut depths = vec![0; self.prefix.len()];
        for (depth, (_, variables)) in self.blocks().into_iter().enumerate() {
            variables.into_iter().for_each(|variable| depths[variable.index()] = depth);
        }
        depths
    }

    /// The same, counted so that just the existential blocks are even.
    pub(crate) fn levels(&self) -> Vec<usize> {
        let first = self.prefix.first().map_or(0, |&(quantifier, _)| quantifier as usize);
        self.depths().into_iter().map(|depth| depth + first).collect()
    }

    /// The prefix, with every variable's index raised by `count`.
    pub(crate) fn shifted_prefix(&self, count: usize) -> impl Iterator<Item = (Quantifier, Variable)> {
        self.prefix.iter().map(move |&(quantifier, it)| (quantifier, Variable::from_index(it.index() + count)))
    }

    /// The standard form of a formula that has lost some clauses.
    pub(crate) fn without_unused_variables(&self) -> Self {
        let occurrences = occurrences(self.prefix.len(), self.matrix.clauses());
        let used = occurrences.iter().positions(|&times| times > 0).collect_vec();
        let renamed = |variable: Variable| used.binary_search(&variable.index()).ok().map(Variable::from_index);
        let prefix = self.prefix.iter().filter_map(|&(quantifier, variable)| Some((quantifier, renamed(variable)?)));
        let clauses = self.matrix.clauses().iter().map(|clause| {
            clause
                .iter()
                .filter_map(|literal| Some(renamed(literal.variable())?.literal(literal.is_positive())))
                .collect()
        });
        Self::new(ending_in_exists(prefix.collect()), Cnf::new(used.len(), clauses.collect()))
    }
}

pub(crate) fn ending_in_exists(mut prefix: Vec<(Quantifier, Variable)>) -> Vec<(Quantifier, Variable)> {
    if let Some((innermost, _)) = prefix.last_mut() {
        *innermost = Quantifier::Exists;
    }
    prefix
}

pub(crate) fn occurrences(count: usize, clauses: &[Vec<Literal>]) -> Vec<usize> {
    let mut occurrences = vec![0; count];
    clauses.iter().flatten().for_each(|literal| occurrences[literal.variable().index()] += 1);
    occurrences
}
