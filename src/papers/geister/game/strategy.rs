//! The certificate for either answer. That of a win is the solver's move in every position that can arise.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Geister;
use super::refutation::{self, Replies};
use super::rules::{Position, Reading, Variant};
use super::situation::Situation;
use super::square::Move;
use crate::core::{Answer, Budget, Exhausted, Meter, Player, Solution, Unproven};
use crate::search::{self, Explorer};

/// Positions are written as in `...uu./....RB/..u.../....../....../...... b1 r2`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Strategy {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    moves: BTreeMap<String, Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replies: Option<Replies>,
}

/// A move of a line of play, with the position before it.
pub(super) type Ply = (Position, Move);

impl Strategy {
    /// Follows `choose` from the start through every reply and every colour.
    pub(super) fn collect(
        puzzle: &Geister,
        rules: Variant,
        choose: impl Fn(&Position) -> Option<Move>,
        meter: &mut Meter,
    ) -> Result<Self, Exhausted> {
        let mut moves = FxHashMap::default();
        let record = |position: &Position| choose(position).inspect(|&played| _ = moves.insert(*position, played));
        follow(puzzle, &rules, record, meter)?;
        let moves = moves.into_iter().map(|(position, played)| (position.name(), played)).collect();
        Ok(Self { moves, replies: None })
    }

    /// The answer NO. `fails` says whether a search has shown that a position has no win in so many moves.
    pub(super) fn no(
        puzzle: &Geister,
        rules: Variant,
        fails: impl Fn(&Position, u8) -> bool,
        meter: &Meter,
    ) -> Solution<Self> {
        let replies = meter.refutation(|meter| refutation::collect(puzzle, rules, &fails, meter));
        let certificate = replies.is_some().then_some(Self { replies, ..Self::default() });
        Solution { certificate, ..Solution::new(Answer::No) }
    }

    fn choice(&self, position: &Position) -> Option<Move> {
        self.moves.get(&position.name()).copied()
    }

    pub(super) fn check(&self, puzzle: &Geister, reading: Reading, meter: &mut Meter) -> Result<Answer, Unproven> {
        let rules = reading.into();
        if let Some(replies) = &self.replies {
            return refutation::check(puzzle, rules, replies, meter);
        }
        let (mut explorer, table) = follow(puzzle, &rules, |position| self.choice(position), meter)?;
        explorer.check(&table, meter)
    }

    /// A line that holds out longest, since a situation counts its plies.
    pub(super) fn main_line(&self, puzzle: &Geister, reading: Reading) -> Vec<Ply> {
        let (rules, meter) = (reading.into(), &mut Budget::default().start(u64::MAX));
        let Ok((explorer, table)) = follow(puzzle, &rules, |position| self.choice(position), meter) else {
            return Vec::new();
        };
        let ply = |(situation, &(colour, played)): (&Situation, &(usize, Move))| {
            Some((situation.boards[colour].open()?, played))
        };
        explorer.main_line(&table).into_iter().filter_map(ply).collect()
    }

    pub(super) fn describe(&self, puzzle: &Geister, reading: Reading) -> Option<String> {
        if let Some(steps) = &self.replies {
            return Some(format!("the enemy's strategy has {} steps", steps.len()));
        }
        let line = self.main_line(puzzle, reading);
        (!line.is_empty()).then(|| format!("line: {}", line.iter().map(|(_, played)| played).join(" ")))
    }
}

fn follow<'a>(
    puzzle: &Geister,
    rules: &'a Variant,
    mut choose: impl FnMut(&Position) -> Option<Move>,
    meter: &mut Meter,
) -> Result<(Explorer<'a, Variant>, search::Strategy<usize>), Exhausted> {
    let rank = |situation: &Situation, moves: &[(usize, Move)]| {
        let chosen = choose(&situation.boards[0].open()?)?;
        moves.iter().position(|&(_, played)| played == chosen)
    };
    let mut explorer = Explorer::new(rules, Situation::start(puzzle));
    explorer.follow(Player::First, rank, meter).map(|table| (explorer, table))
}

#[cfg(test)]
mod tests {
    use super::super::rules::After;
    use super::*;
    use crate::core::{Generate, Problem, Random};
    use crate::testing::{certificate, for_instances, unlimited};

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
        let nine_plies = |random: &mut Random| Geister { plies: 9, ..Geister::generate(random, 2) };
        let mut long_wins = 0;
        for_instances(300, nine_plies, |&puzzle| {
            let Some(strategy) = certificate(&puzzle).filter(|it| it.replies.is_none()) else { return };
            let longest = depth(&strategy, puzzle.position);
            let passes = |plies| Geister { plies, ..puzzle }.certify(&strategy, &mut unlimited()).is_ok();
            assert_eq!([longest - 1, longest].map(passes), [false, true]);
            let line = strategy.describe(&puzzle, Reading::Hidden).unwrap();
            assert_eq!(line.matches('-').count(), usize::from(longest), "{line}");
            long_wins += usize::from(longest >= 7);
        });
        assert!(long_wins >= 10, "{long_wins}");
    }
}
