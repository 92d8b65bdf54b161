//! The search for boards on which mate costs pawns that the attacker must first collect.
//!
//! There a pawn that he has passed by shows only at the end, and a search by play follows every line that misses one.
//! This one first lists the runs that cover all play, in an [`Atlas`]. A [`Tally`] then tells which of them a mate can
//! still use.

mod cover;
mod graph;
mod pruning;
#[cfg(test)]
mod tests;
mod view;

use graph::Atlas;
use pruning::Tally;
use rustc_hash::FxHashMap;

use crate::core::{Answer, Exhausted, Meter, Player, Solution, Unproven};
use crate::papers::tsume::game::strategy::{Escape, Road, Shortfall};
use crate::papers::tsume::game::{Choice, Move, Position, Strategy};
use crate::search::and_or::Search;
use crate::search::runs::UNSUITED;

/// The search of the tally gets this many times the nodes of the survey. With many pawns to spare, it strikes off little.
const TALLY_SHARE: u64 = 4;

/// It may end in [`UNSUITED`].
pub(super) fn solve(start: &Position, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
    let (atlas, mut search) = (cover::survey(start, meter)?, Search::depth_first());
    search.advance(&mut Tally::new(&atlas)?, TALLY_SHARE * meter.nodes(), meter)?.ok_or(UNSUITED)?;
    let plan = search.strategy();
    if plan.winner == Player::Second {
        let roads = atlas.runs.into_iter().map(|run| Road { forks: run.forks, after: run.after, moves: run.moves });
        let escape = Escape::Shortfall(Shortfall { roads: roads.collect(), steps: plan.steps });
        return Ok(Solution::new(Answer::No).with_certificate(Strategy::escaping(start, escape)));
    }
    let moves = moves_by_board(&atlas, &plan.steps);
    drop(atlas);
    match Strategy::from_policy(start, meter, |at: Choice| moves.get(&at.position.board_fingerprint()).copied()) {
        Ok(mate) => Ok(Solution::new(Answer::Yes).with_certificate(mate)),
        // The tally lets the attacker take runs that do not fit the board, so his win there may be none.
        Err(Unproven::Rejected(_)) => Err(UNSUITED),
        Err(Unproven::Exhausted(why)) => Err(why),
    }
}

/// A move of the plan for the fingerprint of each board on which it chooses.
fn moves_by_board(atlas: &Atlas, steps: &[Vec<(usize, usize)>]) -> FxHashMap<u128, Move> {
    let (mut moves, mut pending) = (FxHashMap::default(), vec![(0, atlas.start.board_fingerprint())]);
    while let Some((step, board)) = pending.pop() {
        for &(run, next) in &steps[step] {
            moves.insert(board, atlas.runs[run].moves[0]);
            pending.push((next, board.wrapping_add(atlas.runs[run].terms.fingerprint_change)));
        }
    }
    moves
}
