//! The smallest formulas, by their number of literals. An empty clause or an unused variable counts as one.

use std::iter::once;

use itertools::{Itertools, chain, iproduct};

use crate::core::isomorphism::Coloured;
use crate::core::walk::{Growth, Items, counted};
use crate::core::{Instance, Shapes, Walk};
use crate::sat::{Cnf, Literal, Qbf, Quantifier, Variable, occurrences};

/// Enough for every set of clauses on three variables, and far more than any walk reaches.
const LITERALS_A_VARIABLE: usize = 8;

/// Clauses grow widest first, and unused variables come last.
pub(crate) struct Formulas {
    pub variables: usize,
    pub is_positive: bool,
    /// Whether no clause has a variable twice.
    pub is_distinct: bool,
    pub width: Option<usize>,
    pub prefixes: Prefixes,
    pub instance: Box<dyn Fn(Qbf) -> Instance + Send>,
    /// Words for the formulas of up to so many variables and so much weight.
    pub scope: fn(usize, usize) -> String,
}

#[derive(Clone, Copy)]
pub(crate) enum Prefixes {
    None,
    Any,
    AlternatingFrom(Quantifier),
}

impl Formulas {
    /// Those without quantifiers. The shapes that are read here only save work, since the walk checks them all.
    pub(crate) fn new(variables: usize, shapes: &Shapes, instance: impl Fn(Cnf) -> Instance + Send + 'static) -> Self {
        Self {
            variables,
            is_positive: shapes.has("positive"),
            is_distinct: shapes.has("distinct") || shapes.has("three-distinct"),
            width: shapes.has("three-distinct").then_some(3),
            prefixes: Prefixes::None,
            instance: Box::new(move |qbf| instance(qbf.matrix)),
            scope: |variables, literals| {
                format!(
                    "all formulas of up to {} and {} (an empty clause or unused variable counts as one)",
                    counted(variables, "variable", "variables"),
                    counted(literals, "literal", "literals")
                )
            },
        }
    }

    pub(crate) fn all(self, shapes: &Shapes) -> Walk {
        let heaviest = LITERALS_A_VARIABLE * self.variables;
        self.walk(heaviest, shapes)
    }

    /// The clauses of this width on the first `used` variables and on the next few, of which none is skipped.
    fn clauses(&self, used: usize, width: usize) -> impl Iterator<Item = Vec<Literal>> + Send + use<> {
        let signs: &[bool] = if self.is_positive { &[true] } else { &[true, false] };
        let variables = (0..self.variables.min(used + width)).map(Variable::from_index);
        let literals = iproduct!(variables, signs).map(|(variable, &sign)| variable.literal(sign)).collect_vec();
        let is_distinct = self.is_distinct;
        literals.into_iter().combinations_with_replacement(width).filter(move |clause| {
            let indices = || clause.iter().map(|literal| literal.variable().index()).dedup();
            indices().filter(|&index| index >= used).zip(used..).all(|(index, next)| index == next)
                && (!is_distinct || indices().count() == width)
        })
    }
}

impl Growth for Formulas {
    type Item = Qbf;

    fn least(&self) -> Qbf {
        Qbf::new([], Cnf::new(0, Vec::new()))
    }

    fn larger(&self, formula: &Qbf, weight: usize) -> Items<Qbf> {
        let (count, clauses) = (formula.matrix.variable_count(), formula.matrix.clauses().to_vec());
        let unused = (weight == 1 && count < self.variables).then(|| Cnf::new(count + 1, clauses.clone()));
        let is_open = !occurrences(count, &clauses).contains(&0);
        let fits = |&width: &usize| {
            is_open && self.width.is_none_or(|only| only == width) && clauses.last().is_none_or(|it| it.len() >= width)
        };
        let widths = chain([weight], (weight == 1).then_some(0)).filter(fits);
        let added = widths.map(|width| self.clauses(count, width)).collect_vec().into_iter().flatten();
        let longer = added.map(move |clause| Cnf::new(count, [&clauses[..], &[clause]].concat()));
        Box::new(longer.chain(unused).map(|matrix| Qbf::new([], matrix)))
    }

    /// The variables are quantified in the order of their numbers, so each numbering is tried.
    fn variants(&self, formula: &Qbf) -> Items<Qbf> {
        let (count, matrix) = (formula.prefix.len(), formula.matrix.clone());
        let prefixes: Vec<Vec<Quantifier>> = match self.prefixes {
            Prefixes::None => return Box::new(once(formula.clone())),
            Prefixes::Any => (0..count).map(|_| Quantifier::BOTH).multi_cartesian_product().collect(),
            Prefixes::AlternatingFrom(first) => vec![first.alternating().take(count).collect()],
        };
        Box::new(iproduct!((0..count).permutations(count), prefixes).map(move |(numbers, prefix)| {
            Qbf::new(prefix.into_iter().zip((0..).map(Variable::from_index)), matrix.renumbered(&numbers))
        }))
    }

    fn form(&self, formula: &Qbf) -> Coloured {
        let (levels, clauses) = (formula.levels(), formula.matrix.clauses());
        let members = (levels.len()..).zip(clauses).flat_map(|(vertex, clause)| {
            let edge = move |it: &Literal| match it.variable().index() {
                index if it.is_positive() => (vertex, index),
                index => (index, vertex),
            };
            clause.iter().map(edge)
        });
        let colours = levels.iter().map(|level| level + 1).chain(clauses.iter().map(|_| 0));
        Coloured { colours: colours.collect(), edges: members.collect() }
    }

    fn instance(&self, formula: Qbf) -> Instance {
        (self.instance)(formula)
    }

    fn scope(&self, weight: usize) -> String {
        (self.scope)(weight.min(self.variables), weight)
    }
}
