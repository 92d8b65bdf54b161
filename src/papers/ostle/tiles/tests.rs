use itertools::Itertools;

use super::*;
use crate::core::{Budget, Side};
use crate::gadgets::{Contract, Failure};
use crate::papers::tests::{failures, faults, rewritten};
use crate::testing::{assert_mentions, snapshot};

fn edited(role: Role, cells: &[((i64, i64), char)]) -> Tile {
    Gadgets::<Tile>::default().painted(role.name(), cells).get(role.name()).clone()
}

fn claiming(role: Role, claim: &str) -> Result<Tile, String> {
    let set = rewritten::<Tile>(role.name(), |text| format!("#claims:{claim}\n{}", text.replace("claims:", "was")))?;
    Ok(set.get(role.name()).clone())
}

#[test]
fn false_claims_are_refuted() {
    for (role, claim, ending) in [
        (Role::Straight, "B0>", "the hole leaves by port 1"),
        (Role::SplitBlack, "W0>1", "the hole leaves by port 2"),
        (Role::SplitWhite, "B0>1", "the hole leaves by port 2"),
        (Role::Start, "W>0", "the hole leaves by port 1"),
        (Role::Start, "B0>1", "2 holes"),
        (Role::Turn, "B>0", "0 holes"),
        (Role::EndBlackLoses, "B0>", "Black has no new threat"),
        (Role::EndWhiteLoses, "W0>", "White has no new parry"),
        (Role::MergeBlackLoses, "B0>2,1>", "next time"),
        (Role::MergeWhiteLoses, "W0>2,1>", "next time"),
    ] {
        assert_mentions(&faults(&claiming(role, claim).unwrap()), ending);
    }
}

#[test]
fn a_broken_tile_shows_its_line() {
    snapshot("ostle-contract-failure", &faults(&edited(Role::Straight, &[((4, 9), '.')])));
    assert!(faults(&edited(Role::Straight, &[((3, 0), 'W')])).starts_with("border: (3,0) must be `.`"));
    assert!(faults(&edited(Role::Straight, &[((3, 3), 'O')])).contains("2 holes"));
}

#[test]
fn sound_tiles_can_fail_side_by_side() {
    let pair = |first: &Tile, second: &Tile| failures(first.check_beside(second, &Budget::default()));
    let merge = edited(Role::MergeBlackLoses, &[]);
    let twin = Tile { role: Role::MergeWhiteLoses, ..claiming(Role::MergeBlackLoses, "W1>2").unwrap() };
    assert!(pair(&merge, &twin).contains("from port 2 into port 1: W1>2 fails"), "{}", pair(&merge, &twin));

    let intruder = edited(Role::EndBlackLoses, &[((9, 19), 'W')]);
    assert_eq!(faults(&intruder), "");
    assert!(pair(&merge, &intruder).contains("play in the tile before depends on the piece at (9,19)"));
}

#[test]
fn turning_the_hole_back_into_the_neighbour_breaks_a_claim() {
    assert_mentions(&faults(&edited(Role::MergeBlackLoses, &[((19, 9), 'W')])), "the hole strays into another tile");
}

#[test]
fn a_spent_budget_proves_nothing() {
    let findings = edited(Role::Straight, &[]).check(&Budget::default().nodes(5));
    assert!(findings[1..].iter().all(|finding| matches!(finding.outcome, Err(Failure::Exhausted(_)))));
}

#[test]
fn faulty_claims_are_named_with_their_place() {
    for (claim, error) in [
        ("X0>1", "f:1:9: expected a claim"),
        ("B0>7", "f:1:12: there is no port 7"),
        ("B01", "f:1:10: expected a visit"),
        ("B0>1,>", "f:1:14: expected a port's number"),
        ("B0>1,0>1,0>1,0>1,0>1", "f:1:26: the visits are past the limit"),
    ] {
        assert!(claiming(Role::Straight, claim).unwrap_err().starts_with(error), "{claim}");
    }
}

#[test]
fn a_symmetry_moves_ports_with_the_cells() {
    for (symmetry, side) in Symmetry::all().cartesian_product(Side::ALL) {
        assert_eq!(symmetry.point(pattern::port_cell(side, 0)), pattern::port_cell(symmetry.side(side), 0));
    }
    let tile = edited(Role::MergeBlackLoses, &[]);
    assert!(Symmetry::all().map(|symmetry| tile.pattern.laid(symmetry)).all_unique());
}
