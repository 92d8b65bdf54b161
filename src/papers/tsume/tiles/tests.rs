use super::*;
use crate::gadgets::Failure;
use crate::papers::tests::{failures, faults, replaced};
use crate::testing::assert_mentions;

fn with_square(name: &str, x: i64, y: i64, letter: char) -> Tile {
    Gadgets::<Tile>::default().painted(name, &[((x, y), letter)]).get(name).clone()
}

#[test]
fn a_false_claim_is_refuted_by_a_line() {
    for (name, old, new, cause) in [
        ("asplit_W_ES", "E|S", "E&S", "the defender cannot avoid leaving by E, after in by W; S-2,6--1,7; k0,8-1,8"),
        ("dsplit_N_WE", "W&E", "W|E", "the attacker cannot keep the king from leaving by E"),
        ("asplit_W_ES", "E|S", "E", "the king leaves by S"),
        ("asplit_W_ES", "+1", "+2", "the attacker's pawns change by +1, not by +2"),
        ("toll_W_E", "E-1", "E", "W>E with 0 in hand: the attacker is stuck"),
        ("toll_W_E", "E-1", "E-2", "W>E-2 with 1 in hand: the attacker's pawns change by -1"),
        ("merge_WE_S", "E>stuck", "E>S+1", "E>S+1 with 0 in hand: the attacker is stuck"),
        ("merge_WE_S", "W>stuck", "W>mate", "W>mate with 0 in hand: the attacker is stuck"),
        ("home_W_E", "W>mate", "W>stuck", "the attacker forces mate"),
    ] {
        assert_mentions(&faults(&replaced::<Tile>(name, old, new).unwrap()), cause);
    }
}

#[test]
fn a_broken_tile_is_refuted() {
    for (name, x, y, letter, cause) in [
        ("wire_S_N", 0, 0, 'R', "`R` on 0,0 would reach into other tiles"),
        ("wire_S_N", 5, 0, 'P', "shares its file"),
        ("wire_S_N", 0, 0, 'p', "would be doubled"),
        ("wire_S_N", 0, 0, 'k', "is a stray king"),
        ("wire_S_N", 9, 19, '.', "9,19 holds `.`, where port S needs `n`"),
        ("wire_S_N", 9, 0, '.', "play depends on 7,-3"),
        ("wire_S_N", 8, 0, 'n', "with `n` on 8,0, where port N needs `.`"),
        ("asplit_W_ES", 9, 11, 'n', "leaves with a knight in hand"),
        ("home_W_E", 8, 8, '.', "no king"),
    ] {
        assert_mentions(&faults(&with_square(name, x, y, letter)), cause);
    }
}

#[test]
fn two_sound_tiles_can_fail_in_one_column() {
    let (split, merge) = (with_square("asplit_W_ES", 12, 0, 'p'), replaced::<Tile>("merge_WE_S", "", "").unwrap());
    assert_eq!(faults(&split), "");
    let found = failures(split.check_beside(&merge, &Budget::default()));
    assert!(found.starts_with("one column: both have a pawn on file 12"), "{found}");
}

#[test]
fn a_spent_budget_is_no_pass() {
    let findings = replaced::<Tile>("wire_S_N", "", "").unwrap().check(&Budget::default().nodes(10));
    assert!(matches!(findings[2].outcome, Err(Failure::Exhausted(_))));
}

#[test]
fn a_malformed_tile_is_refused_with_its_place() {
    for (name, old, new, error) in [
        ("wire_S_N", "ports: S>N", "ports: S>E", "f:3:10: expected `S>N`, the ports"),
        ("wire_S_N", "claims: S>N", "claims: S>E", "f:4:13: expected an exit of this tile (N), found `E`"),
        ("wire_S_N", "claims: S>N", "claims: start>N", "f:4:11: expected an entry of this tile (S)"),
        ("wire_S_N", "claims: S>N", "claims: S>N,S>N", "f:4:15: a later visit follows an exit"),
        ("wire_S_N", "claims: S>N", "claims: S>N+x", "f:4:15: expected a number of pawns"),
        ("home_W_E", "start>E,", "", "f:4:11: expected `start`"),
        ("wire_S_N", ".n..N", ".n.?N", "f:5:12: expected one of . N S G P n s g p K L B R k l b r, found `?`"),
        ("wire_S_N", ".........n..N.......\n", "", "f:23:21: the tile is 20 x 19"),
    ] {
        let found = replaced::<Tile>(name, old, new).unwrap_err();
        assert!(found.starts_with(error), "{found}");
    }
}
