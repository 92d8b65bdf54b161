//! Checks the certificates of both answers, on rules of its own. It shares no move generator with the solvers.

mod board;
mod cover;
mod escape;
mod mate;
mod pawn_count;
mod rules;
#[cfg(test)]
mod tests;

use super::Strategy;
use super::start::Start;
use super::strategy::Escape;
use crate::core::{Answer, Meter, Player, Unproven};
use crate::search::runs;

pub(super) fn check(start: Start, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
    match &strategy.escape {
        _ if strategy.side != start.side() => {
            Err(Unproven::rejected(format!("it is for a board of side {}", strategy.side)))
        }
        Some(Escape::Playbook(book)) => {
            runs::checker::check(&mut board::Board::new(start), Player::Second, book, meter)
        }
        Some(Escape::PawnCount(count)) => pawn_count::check(start, count, meter),
        None => mate::check(start, &strategy.lines, meter),
    }
}
