//! The certificate for either answer, and its checker.

use std::iter::successors;

use petgraph::algo::kosaraju_scc;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Geography, Player};
use crate::core::{Answer, Meter, Unproven};

/// A winning strategy for one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strategy {
    pub(super) winner: Player,
    /// Play begins at step 0.
    pub(super) steps: Vec<Step>,
}

/// The token on a vertex, with the steps that may follow: one if the winner moves, else one for each legal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Step {
    pub at: usize,
    pub then: Vec<usize>,
}

impl Geography {
    /// Each vertex's strongly connected component. Once the token enters a new component it can reach no visited
    /// vertex, so the rest of the game depends only on where it entered.
    pub(super) fn components(&self) -> Vec<usize> {
        let mut components = vec![0; self.vertex_count()];
        for (number, members) in kosaraju_scc(self.graph()).into_iter().enumerate() {
            members.into_iter().for_each(|vertex| components[vertex.index()] = number);
        }
        components
    }
}

enum Task {
    Enter(usize, Player),
    Leave(usize),
}

impl Strategy {
    pub(super) fn winner(&self) -> Player {
        self.winner
    }

    /// The vertices of the line in which the loser always takes the first move listed.
    pub(super) fn main_line(&self) -> impl Iterator<Item = usize> + '_ {
        let line = successors(self.steps.first(), |step| self.steps.get(*step.then.first()?));
        line.take(self.steps.len()).map(|step| step.at)
    }

    /// Plays the strategy against every reply.
    pub(super) fn check(&self, game: &Geography, meter: &mut Meter) -> Result<Answer, Unproven> {
        let step = |index: usize| {
            self.steps.get(index).ok_or_else(|| Unproven::rejected(format_args!("there is no step {index}")))
        };
        if step(0)?.at != game.start() {
            return Err(Unproven::rejected("step 0 is not at the start"));
        }
        let components = game.components();
        let mut entrances = FxHashSet::default();
        let mut visited = vec![false; game.vertex_count()];
        let mut tasks = vec![Task::Enter(0, Player::First)];
        while let Some(task) = tasks.pop() {
            let (index, mover) = match task {
                Task::Enter(index, mover) => (index, mover),
                Task::Leave(vertex) => {
                    visited[vertex] = false;
                    continue;
                }
            };
            let Step { at, then } = step(index)?;
            visited[*at] = true;
            tasks.push(Task::Leave(*at));
            let mut legal: Vec<_> = game.successors(*at).filter(|&head| !visited[head]).collect();
            let mut listed = then.iter().map(|&next| Ok(step(next)?.at)).collect::<Result<Vec<_>, Unproven>>()?;
            meter.charge(1 + game.successors(*at).count() as u64 / 8)?;
            legal.sort_unstable();
            listed.sort_unstable();
            if mover == self.winner && !matches!(listed[..], [head] if legal.contains(&head)) {
                return Err(Unproven::rejected(format_args!("step {index} must give the winner one legal move")));
            }
            if mover != self.winner && listed != legal {
                return Err(Unproven::rejected(format_args!(
                    "step {index} must answer the moves to {legal:?}, but answers {listed:?}"
                )));
            }
            for &next in then {
                if components[self.steps[next].at] == components[*at] || entrances.insert((next, mover)) {
                    tasks.push(Task::Enter(next, mover.other()));
                }
            }
        }
        Ok((self.winner == Player::First).into())
    }
}
