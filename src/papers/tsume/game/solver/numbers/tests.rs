//! A false entry in the table seldom changes the answer at the root, so every entry is tried on its own.

use rustc_hash::FxHashSet;

use super::*;
use crate::core::Random;
use crate::papers::tsume::game::generate::Scatter;
use crate::papers::tsume::game::solver::dense::{DenseGame, Geometry};
use crate::papers::tsume::game::solver::game::Key;
use crate::papers::tsume::game::solver::stock::Stock;
use crate::papers::tsume::game::solver::tests::fresh_verdict;
use crate::papers::tsume::game::tests::{describe, options};
use crate::papers::tsume::game::{Kind, Tsume};
use crate::testing::{for_instances, parse, unlimited};

#[test]
fn each_decided_entry_holds_for_the_most_extreme_hand_that_it_claims() {
    let (mut mates, mut escapes) = (0, 0);
    let scattered = |random: &mut Random| {
        let (side, pieces) = (random.within(3..=5) as i32, random.within(2..=7));
        Scatter { side, kinds: &Kind::ALL, radius: 4, pieces, most_in_hand: 2 }.build(random)
    };
    let saved_by_the_last_pawn = parse("4k/3nn/R4/5/5 b Pp");
    let mut check = |tsume: &Tsume| {
        let geometry = Geometry::new(tsume.position());
        let mut search = ProofSearch::new(DenseGame::new(&geometry, tsume.position()));
        search.advance(&mut unlimited(), 400).unwrap();
        let mut seen = FxHashSet::default();
        let mut pending = vec![tsume.position().clone()];
        while let Some(mut position) = pending.pop().filter(|_| seen.len() < 200) {
            let key = search.game.key_with_hand(&position).unwrap();
            let found = search.table.find(key, NO_HORIZON, (1, 1));
            if !seen.insert(key)
                || (found.depth.is_none() && matches!(found.value, Value::Open { .. }) && seen.len() > 1)
            {
                continue;
            }
            if let Value::Mate { hand, .. } | Value::Escape { hand, .. } = found.value {
                let is_mate = matches!(found.value, Value::Mate { .. });
                let extreme = with_attackers_hand(&position, hand.hand());
                assert_ne!(fresh_verdict(&geometry, &extreme), Some(!is_mate), "{}", describe(&extreme));
                *if is_mate { &mut mates } else { &mut escapes } += 1;
            }
            for option in options(&mut position) {
                pending.push(position.clone());
                pending.last_mut().unwrap().make(option);
            }
        }
    };
    check(&saved_by_the_last_pawn);
    for_instances(600, scattered, check);
    assert!(mates.min(escapes) > 500, "{mates} mates and {escapes} escapes");
}

fn with_attackers_hand(position: &Position, hand: Hand) -> Position {
    let (mut changed, attacker) = (position.clone(), position.attacker());
    for kind in Kind::IN_HAND {
        let pool = position.hands[0][kind] + position.hands[1][kind];
        changed.hands[attacker][kind] = hand[kind];
        changed.hands[attacker.other()][kind] = pool.checked_sub(hand[kind]).expect("no hand is beyond the pool");
    }
    changed
}

fn key(board: u64) -> Key {
    Key { board, hand: Stock::of(Kind::Pawn, 1) }
}

const OPEN: Value = Value::Open { proof: 1, disproof: 1 };

/// The line 1, 2, 3, where 3 has just been left because its only move returns to 2.
fn after_a_return() -> (Cycles, Value) {
    let mut cycles = Cycles::default();
    (1..=3).for_each(|board| cycles.enter(key(board)));
    let escape = cycles.repetition(key(2)).unwrap();
    let left = cycles.leave(escape, &unlimited());
    (cycles, left)
}

#[test]
fn a_board_repeats_only_without_gain_in_hand() {
    let (cycles, _) = after_a_return();
    let with_pawns = |count| cycles.repetition(Key { hand: Stock::of(Kind::Pawn, count), ..key(1) }).is_some();
    assert_eq!([0, 1, 2].map(with_pawns), [true, true, false]);
    assert_eq!(cycles.repetition(key(3)), None);
}

#[test]
fn an_escape_by_repetition_lapses_when_the_repeated_position_leaves_the_line_undecided() {
    let (mut cycles, left) = after_a_return();
    assert_eq!(cycles.recall(key(3), 9), Some(left));
    cycles.leave(OPEN, &unlimited());
    cycles.enter(key(4));
    assert_eq!(cycles.recall(key(3), 9), None);
}

#[test]
fn an_escape_by_repetition_becomes_a_fact_when_the_repeated_position_is_an_escape() {
    let (mut cycles, left) = after_a_return();
    let fact = Value::Escape { plies: NEVER, hand: key(3).hand, cycle: None };
    assert_ne!(left, fact);
    assert_eq!(cycles.leave(left, &unlimited()), fact);
    assert_eq!(cycles.recall(key(3), 9), Some(fact));
}
