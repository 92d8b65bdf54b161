//! The premise of a proof: the shapes and the filter that a source instance must pass.

use super::program::{Failure, Program};
use crate::core::{Budget, Instance, Shapes};

#[derive(Clone, Default)]
pub(crate) struct Premise {
    pub shapes: Shapes,
    pub filter: Option<Program>,
}

impl Premise {
    pub(super) fn is_empty(&self) -> bool {
        self.shapes.is_empty() && self.filter.is_none()
    }

    pub(super) fn admits(&self, instance: &Instance, budget: &Budget) -> Result<bool, Failure> {
        Ok(self.shapes.hold(instance)
            && self.filter.as_ref().map_or(Ok(true), |filter| filter.keeps(instance, budget))?)
    }

    pub(super) fn arguments(&self) -> Vec<String> {
        let shapes = self.shapes.requests().flat_map(|request| ["--shape".to_owned(), request]);
        shapes.chain(self.filter.iter().flat_map(Program::arguments)).collect()
    }
}
