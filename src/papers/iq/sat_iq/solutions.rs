//! What the proof claims beyond yes and no: the exact optimum, and that solutions carry over both ways.

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::Blueprint;
use crate::core::{Answer, Meter, Unproven, decide_within};
use crate::papers::iq::game::{Iq, Plan, Site, plan_captures, replay};
use crate::sat::{Cnf, Literal, Variable};

/// The paper's play: the true literals, a door of each variable and clause from their spots, then all the rest.
pub(super) fn plan_from_model(
    blueprint: &Blueprint,
    board: &Iq,
    mut model: Vec<bool>,
    meter: &mut Meter,
) -> Result<Plan, Unproven> {
    model.resize(blueprint.variables, false);
    let literals = || model.iter().enumerate().map(|(index, &value)| Variable::from_index(index).literal(value));
    let mut order: Vec<Site> = literals().map(Blueprint::literal_cube).collect();
    order.extend(literals().map(|literal| blueprint.door_cube(literal)));
    for (index, clause) in blueprint.clauses.iter().enumerate() {
        order.extend(
            clause.iter().find(|literal| literal.holds(&model)).map(|&literal| Blueprint::clause_cube(index, literal)),
        );
    }
    let opened: FxHashSet<Site> = order.iter().copied().collect();
    order.extend(board.targets().filter(|cube| !opened.contains(cube)));
    plan_captures(board, &order, meter)
}

pub(super) fn check_plan_from_model(board: &Iq, plan: &Plan, meter: &mut Meter) -> Result<(), Unproven> {
    plan.check(board, meter).map_err(|fault| fault.within("the plan made from the model"))
}

/// Of each variable's two cubes, the one captured first is the true literal.
pub(super) fn check_model_from_plan(cnf: &Cnf, board: &Iq, plan: &Plan, meter: &mut Meter) -> Result<(), Unproven> {
    let turn_of: FxHashMap<Site, u64> = replay(board, plan, meter)?.into_iter().map(|it| (it.cube, it.turn)).collect();
    let turn = |index, value| turn_of.get(&Blueprint::literal_cube(Variable::from_index(index).literal(value)));
    let model: Vec<bool> = (0..cnf.variable_count()).map(|index| turn(index, true) < turn(index, false)).collect();
    match cnf.first_false_clause(&model) {
        Some(index) => {
            Err(Unproven::rejected(format!("the model read from the plan leaves clause {} false", index + 1)))
        }
        None => Ok(()),
    }
}

/// The optimum must be k + 2d, where d is the fewest variables that must count as both true and false.
pub(super) fn check_optimum(blueprint: &Blueprint, optimum: Option<u64>, meter: &mut Meter) -> Result<(), Unproven> {
    let turns = blueprint.turns();
    let mut doubled = 0;
    while decide_within(&with_doubled_variables(blueprint, doubled), meter)?.answer == Answer::No {
        doubled += 1;
    }
    let expected = turns + 2 * doubled as u64;
    match optimum {
        Some(found) if found == expected => Ok(()),
        Some(found) => Err(Unproven::rejected(format!("the optimum is {found} turns, not k + 2d = {expected}"))),
        None => Err(Unproven::rejected(format!("the board cannot be cleared, though k + 2d = {expected}"))),
    }
}

/// Satisfiable exactly if the clauses are when at most `limit` variables may count as both true and false.
fn with_doubled_variables(blueprint: &Blueprint, limit: usize) -> Cnf {
    let count = blueprint.variables;
    let named = |index: usize| Variable::from_index(index).literal(true);
    let doubled = |index: usize| named(count + index);
    // Holds if more than `many` of the variables up to `index` are doubled.
    let more_than = |many: usize, index: usize| named((2 + many) * count + index);
    let relaxed = |clause: &Vec<Literal>| clause.iter().flat_map(|&it| [it, doubled(it.variable().index())]).collect();
    let mut clauses: Vec<Vec<Literal>> = blueprint.clauses.iter().map(relaxed).collect();
    for index in 0..count {
        clauses.push(vec![!doubled(index), more_than(0, index)]);
        for many in (0..=limit).filter(|_| index > 0) {
            clauses.push(vec![!more_than(many, index - 1), more_than(many, index)]);
            clauses.push(vec![!more_than(many, index - 1), !doubled(index), more_than(many + 1, index)]);
        }
    }
    clauses.push(vec![!more_than(limit, count - 1)]);
    Cnf::new(0, clauses)
}
