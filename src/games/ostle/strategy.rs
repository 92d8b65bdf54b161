//! The certificate for either answer, and its referee, who knows the rules and `forcing`, and nothing else.

use serde::{Deserialize, Serialize};

use super::Ostle;
use super::board::Move;
use super::forcing::Prover;
use super::rules::Position;
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::search::checker::{Referee, check};
use crate::search::{self, Key, Step, Turn};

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

impl Strategy {
    pub(crate) fn owner(&self) -> Player {
        Player::first_if(self.black_wins)
    }

    /// The moves of a step, each with the step that follows.
    pub(crate) fn step(&self, index: usize) -> &[(Move, usize)] {
        self.steps.get(index).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn main_line(&self) -> Vec<Move> {
        search::main_line(&self.steps).into_iter().copied().collect()
    }

    pub(super) fn check(&self, game: &Ostle, meter: &mut Meter) -> Result<Answer, Unproven> {
        let (position, try_all) = (Position::new(game, meter)?, game.cells.len() <= FEW_THINGS);
        check(&mut Play { position, owner: self.owner(), try_all }, self.owner(), &Step::all_of(&self.steps), meter)
    }
}

struct Play {
    position: Position,
    owner: Player,
    try_all: bool,
}

impl Referee<Move> for Play {
    fn turn(&mut self, listed: &[Move], meter: &mut Meter) -> Result<Turn<Move>, Exhausted> {
        meter.tick()?;
        let (mover, position) = (self.position.mover(), &mut self.position);
        if let Some(winner) = position.winner() {
            return Ok(Turn::WonBy(winner));
        }
        let mut moves: Vec<_> = listed.iter().copied().filter(|&each| position.is_legal(each)).collect();
        let is_zoned = mover != self.owner && !self.try_all;
        let urgent = if is_zoned { Prover::new(position, meter).replies_to_try()? } else { None };
        // Whoever has no move, Black has not won.
        if moves.is_empty() && urgent.is_none() && position.legal_moves().next().is_none() {
            return Ok(Turn::WonBy(Player::WHITE));
        }
        if mover != self.owner {
            let replies = urgent.unwrap_or_else(|| position.legal_moves().collect());
            let mut prover = Prover::new(position, meter);
            for reply in replies {
                if listed.binary_search(&reply).is_err() && !prover.refutes(reply)? {
                    moves.push(reply);
                }
            }
        }
        position.pay(meter).map(|()| Turn::ToMove(mover, moves))
    }

    fn play(&mut self, legal: Move) {
        self.position.play(legal);
    }

    fn undo(&mut self) {
        self.position.undo();
    }

    fn key(&self) -> Option<Key> {
        Some(self.position.key())
    }

    fn name(&self, played: Move) -> String {
        played.to_string()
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
            let mut meter = unlimited();
            let turn = Play { position, owner: Player::WHITE, try_all }.turn(&urgent, &mut meter);
            assert_eq!(turn, Ok(Turn::ToMove(Player::BLACK, urgent.to_vec())));
            meter.nodes()
        };
        let costs_more = |try_all| nodes("...B.B...", try_all) > nodes(".........", try_all);
        assert_eq!([false, true].map(costs_more), [false, true]);
    }
}
