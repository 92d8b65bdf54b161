use std::fmt::Write;

use super::*;
use crate::core::{Source, Unproven};
use crate::gadgets::Gadgets;
use crate::testing::snapshot;

fn edited(name: &str, old: &str, new: &str) -> Result<Tile, String> {
    let (_, text) = TsumeTiles::BUILT_IN.iter().find(|(known, _)| *known == name).unwrap();
    let source = Source::new("f", text.replacen(old, new, 1));
    Tile::read(&Sheet::read(name, &source).unwrap()).map_err(|error| error.to_string())
}

fn with_square(name: &str, x: i32, y: i32, letter: char) -> Tile {
    edited(name, "", "").unwrap().with(Square::new(x, y), Piece::from_letter(letter))
}

fn faults(findings: Vec<Finding>) -> String {
    findings.into_iter().filter_map(|finding| finding.outcome.err()).join("\n")
}

#[test]
fn the_built_in_tiles_keep_their_contracts_alone_and_in_pairs() {
    assert_eq!(Gadgets::<TsumeTiles>::built_in().prove(), Ok(()));
}

#[test]
fn tiles_and_their_lines() {
    for entry in Gadgets::<TsumeTiles>::built_in().entries() {
        let mut text = entry.text.clone();
        for (side, line, moves) in contract::lines_of_play(&entry.gadget) {
            let side = side.map_or_else(|| "the start".to_owned(), |side| side.to_string());
            _ = writeln!(text, "from {side} to {:?}: {moves}", line.end);
        }
        snapshot(&format!("tsume-{}", entry.name), &text);
    }
}

#[test]
fn a_false_claim_is_refuted_by_a_line() {
    for (name, old, new, cause) in [
        ("asplit_W_ES", "E|S", "E&S", "the defender cannot avoid leaving by E, after S-2,6--1,7 k0,8-1,8"),
        ("dsplit_N_WE", "W&E", "W|E", "the attacker cannot keep the king from leaving by E"),
        ("asplit_W_ES", "E|S", "E", "the king leaves by S"),
        ("asplit_W_ES", "+1", "+2", "the attacker's pawns change by +1, not by +2"),
        ("toll_W_E", "E-1", "E", "W>E with 0 in hand: the attacker is stuck"),
        ("toll_W_E", "E-1", "E-2", "W>E-2 with 1 in hand: the attacker's pawns change by -1"),
        ("merge_WE_S", "E>stuck", "E>S+1", "E>S+1 with 0 in hand: the attacker is stuck"),
        ("merge_WE_S", "W>stuck", "W>mate", "W>mate with 0 in hand: the attacker is stuck"),
        ("home_W_E", "W>mate", "W>stuck", "the attacker forces mate"),
    ] {
        let found = faults(TsumeTiles::check(&edited(name, old, new).unwrap(), &Budget::default()));
        assert!(found.contains(cause), "{name} {new}: {found}");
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
        let found = faults(TsumeTiles::check(&with_square(name, x, y, letter), &Budget::default()));
        assert!(found.contains(cause), "{name} {x},{y} {letter}: {found}");
    }
}

#[test]
fn two_sound_tiles_can_fail_in_one_column() {
    let (split, merge) = (with_square("asplit_W_ES", 12, 0, 'p'), edited("merge_WE_S", "", "").unwrap());
    assert_eq!(faults(TsumeTiles::check(&split, &Budget::default())), "");
    let found = faults(TsumeTiles::check_neighbours(&split, &merge, &Budget::default()));
    assert!(found.starts_with("both have a pawn on file 12"), "{found}");
}

#[test]
fn a_spent_budget_is_no_pass() {
    let findings = TsumeTiles::check(&edited("wire_S_N", "", "").unwrap(), &Budget::default().nodes(10));
    assert!(matches!(findings[2].outcome, Err(Unproven::Exhausted(_))));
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
        ("wire_S_N", ".n..N", ".n.?N", "f:5:12: expected a piece's letter or `.`, found `?`"),
        ("wire_S_N", ".........n..N.......\n", "", "f:23:21: the tile is 20 x 19"),
    ] {
        let found = edited(name, old, new).unwrap_err();
        assert!(found.starts_with(error), "{found}");
    }
}
