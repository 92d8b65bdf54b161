//! A fast board for proof-number search on ordinary problems.

mod board;
mod geometry;
mod guess;
mod steps;

use board::{Board, Step};
pub(super) use geometry::Geometry;

use super::game::{Game, Key, Successor};
use super::stock::Stock;
use crate::core::{Exhausted, Meter};
use crate::papers::tsume::game::setup::census;
use crate::papers::tsume::game::{Move, Position};

/// Whether the board fits a word and every hand will fit a [`Stock`].
pub(super) fn fits(position: &Position) -> bool {
    let counts = || census(position.pieces().map(|(_, piece)| piece), &position.hands);
    position.side() <= geometry::MAX_SIDE && counts().iter().all(|&count| count <= Stock::MAX_COUNT)
}

pub(super) struct DenseGame<'a> {
    board: Board<'a>,
    history: Vec<Step>,
    scratch: Vec<Step>,
}

impl<'a> DenseGame<'a> {
    pub(super) fn new(geometry: &'a Geometry, position: &Position) -> Self {
        Self { board: Board::new(geometry, position), history: Vec::new(), scratch: Vec::new() }
    }
}

impl Game for DenseGame<'_> {
    type Step = Step;
    const STORES_RUNS: bool = true;

    fn key(&self) -> Key {
        self.board.key()
    }

    fn pool(&self) -> Stock {
        self.board.hands[0] + self.board.hands[1]
    }

    fn check_can_be_blocked(&self) -> bool {
        let king = self.board.defending_king();
        self.board.lone_checker().is_some_and(|checker| self.board.geometry.between(king, checker) != 0)
    }

    fn successors(&mut self, list: &mut Vec<Successor<Step>>, meter: &mut Meter) -> Result<(), Exhausted> {
        let (board, steps) = (&mut self.board, &mut self.scratch);
        let attacking = board.turn == board.attacker;
        steps.clear();
        if attacking {
            board.checks(steps)
        } else {
            board.replies(steps)
        };
        let surroundings = (attacking && !steps.is_empty()).then(|| board.surroundings());
        let mut previous: Option<Successor<Step>> = None;
        list.extend(steps.iter().map(|&step| {
            let guess = match (&surroundings, previous) {
                (Some(surroundings), _) => board.guess_check(step, surroundings),
                (None, Some(previous)) if (previous.step.from, previous.step.to) == (step.from, step.to) => {
                    previous.guess
                }
                (None, _) => board.guess_reply(step),
            };
            *previous.insert(Successor {
                step,
                key: board.key_after(step),
                blocker: if attacking { Stock::EMPTY } else { step.dropped() },
                guess,
                deferred: previous.is_some_and(|previous| board.defers(step, previous.step)),
            })
        }));
        meter.tick()
    }

    fn step_of(&self, played: Move) -> Step {
        self.board.step_of(played)
    }

    fn make(&mut self, step: Step) {
        self.board.make(step);
        self.history.push(step);
    }

    fn unmake(&mut self) {
        if let Some(step) = self.history.pop() {
            self.board.unmake(step);
        }
    }

    fn keys_after(&self, position: &Position, moves: &[Move]) -> Vec<Key> {
        let board = Board::new(self.board.geometry, position);
        moves.iter().map(|&played| board.key_after(board.step_of(played))).collect()
    }

    fn key_with_hand(&self, position: &Position) -> Option<Key> {
        Some(Board::new(self.board.geometry, position).key())
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    use crate::papers::tsume::game::tests::{crowded, describe, options, wander};
    use crate::testing::{for_drawn, unlimited};

    #[test]
    fn the_dense_board_has_the_options_of_the_plain_rules() {
        for_drawn(2500, crowded(&[2, 3, 4, 5, 9, 9, 11]), |tsume, random| {
            let geometry = Geometry::new(tsume.position());
            wander(tsume, random, |position| {
                let mut game = DenseGame::new(&geometry, position);
                let mut successors = Vec::new();
                game.successors(&mut successors, &mut unlimited()).unwrap();
                let options = options(position);
                let key_after = |option| {
                    let played = position.make(option);
                    let key = Board::new(&geometry, position).key();
                    position.unmake(played);
                    key
                };
                let expected = options.into_iter().map(key_after).counts();
                let found = successors.iter().map(|successor| successor.key).counts();
                assert_eq!(found, expected, "{}", describe(position));
            });
        });
    }
}
