//! The known-wrong variant `qbf-geography:no-parity`.

use super::QbfGeography;
use super::builder::{Builder, End};
use crate::core::{Generate, Random, Reduced, Reduction, Refusal};
use crate::problems::geography::Geography;
use crate::sat::Qbf;

/// Splices each crossover in as if it were one edge. It is six, so the turn changes hands.
#[derive(Clone, Debug, Default)]
pub(crate) struct NoParity(QbfGeography);

fn splice(builder: &mut Builder, [left, right]: [End; 2]) -> Result<[End; 2], Refusal> {
    let [left_in, right_in, left_out, right_out] = builder.place("crossover", left.mover)?;
    builder.edge(left, left_in);
    builder.edge(right, right_in);
    Ok([End { mover: left.mover, ..left_out }, End { mover: right.mover, ..right_out }])
}

impl Reduction for NoParity {
    type Source = Qbf;
    type Target = Geography;

    fn name(&self) -> String {
        format!("{}:no-parity", self.0.name())
    }

    fn summary(&self) -> String {
        "crossovers without the extra vertex that keeps the turn".into()
    }

    fn reduce(&self, formula: &Qbf) -> Result<Reduced<Geography>, Refusal> {
        self.0.build(formula, splice)
    }

    fn size_bound(&self, formula: &Qbf) -> u64 {
        self.0.size_bound(formula)
    }

    /// The smallest formulas have no crossing, so they are passed over.
    fn generate(&self, random: &mut Random, size: usize) -> Qbf {
        Qbf::generate(random, size.max(3))
    }
}
