//! The certificate of a NO: the enemy's reply to every move, up to the limit on plies or until time is too short.

use rustc_hash::FxHashMap;

use super::Geister;
use super::rules::{After, Position, Variant};
use super::situation::Situation;
use super::square::{Move, each};
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::search::checker::{self, Referee};
use crate::search::{Key, Rules, Step, Turn, key_of};

/// A move, after the number of the board that it is made on.
type Choice = (usize, Move);
/// The steps of the solver and of the enemy alternate.
pub(super) type Replies = Vec<Vec<(Choice, usize)>>;

/// The step with no moves, in which every line ends.
const END: usize = 1;

/// Whether the solver cannot win in time, even against an enemy who only follows two habits.
///
/// He never takes the last red: he has two pieces or more, so they border at least two squares. And he lets a taken
/// piece be red for as long as a red is hidden. The solver then needs a move for each step of an escape, or one for
/// each capture up to the last blue, and loses if those take in every red.
fn is_hopeless(situation: &Situation) -> bool {
    let moves = if situation.mover == Player::First { situation.plies.div_ceil(2) } else { situation.plies / 2 };
    let may_win = |board: &Position| {
        let reds_first = if board.hidden_blues() > 0 { board.hidden_reds() } else { 0 };
        reds_first < board.reds_left && reds_first + board.blues_left <= moves
            || each(board.blue).any(|square| square.steps_to_exit() < moves)
    };
    situation.boards.iter().any(|board| board.open().map_or(*board == After::Lost, |open| !may_win(&open)))
}

/// The state of play, without the solver's hopeless moves.
fn turn(rules: Variant, situation: &Situation, meter: &mut Meter) -> Result<Turn<Choice>, Exhausted> {
    if is_hopeless(situation) {
        return Ok(Turn::WonBy(Player::Second));
    }
    meter.tick()?;
    let mut turn = rules.turn(situation, meter)?;
    if let Turn::ToMove(Player::First, moves) = &mut turn {
        moves.retain(|played| !is_hopeless(&rules.play(situation, played)));
    }
    Ok(turn)
}

/// Only where the solver is to move, since he has one board.
fn key(situation: &Situation) -> Option<Key> {
    let key = situation.boards[0].open()?.key() << 8 | u128::from(situation.plies);
    (situation.mover == Player::First && !is_hopeless(situation)).then_some(key_of(key))
}

pub(super) fn check(puzzle: &Geister, rules: Variant, steps: &Replies, meter: &mut Meter) -> Result<Answer, Unproven> {
    checker::check(
        &mut Line { rules, stages: vec![Situation::start(puzzle)] },
        Player::Second,
        &Step::all_of(steps),
        meter,
    )
}

struct Line {
    rules: Variant,
    stages: Vec<Situation>,
}

impl Line {
    fn situation(&self) -> &Situation {
        &self.stages[self.stages.len() - 1]
    }
}

impl Referee<Choice> for Line {
    fn turn(&mut self, _: &[Choice], meter: &mut Meter) -> Result<Turn<Choice>, Exhausted> {
        turn(self.rules, self.situation(), meter)
    }

    fn play(&mut self, legal: Choice) {
        self.stages.push(self.rules.play(self.situation(), &legal));
    }

    fn undo(&mut self) {
        self.stages.pop();
    }

    fn key(&self) -> Option<Key> {
        key(self.situation())
    }

    fn name(&self, played: Choice) -> String {
        self.rules.name(&played)
    }
}

/// Writes down what a search has found. Where `fails` knows no reply the step stays empty, and the check rejects it.
pub(super) fn collect(
    puzzle: &Geister,
    rules: Variant,
    fails: &impl Fn(&Position, u8) -> bool,
    meter: &mut Meter,
) -> Result<Replies, Exhausted> {
    let (mut steps, mut numbers) = (vec![Vec::new(); END + 1], FxHashMap::default());
    let mut pending = vec![(0, Situation::start(puzzle))];
    while let Some((step, situation)) = pending.pop() {
        let Turn::ToMove(mover, mut moves) = turn(rules, &situation, meter)? else { continue };
        if mover == Player::Second {
            // The cheapest reply ends the line, and the next best leads to a step that is there already.
            let cost = |reply: &Choice| match rules.play(&situation, reply) {
                next if is_hopeless(&next) => Some(0),
                next if numbers.contains_key(&key(&next)?) => Some(1),
                next => fails(&next.boards[0].open()?, next.plies.div_ceil(2)).then_some(2),
            };
            let best = moves.iter().filter_map(|reply| Some((cost(reply)?, *reply))).min();
            moves = best.map(|(_, reply)| reply).into_iter().collect();
        }
        let branch = |played| {
            let (next, fresh) = (rules.play(&situation, &played), steps.len());
            let keyed = key(&next).map(|key| *numbers.entry(key).or_insert(fresh));
            let number = keyed.unwrap_or(if is_hopeless(&next) { END } else { fresh });
            if number == fresh {
                steps.push(Vec::new());
                pending.push((fresh, next));
            }
            (played, number)
        };
        steps[step] = moves.into_iter().map(branch).collect();
    }
    Ok(steps)
}

#[cfg(test)]
mod tests {
    use super::super::{Purple, Reading};
    use super::*;
    use crate::core::{Budget, Generate, Goal, Problem, Random, Solver, decide};
    use crate::testing::{fixture, for_instances, unlimited};

    #[test]
    fn wrong_replies_are_rejected_for_their_fault() {
        let (puzzle, rules) = (Geister { plies: 4, ..fixture("geister/fig2.txt") }, Reading::Hidden.into());
        let verdict = |puzzle: Geister, steps: &Replies| check(&puzzle, rules, steps, &mut unlimited());
        let fails = |position: &Position, moves: u8| !position.wins_by_plain_search(rules, 2 * moves - 1);
        let replies = |puzzle| collect(&puzzle, rules, &fails, &mut unlimited()).unwrap();
        let (steps, twin) = (replies(puzzle), Geister { plies: 5, ..puzzle });
        assert_eq!(verdict(puzzle, &steps), Ok(Answer::No));
        assert!(verdict(twin, &steps).is_err() && verdict(twin, &replies(twin)).is_err());
        type Damage = fn(&mut Replies);
        let damages: [(Damage, &str); 6] = [
            (|steps| steps[0].clear(), "is not answered"),
            (|steps| steps[0][0].1 = END, "the strategy has no legal move"),
            (|steps| steps[2][0].1 = 0, "e1-f1: `f2-f1` is not legal"),
            (|steps| steps[0][0].1 = 99, "there is no step 99"),
            (|steps| steps[2][0].0.0 = 2, "is not legal"),
            (|steps| steps[2][0].0.1 = "c3-c4".parse().unwrap(), "is not answered"),
        ];
        for (damage, fault) in damages {
            let mut damaged = steps.clone();
            damage(&mut damaged);
            let outcome = verdict(puzzle, &damaged).unwrap_err().to_string();
            assert!(outcome.contains(fault), "{outcome} lacks {fault}");
        }
    }

    #[test]
    fn a_no_stands_without_a_certificate_that_is_not_wanted() {
        let puzzle = Geister { plies: 4, ..fixture("geister/fig2.txt") };
        let solution =
            <Geister as Problem>::Solver::solve(&puzzle, Goal::Answer, &mut unlimited().without_refutations());
        assert_eq!(solution, Ok(crate::core::Solution::new(Answer::No)));
    }

    /// Either answer has a certificate, and that of a NO fails where there are plies enough.
    fn is_certified<P: Problem>(with_plies: impl Fn(u8) -> P) -> bool {
        let solve = |plies| decide(&with_plies(plies), Goal::Shortest, &Budget::default()).solution.unwrap();
        let solution = solve(7);
        let fails_on_twin =
            |length| with_plies(length).certify(&solve(length - 1).certificate.unwrap(), &mut unlimited()).is_err();
        solution.certificate.is_some() && solution.value.is_none_or(|length| fails_on_twin(length as u8))
    }

    #[test]
    fn both_answers_are_certified_and_no_win_is_hopeless() {
        let draw = |random: &mut Random| Geister { plies: random.below(6) as u8, ..Geister::generate(random, 2) };
        for_instances(100, draw, |&puzzle| {
            let with_plies = |plies| Geister { plies, ..puzzle };
            assert!(is_certified(with_plies));
            for reading in [Reading::Hidden, Reading::Purple, Reading::Literal] {
                let purple = |plies| Purple { puzzle: with_plies(plies), reading };
                assert!(reading == Reading::Hidden || is_certified(purple));
                let wins = || puzzle.position.wins_by_plain_search(reading.into(), puzzle.plies);
                assert!(!is_hopeless(&Situation::start(&puzzle)) || !wins());
            }
        });
    }
}
