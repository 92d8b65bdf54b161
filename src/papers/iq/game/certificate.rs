//! The certificate for either answer.

use serde::{Deserialize, Serialize};

use super::reach::Reach;
use super::refutation::Refutation;
use super::{Iq, Plan, replay};
use crate::core::{Meter, Unproven};

/// What proves that a board can be cleared in time, or that it cannot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Certificate {
    #[serde(rename = "turns")]
    Plan(Plan),
    Refutation(Refutation),
    Reach(Reach),
}

impl Default for Certificate {
    fn default() -> Self {
        Self::Plan(Plan::default())
    }
}

impl Plan {
    pub(crate) fn check(&self, board: &Iq, meter: &mut Meter) -> Result<(), Unproven> {
        let taken = replay(board, self, meter)?.last().map_or(0, |capture| capture.turn);
        match board.turns.filter(|&limit| taken > limit) {
            Some(limit) => Err(Unproven::rejected(format!("the plan takes {taken} turns, not {limit}"))),
            None => Ok(()),
        }
    }
}
