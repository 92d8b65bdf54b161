use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use super::board::{self, Board, Spot};
use crate::core::{Answer, Budget, Goal, Shrink, Square, Verdict, decide};
use crate::papers::tsume::game::strategy::{Escape, StoredRun};
use crate::papers::tsume::game::tests::{crowded, describe, of_few_kinds, options, without_shortcuts};
use crate::papers::tsume::game::{Kind, Move, Position, Strategy, Tsume};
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
            let mut board = Board::new(super::Start::of(tsume.position()));
            let mut position = without_shortcuts(tsume.position());
            for ply in 0..8 {
                let moves = options(&mut position).into_iter().sorted().collect_vec();
                assert_eq!(own_options(&mut board, &position), moves, "{}", describe(&position));
                assert!(ply > 0 || board.changes().is_empty());
                let Some(&chosen) = random.pick(&moves) else { return };
                position.make(chosen);
                board.play(chosen);
            }
        });
    }
}

#[test]
fn a_square_that_is_only_read_is_noted_once() {
    let (tsume, empty) = (parse::<Tsume>(ONE_PAWN), Square::new(2, 2));
    let mut board = Board::new(super::Start::of(tsume.position()));
    assert_eq!([board.piece(empty), board.piece(empty)], [None; 2]);
    assert_eq!(board.take_notes(), Ok(vec![(Spot::Square(empty), [board::Value::Nothing; 2])]));
    assert_eq!(board.take_notes(), Ok(Vec::new()));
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
        ("2k2/5/5/3S1/5 b P", json!(["P*3b 3a3b 2d3c 3b3c"]), steps(), "`2d2c` is not answered"),
    ] {
        assert_fails(escape(position, lines, steps), fault);
    }
}

#[test]
fn an_escape_needs_the_piece_that_the_defender_drops() {
    let with_hand = |hand| parse::<Tsume>(&format!("4k/3pp/5/5/R4 b {hand}"));
    let escape = certificate(&with_hand("g")).unwrap();
    assert_eq!(certified(&with_hand("g"), &escape), Ok(Answer::No));
    assert_fails(certified(&with_hand("s"), &escape), "the defender drops a gold that he does not have");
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
fn a_shortfall_needs_every_road_and_every_move() {
    let board: Tsume = fixture("shogi/six-no-cycle.sfen");
    let Some(Escape::PawnCount(sound)) = certificate(&board).unwrap().escape else { panic!("no shortfall") };
    let check = |count| certified(&board, &Strategy::escaping(board.position(), Escape::PawnCount(count)));
    assert_eq!(check(sound.clone()), Ok(Answer::No));
    let has_exit = |fork| sound.runs.iter().any(|run| run.forks[0] == fork);
    for (number, run) in sound.runs.iter().enumerate() {
        let rivals = sound.runs.iter().filter(|other| other.forks[0] == run.forks[0]).cloned();
        // To give up early is no fault, so the last runs are left whole.
        let cuts = [1, 2].into_iter().filter(|_| has_exit(run.forks[1]));
        let shortened =
            cuts.map(|plies| StoredRun { moves: run.moves[..run.moves.len() - plies].into(), ..run.clone() });
        let diverted = StoredRun { forks: [run.forks[0], 1], ..run.clone() };
        for wrong in rivals.chain(shortened).chain([diverted]).filter(|wrong| wrong != run) {
            let mut damaged = sound.clone();
            damaged.runs[number] = wrong;
            assert!(check(damaged).is_err(), "road {number}");
        }
    }
}

#[test]
fn a_shortfall_is_rejected_for_a_board_with_a_mate() {
    let board: Tsume = fixture("shogi/six-no-cycle.sfen");
    let count = certificate(&board).unwrap();
    for (kind, fault) in [(Kind::Pawn, "is not answered"), (Kind::Gold, "starts with a gold in hand")] {
        let mut setup = board.position().setup();
        setup.hands[setup.attacker][kind] = 1;
        let richer = Tsume::new(&setup).unwrap();
        assert_eq!(verdict(&richer), Verdict::Yes);
        assert_fails(certified(&richer, &count), fault);
    }
}

#[test]
fn wrong_shortfalls_are_rejected_for_their_fault() {
    // The attacker's pawn keeps him from dropping one on the king's file.
    let check = |position: &str, runs: &[([usize; 2], &str)]| {
        let runs = runs.iter().map(|(forks, moves)| json!({ "forks": forks, "after": [], "moves": moves }));
        let stored = json!({ "side": 5, "shortfall": { "roads": runs.collect_vec(), "steps": [[]] } });
        certified::<Tsume>(&parse(position), &serde_json::from_value(stored).unwrap())
    };
    assert_eq!(check("2k2/5/5/2P2/5 b -", &[]), Ok(Answer::No));
    assert_eq!(check("2k2/5/2P2/5/5 b -", &[]).map_err(|fault| fault.contains("at the start")), Err(true));
    for (position, runs, fault) in [
        ("2k2/5/5/5/5 b -", &[][..], "a drop that is not answered"),
        ("2k2/5/5/2P2/5 b -", &[([0, 1], "")], "road 0 is empty"),
        ("2k2/5/5/2P2/5 b -", &[([0, 0], "3d3c")], "out of order"),
        ("2k2/5/5/2P2/5 b -", &[([0, 1], "3d3c")], "`3d3c` is not legal"),
        ("2k2/5/5/3R1/5 b g", &[([0, 1], "2d3d G*3b")], "the defender drops"),
        ("2k2/2g2/2G2/2P2/5 b -", &[([0, 1], "3c3b"), ([1, 2], "3a3b")], "road 0: the attacker has a drop"),
        ("2k2/2+p2/2G2/2P2/5 b -", &[([0, 1], "3c3b"), ([0, 2], "3c2b"), ([0, 3], "3c4b")], "gains a pawn"),
    ] {
        assert_fails(check(position, runs), fault);
    }
}

/// The rook can check for ever, from one file and then the other. To count pawns along paths is sound only without that.
#[test]
fn a_shortfall_whose_roads_go_round_is_rejected() {
    let turns: [(usize, &[usize], _, _, _); 3] =
        [(0, &[], "2d2a", "2d3d 3a2a", 2), (2, &[2], "3d3a", "3d2d 2a3a", 3), (3, &[2, 5], "2d2a", "2d3d 3a2a", 2)];
    let runs = turns.into_iter().flat_map(|(from, after, along_the_rank, onward, to)| {
        [(along_the_rank.to_owned(), 1), (format!("{along_the_rank}+"), 1), (onward.to_owned(), to)]
            .map(|(moves, to)| json!({ "forks": [from, to], "after": after, "moves": moves }))
    });
    let stored = json!({ "side": 5, "shortfall": { "roads": runs.collect_vec(), "steps": [[]] } });
    let board: Tsume = parse("2k2/5/5/3R1/2PP1 b -");
    assert_fails(certified(&board, &serde_json::from_value(stored).unwrap()), "fork 2: play may come to it twice");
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
