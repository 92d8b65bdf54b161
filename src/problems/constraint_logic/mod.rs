//! Constraint logic (Hearn and Demaine): `ncl`, a puzzle, and `bounded-2cl`, a game.

mod generate;
mod machine;
mod rivals;
mod walk;

use self::machine::Machine;
use super::question::{PlayKind, data_kind};
use crate::core::ProblemKind;

pub(super) fn kinds() -> [ProblemKind; 2] {
    let summaries = [
        (PlayKind::Puzzle, "Can edges be reversed one at a time, keeping every inflow 2 or more, until the target is?"),
        (PlayKind::Game, "Each player reverses her own edges, each once. Can the first reverse her target first?"),
    ];
    summaries.map(|(play, summary)| {
        data_kind(machine::name(play), summary, move |it| Machine::read(play, it))
            .generated_by(generate::Machines(play))
    })
}
