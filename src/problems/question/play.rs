//! Problems given by moves: puzzles, and games of two players.

use itertools::Itertools;

use super::{Method, Proof};
use crate::core::{Answer, Exhausted, Goal, Meter, Player, Solution, Unproven, abandon};
use crate::search::{self, Rules, Strategy, Undecided};

const MOVES_SHOWN: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayKind {
    /// Only `First` moves. The value is the least number of moves.
    Puzzle,
    Game,
}

pub(crate) struct ByMoves<R: Rules> {
    pub rules: R,
    pub start: R::Position,
    pub play: PlayKind,
}

impl<R: Rules> Method for ByMoves<R> {
    fn solve(&self, _: Goal, meter: &mut Meter) -> Result<Solution<Proof>, Exhausted> {
        let solve = if self.play == PlayKind::Puzzle { search::solve_puzzle } else { search::solve };
        let strategy = solve(&self.rules, self.start.clone(), meter).map_err(|fault| match fault {
            Undecided::Exhausted(why) => why,
            Undecided::RulesFailed(cause) | Undecided::Rejected(cause) => abandon(cause),
        })?;
        let is_won = strategy.winner == Player::First;
        let value = (is_won && self.play == PlayKind::Puzzle).then(|| strategy.steps.len() as u64 - 1);
        Ok(Solution { answer: is_won.into(), value, certificate: Some(Proof::Strategy(strategy)) })
    }

    fn certify(&self, proof: &Proof, meter: &mut Meter) -> Result<Answer, Unproven> {
        let Proof::Strategy(strategy) = proof else { return Err(Proof::of_another_kind()) };
        search::certify(&self.rules, self.start.clone(), strategy, meter).map_err(|fault| match fault {
            Undecided::RulesFailed(cause) => abandon(cause),
            fault => fault.into(),
        })
    }

    fn explain(&self, proof: &Proof) -> Option<String> {
        let Proof::Strategy(strategy) = proof else { return None };
        Some(line_of_play(strategy, self.play, &|name| name.to_owned()))
    }
}

/// Who wins, and the main line. Each move is shown as `show` says, and they stand in a row if all are short.
pub(crate) fn line_of_play(strategy: &Strategy, play: PlayKind, show: &dyn Fn(&str) -> String) -> String {
    let line = strategy.main_line();
    let opening = match (play, strategy.winner) {
        (PlayKind::Puzzle, Player::Second) => {
            return format!("none of the {} positions in reach is a goal", strategy.steps.len());
        }
        (PlayKind::Puzzle, Player::First) if line.is_empty() => return "the start is a goal".to_owned(),
        (PlayKind::Puzzle, Player::First) => "the path",
        (PlayKind::Game, Player::First) => "the first player wins; one line",
        (PlayKind::Game, Player::Second) => "the first player does not win; one line",
    };
    let mut moves = line.iter().take(MOVES_SHOWN).map(|name| show(name).trim_end().to_owned()).collect_vec();
    moves.extend((line.len() > MOVES_SHOWN).then(|| format!("and {} more", line.len() - MOVES_SHOWN)));
    match moves.iter().map(|shown| (shown.contains('\n'), shown.len() > 20)).max() {
        None => format!("{opening} has no move"),
        Some((true, _)) => format!("{opening}:\n{}", moves.join("\n\n")),
        Some((_, true)) => format!("{opening}:\n{}", moves.join("\n")),
        Some(_) => format!("{opening}: {}", moves.join("; ")),
    }
}
