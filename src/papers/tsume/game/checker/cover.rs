//! Checks that a certificate's runs cover all play, and that none of it passes a fork twice.
//!
//! Each run is played once, which shows on which boards it goes the same way. For each fork, all play is then followed
//! on a board that remembers only the spots that this fork's runs read. That allows more play than the real board does.
//! So if each move of the fork has a fitting run on every such arrival, it has one in real play too.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use itertools::{Itertools, chain};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::board::{Board, Note, Spot};
use crate::core::{Meter, Unproven};
use crate::papers::tsume::game::start::Start;
use crate::papers::tsume::game::strategy::StoredRun;
use crate::papers::tsume::game::{Kind, Move};
use crate::search::runs::checker::{Flip, KINDS, PlayedRun, RunReferee, UNBOUNDED, flips};

const STEPS_PER_NODE: usize = 32;
const NOTES_PER_NODE: usize = 256;
const PAWN: usize = Kind::Pawn as usize;

#[derive(Clone, Default)]
pub(super) struct Fork {
    pub is_defenders: bool,
    /// The runs that start here, in groups with the same first move.
    pub exits: Vec<Vec<usize>>,
    pub entries: Vec<usize>,
}

/// What a run does to the pawns.
pub(super) struct PawnsTaken {
    /// The files that lose the defender's pawn. He drops nothing, so it does not come back.
    pub files: Vec<i32>,
    /// The change in the attacker's hand.
    pub gain: i64,
}

pub(super) fn check(
    start: Start,
    runs: &[StoredRun],
    meter: &mut Meter,
) -> Result<(Vec<Fork>, Vec<PawnsTaken>), Unproven> {
    if let Some(kind) = start.hand(start.attacker()).kinds().find(|&kind| kind != Kind::Pawn) {
        return Err(Unproven::rejected(format!("the attacker starts with a {} in hand", kind.name())));
    }
    let (forks, mut board) = (forks_of(runs)?, Board::new(start));
    let opening = [StoredRun { forks: [0, 0], after: Vec::new(), moves: Vec::new() }];
    let mut played_runs = Vec::new();
    for (number, run) in chain(runs, &opening).enumerate() {
        let place = if number < runs.len() { format!("road {number}") } else { "at the start".to_owned() };
        played_runs.push(play(&mut board, run, (runs, &forks), &played_runs, meter).map_err(|it| it.within(place))?);
    }
    let (flips, _) = flips(&mut board, &played_runs);
    (0..forks.len()).try_for_each(|fork| {
        check_arrivals(fork, &forks, runs, &flips, meter).map_err(|fault| fault.within(format!("fork {fork}")))
    })?;
    let taking = |run: &PlayedRun<Board>| PawnsTaken {
        files: (run.changes())
            .filter_map(|(spot, _)| match spot {
                Spot::Pawn(owner, file) if owner != start.attacker() => Some(file),
                _ => None,
            })
            .collect(),
        gain: run.gain[PAWN],
    };
    Ok((forks, played_runs[..runs.len()].iter().map(taking).collect()))
}

fn forks_of(runs: &[StoredRun]) -> Result<Vec<Fork>, Unproven> {
    let mut forks = vec![Fork::default()];
    for (number, StoredRun { forks: [from, to], after, moves }) in runs.iter().enumerate() {
        if *from >= forks.len() || *to > forks.len() || *to == 0 || after.iter().any(|&earlier| earlier >= number) {
            return Err(Unproven::rejected(format!("road {number} names a fork or a road out of order")));
        } else if moves.is_empty() {
            return Err(Unproven::rejected(format!("road {number} is empty")));
        }
        let mut replies = moves.iter().skip(usize::from(!forks[*from].is_defenders)).step_by(2);
        if replies.any(|reply| matches!(reply, Move::Drop { .. })) {
            return Err(Unproven::rejected(format!("in road {number} the defender drops a piece")));
        }
        let is_defenders = forks[*from].is_defenders ^ (moves.len() % 2 == 1);
        if *to == forks.len() {
            forks.push(Fork { is_defenders, ..Fork::default() });
        }
        if forks[*to].is_defenders != is_defenders {
            return Err(Unproven::rejected(format!("road {number} ends with the wrong player to move")));
        }
        forks[*to].entries.push(number);
        match forks[*from].exits.iter_mut().find(|same| runs[same[0]].moves[0] == moves[0]) {
            Some(same) => same.push(number),
            None => forks[*from].exits.push(vec![number]),
        }
    }
    Ok(forks)
}

/// Plays a run on the board that its `after` gives. It must go the same way with any number of pawns in the attacker's
/// hand, and with no other piece there.
fn play<'a>(
    board: &mut Board<'a>,
    run: &StoredRun,
    (runs, forks): (&[StoredRun], &[Fork]),
    earlier: &[PlayedRun<Board>],
    meter: &mut Meter,
) -> Result<PlayedRun<Board<'a>>, Unproven> {
    let is_left = |(spot, [first, last]): &Note| first != last || matches!(spot, Spot::King(_) | Spot::DefenderToMove);
    for notes in run.after.iter().map(|&other| &earlier[other].notes) {
        meter.charge((notes.len() / NOTES_PER_NODE) as u64)?;
        board.settle(notes.iter().copied().filter(is_left).map(|(spot, [_, last])| (spot, last)));
    }
    let end = &forks[run.forks[1]];
    let answered = end.exits.iter().map(|same| runs[same[0]].moves[0]).sorted().collect_vec();
    // Where the defender is given no move he counts as mated, which needs no proof.
    let played = board.play_run(&run.moves, (!end.is_mate()).then_some(&answered), meter)?;
    board.unsettle();
    let is_plain = |kind| played.most[kind] >= 0 && (played.gain[kind] <= 0 || answered.is_empty());
    if played.most[PAWN] != UNBOUNDED || !(0..KINDS).filter(|&kind| kind != PAWN).all(is_plain) {
        Err(Unproven::rejected("the attacker has a drop that is not answered, or keeps more than pawns"))
    } else {
        Ok(played)
    }
}

fn check_arrivals(
    own: usize,
    forks: &[Fork],
    runs: &[StoredRun],
    flips: &[Vec<Flip>],
    meter: &mut Meter,
) -> Result<(), Unproven> {
    if forks[own].exits.is_empty() {
        return Ok(());
    }
    let own_runs = chain(forks[own].exits.iter().flatten(), &forks[own].entries);
    let watched: IndexSet<_, FxBuildHasher> = own_runs.flat_map(|&run| &flips[run]).map(|flip| flip.0).collect();
    let in_view = |&(switch, states): &Flip| Some((watched.get_index_of(&switch)?, states));
    let flips = flips.iter().map(|flips| flips.iter().filter_map(in_view).collect_vec()).collect_vec();
    // A fork, whether `own` lies behind, and the switches that are on.
    let mut pending = vec![(0, false, FixedBitSet::with_capacity(watched.len()))];
    let mut seen = FxHashSet::default();
    meter.charge((runs.len() / STEPS_PER_NODE) as u64)?;
    while let Some((fork, is_past, on)) = pending.pop() {
        let fits = |run: &&usize| flips[**run].iter().all(|&(switch, [first, _])| on[switch] == first);
        if fork == own && is_past {
            return Err(Unproven::rejected("play may come to it twice"));
        } else if fork == own && !forks[own].exits.iter().all(|same| same.iter().any(|run| fits(&run))) {
            return Err(Unproven::rejected("play may come to it on a board where a move has no road"));
        }
        for &run in forks[fork].exits.iter().flatten().filter(fits) {
            let mut next = (runs[run].forks[1], is_past || fork == own, on.clone());
            flips[run].iter().for_each(|&(switch, [_, last])| next.2.set(switch, last));
            if !forks[next.0].exits.is_empty() && seen.insert(next.clone()) {
                meter.charge(seen.len().is_multiple_of(STEPS_PER_NODE).into())?;
                pending.push(next);
            }
        }
    }
    Ok(())
}

impl Fork {
    pub(super) fn is_mate(&self) -> bool {
        self.is_defenders && self.exits.is_empty()
    }
}
