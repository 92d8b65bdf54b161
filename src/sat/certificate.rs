//! Models and refutations, and their check. Nothing here searches.

use serde::{Deserialize, Serialize};

use super::{Cnf, Literal, Variable};
use crate::core::{Answer, Meter, Unproven};

/// What proves a formula satisfiable or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Certificate {
    /// The true literal of each variable, in order.
    Model(Vec<Literal>),
    /// Lemmas that end in the empty clause.
    Refutation(Vec<Lemma>),
}

/// A clause that follows by unit propagation, as in LRAT.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lemma {
    pub(super) clause: Vec<Literal>,
    /// The clauses that propagate, in order, once `clause` is assumed false; the last one conflicts.
    /// The formula's clauses count from 0, and the lemmas follow them.
    pub(super) from: Vec<usize>,
}

impl Certificate {
    pub(crate) fn from_values(values: &[bool]) -> Self {
        Self::Model(
            values.iter().enumerate().map(|(index, &value)| Variable::from_index(index).literal(value)).collect(),
        )
    }

    /// A model's value for each variable.
    pub(crate) fn values(&self) -> Option<Vec<bool>> {
        match self {
            Self::Model(literals) => Some(literals.iter().map(|literal| literal.is_positive()).collect()),
            Self::Refutation(_) => None,
        }
    }

    pub(crate) fn check(&self, cnf: &Cnf, meter: &mut Meter) -> Result<Answer, Unproven> {
        match self {
            Self::Model(literals) => check_model(cnf, literals).map(|()| Answer::Yes),
            Self::Refutation(lemmas) => check_refutation(cnf, lemmas, meter).map(|()| Answer::No),
        }
    }
}

fn check_model(cnf: &Cnf, literals: &[Literal]) -> Result<(), Unproven> {
    if !literals.iter().map(|literal| literal.variable().index()).eq(0..cnf.variable_count()) {
        return Err(Unproven::rejected(format!("a model lists the {} variables in order", cnf.variable_count())));
    }
    let values: Vec<bool> = literals.iter().map(|literal| literal.is_positive()).collect();
    match cnf.first_false_clause(&values) {
        Some(index) => Err(Unproven::rejected(format!("clause {} is false", index + 1))),
        None => Ok(()),
    }
}

pub(crate) fn check_refutation(cnf: &Cnf, lemmas: &[Lemma], meter: &mut Meter) -> Result<(), Unproven> {
    let mut known: Vec<&[Literal]> = cnf.clauses().iter().map(Vec::as_slice).collect();
    // An entry counts only while its stamp is the current lemma's number, so nothing needs clearing.
    let mut false_literals: Vec<Option<(usize, Literal)>> = vec![None; cnf.variable_count()];
    for (number, lemma) in lemmas.iter().enumerate() {
        meter.tick()?;
        let fault = |cause| Unproven::rejected(format!("lemma {} {cause}", number + 1));
        for &literal in &lemma.clause {
            let slot = false_literals.get_mut(literal.variable().index());
            *slot.ok_or_else(|| fault("has a variable that the formula lacks"))? = Some((number, literal));
        }
        let mut conflict = false;
        for &index in &lemma.from {
            let clause = known.get(index).ok_or_else(|| fault("cites a clause that is not yet known"))?;
            let mut open = clause.iter().filter(|&&it| false_literals[it.variable().index()] != Some((number, it)));
            let Some(&unit) = open.next() else {
                conflict = true;
                break;
            };
            if open.any(|&other| other != unit) {
                return Err(fault("cites a clause that is not unit"));
            }
            false_literals[unit.variable().index()] = Some((number, !unit));
        }
        if !conflict {
            return Err(fault("does not lead to a conflict"));
        }
        if lemma.clause.is_empty() {
            return Ok(());
        }
        known.push(&lemma.clause);
    }
    Err(Unproven::rejected("the refutation does not reach the empty clause"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_fails, parse, unlimited};

    const SQUARE: &str = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0";

    fn check(formula: &str, json: &str) -> Result<Answer, String> {
        let certificate: Certificate = serde_json::from_str(json).unwrap();
        certificate.check(&parse(formula), &mut unlimited()).map_err(|fault| fault.to_string())
    }

    #[test]
    fn right_certificates_pass() {
        assert_eq!(check("p cnf 2 1\n-1 0", r#"{"model":[-1,2]}"#), Ok(Answer::Yes));
        let proof = r#"{"refutation":[{"clause":[1],"from":[0,1]},{"clause":[],"from":[4,2,3]}]}"#;
        assert_eq!(check(SQUARE, proof), Ok(Answer::No));
    }

    #[test]
    fn wrong_certificates_are_rejected_for_their_fault() {
        for (json, fault) in [
            (r#"{"model":[1,2]}"#, "clause 4 is false"),
            (r#"{"model":[1]}"#, "lists the 2 variables"),
            (r#"{"model":[1,-1]}"#, "lists the 2 variables"),
            (r#"{"refutation":[]}"#, "does not reach the empty clause"),
            (r#"{"refutation":[{"clause":[1],"from":[0,1]}]}"#, "does not reach the empty clause"),
            (r#"{"refutation":[{"clause":[],"from":[]}]}"#, "does not lead to a conflict"),
            (r#"{"refutation":[{"clause":[1],"from":[0]}]}"#, "does not lead to a conflict"),
            (r#"{"refutation":[{"clause":[],"from":[0,1]}]}"#, "not unit"),
            (r#"{"refutation":[{"clause":[],"from":[4]}]}"#, "not yet known"),
            (r#"{"refutation":[{"clause":[3],"from":[]}]}"#, "variable that the formula lacks"),
            (r#"{"refutation":[{"clause":[1],"from":[0,1]},{"clause":[],"from":[1]}]}"#, "not unit"),
        ] {
            assert_fails(check(SQUARE, json), fault);
        }
    }
}
