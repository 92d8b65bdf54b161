//! Building a formula under a budget, with the usual ways to say "at most so many".

use itertools::Itertools;

use super::{Cnf, Literal, Variable};
use crate::core::{Exhausted, Meter};

/// Up to this many literals, a clause for each pair is smaller than a counter.
const FEW: usize = 6;

pub(crate) struct Clauses<'m> {
    variables: usize,
    clauses: Vec<Vec<Literal>>,
    pub meter: &'m mut Meter,
}

impl<'m> Clauses<'m> {
    pub(crate) fn new(meter: &'m mut Meter) -> Self {
        Self { variables: 0, clauses: Vec::new(), meter }
    }

    pub(crate) fn variable(&mut self) -> Literal {
        self.variables += 1;
        Variable::from_index(self.variables - 1).literal(true)
    }

    pub(crate) fn variables(&mut self, count: usize) -> Result<Vec<Literal>, Exhausted> {
        self.meter.charge(count as u64)?;
        self.meter.reserve(64 * count as u64)?;
        Ok((0..count).map(|_| self.variable()).collect())
    }

    pub(crate) fn add(&mut self, clause: impl IntoIterator<Item = Literal>) -> Result<(), Exhausted> {
        self.clauses.push(clause.into_iter().collect());
        self.meter.tick()
    }

    /// A literal that is listed twice counts twice, here and below.
    pub(crate) fn exactly_one(&mut self, literals: &[Literal]) -> Result<(), Exhausted> {
        self.add(literals.iter().copied()).and_then(|()| self.at_most(1, literals))
    }

    pub(crate) fn at_least(&mut self, least: usize, literals: &[Literal]) -> Result<(), Exhausted> {
        match literals.len().checked_sub(least) {
            Some(most) => self.at_most(most, &literals.iter().map(|&literal| !literal).collect_vec()),
            None => self.add([]),
        }
    }

    /// Sinz's sequential counter: after each literal, `reached[j]` must hold if more than j have been true.
    pub(crate) fn at_most(&mut self, most: usize, literals: &[Literal]) -> Result<(), Exhausted> {
        if most == 0 || most >= literals.len() || most == 1 && literals.len() <= FEW {
            let mut too_many = literals.iter().map(|&literal| !literal).combinations(most.min(literals.len()) + 1);
            return too_many.try_for_each(|clause| self.add(clause));
        }
        let mut reached: Vec<Literal> = Vec::new();
        for &literal in literals {
            let next = self.variables(most.min(reached.len() + 1))?;
            self.add([!literal, next[0]])?;
            for (count, &before) in reached.iter().enumerate() {
                self.add([!before, next[count]])?;
                self.add([!before, !literal].into_iter().chain(next.get(count + 1).copied()))?;
            }
            reached = next;
        }
        Ok(())
    }

    pub(crate) fn into_cnf(self) -> Cnf {
        Cnf::new(self.variables, self.clauses)
    }
}
