//! What every way of solving gives.

use serde::{Deserialize, Serialize};

use crate::core::{Answer, Exhausted, Goal, Meter, Solution, Unproven, work};
use crate::sat::Lemma;
use crate::search::Strategy;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Proof {
    /// A solution as a list of numbers, such as the vertices of a cover.
    Witness(Vec<usize>),
    /// That the problem's clauses have no model.
    Refutation(Vec<Lemma>),
    Strategy(Strategy),
}

impl Proof {
    pub(crate) fn of_another_kind() -> Unproven {
        Unproven::rejected("this problem has no certificates of that kind")
    }
}

/// A solver with its checker.
pub(crate) trait Method {
    fn solve(&self, goal: Goal, meter: &mut Meter) -> Result<Solution<Proof>, Exhausted>;
    fn certify(&self, proof: &Proof, meter: &mut Meter) -> Result<Answer, Unproven>;
    /// What a valid proof says.
    fn explain(&self, proof: &Proof) -> Option<String>;

    fn nodes_a_second(&self) -> u64 {
        work::USUAL_NODES_A_SECOND
    }
}
