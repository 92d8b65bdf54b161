//! The certificate for either answer, and its checker. The checker knows the rules and `race`, and nothing else.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Ostle;
use super::board::{Colour, Move};
use super::rules::{Key, Position};
use crate::core::{Answer, Meter, Unproven};
use crate::search::and_or::{Proof, Side};

/// On a board of at most this many pieces and holes the checker plays every legal move, and trusts no zone.
const FEW_THINGS: usize = 32;

/// Black's way to win, or White's way to prevent that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strategy {
    pub(super) black_wins: bool,
    /// Play begins at step 0. A step lists moves, each with the step that follows: one move for the strategy's owner,
    /// and for the opponent all that do not lose a race.
    pub(super) steps: Vec<Vec<(Move, usize)>>,
}

impl From<Proof<Move>> for Strategy {
    fn from(proof: Proof<Move>) -> Self {
        Self { black_wins: proof.winner == Side::Attacker, steps: proof.steps }
    }
}

/// A step that has been reached, and the position that it stands for.
struct Visit {
    key: Key,
    on_path: bool,
}

impl Strategy {
    pub(crate) fn owner(&self) -> Colour {
        if self.black_wins { Colour::Black } else { Colour::White }
    }

    /// The moves of a step, each with the step that follows.
    pub(crate) fn step(&self, index: usize) -> &[(Move, usize)] {
        self.steps.get(index).map_or(&[], Vec::as_slice)
    }

    /// The line to the step that is furthest from the start, which shows the opponent's best resistance.
    pub(crate) fn main_line(&self) -> Vec<Move> {
        let mut came_by = FxHashMap::default();
        let mut order = vec![0];
        let mut done = 0;
        while let Some(&index) = order.get(done) {
            for &(played, next) in self.step(index) {
                if next != 0 && !came_by.contains_key(&next) {
                    came_by.insert(next, (played, index));
                    order.push(next);
                }
            }
            done += 1;
        }
        let backwards = std::iter::successors(came_by.get(&order[done - 1]), |(_, earlier)| came_by.get(earlier));
        let mut line: Vec<_> = backwards.map(|&(played, _)| played).collect();
        line.reverse();
        line
    }

    pub(super) fn check(&self, game: &Ostle, meter: &mut Meter) -> Result<Answer, Unproven> {
        let mut position = Position::new(game, meter)?;
        let mut visits: Vec<Option<Visit>> = self.steps.iter().map(|_| None).collect();
        let mut path = Vec::new();
        let mut index = 0;
        loop {
            meter.tick()?;
            let fault = |cause: String| Unproven::Rejected(format!("step {index}: {cause}"));
            let key = position.key();
            match visits.get_mut(index).ok_or_else(|| fault("there is no such step".into()))? {
                Some(visit) if visit.key != key => return Err(fault("it stands for two positions".into())),
                Some(visit) if visit.on_path && self.black_wins => return Err(fault("the play never ends".into())),
                Some(_) => position.undo(),
                unvisited => {
                    if let Some(cause) = self.fault_in(index, &mut position, game.cells.len() <= FEW_THINGS, meter)? {
                        return Err(fault(cause));
                    }
                    *unvisited = Some(Visit { key, on_path: true });
                    path.push((index, self.steps[index].iter()));
                }
            }
            index = loop {
                let (finished, untried) = path.last_mut().expect("the first step stays until the end");
                if let Some(&(played, next)) = untried.next() {
                    position.play(played);
                    break next;
                }
                visits[*finished].iter_mut().for_each(|visit| visit.on_path = false);
                path.pop();
                if path.is_empty() {
                    return Ok(self.black_wins.into());
                }
                position.undo();
            };
        }
    }

    /// What is wrong with one step's list of moves.
    fn fault_in(
        &self,
        index: usize,
        position: &mut Position,
        try_all: bool,
        meter: &mut Meter,
    ) -> Result<Option<String>, Unproven> {
        let mut listed: Vec<_> = self.steps[index].iter().map(|&(played, _)| played).collect();
        listed.sort_unstable();
        if let Some(winner) = position.winner() {
            return Ok((winner != self.owner() || !listed.is_empty()).then(|| format!("{winner} has already won")));
        }
        if let Some(illegal) = listed.iter().find(|&&played| !position.is_legal(played)) {
            return Ok(Some(format!("`{illegal}` is not legal")));
        }
        let mover = position.mover();
        let urgent = if mover == self.owner() || try_all { None } else { position.urgent_moves(meter)? };
        if listed.is_empty() && urgent.is_none() && position.legal_moves().next().is_none() {
            return Ok(self.black_wins.then(|| format!("{mover} has no move, which is no win for Black")));
        }
        if mover == self.owner() {
            return Ok((listed.len() != 1).then(|| format!("it must give {mover} exactly one move")));
        }
        for reply in urgent.unwrap_or_else(|| position.legal_moves().collect()) {
            if listed.binary_search(&reply).is_err() && !position.loses_race(reply, meter)? {
                return Ok(Some(format!("it does not answer `{reply}`")));
            }
        }
        position.pay(meter)?;
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::ostle::tests::start;
    use crate::testing::{parse, unlimited};

    #[test]
    fn trying_all_replies_does_not_rest_on_the_list_of_urgent_ones() {
        let nodes = |distant_row: &str, try_all| {
            let empty_rows = ".........\n".repeat(4);
            let mut position = start(&parse(&format!(".......WB\n{empty_rows}{distant_row}\n{empty_rows}")));
            let urgent = position.urgent_moves(&mut unlimited()).unwrap().unwrap();
            let strategy =
                Strategy { black_wins: false, steps: vec![urgent.iter().map(|&reply| (reply, 0)).collect()] };
            let mut meter = unlimited();
            assert_eq!(strategy.fault_in(0, &mut position, try_all, &mut meter), Ok(None));
            meter.nodes()
        };
        let costs_more = |try_all| nodes("...B.B...", try_all) > nodes(".........", try_all);
        assert_eq!([false, true].map(costs_more), [false, true]);
    }
}
