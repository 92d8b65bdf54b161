use super::*;
use crate::core::{Problem, Verdict};
use crate::testing::{agreed, for_instances, mixed, parse, snapshot, verdict};

#[test]
fn the_graph_has_the_promised_form_and_the_formulas_answer() {
    let reduction = QbfHamilton::default();
    let edge_cases =
        ["p cnf 0 0", "p cnf 0 1\n0", "p cnf 1 0\na 1 0", "p cnf 1 1\na 1 0\n1 -1 1 0", "p cnf 1 2\n1 0\n0"];
    let mut true_formulas = 0;
    let mut check = |formula: &Qbf| true_formulas += usize::from(agreed(&reduction, formula).1 == Verdict::Yes);
    edge_cases.map(parse).iter().for_each(&mut check);
    for_instances(500, mixed(1..=5, 3), check);
    assert!((120..380).contains(&true_formulas), "{true_formulas}");
}

#[test]
fn the_vertices_number_12n_plus_16s_minus_4m_plus_40x() {
    for_instances(60, mixed(1..=5, 3), |formula: &Qbf| {
        if formula.matrix().clauses().iter().any(|clause| clause.is_empty()) {
            return;
        }
        let Reduced { target, parts, .. } = QbfHamilton::default().reduce(formula).unwrap();
        let (matrix, crossings) = (formula.matrix(), parts.get("crossing").map_or(0, |&count| count as usize));
        let count = 12 * matrix.variable_count() + 16 * matrix.literal_count() - 4 * matrix.clauses().len();
        assert_eq!(target.vertex_count(), (count + 40 * crossings).max(2));
    });
}

#[test]
fn each_variant_fails_in_its_own_way() {
    for variant in faults::variants() {
        let (mut wrong_answers, mut wrong_forms) = (0, 0);
        for_instances(150, mixed(1..=5, 3), |formula| {
            let game = variant.reduce(formula).unwrap().target;
            wrong_answers += usize::from(verdict(&game) != verdict(formula));
            wrong_forms += usize::from(QbfHamilton::default().inspect(formula, &game).is_err());
        });
        let name = variant.name();
        assert_eq!(wrong_answers == 0, name.ends_with("step3"), "{name}");
        assert_eq!(wrong_forms == 0, name.ends_with("carrier") || name.ends_with("names"), "{name}");
    }
}

#[test]
fn only_the_carrier_decides_the_least_formula_with_a_crossing() {
    let (formula, gadgets): (Qbf, _) = (parse("p cnf 2 1\ne 1 0\na 2 0\n-1 -2 0"), Gadgets::default());
    for (later_variable_carries, expected) in [(true, Verdict::Yes), (false, Verdict::No)] {
        let wiring = Wiring { later_variable_carries, sorts_clauses: false, ..Wiring::SOUND };
        let game = construction::build(&formula, &gadgets, wiring).unwrap().target;
        assert_eq!((game.vertex_count(), verdict(&game)), (92, expected));
    }
}

#[test]
fn a_formula_whose_graph_is_too_large_is_refused() {
    let clauses: String = (0..600).map(|clause| format!("{} {} 0\n", 1 + clause % 2, 3 + clause % 2)).collect();
    let refusal = QbfHamilton::default().reduce(&parse(&format!("p cnf 4 600\n{clauses}"))).unwrap_err();
    assert!(refusal.0.contains("past the limit"), "{refusal}");
}

#[test]
fn the_graph_of_one_universal_variable() {
    let game = QbfHamilton::default().reduce(&parse("p cnf 1 1\na 1 0\n1 0")).unwrap().target;
    snapshot("qbf-hamilton", &game.write());
}
