//! A strategy whose steps each stand for many positions.

use serde::{Deserialize, Serialize};

use crate::core::Unproven;
use crate::search::main_line;

/// Play starts at step 0. A step or a run serves in every position that agrees on what the rules read while it is
/// played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Playbook<M> {
    /// After the first move of a run, the loser never has a choice.
    #[serde(rename = "lines")]
    pub runs: Vec<Vec<M>>,
    /// Each lists a run for every move of the loser's, or one run for the winner, and what follows that run.
    pub steps: Vec<Vec<(usize, Then)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a step's number")]
pub(crate) enum Then {
    Step(usize),
    /// `First` has too few of this kind in stock for the run, and does not get to its end.
    #[serde(skip)]
    Lacks(usize),
}

impl Then {
    pub(super) fn step(self) -> Option<usize> {
        if let Self::Step(next) = self { Some(next) } else { None }
    }
}

impl<M: Copy> Playbook<M> {
    pub(crate) fn require_alone<S>(&self, steps: &[S]) -> Result<(), Unproven> {
        if steps.is_empty() { Ok(()) } else { Err(Unproven::rejected("it has both `steps` and a `playbook`")) }
    }

    fn links(&self, step: usize) -> impl Iterator<Item = (&[M], usize)> {
        self.steps[step].iter().filter_map(|&(run, then)| Some((&self.runs.get(run)?[..], then.step()?)))
    }

    /// The moves that lead to the step furthest from the start.
    pub(crate) fn main_line(&self) -> Vec<M> {
        let steps: Vec<Vec<_>> = (0..self.steps.len()).map(|step| self.links(step).collect()).collect();
        main_line(&steps).into_iter().flat_map(|run| run.iter().copied()).collect()
    }

    /// With a step for every move, to follow it by. It is no proof in that form. `None` past `most` steps.
    pub(crate) fn move_by_move(&self, most: usize) -> Option<Vec<Vec<(M, usize)>>> {
        let mut steps = vec![Vec::new(); self.steps.len()];
        for (step, (run, mut next)) in (0..self.steps.len()).flat_map(|at| self.links(at).map(move |it| (at, it))) {
            let (&first, rest) = run.split_first().filter(|_| steps.len() < most)?;
            for &played in rest.iter().rev() {
                steps.push(vec![(played, next)]);
                next = steps.len() - 1;
            }
            steps[step].push((first, next));
        }
        Some(steps)
    }
}
