//! Satisfiability of formulas in conjunctive normal form.

pub(crate) mod generate;
pub(super) mod shapes;
pub(super) mod shrink;

use itertools::Itertools;

use super::{data, dimacs};
use crate::core::picture::Picture;
use crate::core::{Answer, Draw, InputError, Meter, Problem, Source, Unproven};
use crate::sat::Certificate;
pub use crate::sat::Cnf;

impl Problem for Cnf {
    const NAME: &'static str = "sat";
    const SUMMARY: &'static str = "Is the CNF formula satisfiable? (DIMACS)";
    const EXTENSION: &'static str = "cnf";
    const DEFAULT_NODES: u64 = 10_000_000;

    type Certificate = Certificate;
    type Solver = crate::sat::Varisat;

    fn read(source: &Source) -> Result<Self, InputError> {
        if source.is_data() {
            return data::read_cnf(source);
        }
        let document = dimacs::read(source)?;
        match document.first_prefix_line {
            Some(line) => Err(line.error("this file has quantifiers; read it as `qbf`")),
            None => Ok(document.cnf),
        }
    }

    fn write(&self) -> String {
        dimacs::write(&[], self)
    }

    fn write_data(&self) -> Option<String> {
        Some(data::write(self, None))
    }

    fn size(&self) -> u64 {
        (self.variable_count() + self.clauses().len() + self.literal_count()) as u64
    }

    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        let width = self.clauses().iter().map(Vec::len).max();
        let uses =
            self.clauses().iter().flatten().map(|literal| literal.variable().index()).counts().into_values().max();
        let all = [
            ("variables", Some(self.variable_count())),
            ("clauses", Some(self.clauses().len())),
            ("width", width),
            ("occurrences", uses),
        ];
        all.map(|(name, most)| (name, most.unwrap_or(0) as u64)).into()
    }

    fn certify(&self, certificate: &Certificate, meter: &mut Meter) -> Result<Answer, Unproven> {
        certificate.check(self, meter)
    }

    fn explain(&self, certificate: &Certificate) -> Option<String> {
        Some(match certificate {
            Certificate::Model(literals) => format!("model: {}", literals.iter().join(" ")),
            Certificate::Refutation(lemmas) => format!("{}-lemma refutation", lemmas.len()),
        })
    }
}

impl Draw for Cnf {
    fn draw(&self) -> Picture {
        Picture::Text(self.notation())
    }
}
