//! The search for boards on which mate costs pawns that the attacker must first collect.
//!
//! A pawn that he has missed shows only at the end, so an ordinary search follows every line that misses one. This one
//! first lists the runs that cover all play, in a [`RunGraph`]. A [`PrunedGame`] then rules out those that no mate can
//! use.

mod cover;
mod graph;
mod pruning;
#[cfg(test)]
mod tests;
mod view;

use graph::RunGraph;
use pruning::PrunedGame;
use rustc_hash::FxHashMap;

use crate::core::{Answer, Exhausted, Meter, Player, Solution, Unproven};
use crate::papers::tsume::game::strategy::{Escape, PawnCount, StoredRun};
use crate::papers::tsume::game::{Choice, Move, Position, Strategy};
use crate::search::and_or::Search;

/// The search gets this many times the nodes that listing the runs took. With many pawns to spare, few runs are ruled
/// out.
const SEARCH_SHARE: u64 = 4;

/// It may end in [`Exhausted::Unsuited`].
pub(super) fn solve(start: &Position, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
    let (graph, mut search) = (cover::cover(start, meter)?, Search::depth_first());
    search.advance(&mut PrunedGame::new(&graph)?, SEARCH_SHARE * meter.nodes(), meter)?.ok_or(Exhausted::Unsuited)?;
    let plan = search.strategy();
    if plan.winner == Player::Second {
        let runs = graph.runs.into_iter().map(|run| StoredRun { forks: run.forks, after: run.after, moves: run.moves });
        let escape = Escape::PawnCount(PawnCount { runs: runs.collect(), steps: plan.steps });
        return Ok(Solution::new(Answer::No).with_certificate(Strategy::escaping(start, escape)));
    }
    let moves = moves_by_board(&graph, &plan.steps);
    drop(graph);
    match Strategy::from_policy(start, meter, |at: Choice| moves.get(&at.position.board_fingerprint()).copied()) {
        Ok(mate) => Ok(Solution::new(Answer::Yes).with_certificate(mate)),
        // The pruned game lets the attacker take runs that do not fit the board, so his win there may not be real.
        Err(Unproven::Rejected(_)) => Err(Exhausted::Unsuited),
        Err(Unproven::Exhausted(why)) => Err(why),
    }
}

/// A move of the plan for the fingerprint of each board on which it chooses.
fn moves_by_board(graph: &RunGraph, steps: &[Vec<(usize, usize)>]) -> FxHashMap<u128, Move> {
    let (mut moves, mut pending) = (FxHashMap::default(), vec![(0, graph.start.board_fingerprint())]);
    while let Some((step, board)) = pending.pop() {
        for &(run, next) in &steps[step] {
            moves.insert(board, graph.runs[run].moves[0]);
            pending.push((next, board.wrapping_add(graph.runs[run].terms.fingerprint_change)));
        }
    }
    moves
}
