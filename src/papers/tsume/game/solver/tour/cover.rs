//! Lists runs until they cover all play, where the attacker carries only pawns and no fork comes up twice.
//!
//! Each fork is looked at through a [`View`], which finds every way in which play can arrive there. Where no run fits,
//! one is recorded. The atlas is complete when no fork has such a gap.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::graph::{Atlas, Fork};
use super::view::{Gap, View};
use crate::core::{Exhausted, Meter};
use crate::papers::tsume::game::solver::runs::RunBoard;
use crate::papers::tsume::game::{Kind, Position};
use crate::search::runs::UNSUITED;

/// With more runs than this for each of the defender's pawns, counting pawns would say little.
const RUNS_A_PAWN: usize = 16;

/// It ends in [`UNSUITED`] if play is not of this kind, or has too many runs.
pub(super) fn survey<'a>(start: &'a Position, meter: &mut Meter) -> Result<Atlas<'a>, Exhausted> {
    let most_runs = RUNS_A_PAWN * start.pawn_count(start.attacker().other());
    if most_runs == 0 || start.hand(start.attacker()).kinds().any(|kind| kind != Kind::Pawn) {
        return Err(UNSUITED);
    }
    let mut board = RunBoard::with_pawns_to_spare(start);
    let mut atlas = Atlas::new(start, board.options(meter)?);
    let (mut fork, mut covered) = (0, 0);
    while covered < atlas.forks.len() {
        match View::new(&atlas, fork, meter)?.gap(meter)? {
            None => (fork, covered) = ((fork + 1) % atlas.forks.len(), covered + 1),
            Some(_) if atlas.runs.len() >= most_runs => return Err(UNSUITED),
            Some(gap) => {
                fill(&mut atlas, &mut board, gap, meter)?;
                covered = 0;
            }
        }
    }
    // A view may lead to a fork that real play never does, and which the fork's own view then leaves unfinished.
    let is_whole = atlas.forks.values().flatten().all(|runs| !runs.is_empty());
    (is_whole && atlas.runs.iter().all(|run| run.forks[1] != 0)).then_some(atlas).ok_or(UNSUITED)
}

/// Putting the gap's whole path on the board would be slow, so only those of its runs go there that prove to matter.
fn fill(atlas: &mut Atlas, board: &mut RunBoard, gap: Gap, meter: &mut Meter) -> Result<(), Exhausted> {
    let Fork { king, mover, ref options } = *atlas.fork(gap.fork);
    let mut after = gap.near.into_iter().chain(gap.path.last().copied()).dedup().collect_vec();
    let recording = loop {
        let changes = after.iter().map(|&run| &atlas.runs[run].patches[..]);
        let recording = board.record_after(changes, (king, mover, options[gap.option]), meter)?;
        let mut matters = FixedBitSet::from_iter(after.iter().copied());
        for patch in &recording.patches {
            let writers = atlas.readers(patch.key).filter(|(_, other)| other.changed & patch.read != 0);
            matters.extend(writers.map(|(run, _)| run));
        }
        let wider = gap.path.iter().copied().filter(|&run| matters.contains(run)).collect();
        if std::mem::replace(&mut after, wider) == after {
            break recording;
        }
    };
    let keeps_more = Kind::IN_HAND.iter().any(|&kind| kind != Kind::Pawn && recording.terms.gain[kind as usize] > 0);
    if keeps_more && !recording.options.is_empty() {
        return Err(UNSUITED);
    }
    atlas.add((gap.fork, gap.option), after, recording);
    Ok(())
}
