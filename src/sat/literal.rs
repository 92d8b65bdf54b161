//! Variables and literals. The constructors name their numbering, so 0-based and 1-based meet only here.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::core::{Random, Swarm};

pub(crate) const MAX_VARIABLES: usize = 2_000_000;

/// A propositional variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable(u32);

impl Variable {
    /// The variable with this index, counted from 0.
    ///
    /// # Panics
    /// If the index needs more than 30 bits.
    pub fn from_index(index: usize) -> Self {
        assert!(index < 1 << 30, "variable index {index} is out of range");
        Self(index as u32)
    }

    /// Its index, counted from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that holds when the variable has this value.
    pub fn literal(self, value: bool) -> Literal {
        Literal(self.0 << 1 | u32::from(!value))
    }
}

/// Writes the DIMACS number.
impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

/// A variable or its negation. Literals sort by variable, the positive one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "i64", try_from = "i64")]
pub struct Literal(u32);

impl Literal {
    /// A clause on the first `variables`, as the swarm has them.
    pub(crate) fn clause(swarm: &Swarm, random: &mut Random, variables: usize) -> Vec<Self> {
        let width = swarm.width(random);
        let indices = swarm.members(random, variables, width, swarm.has_repeats);
        indices.into_iter().map(|index| Variable::from_index(index).literal(swarm.leans(random))).collect()
    }

    /// Either literal of one of the first `variables`.
    pub(crate) fn random(random: &mut Random, variables: usize) -> Self {
        Variable::from_index(random.below(variables)).literal(random.one_in(2))
    }

    /// The literal that DIMACS writes as `number`; `None` for 0 or a number beyond 30 bits.
    pub fn from_dimacs(number: i64) -> Option<Self> {
        let index = number.unsigned_abs().checked_sub(1).filter(|index| *index < 1 << 30)?;
        Some(Variable(index as u32).literal(number > 0))
    }

    /// Its variable.
    pub fn variable(self) -> Variable {
        Variable(self.0 >> 1)
    }

    /// Whether it is the variable itself and not its negation.
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Whether it is true under `values`, which is indexed by variable.
    pub(crate) fn holds(self, values: &[bool]) -> bool {
        values[self.variable().index()] == self.is_positive()
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The DIMACS number.
impl From<Literal> for i64 {
    fn from(literal: Literal) -> Self {
        let number = i64::from(literal.variable().0) + 1;
        if literal.is_positive() { number } else { -number }
    }
}

impl TryFrom<i64> for Literal {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        Self::from_dimacs(number).ok_or_else(|| format!("{number} is not a literal"))
    }
}

/// Writes the DIMACS number.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        i64::from(*self).fmt(f)
    }
}
