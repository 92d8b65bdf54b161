//! The SAT solver: varisat searches, and varisat-checker turns its proof into a refutation that can be stored.

use rustc_hash::FxHashMap;
use varisat_checker::{CheckedProofStep, Checker, CheckerData, ProofProcessor};

use super::engine::{Account, Engine, from_varisat, to_varisat};
use super::{Certificate, Cnf, Lemma, dpll};
use crate::core::{Answer, Exhausted, Goal, Meter, Solution, Solver};

/// The built-in solver of [`Cnf`].
#[derive(Debug)]
pub struct Varisat;

impl Solver<Cnf> for Varisat {
    fn solve(cnf: &Cnf, _: Goal, meter: &mut Meter) -> Result<Solution<Certificate>, Exhausted> {
        if let Some(is_satisfiable) = (!meter.wants_refutations).then(|| dpll::satisfiability(cnf)).flatten() {
            return Ok(Solution::new(is_satisfiable.into()));
        }
        let proof = {
            let account = Account::new(meter);
            let mut engine = Engine::keeping_proof(&account);
            for clause in cnf.clauses() {
                engine.add(clause.iter().copied())?;
            }
            if engine.solve(&[])? {
                let model = Certificate::from_values(&engine.model(cnf.variable_count()));
                return Ok(Solution::new(Answer::Yes).with_certificate(model));
            }
            engine.into_proof()?
        };
        let lemmas = meter.wants_refutations.then(|| elaborate(cnf, &proof, meter)).transpose()?;
        Ok(Solution { certificate: lemmas.map(Certificate::Refutation), ..Solution::new(Answer::No) })
    }
}

/// The lemmas that the empty clause rests on. A faulty proof yields lemmas that fail the certificate check:
/// they can cite nothing but the formula's own clauses, whatever the proof adds.
fn elaborate(cnf: &Cnf, proof: &[u8], meter: &mut Meter) -> Result<Vec<Lemma>, Exhausted> {
    if let Some(empty) = cnf.clauses().iter().position(Vec::is_empty) {
        return Ok(vec![Lemma { clause: Vec::new(), from: vec![empty] }]);
    }
    let formula_size = cnf.clauses().len();
    let mut collector =
        Collector { meter, formula_size, loaded: 0, index_of: FxHashMap::default(), lemmas: Vec::new() };
    let mut checker = Checker::new();
    checker.add_processor(&mut collector);
    let _ = (cnf.clauses().iter())
        .try_for_each(|clause| checker.add_clause(&clause.iter().copied().map(to_varisat).collect::<Vec<_>>()))
        .and_then(|()| checker.check_proof(proof));
    drop(checker);
    let lemmas = collector.lemmas;
    meter.poll()?;
    Ok(trim(lemmas, cnf.clauses().len()))
}

struct Collector<'m> {
    meter: &'m mut Meter,
    formula_size: usize,
    loaded: usize,
    /// From the checker's clause ids to the certificate's numbering.
    index_of: FxHashMap<u64, usize>,
    lemmas: Vec<Lemma>,
}

impl ProofProcessor for Collector<'_> {
    fn process_step(&mut self, step: &CheckedProofStep, _: CheckerData) -> anyhow::Result<()> {
        self.meter.tick()?;
        match *step {
            CheckedProofStep::AddClause { id, .. }
            | CheckedProofStep::DuplicatedClause { id, .. }
            | CheckedProofStep::TautologicalClause { id, .. } => {
                anyhow::ensure!(self.loaded < self.formula_size, "the proof adds a clause");
                self.index_of.insert(id, self.loaded);
                self.loaded += 1;
            }
            CheckedProofStep::AtClause { id, clause, propagations, .. } => {
                let from = propagations.iter().filter_map(|id| self.index_of.get(id).copied()).collect();
                self.index_of.insert(id, self.formula_size + self.lemmas.len());
                self.lemmas.push(Lemma { clause: clause.iter().copied().map(from_varisat).collect(), from });
            }
            _ => {}
        }
        Ok(())
    }
}

fn trim(lemmas: Vec<Lemma>, formula_size: usize) -> Vec<Lemma> {
    let mut needed = vec![false; formula_size + lemmas.len()];
    if let Some(empty) = lemmas.iter().position(|lemma| lemma.clause.is_empty()) {
        needed[formula_size + empty] = true;
    }
    for (number, lemma) in lemmas.iter().enumerate().rev() {
        if needed[formula_size + number] {
            lemma.from.iter().for_each(|&index| needed[index] = true);
        }
    }
    let mut new_index: Vec<usize> = (0..formula_size).collect();
    let mut kept = Vec::new();
    for (lemma, &is_needed) in lemmas.into_iter().zip(&needed[formula_size..]) {
        new_index.push(formula_size + kept.len());
        if is_needed {
            kept.push(Lemma { from: lemma.from.iter().map(|&index| new_index[index]).collect(), ..lemma });
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{Budget, Unproven, decide};
    use crate::sat::Variable;
    use crate::testing::{for_instances, mixed, verdict};

    fn pigeonhole(holes: usize) -> Cnf {
        let sits = |pigeon: usize, hole: usize| Variable::from_index(pigeon * holes + hole).literal(true);
        let mut clauses: Vec<_> =
            (0..=holes).map(|pigeon| (0..holes).map(|hole| sits(pigeon, hole)).collect()).collect();
        for (hole, first, second) in itertools::iproduct!(0..holes, 0..=holes, 0..=holes).filter(|(_, a, b)| a < b) {
            clauses.push(vec![!sits(first, hole), !sits(second, hole)]);
        }
        Cnf::new(0, clauses)
    }

    #[test]
    fn agrees_with_truth_tables_and_proves_both_answers() {
        for_instances(3000, mixed(1..=8, 3), |cnf: &Cnf| {
            let row = |bits: u32| (0..cnf.variable_count()).map(|index| bits >> index & 1 == 1).collect::<Vec<_>>();
            let satisfiable = (0..1 << cnf.variable_count()).any(|bits| cnf.first_false_clause(&row(bits)).is_none());
            let decision = decide(cnf, Goal::Answer, &Budget::default());
            assert_eq!(decision.verdict(), Answer::from(satisfiable).into(), "{decision:?}");
            assert!(decision.certificate().is_some());
            assert!(dpll::satisfiability(cnf).is_none_or(|by_dpll| by_dpll == satisfiable));
        });
    }

    #[test]
    fn a_long_refutation_passes_its_check() {
        assert_eq!(verdict(&pigeonhole(7)), Answer::No.into());
    }

    #[test]
    fn a_spent_budget_is_unknown() {
        let decision = decide(&pigeonhole(12), Goal::Answer, &Budget::default().nodes(5000));
        assert_eq!(decision.solution.unwrap_err(), Unproven::Exhausted(Exhausted::Nodes));
    }
}
