//! The certificate of a win: the solver's move in every position that can arise. The plain rules check it.

use std::collections::BTreeMap;
use std::iter::repeat;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::Geister;
use super::rules::{After, Position, Reading, Variant};
use super::square::Move;
use crate::core::{Answer, Budget, Exhausted, Meter, Player, Unproven};
use crate::search::{self, Explorer, Rules, Turn, Undecided};

/// Positions are written as in `...uu./....RB/..u.../....../....../...... b1 r2`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strategy {
    moves: BTreeMap<String, Move>,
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
        follow(
            puzzle,
            &rules,
            |position| choose(position).inspect(|&played| _ = moves.insert(*position, played)),
            meter,
        )?;
        Ok(Self { moves: moves.into_iter().map(|(position, played)| (position.name(), played)).collect() })
    }

    fn choice(&self, position: &Position) -> Option<Move> {
        self.moves.get(&position.name()).copied()
    }

    pub(super) fn check(&self, puzzle: &Geister, reading: Reading, meter: &mut Meter) -> Result<Answer, Unproven> {
        let rules = reading.into();
        let (mut explorer, table) = follow(puzzle, &rules, |position| self.choice(position), meter)?;
        explorer.check(&table, meter)
    }

    /// A line that holds out longest, since a stage counts its plies.
    pub(super) fn main_line(&self, puzzle: &Geister, reading: Reading) -> Vec<Ply> {
        let (rules, meter) = (reading.into(), &mut Budget::default().start(u64::MAX));
        let Ok((explorer, table)) = follow(puzzle, &rules, |position| self.choice(position), meter) else {
            return Vec::new();
        };
        let ply = |(stage, &(colour, played)): (&Stage, &(usize, Move))| Some((stage.boards[colour].open()?, played));
        explorer.main_line(&table).into_iter().filter_map(ply).collect()
    }

    pub(super) fn describe(&self, puzzle: &Geister, reading: Reading) -> Option<String> {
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
    let start = Stage { boards: smallvec![After::Open(puzzle.position)], mover: Player::First, plies: puzzle.plies };
    let rank = |stage: &Stage, moves: &[(usize, Move)]| {
        let chosen = choose(&stage.boards[0].open()?)?;
        moves.iter().position(|&(_, played)| played == chosen)
    };
    let mut explorer = Explorer::new(rules, start);
    explorer.follow(Player::First, rank, meter).map(|table| (explorer, table))
}

/// A moment of play. The solver is `First`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Stage {
    /// One, or after a capture one for each colour that the piece may show.
    boards: SmallVec<[After; 1]>,
    mover: Player,
    plies: u8,
}

/// The enemy picks the board together with his reply, so the solver must win on all.
impl Rules for Variant {
    type Position = Stage;
    type Move = (usize, Move);

    fn turn(&self, stage: &Stage, _: &mut Meter) -> Result<Turn<Self::Move>, Undecided> {
        let is_won = stage.boards.iter().all(|&board| board == After::Won);
        if is_won || stage.plies == 0 || stage.boards.contains(&After::Lost) {
            return Ok(Turn::WonBy(Player::first_if(is_won)));
        }
        let mut moves = Vec::with_capacity(16);
        for (colour, board) in stage.boards.iter().enumerate() {
            match (board.open(), stage.mover) {
                (Some(board), Player::First) => moves.extend(repeat(colour).zip(board.solver_moves(*self))),
                (Some(board), Player::Second) => moves.extend(repeat(colour).zip(board.enemy_moves(*self))),
                (None, _) => {}
            }
        }
        Ok(Turn::ToMove(stage.mover, moves))
    }

    fn play(&self, stage: &Stage, &(colour, played): &Self::Move) -> Stage {
        let board = stage.boards[colour].open().expect("only an open board has moves");
        let boards = match stage.mover {
            Player::First => board.after_solver(played, *self).into_iter().collect(),
            Player::Second => smallvec![board.after_enemy(played)],
        };
        Stage { boards, mover: stage.mover.other(), plies: stage.plies - 1 }
    }

    fn name(&self, &(colour, played): &Self::Move) -> String {
        format!("{}{played}", if colour == 0 { "" } else { "(it was blue) " })
    }
}

#[cfg(test)]
mod tests {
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
            let Some(strategy) = certificate(&puzzle) else { return };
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
