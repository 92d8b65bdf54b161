//! A false lesson seldom changes the answer at the root, so every refuted check is tried on its own.

use super::*;
use crate::core::Random;
use crate::papers::tsume::game::generate::Scatter;
use crate::papers::tsume::game::solver::dense::Geometry;
use crate::papers::tsume::game::solver::tests::fresh_verdict;
use crate::papers::tsume::game::strategy::Escape;
use crate::papers::tsume::game::tests::{SHORT_RANGE, describe, options};
use crate::papers::tsume::game::{Kind, Strategy, Tsume};
use crate::testing::{certified, fixture, for_instances, parse, unlimited};

#[test]
fn each_fork_has_the_options_of_the_rules_and_each_refuted_check_fails_with_the_largest_hand_claimed() {
    let mut refuted = 0;
    let scattered = |random: &mut Random| {
        let (side, pieces) = (random.within(4..=9) as i32, random.within(3..=25));
        let mixed = Scatter { side, kinds: &SHORT_RANGE, radius: 4, pieces, most_in_hand: 2 };
        // Golds can chase a king to and fro.
        let golds = Scatter { side: 4, kinds: &[Kind::Gold], pieces: 3 + pieces % 4, most_in_hand: 0, ..mixed };
        if random.one_in(5) { golds } else { mixed }.build(random)
    };
    let pawn_file_opens_out_of_sight = parse("9/9/9/2P6/4p4/9/9/6K2/9 w gp");
    let mut check = |tsume: &Tsume| {
        let geometry = Geometry::new(tsume.position());
        let (mut search, mut meter) = (run_search(tsume.position()), unlimited());
        for _ in 0..150 {
            let pause = meter.nodes() + 1;
            if search.advance(&mut meter, pause).unwrap().is_some() {
                break;
            }
            let failed = search.last_failure();
            let (board, state, listed) = search.last_fork();
            let mut position = board.position.clone();
            assert_eq!(state_of(&position), state);
            let hand = position.hand(position.attacker());
            let is_affordable = |option: &Move| !matches!(*option, Move::Drop { kind, .. } if hand[kind] == 0);
            assert_eq!(listed.iter().copied().filter(is_affordable).collect::<Vec<_>>(), options(&mut position));
            let attacker = position.attacker();
            let Some((option, most)) = failed.filter(|_| position.turn() == attacker) else { continue };
            for kind in SHORT_RANGE {
                position.hands[attacker][kind] = most[kind as usize].min(i64::from(hand[kind]) + 2) as u32;
            }
            let check = listed[option];
            if position.is_legal(check) {
                position.make(check);
                assert_ne!(fresh_verdict(&geometry, &position), Some(true), "{}", describe(&position));
                refuted += 1;
            }
        }
    };
    check(&pawn_file_opens_out_of_sight);
    for_instances(500, scattered, check);
    assert!(refuted > 2000, "{refuted}");
}

#[test]
fn an_escape_on_a_tile_board_fails_when_any_line_is_cut() {
    let board: Tsume = fixture("shogi/six-no-cycle.sfen");
    let mut search = run_search(board.position());
    assert_eq!(search.advance(&mut unlimited(), u64::MAX), Ok(Some(Player::Second)));
    let sound = search.playbook().unwrap();
    for step in 0..sound.steps.len() {
        let mut book = sound.clone();
        let is_cut = book.steps[step].pop().is_some();
        let escape = Strategy::escaping(board.position(), Escape::Playbook(book));
        assert_eq!(certified(&board, &escape).is_err(), is_cut, "step {step}");
    }
}
