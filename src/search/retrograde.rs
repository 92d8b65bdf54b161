//! Retrograde analysis: the length of the quickest forced win from every position of a finite game at once.

use super::and_or::Side;
use crate::core::{Exhausted, Meter};

/// Where a move leads.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Successor {
    Position(u32),
    WonBy(Side),
}

/// For each of the positions `0..count`, the plies in which the attacker can force a win, if he can.
///
/// `expand` adds a position's successors to an empty list and says who moves. A position without any is no win.
pub(crate) fn plies_to_win(
    count: u32,
    mut expand: impl FnMut(u32, &mut Vec<Successor>) -> Side,
    meter: &mut Meter,
) -> Result<Vec<Option<u16>>, Exhausted> {
    // How many more of a position's moves must be shown to win before it does.
    let mut needed = Vec::with_capacity(count as usize);
    let (mut edges, mut successors, mut frontier) = (Vec::new(), Vec::new(), Vec::new());
    for position in 0..count {
        meter.tick()?;
        successors.clear();
        let wanted = match expand(position, &mut successors) {
            Side::Attacker => 1,
            Side::Defender => successors.len().max(1),
        };
        let won = successors.iter().filter(|next| matches!(next, Successor::WonBy(Side::Attacker))).count();
        needed.push(wanted.saturating_sub(won) as u32);
        if won >= wanted {
            frontier.push(position);
        }
        edges.extend(
            successors
                .iter()
                .filter_map(|next| if let Successor::Position(next) = *next { Some((next, position)) } else { None }),
        );
    }
    let (starts, predecessors) = group_by_head(count, &edges);
    let mut plies = vec![None; count as usize];
    for length in 1.. {
        let mut next = Vec::new();
        for position in frontier.into_iter().map(|position| position as usize) {
            meter.tick()?;
            plies[position] = Some(length);
            for &before in &predecessors[starts[position]..starts[position + 1]] {
                if needed[before as usize] == 1 {
                    next.push(before);
                }
                needed[before as usize] = needed[before as usize].saturating_sub(1);
            }
        }
        if next.is_empty() {
            break;
        }
        frontier = next;
    }
    Ok(plies)
}

/// The tails of all `(head, tail)` edges, sorted by head, and where each head's begin.
fn group_by_head(count: u32, edges: &[(u32, u32)]) -> (Vec<usize>, Vec<u32>) {
    let mut starts = vec![0; count as usize + 1];
    edges.iter().for_each(|&(head, _)| starts[head as usize] += 1);
    (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
    let mut tails = vec![0; edges.len()];
    for &(head, tail) in edges {
        starts[head as usize] -= 1;
        tails[starts[head as usize]] = tail;
    }
    (starts, tails)
}

#[cfg(test)]
mod tests {
    use super::Successor::{Position, WonBy};
    use super::*;
    use crate::testing::unlimited;

    #[test]
    fn the_winner_hurries_the_loser_delays_and_a_cycle_is_no_win() {
        let game = [
            (Side::Attacker, vec![Position(1), WonBy(Side::Attacker)]),
            (Side::Defender, vec![Position(0), WonBy(Side::Attacker)]),
            (Side::Attacker, vec![Position(1), Position(3)]),
            (Side::Defender, vec![Position(0), Position(4)]),
            (Side::Attacker, vec![Position(3), WonBy(Side::Defender)]),
            (Side::Defender, vec![]),
        ];
        let expand = |position: u32, successors: &mut Vec<_>| {
            successors.extend(&game[position as usize].1);
            game[position as usize].0
        };
        assert_eq!(plies_to_win(6, expand, &mut unlimited()).unwrap(), [Some(1), Some(2), Some(3), None, None, None]);
    }
}
