//! The attacker's winning strategy, and its checker.

use std::iter::successors;

use serde::{Deserialize, Serialize};

use super::Hamilton;
use crate::core::{Meter, Unproven};

/// A winning strategy for the attacker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strategy {
    /// Play begins with stretch 0.
    pub(super) stretches: Vec<Stretch>,
}

/// The vertices that the token enters until the defender has a choice, or until it is back at the start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stretch {
    pub path: Vec<usize>,
    /// A later stretch for each of the defender's choices, in the order of their first vertices.
    pub then: Vec<usize>,
}

/// A place in a strategy: the token has just entered a vertex.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    stretch: usize,
    index: usize,
}

impl Strategy {
    /// The vertices that the token may enter next, each with the place that it leads to. Play begins at the default.
    fn moves(&self, place: Place) -> Vec<(usize, Place)> {
        let at = |place: Place| Some((*self.stretches.get(place.stretch)?.path.get(place.index)?, place));
        match at(Place { index: place.index + 1, ..place }) {
            Some(next) => vec![next],
            None => {
                let then = self.stretches.get(place.stretch).into_iter().flat_map(|stretch| &stretch.then);
                then.filter_map(|&stretch| at(Place { stretch, index: 0 })).collect()
            }
        }
    }

    /// Where the token may go from `vertex`, in the play in which the defender's edges so far pass `was_taken`.
    pub(crate) fn moves_from(&self, vertex: usize, was_taken: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let mut stretch = 0;
        for _ in &self.stretches {
            let path = &self.stretches[stretch].path;
            let index = path.iter().position(|&entered| entered == vertex).unwrap_or(path.len() - 1);
            let mut moves = self.moves(Place { stretch, index }).into_iter();
            if path[index] == vertex {
                return moves.map(|(head, _)| head).collect();
            }
            let Some((_, next)) = moves.find(|&(head, _)| was_taken(path[index], head)) else { break };
            stretch = next.stretch;
        }
        Vec::new()
    }

    /// The cycle that is played if the defender always takes his first choice.
    pub(super) fn main_line(&self) -> impl Iterator<Item = usize> + '_ {
        let stretches = successors(self.stretches.first(), |stretch| self.stretches.get(*stretch.then.first()?));
        stretches.flat_map(|stretch| stretch.path.iter().copied())
    }

    /// Plays the strategy against every choice of the defender.
    pub(super) fn check(&self, game: &Hamilton, meter: &mut Meter) -> Result<(), Unproven> {
        if self.stretches.first().and_then(|stretch| stretch.path.first()) != Some(&game.start()) {
            return Err(Unproven::rejected("stretch 0 does not begin at the start"));
        }
        let mut visited = vec![false; game.vertex_count()];
        let mut line: Vec<usize> = Vec::new();
        let mut pending = vec![(game.start(), Place::default(), 0)];
        while let Some((vertex, place, depth)) = pending.pop() {
            let fault = |cause: String| Err(Unproven::Rejected(format!("stretch {}: {cause}", place.stretch)));
            line.drain(depth..).for_each(|left| visited[left] = false);
            if visited[vertex] {
                if vertex != game.start() || depth < game.vertex_count() {
                    return fault(format!("vertex {vertex} is entered twice after {depth} vertices"));
                }
                continue;
            }
            visited[vertex] = true;
            line.push(vertex);
            let (legal, moves) = (game.successors(vertex), self.moves(place));
            meter.charge(1 + legal.len() as u64 / 4)?;
            let listed: Vec<usize> = moves.iter().map(|&(head, _)| head).collect();
            if game.is_defended(vertex) && (listed != legal || legal.is_empty()) {
                return fault(format!("the defender may go from {vertex} to {legal:?}, but it answers {listed:?}"));
            }
            if !game.is_defended(vertex) && !matches!(listed[..], [head] if legal.contains(&head)) {
                return fault(format!("it must follow one edge from {vertex}, but goes to {listed:?}"));
            }
            pending.extend(moves.into_iter().map(|(head, place)| (head, place, depth + 1)));
        }
        Ok(())
    }
}
