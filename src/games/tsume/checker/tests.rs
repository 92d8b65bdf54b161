use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use super::board::Board;
use crate::core::grid::Square;
use crate::core::{Answer, Budget, Goal, Shrink, Verdict, decide};
use crate::games::tsume::tests::{crowded, describe, of_few_kinds, options, without_shortcuts};
use crate::games::tsume::{Move, Position, Tsume};
use crate::testing::{
    assert_fails, certificate, certified, fixture, for_drawn, for_instances, parse, plain, unlimited, verdict,
};

/// A lone pawn in hand: the king takes it, or steps aside.
const ONE_PAWN: &str = "2k2/5/5/5/5 b P";

fn own_options(board: &mut Board, position: &Position) -> Vec<Move> {
    let hand = position.hand(position.turn());
    if !board.is_attacking() {
        return board.replies(hand, &mut unlimited()).unwrap();
    }
    let drops = iproduct!(hand.kinds().collect_vec(), 0..position.side(), 0..position.side());
    let mut checks = board.shift_checks(&mut unlimited()).unwrap();
    checks.extend(drops.map(|(kind, x, y)| Move::Drop { kind, to: Square::new(x, y) }).filter(|&it| board.allows(it)));
    checks.into_iter().sorted().dedup().collect()
}

#[test]
fn the_two_move_generators_agree() {
    for draw in [&crowded(&[4, 5, 9]) as &dyn Fn(&mut _) -> _, &of_few_kinds] {
        for_drawn(400, draw, |tsume, random| {
            let (mut board, mut position) = (Board::new(tsume.position()), without_shortcuts(tsume.position()));
            for _ in 0..8 {
                let moves = options(&mut position).into_iter().sorted().collect_vec();
                assert_eq!(own_options(&mut board, &position), moves, "{}", describe(&position));
                let Some(&chosen) = random.pick(&moves) else { return };
                position.make(chosen);
                board.play(chosen);
            }
        });
    }
}

fn escape(position: &str, lines: Value, steps: Value) -> Result<Answer, String> {
    let stored = json!({ "side": 5, "escape": { "lines": lines, "steps": steps } });
    certified::<Tsume>(&parse(position), &serde_json::from_value(stored).unwrap())
}

#[test]
fn wrong_escapes_are_rejected_for_their_fault() {
    let steps = || json!([[[0, 1]], []]);
    assert_eq!(escape(ONE_PAWN, json!(["P*3b 3a3b"]), steps()), Ok(Answer::No));
    assert_eq!(escape("2k2/5/5/5/5 b -", json!([]), json!([[]])), Ok(Answer::No));
    for (position, lines, steps, fault) in [
        (ONE_PAWN, json!([]), json!([]), "there is no step 0"),
        (ONE_PAWN, json!([]), json!([[]]), "can afford a pawn drop that is not answered"),
        (ONE_PAWN, json!([]), steps(), "line 0 is missing"),
        (ONE_PAWN, json!(["P*3b"]), steps(), "the last check has no reply"),
        (ONE_PAWN, json!(["P*3b 3a3c"]), steps(), "`3a3c` is not legal"),
        (ONE_PAWN, json!(["P*3b 3a3b"]), json!([[[0, 2]], []]), "there is no step 2"),
        (ONE_PAWN, json!(["P*3b 3a3b"]), json!([[[0, "P"]]]), "can afford a pawn drop"),
        (ONE_PAWN, json!(["P*3b 3a3b"]), json!([[[0, 0]]]), "leaves a board that the next step does not fit"),
        ("2k2/5/5/5/5 b 2P", json!(["P*3b 3a3b"]), steps(), "can afford a pawn drop"),
        ("2k2/5/5/5/5 b GP", json!(["P*3b 3a3b"]), steps(), "can afford a gold drop"),
        ("2k2/5/2P2/5/5 b -", json!([]), json!([[]]), "is not answered"),
    ] {
        assert_fails(escape(position, lines, steps), fault);
    }
}

#[test]
fn no_escape_passes_for_a_twin_that_has_a_mate() {
    let (budget, mut twins) = (Budget::default().nodes(5_000), 0);
    for_instances(150, plain(1..=8), |tsume: &Tsume| {
        if decide(tsume, Goal::Answer, &budget).verdict() == Verdict::Yes {
            let decisions = tsume.shrink().take(12).map(|twin| decide(&twin, Goal::Answer, &budget));
            for decision in decisions.filter(|decision| decision.verdict() == Verdict::No) {
                twins +=
                    decision.certificate().inspect(|escape| assert!(certified(tsume, escape).is_err())).iter().len();
            }
        }
    });
    assert!(twins >= 50, "{twins}");
}

#[test]
fn an_escape_on_a_tile_board_fails_when_any_line_is_cut() {
    let board: Tsume = fixture("shogi/six-no-cycle.sfen");
    let strategy = certificate(&board).unwrap();
    assert_eq!(certified(&board, &strategy), Ok(Answer::No));
    for step in 0..strategy.escape.as_ref().unwrap().steps.len() {
        let mut damaged = strategy.clone();
        let is_cut = damaged.escape.as_mut().unwrap().steps[step].pop().is_some();
        assert_eq!(certified(&board, &damaged).is_err(), is_cut, "step {step}");
    }
}

#[test]
fn a_solver_that_overlooks_a_captured_lance_is_found_out() {
    for side in [12, 15] {
        let start = fixture::<Tsume>(&format!("faults/captured-lance-{side}.sfen")).0;
        let short_sighted = Tsume(Position::validated(&start.setup(), start.turn(), false).unwrap());
        assert_eq!(verdict(&short_sighted), Verdict::Unknown);
        let solution = decide(&short_sighted, Goal::Answer, &Budget::default()).solution;
        assert!(matches!(solution, Err(crate::Unproven::Rejected(_))), "{solution:?}");
    }
}
