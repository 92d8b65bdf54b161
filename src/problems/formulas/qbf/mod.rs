//! Truth of quantified Boolean formulas in prenex conjunctive normal form.

mod generate;
mod solver;
mod strategy;

use itertools::Itertools;

use self::strategy::Strategy;
use super::{data, dimacs};
use crate::core::picture::Picture;
use crate::core::{Answer, Draw, InputError, Meter, Problem, Source, Unproven};
pub use crate::sat::{Qbf, Quantifier};

impl Problem for Qbf {
    const NAME: &'static str = "qbf";
    const SUMMARY: &'static str = "Is the quantified formula true? (QDIMACS)";
    const EXTENSION: &'static str = "qdimacs";
    const DEFAULT_NODES: u64 = 20_000_000;
    const NODES_A_SECOND: u64 = 500_000;

    type Certificate = Strategy;
    type Solver = solver::ClausalAbstraction;

    fn read(source: &Source) -> Result<Self, InputError> {
        if source.is_data() {
            return data::read_qbf(source);
        }
        dimacs::read(source).map(|document| Self::new(document.prefix, document.cnf))
    }

    fn write(&self) -> String {
        dimacs::write(&self.prefix, &self.matrix)
    }

    fn write_data(&self) -> Option<String> {
        Some(data::write(&self.matrix, Some(self)))
    }

    fn size(&self) -> u64 {
        self.matrix.size()
    }

    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        [self.matrix.dimensions(), vec![("blocks", self.blocks().len() as u64)]].concat()
    }

    fn certify(&self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        strategy.check(self, meter)
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        Some(strategy.outline())
    }
}

impl Draw for Qbf {
    fn draw(&self) -> Picture {
        let sign = |quantifier| if quantifier == Quantifier::Exists { '∃' } else { '∀' };
        let prefix = self.prefix.iter().map(|&(quantifier, variable)| format!("{}x{variable}", sign(quantifier)));
        Picture::Text(format!("{}\n{}", prefix.format(" "), self.matrix.notation()))
    }
}
