//! The classical problems that proofs start from and end in. Each gives clauses or moves to [`method`](crate::method).

mod circuit;
mod claiming;
mod constraint_logic;
mod exact_cover;
mod formula;
mod graph;
mod lists;
mod numbers;
#[cfg(test)]
mod tests;

use crate::core::ProblemKind;
use crate::logic::count_models;
use crate::logic::sat::Cnf;

/// `sat` and `geography` are among them, with what proofs need of those beyond their types.
pub(crate) fn problems() -> Vec<ProblemKind> {
    let mut sat = ProblemKind::of_source::<Cnf>();
    sat.counter = Some(|instance, meter| count_models(instance.get(), instance.get::<Cnf>().variable_count(), meter));
    let single = [circuit::kind(), exact_cover::kind()];
    itertools::chain!([sat], formula::kinds(), single, graph::kinds(), numbers::kinds(), constraint_logic::kinds())
        .collect()
}
