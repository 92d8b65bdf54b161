//! The one fixpoint: the positions from which [`Player::First`] can force the play into a set of goals.

use super::{Rules, Undecided};
use crate::core::{Exhausted, Meter, Player};

/// The moves of a graph, looked up by the position that they lead to.
pub(super) struct Predecessors {
    starts: Vec<usize>,
    tails: Vec<u32>,
}

impl Predecessors {
    /// `moves` are (tail, head), between the positions `0..count`.
    pub(super) fn new(count: usize, moves: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        moves.clone().for_each(|(_, head)| starts[head as usize] += 1);
        (1..=count).for_each(|at| starts[at] += starts[at - 1]);
        let mut tails = vec![0; starts[count]];
        for (tail, head) in moves {
            starts[head as usize] -= 1;
            tails[starts[head as usize]] = tail;
        }
        Self { starts, tails }
    }

    /// The attractor, nearest the goals first, each member with the successor that brought it in.
    ///
    /// `missing` says how many successors of each position must join before it does: none for a goal, one where
    /// `First` moves, and all where `Second` does. A member rests only on earlier members, so following them ends at
    /// a goal. From any other position `Second` can stay outside for ever.
    pub(super) fn attractor(
        &self,
        mut missing: Vec<u32>,
        meter: &mut Meter,
    ) -> Result<Vec<(u32, Option<u32>)>, Exhausted> {
        let goals = (0..).zip(&missing).filter(|&(_, &missing)| missing == 0);
        let mut members: Vec<_> = goals.map(|(goal, _)| (goal, None)).collect();
        let mut done = 0;
        while let Some(&(member, _)) = members.get(done) {
            for &tail in &self.tails[self.starts[member as usize]..self.starts[member as usize + 1]] {
                members.extend((missing[tail as usize] == 1).then_some((tail, Some(member))));
                missing[tail as usize] = missing[tail as usize].saturating_sub(1);
            }
            done += 1;
        }
        meter.poll().map(|()| members)
    }
}

/// Retrograde analysis: for each of the positions `0..count`, the plies in which `First` can force a win, if he can.
pub(crate) fn plies_to_win(
    rules: &dyn Rules<Position = u32, Move = u32>,
    count: u32,
    meter: &mut Meter,
) -> Result<Vec<Option<u16>>, Undecided> {
    let (mut missing, mut moves) = (Vec::with_capacity(count as usize), Vec::new());
    for position in 0..count {
        meter.tick()?;
        let turn = rules.turn(&position, meter)?;
        let (mover, options) = turn.choice();
        missing.push(if mover == Player::First { 1 } else { options.len() as u32 });
        moves.extend(options.iter().map(|each| (position, rules.play(&position, each))));
    }
    let mut plies = vec![None; count as usize];
    // Members join in order of length, so the cause is the winner's quickest move, or the loser's slowest.
    for (member, cause) in Predecessors::new(count as usize, moves.iter().copied()).attractor(missing, meter)? {
        plies[member as usize] = cause.map_or(Some(0), |cause| plies[cause as usize].map(|rest| rest + 1));
    }
    Ok(plies)
}
