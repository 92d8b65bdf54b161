//! The premise of a proof: the shapes and the filter that a source instance must pass.

use itertools::Itertools;

use super::program::{Failure, Program};
use crate::core::{AnyShape, Budget, Error, Instance, ProblemKind, Random};

#[derive(Clone, Default)]
pub(crate) struct Premise {
    /// In the order in which the problem declares them, each with its bound.
    shapes: Vec<(AnyShape, usize)>,
    pub filter: Option<Program>,
}

impl Premise {
    /// `requests` are written `name` or `name:K`.
    pub(crate) fn new(source: &ProblemKind, requests: Vec<&str>) -> Result<Self, Error> {
        let known = source.generator()?.shapes();
        let mut shapes = Vec::new();
        for request in requests {
            let (name, bound) = request.split_once(':').map_or((request, None), |(name, bound)| (name, Some(bound)));
            let refuse = |cause: String| Error::Usage(format!("--shape {}: {cause}", request.escape_debug()));
            let (place, shape) =
                known.iter().find_position(|shape| shape.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
                    let names = known.iter().map(|shape| shape.name).join(", ");
                    refuse(if known.is_empty() {
                        format!("{} has no shapes", source.name)
                    } else {
                        format!("{} has the shapes {names}", source.name)
                    })
                })?;
            let bound = match (bound, shape.default_bound) {
                (None, default) => default.unwrap_or(0),
                (Some(text), Some(_)) => {
                    text.parse().map_err(|_| refuse("the bound is not a whole number".to_owned()))?
                }
                (Some(_), None) => return Err(refuse("this shape takes no bound".to_owned())),
            };
            shapes.push((place, (shape.clone(), bound)));
        }
        shapes.sort_by_key(|&(place, _)| place);
        Ok(Self { shapes: shapes.into_iter().map(|(_, shape)| shape).collect(), filter: None })
    }

    pub(crate) fn impose(&self, instance: Instance, random: &mut Random) -> Instance {
        self.shapes.iter().fold(instance, |instance, (shape, bound)| (shape.impose)(&instance, *bound, random))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.shapes.is_empty() && self.filter.is_none()
    }

    pub(super) fn has_shapes(&self, instance: &Instance) -> bool {
        self.shapes.iter().all(|(shape, bound)| (shape.holds)(instance, *bound))
    }

    pub(super) fn admits(&self, instance: &Instance, budget: &Budget) -> Result<bool, Failure> {
        Ok(self.has_shapes(instance)
            && self.filter.as_ref().map_or(Ok(true), |filter| filter.keeps(instance, budget))?)
    }

    pub(super) fn arguments(&self) -> Vec<String> {
        let shapes = self.shapes.iter().flat_map(|(shape, bound)| {
            let bound = shape.default_bound.map(|_| format!(":{bound}")).unwrap_or_default();
            ["--shape".to_owned(), format!("{}{bound}", shape.name)]
        });
        shapes.chain(self.filter.iter().flat_map(Program::arguments)).collect()
    }
}
