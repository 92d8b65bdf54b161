//! Checks that a certificate's roads cover all play, and that none of it passes a fork twice.
//!
//! Each road is played once, which shows on which boards it goes the same way. For each fork, all play is then followed
//! with only the spots remembered that its roads read. That allows more than the real board does, so if a road fits
//! each move on every arrival there, one does in real play.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use itertools::{Itertools, chain};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::board::{Board, Note, Spot};
use crate::core::{Meter, Unproven};
use crate::papers::tsume::game::strategy::Road;
use crate::papers::tsume::game::{Kind, Move, Position};
use crate::search::runs::checker::{Flip, KINDS, Passage, UNBOUNDED, Umpire, flips};

const STEPS_PER_NODE: usize = 32;
const NOTES_PER_NODE: usize = 256;
const PAWN: usize = Kind::Pawn as usize;

#[derive(Clone, Default)]
pub(super) struct Fork {
    pub is_defenders: bool,
    /// The roads that start here, in groups with the same first move.
    pub exits: Vec<Vec<usize>>,
    pub entries: Vec<usize>,
}

/// What a road does to the pawns.
pub(super) struct Haul {
    /// The files that lose the defender's pawn. He drops nothing, so it does not come back.
    pub files: Vec<i32>,
    /// The change in the attacker's hand.
    pub gain: i64,
}

pub(super) fn check(start: &Position, roads: &[Road], meter: &mut Meter) -> Result<(Vec<Fork>, Vec<Haul>), Unproven> {
    if let Some(kind) = start.hand(start.attacker()).kinds().find(|&kind| kind != Kind::Pawn) {
        return Err(Unproven::rejected(format!("the attacker starts with a {} in hand", kind.name())));
    }
    let (forks, mut board) = (forks_of(roads)?, Board::new(start));
    let opening = [Road { forks: [0, 0], after: Vec::new(), moves: Vec::new() }];
    let mut passages = Vec::new();
    for (number, road) in chain(roads, &opening).enumerate() {
        let place = if number < roads.len() { format!("road {number}") } else { "at the start".to_owned() };
        passages.push(play(&mut board, road, (roads, &forks), &passages, meter).map_err(|it| it.within(place))?);
    }
    let (flips, _) = flips(&mut board, &passages);
    (0..forks.len()).try_for_each(|fork| {
        check_arrivals(fork, &forks, roads, &flips, meter).map_err(|fault| fault.within(format!("fork {fork}")))
    })?;
    let haul = |passage: &Passage<Board>| Haul {
        files: (passage.changes())
            .filter_map(|(spot, _)| match spot {
                Spot::Pawn(owner, file) if owner != start.attacker() => Some(file),
                _ => None,
            })
            .collect(),
        gain: passage.gain[PAWN],
    };
    Ok((forks, passages[..roads.len()].iter().map(haul).collect()))
}

fn forks_of(roads: &[Road]) -> Result<Vec<Fork>, Unproven> {
    let mut forks = vec![Fork::default()];
    for (number, Road { forks: [from, to], after, moves }) in roads.iter().enumerate() {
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
        forks.extend((*to == forks.len()).then(|| Fork { is_defenders, ..Fork::default() }));
        if forks[*to].is_defenders != is_defenders {
            return Err(Unproven::rejected(format!("road {number} ends with the wrong player to move")));
        }
        forks[*to].entries.push(number);
        match forks[*from].exits.iter_mut().find(|same| roads[same[0]].moves[0] == moves[0]) {
            Some(same) => same.push(number),
            None => forks[*from].exits.push(vec![number]),
        }
    }
    Ok(forks)
}

/// Plays a road on the board that its `after` gives. It must go so with any number of pawns in hand, and nothing else.
fn play<'a>(
    board: &mut Board<'a>,
    road: &Road,
    (roads, forks): (&[Road], &[Fork]),
    earlier: &[Passage<Board>],
    meter: &mut Meter,
) -> Result<Passage<Board<'a>>, Unproven> {
    let is_left = |(spot, [first, last]): &Note| first != last || matches!(spot, Spot::King(_) | Spot::DefenderToMove);
    for notes in road.after.iter().map(|&other| &earlier[other].notes) {
        meter.charge((notes.len() / NOTES_PER_NODE) as u64)?;
        board.settle(notes.iter().copied().filter(is_left).map(|(spot, [_, last])| (spot, last)));
    }
    let end = &forks[road.forks[1]];
    let answered = end.exits.iter().map(|same| roads[same[0]].moves[0]).sorted().collect_vec();
    // Where the defender is given no move he counts as mated, which needs no proof.
    let passage = board.passage(&road.moves, (!end.is_mate()).then_some(&answered), meter)?;
    board.unsettle();
    let is_plain = |kind| passage.most[kind] >= 0 && (passage.gain[kind] <= 0 || answered.is_empty());
    if passage.most[PAWN] != UNBOUNDED || !(0..KINDS).filter(|&kind| kind != PAWN).all(is_plain) {
        Err(Unproven::rejected("the attacker has a drop that is not answered, or keeps more than pawns"))
    } else {
        Ok(passage)
    }
}

fn check_arrivals(
    own: usize,
    forks: &[Fork],
    roads: &[Road],
    flips: &[Vec<Flip>],
    meter: &mut Meter,
) -> Result<(), Unproven> {
    if forks[own].exits.is_empty() {
        return Ok(());
    }
    let own_roads = chain(forks[own].exits.iter().flatten(), &forks[own].entries);
    let watched: IndexSet<_, FxBuildHasher> = own_roads.flat_map(|&road| &flips[road]).map(|flip| flip.0).collect();
    let in_view = |&(switch, states): &Flip| Some((watched.get_index_of(&switch)?, states));
    let flips = flips.iter().map(|flips| flips.iter().filter_map(in_view).collect_vec()).collect_vec();
    // A fork, whether `own` lies behind, and the switches that are on.
    let mut pending = vec![(0, false, FixedBitSet::with_capacity(watched.len()))];
    let mut seen = FxHashSet::default();
    meter.charge((roads.len() / STEPS_PER_NODE) as u64)?;
    while let Some((fork, is_past, on)) = pending.pop() {
        let fits = |road: &&usize| flips[**road].iter().all(|&(switch, [first, _])| on[switch] == first);
        if fork == own && is_past {
            return Err(Unproven::rejected("play may come to it twice"));
        } else if fork == own && !forks[own].exits.iter().all(|same| same.iter().any(|road| fits(&road))) {
            return Err(Unproven::rejected("play may come to it on a board where a move has no road"));
        }
        for &road in forks[fork].exits.iter().flatten().filter(fits) {
            let mut next = (roads[road].forks[1], is_past || fork == own, on.clone());
            flips[road].iter().for_each(|&(switch, [_, last])| next.2.set(switch, last));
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
