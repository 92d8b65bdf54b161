//! The shapes that a proof assumes of its source.

use std::sync::Arc;

use itertools::Itertools;

use super::{Error, Instance, Random};

type ShapeTest = dyn Fn(&Instance, usize) -> bool + Send + Sync;
type ShapeChange = dyn Fn(&Instance, usize, &mut Random) -> Instance + Send + Sync;

/// A [`Shape`] of some problem.
#[derive(Clone)]
pub(crate) struct AnyShape {
    pub name: &'static str,
    pub summary: &'static str,
    pub default_bound: Option<usize>,
    pub holds: Arc<ShapeTest>,
    pub impose: Arc<ShapeChange>,
}

impl AnyShape {
    /// A shape that its generator builds inside, so that there is nothing to impose.
    pub(crate) fn built(
        (name, summary, default_bound): (&'static str, &'static str, Option<usize>),
        holds: impl Fn(&Instance, usize) -> bool + Send + Sync + 'static,
    ) -> Self {
        let holds = Arc::new(holds);
        Self { name, summary, default_bound, holds, impose: Arc::new(|instance, _, _| instance.clone()) }
    }
}

/// Shapes with their bounds, in the order in which their problem declares them.
#[derive(Clone, Default)]
pub(crate) struct Shapes(Vec<(AnyShape, usize)>);

impl Shapes {
    /// Those of `known` that are requested, as `name` or `name:K`. `place` says in an error where that was.
    pub(crate) fn chosen(known: &[AnyShape], requests: &[String], problem: &str, place: &str) -> Result<Self, Error> {
        let mut shapes = Vec::new();
        for request in requests {
            let (name, bound) =
                request.split_once(':').map_or((&request[..], None), |(name, bound)| (name, Some(bound)));
            let refuse = |cause: &str| Error::Usage(format!("{place} {}: {cause}", request.escape_debug()));
            let Some((rank, shape)) = known.iter().find_position(|shape| shape.name.eq_ignore_ascii_case(name)) else {
                let names = known.iter().map(|shape| shape.name).join(", ");
                let offer = if known.is_empty() { "no shapes".to_owned() } else { format!("the shapes {names}") };
                return Err(refuse(&format!("{problem} has {offer}")));
            };
            let bound = match (bound, shape.default_bound) {
                (None, default) => default.unwrap_or(0),
                (Some(text), Some(_)) => text.trim().parse().map_err(|_| refuse("the bound is not a whole number"))?,
                (Some(_), None) => return Err(refuse("this shape takes no bound")),
            };
            shapes.push((rank, bound));
        }
        Ok(Self(shapes.into_iter().sorted().dedup().map(|(rank, bound)| (known[rank].clone(), bound)).collect()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.bound(name).is_some()
    }

    pub(crate) fn bound(&self, name: &str) -> Option<usize> {
        self.0.iter().find(|(shape, _)| shape.name == name).map(|&(_, bound)| bound)
    }

    pub(crate) fn impose(&self, instance: Instance, random: &mut Random) -> Instance {
        self.0.iter().fold(instance, |instance, (shape, bound)| (shape.impose)(&instance, *bound, random))
    }

    pub(crate) fn hold(&self, instance: &Instance) -> bool {
        self.first_broken(instance).is_none()
    }

    pub(crate) fn first_broken(&self, instance: &Instance) -> Option<&'static str> {
        self.0.iter().find(|(shape, bound)| !(shape.holds)(instance, *bound)).map(|(shape, _)| shape.name)
    }

    /// Each as it is requested.
    pub(crate) fn requests(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(shape, bound)| match shape.default_bound {
            Some(_) => format!("{}:{bound}", shape.name),
            None => shape.name.to_owned(),
        })
    }
}
