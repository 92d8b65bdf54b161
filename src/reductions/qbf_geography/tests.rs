use super::*;
use crate::core::{Budget, Generate, Goal, Problem, Random, Verdict, decide};
use crate::testing::{parse, snapshot};

fn verdict(instance: &impl Problem) -> Verdict {
    decide(instance, Goal::Answer, &Budget::default()).verdict()
}

#[test]
fn the_graph_has_the_promised_form_and_the_formula_s_answer() {
    let (reduction, mut random) = (QbfGeography::default(), Random::new(11));
    let mut true_formulas = 0;
    for case in 0..600 {
        let make = if case % 4 == 0 { Qbf::degenerate } else { Qbf::generate };
        let formula = make(&mut random, 1 + case % 5);
        let game = reduction.reduce(&formula).unwrap().target;
        assert_eq!(reduction.inspect(&formula, &game), Ok(()), "{}", formula.write());
        assert!(game.size() <= reduction.size_bound(&formula));
        assert_eq!(verdict(&game), verdict(&formula), "{}", formula.write());
        true_formulas += usize::from(verdict(&game) == Verdict::Yes);
    }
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
    let (faulty, mut random) = (faults::NoParity::default(), Random::new(12));
    let flips = |formula: &Qbf| verdict(&faulty.reduce(formula).unwrap().target) != verdict(formula);
    assert!(std::iter::repeat_with(|| faulty.generate(&mut random, 4)).take(100).filter(flips).count() >= 5);
}
