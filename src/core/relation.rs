//! What a proof claims of an instance and its image.

use serde::Deserialize;

use super::{Exhausted, Instance, Meter};

pub(crate) type Count = num_bigint::BigUint;
/// Counts the solutions of an instance, exactly.
pub(crate) type Counter = fn(&Instance, &mut Meter) -> Result<Count, Exhausted>;

/// A claim as its author states it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Claim {
    /// Both have the same answer
    #[default]
    Equivalent,
    /// The instance is YES exactly when its image is NO
    Opposite,
    /// Both have the same number of solutions
    Parsimonious,
}

/// A claim that can be tested.
#[derive(Clone, Copy)]
pub(crate) enum Relation {
    Equivalent,
    Opposite,
    Parsimonious([Counter; 2]),
}

impl Claim {
    /// The ends are given by name, each with its counter.
    pub(crate) fn between(self, ends: [(&str, Option<Counter>); 2]) -> Result<Relation, String> {
        match (self, ends) {
            (Self::Equivalent, _) => Ok(Relation::Equivalent),
            (Self::Opposite, _) => Ok(Relation::Opposite),
            (_, [(_, Some(source)), (_, Some(target))]) => Ok(Relation::Parsimonious([source, target])),
            (_, [(name, None), _] | [_, (name, None)]) => Err(format!(
                "a parsimonious claim needs the number of solutions, but those of {name} cannot be counted; those of \
                 sat, nae-sat, one-in-three, circuit-sat and ham-cycle can, and those of an `encode` or a `solve`"
            )),
        }
    }
}
