//! Exact counting of models, as far as they differ on the first few variables.
//!
//! Clauses that share no variable are counted apart and multiplied, and each such component is remembered. A SAT solver
//! is asked before every branch, so only branches that have a model are entered. That is also why a component without a
//! counted variable is worth exactly 1, and why a component's count never depends on where it was met.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::engine::{Account, Engine};
use super::{Cnf, Literal, Variable};
use crate::core::{Count, Exhausted, Meter};

/// The search is recursive, and a formula that needs more decisions in a row is not counted.
const DEEPEST: usize = 1000;
const CLAUSES_A_NODE: usize = 8;

type Formula = Vec<Vec<Literal>>;

/// The assignments to the variables below `counted` that are part of a model.
pub(crate) fn count_models(cnf: &Cnf, counted: usize, meter: &mut Meter) -> Result<Count, Exhausted> {
    let account = Account::new(meter);
    let mut engine = Engine::new(&account);
    cnf.clauses().iter().try_for_each(|clause| engine.add(clause.iter().copied()))?;
    let clauses = cnf.clauses().iter().map(|clause| clause.iter().copied().sorted().dedup().collect_vec());
    let clauses = clauses.filter(|clause| clause.iter().tuple_windows().all(|(&one, &next)| one != !next)).collect();
    Tally { engine, account: &account, counted, decisions: Vec::new(), known: FxHashMap::default() }
        .branch(clauses, counted)
}

struct Tally<'a, 'm> {
    engine: Engine<'a, 'm>,
    account: &'a Account<'m>,
    counted: usize,
    decisions: Vec<Literal>,
    known: FxHashMap<Formula, Count>,
}

impl Tally<'_, '_> {
    /// The models of `clauses`, which include the last decision, over the `open` counted variables that they stand for.
    fn branch(&mut self, mut clauses: Formula, mut open: usize) -> Result<Count, Exhausted> {
        if !self.engine.solve(&self.decisions)? {
            return Ok(Count::ZERO);
        }
        loop {
            self.account.charge((clauses.len() / CLAUSES_A_NODE) as u64)?;
            let units: FxHashSet<Literal> = clauses.iter().filter(|it| it.len() == 1).map(|it| it[0]).collect();
            if units.is_empty() {
                break;
            }
            open -= units.iter().filter(|unit| unit.variable().index() < self.counted).count();
            clauses.retain(|clause| !clause.iter().any(|literal| units.contains(literal)));
            clauses.iter_mut().for_each(|clause| clause.retain(|&literal| !units.contains(&!literal)));
        }
        let mut product = Count::from(1_u8);
        for component in components(clauses) {
            let variables = component.iter().flatten().map(|literal| literal.variable());
            let uses =
                variables.filter(|variable| variable.index() < self.counted).sorted().dedup_with_count().collect_vec();
            open -= uses.len();
            if let Some(&(_, busiest)) = uses.iter().max() {
                product *= self.split(component, busiest, uses.len())?;
            }
        }
        Ok(product << open)
    }

    fn split(&mut self, component: Formula, variable: Variable, open: usize) -> Result<Count, Exhausted> {
        if let Some(known) = self.known.get(&component) {
            return Ok(known.clone());
        } else if self.decisions.len() == DEEPEST {
            return Err(Exhausted::Memory);
        }
        let mut sum = Count::ZERO;
        for decision in [true, false].map(|value| variable.literal(value)) {
            self.decisions.push(decision);
            sum += self.branch([&component[..], &[vec![decision]]].concat(), open)?;
            self.decisions.pop();
        }
        self.known.insert(component, sum.clone());
        Ok(sum)
    }
}

/// No clause may be empty.
fn components(clauses: Formula) -> impl Iterator<Item = Formula> {
    let (mut groups, mut first_use) = (UnionFind::new(clauses.len()), FxHashMap::default());
    for (index, clause) in clauses.iter().enumerate() {
        for literal in clause {
            groups.union(index, *first_use.entry(literal.variable()).or_insert(index));
        }
    }
    let mut components = vec![Vec::new(); clauses.len()];
    clauses.into_iter().enumerate().for_each(|(index, clause)| components[groups.find(index)].push(clause));
    components.into_iter().filter(|component| !component.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{for_drawn, mixed, parse, unlimited};

    #[test]
    fn it_agrees_with_truth_tables_whichever_variables_are_counted() {
        for_drawn(1500, mixed(1..=9, 2), |cnf: &Cnf, random| {
            let cnf =
                Cnf::new(cnf.variable_count(), cnf.clauses().iter().filter(|_| !random.one_in(3)).cloned().collect());
            let (count, counted) = (cnf.variable_count(), random.within(0..=cnf.variable_count()));
            let rows = (0..1 << count).map(|bits| (0..count).map(|index| bits >> index & 1 == 1).collect_vec());
            let models =
                rows.filter(|row| cnf.first_false_clause(row).is_none()).unique_by(|row| row[..counted].to_vec());
            assert_eq!(count_models(&cnf, counted, &mut unlimited()), Ok(models.count().into()));
        });
    }

    #[test]
    fn a_count_may_pass_any_machine_word() {
        assert_eq!(count_models(&parse("p cnf 300 1\n1 2 0"), 300, &mut unlimited()), Ok(Count::from(3_u8) << 298));
    }
}
