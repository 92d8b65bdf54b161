//! A Python file that defines `GAME`.

use std::path::Path;
use std::sync::Arc;

use super::description::{Description, End, Role};
use super::methods::Object;
use super::script::Script;
use crate::core::{Budget, Error, ProblemKind};

/// A game on boards, which stands wherever a rules file can.
#[derive(Clone, Debug)]
pub(crate) struct Game(Arc<Object>);

impl Game {
    pub(crate) fn load(path: &Path, budget: Budget) -> Result<Self, Error> {
        let (script, description) = Script::open(path, budget)?;
        let Description { game, .. } = script.parsed(&description, "its description is not the pipe's")?;
        match game {
            Some(End::Object(traits)) => Ok(Self(Object::new(&Arc::new(script), Role::Game, traits)?)),
            _ => {
                Err(script.fault("a game's file must define GAME, an object with `moves`, `encode` or `solve`").into())
            }
        }
    }

    pub(crate) fn kind(&self) -> ProblemKind {
        let mut kind = self.0.kind();
        kind.selector = self.0.script.path.display().to_string();
        kind
    }
}
