//! The certificate of a win: the solver's move in every position that can arise. Its check does not search.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Geister;
use super::rules::{After, Position, Reading, Rules};
use super::square::Move;
use crate::core::{Budget, Exhausted, Meter, Unproven};

/// Positions are written as in `...uu./....RB/..u.../....../....../...... b1 r2`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strategy {
    moves: BTreeMap<String, Move>,
}

/// A move of a line of play, with the position before it.
pub(super) type Ply = (Position, Move);

impl Strategy {
    /// Follows `choose` from `start` through every reply and every colour.
    pub(super) fn collect(
        start: Position,
        rules: Rules,
        choose: impl Fn(&Position) -> Option<Move>,
        meter: &mut Meter,
    ) -> Result<Self, Exhausted> {
        let mut strategy = Self::default();
        let mut pending = vec![start];
        while let Some(position) = pending.pop() {
            meter.tick()?;
            if let Some(played) =
                choose(&position).filter(|&played| strategy.moves.insert(position.name(), played).is_none())
            {
                let open = |after| if let After::Open(next) = after { Some(next) } else { None };
                for next in position.after_solver(played, rules).into_iter().filter_map(open) {
                    pending.extend(next.enemy_moves(rules).filter_map(|reply| open(next.after_enemy(reply))));
                }
            }
        }
        Ok(strategy)
    }

    /// Checks every line, and returns one that holds out longest.
    pub(super) fn longest_line(&self, puzzle: &Geister, rules: Rules, meter: &mut Meter) -> Result<Vec<Ply>, Unproven> {
        let mut check = Check { strategy: self, rules, checked: FxHashMap::default(), meter };
        check.plies_needed(puzzle.position, puzzle.plies)?;
        let mut line = Vec::new();
        let mut next = Some(puzzle.position);
        while let Some(round) = next.and_then(|position| check.checked.get(&position)) {
            line.extend([Some(round.played), round.reply].into_iter().flatten());
            next = round.next;
        }
        Ok(line)
    }

    pub(super) fn main_line(&self, puzzle: &Geister, reading: Reading) -> Vec<Ply> {
        self.longest_line(puzzle, reading.into(), &mut Budget::default().start(u64::MAX)).unwrap_or_default()
    }

    pub(super) fn describe(&self, puzzle: &Geister, reading: Reading) -> Option<String> {
        let line = self.main_line(puzzle, reading);
        (!line.is_empty()).then(|| format!("line: {}", line.iter().map(|(_, played)| played).join(" ")))
    }
}

/// The solver's move in a checked position, and the defence that holds out longest.
#[derive(Clone, Copy)]
struct Round {
    plies: u8,
    played: Ply,
    reply: Option<Ply>,
    next: Option<Position>,
}

struct Check<'a> {
    strategy: &'a Strategy,
    rules: Rules,
    checked: FxHashMap<Position, Round>,
    meter: &'a mut Meter,
}

impl Check<'_> {
    /// The recursion is no deeper than the limit on plies.
    fn plies_needed(&mut self, position: Position, allowed: u8) -> Result<u8, Unproven> {
        let fault = |cause: &str| Unproven::rejected(format!("at {}: {cause}", position.name()));
        match self.checked.get(&position) {
            Some(round) if round.plies <= allowed => return Ok(round.plies),
            None if allowed > 0 => self.meter.tick()?,
            _ => return Err(fault("the plies run out")),
        }
        let played = *self.strategy.moves.get(&position.name()).ok_or_else(|| fault("the strategy has no move"))?;
        if !position.solver_moves(self.rules).contains(&played) {
            return Err(fault(&format!("{played} is not legal")));
        }
        let mut longest = Round { plies: 1, played: (position, played), reply: None, next: None };
        for after in position.after_solver(played, self.rules) {
            let middle = match after {
                After::Won => continue,
                After::Lost => return Err(fault(&format!("{played} may lose at once"))),
                After::Open(_) if allowed < 2 => return Err(fault("the plies run out")),
                After::Open(middle) => middle,
            };
            for reply in middle.enemy_moves(self.rules) {
                let (plies, next) = match middle.after_enemy(reply) {
                    After::Won => (2, None),
                    After::Lost => return Err(fault(&format!("{played} loses to {reply}"))),
                    After::Open(next) => (2 + self.plies_needed(next, allowed - 2)?, Some(next)),
                };
                if plies > longest.plies {
                    longest = Round { plies, reply: Some((middle, reply)), next, ..longest };
                }
            }
        }
        self.checked.insert(position, longest);
        Ok(longest.plies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{Generate, Goal, Problem, Random, decide};
    use crate::testing::unlimited;

    /// The plies of the longest play, with no memory of positions.
    fn depth(strategy: &Strategy, position: Position) -> u8 {
        let rules = Reading::Hidden.into();
        let rest =
            |after, goes_on: &dyn Fn(Position) -> u8| if let After::Open(next) = after { goes_on(next) } else { 0 };
        let replies = |middle: Position| {
            let ends = middle.enemy_moves(rules).map(|reply| middle.after_enemy(reply));
            1 + ends.map(|after| rest(after, &|next| depth(strategy, next))).max().unwrap()
        };
        let results = position.after_solver(strategy.moves[&position.name()], rules);
        1 + results.into_iter().map(|after| rest(after, &replies)).max().unwrap()
    }

    #[test]
    fn a_strategy_needs_exactly_the_plies_of_its_longest_play() {
        let mut random = Random::new(10);
        let mut long_wins = 0;
        for _ in 0..300 {
            let puzzle = Geister { plies: 9, ..Geister::generate(&mut random, 2) };
            let Some(strategy) = decide(&puzzle, Goal::Answer, &Budget::default()).certificate().cloned() else {
                continue;
            };
            let longest = depth(&strategy, puzzle.position);
            let passes = |plies| Geister { plies, ..puzzle }.certify(&strategy, &mut unlimited()).is_ok();
            assert_eq!([longest - 1, longest].map(passes), [false, true], "{}", puzzle.write());
            let (rules, meter) = (Reading::Hidden.into(), &mut unlimited());
            let mut check = Check { strategy: &strategy, rules, checked: FxHashMap::default(), meter };
            let remembered = [longest, longest - 1].map(|allowed| check.plies_needed(puzzle.position, allowed).ok());
            assert_eq!(remembered, [Some(longest), None]);
            let line = strategy.describe(&puzzle, Reading::Hidden).unwrap();
            assert_eq!(line.matches('-').count(), usize::from(longest), "{line}");
            long_wins += usize::from(longest >= 7);
        }
        assert!(long_wins >= 10, "{long_wins}");
    }
}
