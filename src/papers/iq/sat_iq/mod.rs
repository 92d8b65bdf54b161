//! `sat-iq`: 3-SAT to the turn count of I.Q (Mizuno and Tanaka), for any CNF.
//!
//! Each literal has a row. Capturing its cube from outside, which costs 2 more than from inside, frees a spot from
//! which the doors in its row can be opened. The only way inside leads through one door of every variable and of
//! every clause. So the board clears in k turns exactly when one literal a variable opens them all.

mod board;
pub(crate) mod faults;
mod solutions;

use self::board::Blueprint;
use super::game::{Certificate, Iq};
use super::parts::Part;
use crate::core::{Error, Evidence, Meter, Reduced, Reduction, Refusal, Setting, Settings, Solved, Unproven};
use crate::gadgets::{Gadgets, TILES};
use crate::sat::Cnf;

#[derive(Clone, Debug, Default)]
pub(crate) struct SatIq {
    pub parts: Gadgets<Part>,
}

impl Reduction for SatIq {
    type Source = Cnf;
    type Target = Iq;

    const SETTINGS: &'static [Setting] = &[TILES];

    fn name(&self) -> String {
        "sat-iq".to_owned()
    }

    fn summary(&self) -> String {
        "3-SAT to the turn count of I.Q (Mizuno and Tanaka)".to_owned()
    }

    fn configure(&self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self { parts: self.parts.configure(settings)? })
    }

    fn reduce(&self, cnf: &Cnf) -> Result<Reduced<Iq>, Refusal> {
        Blueprint::new(cnf).build(&self.parts)
    }

    fn size_bound(&self, cnf: &Cnf) -> u64 {
        // One more variable, and twice the clauses, if an empty clause has to be spelt out.
        let (variables, clauses) = (cnf.variable_count() as u64 + 1, cnf.clauses().len() as u64 + 1);
        (8 * variables + 1) * (2 * clauses + 12)
    }

    fn parts(&self) -> Vec<String> {
        self.parts.names()
    }

    fn examine(&self, source: Solved<Cnf>, target: Solved<Iq>, meter: &mut Meter) -> Result<(), Unproven> {
        let blueprint = Blueprint::new(source.instance);
        solutions::check_optimum(&blueprint, target.solution.value, meter)?;
        if let Some(Certificate::Plan(plan)) = target.solution.certificate {
            solutions::check_model_from_plan(source.instance, target.instance, plan, meter)?;
        }
        match self.carry(source, target.instance, meter)? {
            Some(Certificate::Plan(plan)) => solutions::check_plan_from_model(target.instance, &plan, meter),
            _ => Ok(()),
        }
    }

    fn offers(&self, evidence: Evidence) -> bool {
        evidence != Evidence::Composed
    }

    fn carry(&self, source: Solved<Cnf>, board: &Iq, meter: &mut Meter) -> Result<Option<Certificate>, Unproven> {
        let model = source.solution.certificate.and_then(|certificate| certificate.values());
        let Some(model) = model else { return Ok(None) };
        solutions::plan_from_model(&Blueprint::new(source.instance), board, model, meter)
            .map(Certificate::Plan)
            .map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Problem;
    use crate::testing::{fixture, fixture_table, snapshot};

    fn board_for(formula: &str) -> Iq {
        SatIq::default().reduce(&fixture(&format!("iq/{formula}"))).unwrap().target
    }

    #[test]
    fn builds_the_recorded_boards_cell_for_cell() {
        for row in fixture_table("iq/expected.tsv").into_iter().filter(|row| row[2] != "-") {
            let mut recorded: Iq = fixture(&format!("iq/{}", row[0]));
            recorded.turns = row[5].parse().ok();
            assert_eq!(board_for(&row[2]), recorded, "{}", row[0]);
        }
    }

    #[test]
    fn the_papers_example_is_as_recorded() {
        snapshot("iq-paper-example", &board_for("sat-paper-example.cnf").write());
    }
}
