//! Smaller formulas: fewer clauses, then fewer variables, then fewer literals.

use std::iter::successors;

use crate::core::{Shrink, likeness};
use crate::sat::{Cnf, Literal, Variable};

impl Shrink for Cnf {
    fn shrink(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        Box::new(smaller(self).map(|(cnf, _)| cnf))
    }

    fn likeness(&self) -> u64 {
        likeness(self, &vec![0; self.variable_count()])
    }
}

/// The same for any order of the clauses, and any renaming or negating of variables that keeps their `kinds`.
pub(in crate::problems::formulas) fn likeness(cnf: &Cnf, kinds: &[usize]) -> u64 {
    let vertex = |literal: Literal| 2 * literal.variable().index() + usize::from(literal.is_positive());
    let negations = (0..2 * kinds.len()).map(|literal| (literal, literal ^ 1));
    let clauses = (2 * kinds.len()..).zip(cnf.clauses());
    let members = clauses.flat_map(|(clause, literals)| literals.iter().map(move |&literal| (clause, vertex(literal))));
    let colours = kinds.iter().flat_map(|&kind| [Some(kind); 2]).chain(cnf.clauses().iter().map(|_| None));
    likeness::of_graph(colours, &negations.chain(members).collect::<Vec<_>>())
}

/// What takes the place of a removed variable.
#[derive(Clone, Copy)]
enum Substitute {
    Value(bool),
    Other(Literal),
}

/// Each smaller formula, with the variable that it lost, if any. Later variables move down by one.
pub(in crate::problems::formulas) fn smaller(cnf: &Cnf) -> impl Iterator<Item = (Cnf, Option<Variable>)> + '_ {
    let count = cnf.clauses().len();
    let edited = move |edit: &dyn Fn(&mut Vec<Vec<Literal>>)| {
        let mut clauses = cnf.clauses().to_vec();
        edit(&mut clauses);
        (Cnf::new(cnf.variable_count(), clauses), None)
    };
    let runs = successors(Some(count), |length| Some(length / 2)).take_while(|&length| length > 0);
    let fewer_clauses = runs.flat_map(move |length| {
        (0..count)
            .step_by(length)
            .map(move |start| edited(&|clauses| drop(clauses.drain(start..count.min(start + length)))))
    });
    let variables = move || (0..cnf.variable_count()).rev().map(Variable::from_index);
    let fixed = variables().flat_map(|gone| [true, false].map(|value| (gone, Substitute::Value(value))));
    let merged = variables().flat_map(|gone| {
        let earlier = (0..gone.index()).map(Variable::from_index);
        earlier.flat_map(move |kept| [true, false].map(|sign| (gone, Substitute::Other(kept.literal(sign)))))
    });
    let remove = move |(gone, substitute)| (without(cnf, gone, substitute), Some(gone));
    let fewer_literals = cnf.clauses().iter().enumerate().flat_map(move |(index, clause)| {
        (0..clause.len()).map(move |at| edited(&|clauses| _ = clauses[index].remove(at)))
    });
    fewer_clauses.chain(fixed.map(remove)).chain(merged.map(remove)).chain(fewer_literals)
}

/// The index that `variable` has once `gone` is removed.
pub(in crate::problems::formulas) fn renumbered(variable: Variable, gone: Variable) -> Variable {
    Variable::from_index(variable.index() - usize::from(variable > gone))
}

fn without(cnf: &Cnf, gone: Variable, substitute: Substitute) -> Cnf {
    let rewrite = |&literal: &Literal| match substitute {
        _ if literal.variable() != gone => Some(renumbered(literal.variable(), gone).literal(literal.is_positive())),
        Substitute::Other(other) => Some(if literal.is_positive() { other } else { !other }),
        Substitute::Value(_) => None,
    };
    let satisfied =
        |clause: &[Literal]| matches!(substitute, Substitute::Value(value) if clause.contains(&gone.literal(value)));
    let clauses = cnf.clauses().iter().filter(|clause| !satisfied(clause));
    Cnf::new(cnf.variable_count() - 1, clauses.map(|clause| clause.iter().filter_map(rewrite).collect()).collect())
}
