//! The reduction `qbf-hamilton`: section 2 of the tsume-shogi paper, after Plesník.

mod construction;
pub(crate) mod faults;
mod gadgets;
#[cfg(test)]
mod tests;

use self::construction::Wiring;
use self::gadgets::Gadget;
use super::Hamilton;
use crate::core::{Error, Reduced, Reduction, Refusal, Setting, Settings, Unproven};
use crate::gadgets::{Gadgets, TILES};
use crate::sat::Qbf;

/// Builds a planar digraph of degree 3 on which the attacker wins exactly when the formula is true.
#[derive(Clone, Debug, Default)]
pub(crate) struct QbfHamilton {
    pub gadgets: Gadgets<Gadget>,
}

impl Reduction for QbfHamilton {
    type Source = Qbf;
    type Target = Hamilton;

    const SETTINGS: &'static [Setting] = &[TILES];

    fn name(&self) -> String {
        "qbf-hamilton".to_owned()
    }

    fn summary(&self) -> String {
        "QBF to the Hamiltonian-cycle game on a planar digraph of degree 3".to_owned()
    }

    fn configure(&self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self { gadgets: self.gadgets.configure(settings)? })
    }

    fn reduce(&self, formula: &Qbf) -> Result<Reduced<Hamilton>, Refusal> {
        construction::build(formula, &self.gadgets, Wiring::SOUND)
    }

    /// With the built-in gadgets: 12 vertices a variable, 18 a literal, 14 a clause, and 40 for each pair of literals.
    fn size_bound(&self, formula: &Qbf) -> u64 {
        let (xor, or) = (self.gadgets.get("xor"), self.gadgets.get("or"));
        let [rungs, xor, or] =
            [xor.rung_count(), xor.graph.names.len(), or.graph.names.len()].map(|count| count as u64);
        let matrix = formula.matrix();
        let [variables, clauses, literals] =
            [matrix.variable_count(), matrix.clauses().len(), matrix.literal_count()].map(|count| count as u64);
        let crossings = literals * literals.saturating_sub(1) / 2;
        2 + (4 + xor) * variables + (2 + xor + or) * literals + (2 + 2 * or) * clauses + (2 + xor) * rungs * crossings
    }

    fn default_size(&self) -> usize {
        6
    }

    fn default_cases(&self) -> u64 {
        500
    }

    fn parts(&self) -> Vec<String> {
        construction::PARTS.map(str::to_owned).into()
    }

    fn inspect(&self, _: &Qbf, game: &Hamilton) -> Result<(), Unproven> {
        game.roles().map_err(Unproven::rejected)?;
        match game.is_planar() {
            true => Ok(()),
            false => Err(Unproven::rejected("the graph is not planar")),
        }
    }
}
