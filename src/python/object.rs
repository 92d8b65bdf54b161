//! A Python file that defines `GAME`.

use std::path::Path;
use std::sync::Arc;

use super::description::{Description, End, Function, Role};
use super::methods::{Named, Object};
use super::script::{Failure, Script};
use crate::core::{Budget, Error, Exhausted, Meter, ProblemKind, to_json};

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

    /// The attributes `wall`, `floor`, `agent`, `symbols` and `pieces`, of which it may have any.
    pub(crate) fn attributes<'a, T: serde::Deserialize<'a>>(&'a self) -> Result<T, Error> {
        T::deserialize(&self.0.traits.attributes).map_err(|cause| self.fault(format!("GAME's attributes: {cause}")))
    }

    pub(crate) fn fault(&self, cause: impl std::fmt::Display) -> Error {
        self.0.script.fault(cause).into()
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.0.has(Function::Moves)
    }

    pub(crate) fn has_clauses(&self) -> bool {
        self.0.has(Function::Encode)
    }

    /// The boards one move away, whatever the goal or the winner.
    pub(crate) fn moves(&self, board: &str, meter: &mut Meter) -> Result<Vec<String>, Exhausted> {
        let turns = self.0.turns_of(&[&to_json(&board)], true, meter).map_err(Failure::or_abandon)?;
        let boards = turns
            .iter()
            .flat_map(|(_, _, moves)| moves)
            .map(|json| self.0.script.parsed(json, "`moves` must give board strings"));
        boards.collect::<Result<_, _>>().map_err(Failure::or_abandon)
    }

    pub(crate) fn clauses(&self, board: &str, meter: &mut Meter) -> Result<Named, Exhausted> {
        self.0.clauses(&to_json(&board), meter)
    }

    pub(crate) fn kind(&self) -> ProblemKind {
        let mut kind = self.0.kind();
        kind.selector = self.0.script.path.display().to_string();
        kind
    }
}
