use itertools::Itertools;
use serde_json::{Value, json};

use crate::core::{Answer, Budget, Exhausted, Problem, Unproven};
use crate::papers::tsume::game::{Strategy, Tsume};
use crate::testing::{certificate, fixture, parse, unlimited};

/// The rook checks on the top rank, and takes the pawn that is dropped in the way.
const BACK_RANK: &str = "4k/2G1n/R4/5/5 b p";
const OPEN_KING: &str = "2k2/5/5/2P2/5 b 3G";

fn certify(position: &str, lines: Value) -> Result<Answer, Unproven> {
    let strategy = serde_json::from_value(json!({ "side": 5, "lines": lines })).unwrap();
    parse::<Tsume>(position).certify(&strategy, &mut unlimited())
}

fn rejection(position: &str, lines: Value) -> String {
    certify(position, lines).unwrap_err().to_string()
}

fn back_rank_lines(replies: Value) -> Value {
    json!([{ "moves": "5c5a", "replies": replies }, { "moves": "5a4a" }, { "moves": "5a3a" }, { "moves": "5a2a" }])
}

#[test]
fn a_mate_against_every_defence_is_accepted() {
    assert_eq!(certify("2k2/5/2P2/5/5 b G", json!([{ "moves": "G*3b" }])), Ok(Answer::Yes));
    assert_eq!(certify(BACK_RANK, back_rank_lines(json!({ "P*4a": 1, "P*3a": 2, "P*2a": 3 }))), Ok(Answer::Yes));
}

#[test]
fn a_futile_interposition_must_be_answered() {
    assert_eq!(rejection(BACK_RANK, json!([{ "moves": "5c5a" }])), "after 5c5a: the reply `P*4a` is not answered");
    let all_but_one = back_rank_lines(json!({ "P*4a": 1, "P*2a": 3 }));
    assert_eq!(rejection(BACK_RANK, all_but_one), "after 5c5a: the reply `P*3a` is not answered");
}

#[test]
fn a_reply_inside_a_line_must_be_the_only_one() {
    assert!(rejection(BACK_RANK, json!([{ "moves": "5c5a P*4a 5a4a" }])).ends_with("is not answered"));
}

#[test]
fn a_listed_reply_must_be_legal() {
    let lines = json!([{ "moves": "G*3b", "replies": { "3a3b": 1 } }, { "moves": "3c3b" }]);
    assert_eq!(rejection("2k2/5/2P2/5/5 b G", lines), "after G*3b: `3a3b` is not legal");
}

#[test]
fn each_move_must_be_a_legal_check() {
    for (position, wrong) in [
        (OPEN_KING, "3d3c"),
        (OPEN_KING, "R*3b"),
        (OPEN_KING, "3d3b"),
        (OPEN_KING, "1e3b"),
        (OPEN_KING, "3a3b"),
        ("k4/2G2/1G3/5/5 b P", "P*5b"),
        ("k4/2G2/PG3/5/5 b -", "5c5b+"),
        ("2k2/5/2P2/4r/4K b G", "G*3b"),
    ] {
        assert_eq!(rejection(position, json!([{ "moves": wrong }])), format!("at the start: `{wrong}` is not legal"));
    }
}

#[test]
fn endless_checks_prove_nothing() {
    for (next, error) in [(0, "at the start: line 0 refers to line 0"), (7, "at the start: line 0 refers to line 7")] {
        let lines = json!([{ "moves": "G*3b", "replies": { "3a3b": next } }]);
        assert!(rejection(OPEN_KING, lines).starts_with(error));
    }
}

#[test]
fn a_line_that_mates_in_one_position_does_not_stand_for_another() {
    let lines = back_rank_lines(json!({ "P*4a": 1, "P*3a": 2, "P*2a": 2 }));
    assert_eq!(rejection(BACK_RANK, lines), "after 5c5a; P*2a: step 2 stands for two positions");
}

#[test]
fn a_line_serves_every_hand_that_covers_its_own() {
    let lines = |hand: &str| json!([{ "hand": hand, "moves": "G*3b" }]);
    assert_eq!(certify("2k2/5/2P2/5/5 b 2GS", lines("G")), Ok(Answer::Yes));
    assert_eq!(rejection("2k2/5/2P2/5/5 b 2GS", lines("-")), "at the start: `G*3b` is not legal");
    let with_a_silver = rejection("2k2/5/2P2/5/5 b S", lines("G"));
    assert_eq!(with_a_silver, "at the start: the attacker does not hold the hand of line 0");
    let spare_pawn = json!([{ "hand": "-", "moves": "5c5a" }]);
    assert!(rejection("4k/2G1n/R4/5/5 b P", spare_pawn).ends_with("the reply `P*4a` is not answered"));
}

#[test]
fn different_interpositions_share_their_lines() {
    let tsume: Tsume = parse("8k/6G1n/R8/9/9/9/9/9/9 b gs2p");
    let table = serde_json::to_value(certificate(&tsume).unwrap()).unwrap();
    let lines = table["lines"].as_array().unwrap();
    let mut next = lines.iter().filter_map(|line| line["replies"].as_object()).flat_map(|replies| replies.values());
    assert!(!next.all_unique() && lines.iter().any(|line| line["hand"].is_string()));
}

#[test]
fn the_table_must_be_whole() {
    assert_eq!(rejection(OPEN_KING, json!([])), "at the start: there is no step 0");
    for moves in ["", "G*3b 3a3b"] {
        let lines = json!([{ "moves": moves }]);
        assert_eq!(rejection(OPEN_KING, lines), "at the start: line 0 does not end with a check");
    }
    assert_eq!(rejection("2k/3/3 b -", json!([{ "moves": "G*3b" }])), "it is for a board of side 5");
    assert!(serde_json::from_value::<Strategy>(json!({ "side": 5, "lines": [{ "moves": "G*6b" }] })).is_err());
}

#[test]
fn a_stored_strategy_round_trips_and_its_check_is_metered() {
    let tsume: Tsume = fixture("shogi/six-defender.sfen");
    let strategy = certificate(&tsume).unwrap();
    assert!(strategy.lines.len() > 2);
    assert_eq!(serde_json::from_str::<Strategy>(&serde_json::to_string(&strategy).unwrap()).unwrap(), strategy);
    assert_eq!(tsume.certify(&strategy, &mut Budget::default().start(100)), Err(Exhausted::Nodes.into()));
}

#[test]
fn a_policy_that_does_not_mate_gives_no_strategy() {
    let failure = |position: &str| {
        let tsume: Tsume = parse(position);
        Strategy::from_policy(tsume.position(), &mut unlimited(), |choice| choice.checks.last().copied())
            .unwrap_err()
            .to_string()
    };
    assert!(failure("2k2/5/5/5/5 b G").ends_with("no check is left"));
    assert!(failure("k4/5/5/5/4+R b -").ends_with("the position repeats"));
    let tsume: Tsume = parse(OPEN_KING);
    assert!(Strategy::from_policy(tsume.position(), &mut unlimited(), |_| None).is_err());
}
