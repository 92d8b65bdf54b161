//! The cases that a campaign draws.

use itertools::Itertools;

use super::*;
use crate::core::{Answer, Budget, Draw, Generate, Goal, Problem, ProblemKind, Shrink, decide};
use crate::harness::{Campaign, outside_pipeline};
use crate::sat::Cnf;
use crate::{Geography, Qbf, Quantifier};

/// The instances of a default campaign from `source` to itself, with their answers.
fn default_cases<P: Generate + Shrink + Draw>() -> Vec<(P, bool)> {
    let copy = outside_pipeline(
        (ProblemKind::of_source::<P>(), ProblemKind::of::<P>()),
        Program::new("exec", "unused"),
        Default::default(),
    );
    let cases = Campaign::new(copy.unwrap(), 9).cases;
    let case = |Task { index, choice, .. }| {
        let (Choice { style, size }, mut random) = (choice.unwrap(), Random::for_case(9, index));
        let instance = cases.draw(&mut random, index, size, style).unwrap().instance.get::<P>().clone();
        (instance.clone(), is_yes(&instance))
    };
    cases.without_pilot().take(200).map(case).collect()
}

fn is_yes<P: Problem>(instance: &P) -> bool {
    decide(instance, Goal::Answer, &Budget::default()).verdict().answer().unwrap() == Answer::Yes
}

#[test]
fn most_formulas_of_a_campaign_hang_on_every_clause() {
    let formulas = default_cases::<Cnf>().into_iter().map(|(cnf, is_true)| (Qbf::new([], cnf), is_true)).collect_vec();
    for cases in [formulas, default_cases::<Qbf>()] {
        let with = |qbf: &Qbf, clauses: Vec<&Vec<_>>| {
            Qbf::new(qbf.prefix().to_vec(), Cnf::new(0, clauses.into_iter().cloned().collect()))
        };
        let (true_ones, false_ones): (Vec<_>, Vec<_>) = cases.iter().partition(|(_, is_true)| *is_true);
        let (mut flips, mut small_cores) = (0.0, 0);
        for (qbf, _) in &false_ones {
            let (clauses, count) = (|| qbf.matrix().clauses().iter(), qbf.matrix().clauses().len());
            flips += clauses().combinations(count - 1).filter(|rest| is_yes(&with(qbf, rest.clone()))).count() as f64
                / count as f64;
            // Past 40 clauses it is a stretch case, whose core comes last.
            let mut pairs = clauses().skip(if count > 40 { count - 16 } else { 0 }).combinations_with_replacement(2);
            small_cores += usize::from(pairs.any(|pair| !is_yes(&with(qbf, pair))));
        }
        let widths = true_ones.iter().flat_map(|(qbf, _)| qbf.matrix().clauses()).map(Vec::len).collect_vec();
        assert!(
            false_ones.len() == 100 && flips >= 50.0 && small_cores <= 35,
            "{flips} flips, {small_cores} small cores"
        );
        assert!(2 * widths.iter().filter(|&&width| width >= 2).count() > widths.len());
    }
}

#[test]
fn the_order_of_the_quantifiers_often_matters() {
    let reordered = |qbf: &Qbf, first| {
        Qbf::new(qbf.prefix().iter().copied().sorted_by_key(|&(it, _)| it != first), qbf.matrix().clone())
    };
    for (answer, first, least) in [(true, Quantifier::Exists, 10), (false, Quantifier::ForAll, 20)] {
        let flipped = default_cases::<Qbf>()
            .into_iter()
            .filter(|(qbf, is_true)| *is_true == answer && is_yes(&reordered(qbf, first)) != answer);
        let count = flipped.count();
        assert!(count >= least, "{count} of 100 that are {answer}");
    }
}

#[test]
fn a_stretch_keeps_the_answer() {
    fn keeps_answers<P: Generate + Shrink + Draw>() {
        for (turn, (instance, answer)) in default_cases::<P>().into_iter().take(40).enumerate() {
            let stretched = instance.stretched(turn, 64, &mut Random::new(1)).unwrap();
            assert!(stretched.size() > 60 && is_yes(&stretched) == answer, "{}", instance.write());
            assert!(P::SHAPES.iter().all(|shape| (shape.holds)(&stretched, 0)), "{}", instance.write());
        }
    }
    keeps_answers::<Geography>();
    #[cfg(feature = "papers")]
    keeps_answers::<crate::Hamilton>();
}
