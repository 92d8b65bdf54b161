//! The rivals of formulas. A CNF is a formula with no universal variable.

use itertools::Itertools;

use super::{Cnf, Literal, Qbf, Quantifier, Variable, dpll};
use crate::core::{Answer, Instance, Problem, Rival, Rivals, cores};

/// Propagation is written plainly, so it is cheap only up to so many literals.
const MOST_LITERALS: usize = 3000;

pub(crate) fn of_sat() -> Rivals {
    let all = vec![
        Rival { name: "unit propagation", decide: |it| by_propagation(it.get()) },
        Rival { name: "probing one literal", decide: |it| by_probing(it.get()) },
        Rival { name: "greedy assignment", decide: |it| greedily(it.get()) },
        Rival { name: "clauses of over three literals ignored", decide: |it| by_dpll(&without_wide(it.get())) },
        Rival { name: "clauses cut to three literals", decide: |it| by_dpll(&cut(it.get())) },
    ];
    Rivals { cores: cores!("sat"), read: Box::new(|source| Cnf::read(source).map(Instance::new)), all }
}

pub(crate) fn of_qbf() -> Rivals {
    fn with_matrix(instance: &Instance, change: fn(&Cnf) -> Cnf) -> Option<Answer> {
        let Qbf { prefix, matrix } = instance.get();
        dpll::truth(prefix, &change(matrix)).map(Answer::from)
    }
    let all = vec![
        Rival { name: "the second player's choices ignored", decide: |it| by_dpll(it.get::<Qbf>().matrix()) },
        Rival { name: "the first player chooses first", decide: |it| reordered(it.get(), Quantifier::Exists) },
        Rival { name: "the second player chooses first", decide: |it| reordered(it.get(), Quantifier::ForAll) },
        Rival { name: "the second player sets all alike", decide: |it| against_constants(it.get()) },
        Rival { name: "clauses of over three literals ignored", decide: |it| with_matrix(it, without_wide) },
        Rival { name: "clauses cut to three literals", decide: |it| with_matrix(it, cut) },
    ];
    Rivals { cores: cores!("qbf"), read: Box::new(|source| Qbf::read(source).map(Instance::new)), all }
}

pub(crate) fn without_wide(cnf: &Cnf) -> Cnf {
    Cnf::new(cnf.variable_count(), cnf.clauses().iter().filter(|clause| clause.len() <= 3).cloned().collect())
}

pub(crate) fn cut(cnf: &Cnf) -> Cnf {
    Cnf::new(cnf.variable_count(), cnf.clauses().iter().map(|it| it[..it.len().min(3)].to_vec()).collect())
}

pub(crate) fn by_dpll(cnf: &Cnf) -> Option<Answer> {
    dpll::satisfiability(cnf).map(Answer::from)
}

fn reordered(qbf: &Qbf, first: Quantifier) -> Option<Answer> {
    let prefix = qbf.prefix.iter().copied().sorted_by_key(|&(quantifier, _)| quantifier != first).collect_vec();
    dpll::truth(&prefix, &qbf.matrix).map(Answer::from)
}

fn against_constants(qbf: &Qbf) -> Option<Answer> {
    let against = |value| {
        let universals = qbf.prefix.iter().filter(|(quantifier, _)| *quantifier == Quantifier::ForAll);
        let units = universals.map(|(_, variable)| vec![variable.literal(value)]);
        dpll::satisfiability(&Cnf::new(0, units.chain(qbf.matrix.clauses().iter().cloned()).collect()))
    };
    Some((against(true)? && against(false)?).into())
}

/// An assignment that unit propagation has closed.
#[derive(Clone)]
struct Propagated<'a> {
    cnf: &'a Cnf,
    values: Vec<Option<bool>>,
}

impl Propagated<'_> {
    /// `None` at a conflict.
    fn closed(mut self) -> Option<Self> {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for clause in self.cnf.clauses() {
                let value = |literal: &Literal| self.values[literal.variable().index()];
                let mut possible = clause.iter().filter(|it| value(it) != Some(!it.is_positive()));
                let first = possible.next()?;
                if value(first).is_none() && possible.all(|other| other == first) {
                    (self.values[first.variable().index()], has_changed) = (Some(first.is_positive()), true);
                }
            }
        }
        Some(self)
    }

    fn with(&self, variable: usize, value: bool) -> Option<Self> {
        let mut next = self.clone();
        (*next.values[variable].get_or_insert(value) == value).then(|| next.closed())?
    }
}

/// YES if propagation finds no conflict, and what it leaves passes `test`.
fn after_propagation(cnf: &Cnf, test: impl FnOnce(Propagated) -> bool) -> Option<Answer> {
    let start = || Propagated { cnf, values: vec![None; cnf.variable_count()] };
    (cnf.size() <= MOST_LITERALS as u64).then(|| start().closed().is_some_and(test).into())
}

pub(crate) fn by_propagation(cnf: &Cnf) -> Option<Answer> {
    after_propagation(cnf, |_| true)
}

/// NO if both values of some variable propagate to a conflict.
pub(crate) fn by_probing(cnf: &Cnf) -> Option<Answer> {
    let survives = |start: &Propagated, variable| [true, false].iter().any(|&it| start.with(variable, it).is_some());
    after_propagation(cnf, |start| (0..cnf.variable_count()).all(|variable| survives(&start, variable)))
}

/// Each variable in turn gets its commoner sign, unless that propagates to a conflict. No choice is taken back.
pub(crate) fn greedily(cnf: &Cnf) -> Option<Answer> {
    after_propagation(cnf, |start| {
        let counts = cnf.clauses().iter().flatten().copied().counts();
        let end = (0..cnf.variable_count()).try_fold(start, |state, index| {
            let [off, on] = [false, true].map(|sign| counts.get(&Variable::from_index(index).literal(sign)));
            state.with(index, on >= off).or_else(|| state.with(index, on < off))
        });
        end.is_some()
    })
}
