//! The one form of a proof about a game: a table of steps, which each stand for a position.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::core::Player;

/// The winner's way to play, as a table of steps. Play begins at step 0.
///
/// For [`Player::First`] the table has no cycle. For [`Player::Second`] it is a closed set of positions, in which
/// play may stay for ever.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strategy<M = String> {
    pub(crate) winner: Player,
    /// Each lists moves with the steps that they lead to: one move where the winner chooses, all where the loser does.
    pub(crate) steps: Vec<Vec<(M, usize)>>,
}

impl<M> Strategy<M> {
    /// The solution of a puzzle.
    pub(crate) fn of_path(moves: impl Iterator<Item = M>) -> Self {
        Self { winner: Player::First, steps: moves.zip(1..).map(|step| vec![step]).chain([Vec::new()]).collect() }
    }

    /// Whose strategy it is.
    pub fn winner(&self) -> Player {
        self.winner
    }

    /// The moves that lead to the step furthest from the start, which show the loser's best resistance.
    pub fn main_line(&self) -> Vec<&M> {
        main_line(&self.steps)
    }
}

pub(crate) fn main_line<M>(steps: &[Vec<(M, usize)>]) -> Vec<&M> {
    let mut came_by = FxHashMap::default();
    let mut order = vec![0];
    let mut done = 0;
    while let Some(&step) = order.get(done) {
        for (played, next) in steps.get(step).into_iter().flatten() {
            if *next != 0 && !came_by.contains_key(next) {
                came_by.insert(*next, (played, step));
                order.push(*next);
            }
        }
        done += 1;
    }
    let backwards = std::iter::successors(came_by.get(&order[done - 1]), |(_, earlier)| came_by.get(earlier));
    let mut line: Vec<_> = backwards.map(|&(played, _)| played).collect();
    line.reverse();
    line
}

/// A step as the checker reads it, whatever its stored form.
pub(crate) struct Step<'a, M> {
    /// The moves before the branches, each the only one listed in its position. Long lines so need no steps.
    pub forced: &'a [M],
    pub branches: &'a [(M, usize)],
}

impl<'a, M> Step<'a, M> {
    pub(crate) fn all_of(steps: &'a [Vec<(M, usize)>]) -> Vec<Self> {
        steps.iter().map(|branches| Self { forced: &[], branches }).collect()
    }
}
