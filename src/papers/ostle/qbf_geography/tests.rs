use super::*;
use crate::core::{Problem, Random, Verdict};
use crate::testing::{agreed, for_instances, mixed, parse, snapshot, verdict};

#[test]
fn the_graph_has_the_promised_form_and_the_formula_s_answer() {
    let (reduction, mut true_formulas) = (QbfGeography::default(), 0);
    for_instances(600, mixed(1..=5, 4), |formula| {
        true_formulas += usize::from(agreed(&reduction, formula).1 == Verdict::Yes);
    });
    assert!((150..450).contains(&true_formulas), "{true_formulas}");
}

#[test]
fn a_formula_with_crossings_is_as_recorded() {
    let formula = parse("p cnf 2 2\ne 1 0\na 2 0\n2 -2 0\n1 -1 0");
    let Reduced { target, parts, .. } = QbfGeography::default().reduce(&formula).unwrap();
    snapshot("qbf-geography", &format!("# {parts:?}\n{}", target.write()));
}

#[test]
fn without_parity_answers_change() {
    let (faulty, mut random) = (faults::no_parity(), Random::new(12));
    let flips = |formula: &Qbf| verdict(&faulty.reduce(formula).unwrap().target) != verdict(formula);
    assert!(std::iter::repeat_with(|| faulty.generate(&mut random, 4)).take(100).filter(flips).count() >= 5);
}
