//! Lists runs until they cover all play, where the attacker carries only pawns and no fork comes up twice.
//!
//! Each fork is looked at through a [`View`], which finds every way in which play can arrive there. Where no run fits,
//! one is recorded. The graph is complete when no fork has such a gap.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::graph::{Fork, RunGraph};
use super::view::{Gap, View};
use crate::core::{Exhausted, Meter};
use crate::papers::tsume::game::solver::runs::RecordingBoard;
use crate::papers::tsume::game::{Kind, Position};

/// With more runs than this for each of the defender's pawns, counting pawns would say little.
const RUNS_A_PAWN: usize = 16;

/// It ends in [`Exhausted::Unsuited`] if play is not of this kind, or has too many runs.
pub(super) fn cover<'a>(start: &'a Position, meter: &mut Meter) -> Result<RunGraph<'a>, Exhausted> {
    let most_runs = RUNS_A_PAWN * start.pawn_count(start.attacker().other());
    if most_runs == 0 || start.hand(start.attacker()).kinds().any(|kind| kind != Kind::Pawn) {
        return Err(Exhausted::Unsuited);
    }
    let mut board = RecordingBoard::with_pawns_to_spare(start);
    let mut graph = RunGraph::new(start, board.options(meter)?);
    let (mut fork, mut covered) = (0, 0);
    while covered < graph.forks.len() {
        match View::new(&graph, fork, meter)?.gap(meter)? {
            None => (fork, covered) = ((fork + 1) % graph.forks.len(), covered + 1),
            Some(_) if graph.runs.len() >= most_runs => return Err(Exhausted::Unsuited),
            Some(gap) => {
                fill(&mut graph, &mut board, gap, meter)?;
                covered = 0;
            }
        }
    }
    // A view allows more than real play, so it may reach a fork whose own view never arrives there and records no run.
    let is_whole = graph.forks.values().flatten().all(|runs| !runs.is_empty());
    let returns_to_start = graph.runs.iter().any(|run| run.forks[1] == 0);
    if is_whole && !returns_to_start { Ok(graph) } else { Err(Exhausted::Unsuited) }
}

/// Putting the gap's whole path on the board would be slow, so only those of its runs go there that prove to matter.
fn fill(graph: &mut RunGraph, board: &mut RecordingBoard, gap: Gap, meter: &mut Meter) -> Result<(), Exhausted> {
    let Fork { king, mover, ref options } = *graph.fork(gap.fork);
    let mut after = gap.near.into_iter().chain(gap.path.last().copied()).dedup().collect_vec();
    let recording = loop {
        let changes = after.iter().map(|&run| &graph.runs[run].patches[..]);
        let recording = board.record_after(changes, (king, mover, options[gap.option]), meter)?;
        let mut matters = FixedBitSet::from_iter(after.iter().copied());
        for patch in &recording.patches {
            let writers = graph.readers(patch.key).filter(|(_, other)| other.changed & patch.read != 0);
            matters.extend(writers.map(|(run, _)| run));
        }
        let wider = gap.path.iter().copied().filter(|&run| matters.contains(run)).collect();
        if std::mem::replace(&mut after, wider) == after {
            break recording;
        }
    };
    let keeps_more = Kind::IN_HAND.iter().any(|&kind| kind != Kind::Pawn && recording.terms.gain[kind as usize] > 0);
    if keeps_more && !recording.options.is_empty() {
        return Err(Exhausted::Unsuited);
    }
    graph.add((gap.fork, gap.option), after, recording);
    Ok(())
}
