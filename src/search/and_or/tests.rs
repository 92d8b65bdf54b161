use super::*;
use crate::core::{Budget, Random};
use crate::testing::unlimited;

/// A game given by its graph. A move is the position that it leads to.
struct Table {
    positions: Vec<(Side, Vec<usize>)>,
    path: Vec<usize>,
}

impl Cursor for Table {
    type Move = usize;
    type Key = usize;

    fn key(&self) -> usize {
        *self.path.last().unwrap_or(&0)
    }

    fn turn(&mut self, moves: &mut Vec<usize>, _meter: &mut Meter) -> Result<Turn, Exhausted> {
        let (mover, next) = &self.positions[self.key()];
        moves.extend(next);
        Ok(Turn::ToMove(*mover))
    }

    fn play(&mut self, chosen: usize) {
        self.path.push(chosen);
    }

    fn undo(&mut self) {
        self.path.pop();
    }
}

fn naive_winner(positions: &[(Side, Vec<usize>)]) -> Side {
    let mut won = vec![false; positions.len()];
    loop {
        let step = |(mover, next): &(Side, Vec<usize>)| match mover {
            Side::Attacker => next.iter().any(|&next| won[next]),
            Side::Defender => next.iter().all(|&next| won[next]),
        };
        let updated: Vec<_> = positions.iter().map(step).collect();
        if updated == won {
            return if won[0] { Side::Attacker } else { Side::Defender };
        }
        won = updated;
    }
}

/// The game that is left when the winner follows the proof.
fn following(proof: &Proof<usize>, positions: &[(Side, Vec<usize>)]) -> Vec<(Side, Vec<usize>)> {
    let mut left = positions.to_vec();
    let mut position_of = vec![0; proof.steps.len()];
    for (index, step) in proof.steps.iter().enumerate() {
        step.iter().for_each(|&(position, next)| position_of[next] = position);
        let (mover, moves) = &mut left[position_of[index]];
        assert!(step.iter().all(|(chosen, _)| moves.contains(chosen)));
        assert_eq!(step.len(), if *mover == proof.winner { 1 } else { moves.len() });
        *moves = step.iter().map(|&(chosen, _)| chosen).collect();
    }
    left
}

#[test]
fn winner_and_proof_are_right_on_graphs_full_of_cycles() {
    let mut random = Random::new(5);
    let mut attacker_wins = 0;
    for _ in 0..4000 {
        let count = random.within(1..=80);
        let position = |_| {
            let width = if random.one_in(8) { 0 } else { random.within(1..=3) + 6 * usize::from(random.one_in(9)) };
            let mover = if random.one_in(2) { Side::Attacker } else { Side::Defender };
            (mover, (0..width).map(|_| random.below(count)).collect())
        };
        let mut table = Table { positions: (0..count).map(position).collect(), path: Vec::new() };
        let mut search = Search::new();
        let pause = random.within(1..=50) as u64;
        let winner = (0..).find_map(|_| search.advance(&mut table, pause, &mut unlimited()).unwrap()).unwrap();
        assert!(table.path.is_empty());
        assert_eq!(winner, naive_winner(&table.positions), "{:?}", table.positions);
        assert_eq!(winner, naive_winner(&following(&search.proof().unwrap(), &table.positions)));
        attacker_wins += usize::from(winner == Side::Attacker);
    }
    assert!((1000..3000).contains(&attacker_wins), "{attacker_wins}");
}

#[test]
fn a_long_line_needs_no_stack_and_little_rewalking() {
    let length = 200_000;
    let mut positions: Vec<_> = (1..=length).map(|next| (Side::Attacker, vec![next])).collect();
    positions.push((Side::Defender, Vec::new()));
    let mut meter = Budget::default().start(3 * length as u64);
    assert_eq!(Search::new().solve(&mut Table { positions, path: Vec::new() }, &mut meter), Ok(Side::Attacker));
}

#[test]
fn a_short_win_is_found_behind_a_very_long_line() {
    let mut positions: Vec<_> = (1..=100_000).map(|next| (Side::Attacker, vec![next])).collect();
    positions.extend([(Side::Attacker, Vec::new()), (Side::Defender, Vec::new())]);
    positions[0].1.push(100_001);
    let mut meter = Budget::default().start(20);
    assert_eq!(Search::new().solve(&mut Table { positions, path: Vec::new() }, &mut meter), Ok(Side::Attacker));
}
