//! The certificate for either answer, and its referee, who knows the rules and `forcing`, and nothing else.

mod forcing;

use serde::{Deserialize, Serialize};

use self::forcing::Prover;
use super::{Move, Ostle, Position};
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::search::checker::{Referee, check};
use crate::search::runs::checker::Noted;
use crate::search::runs::{self, Noting, Playbook};
use crate::search::{self, Key, Step, Turn};

/// On a board of at most this many pieces and holes the checker plays every legal move, and trusts no zone.
const FEW_THINGS: usize = 32;
const MOST_STEPS: usize = 1 << 23;

/// Black's way to win, or White's way to prevent that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strategy {
    pub(super) black_wins: bool,
    /// OstleReferee begins at step 0. A step lists moves, each with the step that follows: one move for the strategy's owner,
    /// and for the opponent all that do not lose a race.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) steps: Vec<Vec<(Move, usize)>>,
    /// In place of the steps, where they would be too many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) playbook: Option<Playbook<Move>>,
}

impl Strategy {
    pub(crate) fn owner(&self) -> Player {
        Player::first_if(self.black_wins)
    }

    /// Each step's moves, with the steps that follow. `None` if they are too many to list.
    pub(crate) fn move_by_move(&self) -> Option<Vec<Vec<(Move, usize)>>> {
        self.playbook.as_ref().map_or_else(|| Some(self.steps.clone()), |book| book.move_by_move(MOST_STEPS))
    }

    pub(crate) fn main_line(&self) -> Vec<Move> {
        let of_steps = || search::main_line(&self.steps).into_iter().copied().collect();
        self.playbook.as_ref().map_or_else(of_steps, Playbook::main_line)
    }

    pub(super) fn check(&self, game: &Ostle, meter: &mut Meter) -> Result<Answer, Unproven> {
        let (position, owner) = (Position::new(game, meter)?, self.owner());
        let mut referee = OstleReferee { position, owner, try_all: game.cells.len() <= FEW_THINGS };
        let Some(book) = &self.playbook else { return check(&mut referee, owner, &Step::all_of(&self.steps), meter) };
        book.require_alone(&self.steps)?;
        runs::checker::check(&mut Noted::new(referee, owner), owner, book, meter)
    }
}

struct OstleReferee {
    position: Position,
    owner: Player,
    try_all: bool,
}

impl Referee<Move> for OstleReferee {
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

impl Noting for OstleReferee {
    fn take_read(&mut self) -> rustc_hash::FxHashSet<u32> {
        self.position.take_read()
    }

    fn content(&self, cell: u32) -> u8 {
        self.position.content(cell)
    }

    fn summary(&self) -> Key {
        self.position.summary()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::papers::ostle::game::tests::start;
    use crate::testing::{parse, unlimited};

    #[test]
    fn trying_all_replies_does_not_rest_on_the_list_of_urgent_ones() {
        let nodes = |distant_row: &str, try_all| {
            let empty_rows = ".........\n".repeat(4);
            let mut position = start(&parse(&format!(".......WB\n{empty_rows}{distant_row}\n{empty_rows}")));
            let (mut urgent, _) =
                crate::papers::ostle::game::race_options(&mut position, &mut unlimited()).unwrap().unwrap();
            urgent.sort_unstable();
            let mut meter = unlimited();
            let turn = OstleReferee { position, owner: Player::WHITE, try_all }.turn(&urgent, &mut meter);
            assert_eq!(turn, Ok(Turn::ToMove(Player::BLACK, urgent.to_vec())));
            meter.nodes()
        };
        let costs_more = |try_all| nodes("...B.B...", try_all) > nodes(".........", try_all);
        assert_eq!([false, true].map(costs_more), [false, true]);
    }
}
