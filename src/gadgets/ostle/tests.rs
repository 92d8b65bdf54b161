use super::*;
use crate::core::{Source, Unproven};
use crate::gadgets::Gadgets;
use crate::testing::snapshot;

fn built_in(role: Role) -> Tile {
    Gadgets::<OstleTiles>::built_in().get(role.name()).clone()
}

fn claiming(role: Role, claim: &str) -> Result<Tile, InputError> {
    let (tile, source) = (built_in(role), Source::new("f", claim));
    let claims = vec![Claim::read(source.lines().next().unwrap(), tile.ports.len())?];
    Ok(Tile { claims, behaviour: Arc::default(), ..tile })
}

fn edited(role: Role, edits: &[(i32, i32, Cell)]) -> Tile {
    let tile = built_in(role);
    let edit = |pattern: Pattern, &(x, y, cell): &(i32, i32, Cell)| pattern.with(Point::new(x, y), cell);
    tile.with_pattern(edits.iter().fold(tile.pattern.clone(), edit))
}

fn refutations(findings: Vec<Finding>) -> String {
    let refutation = |Finding { claim, outcome }| match outcome {
        Err(Unproven::Rejected(line)) => Some(format!("{claim}: {line}\n")),
        _ => None,
    };
    findings.into_iter().filter_map(refutation).collect()
}

fn faults(tile: &Tile) -> String {
    refutations(OstleTiles::check(tile, &Budget::default()))
}

#[test]
fn every_tile_keeps_its_contract_alone_and_in_every_pair() {
    assert_eq!(Gadgets::<OstleTiles>::built_in().prove(), Ok(()));
}

#[test]
fn every_tile_is_as_recorded() {
    for role in Role::ALL {
        let Tile { pattern, ports, claims, .. } = built_in(role);
        let text = format!("ports: {}\nclaims: {}\n{pattern}", ports.iter().join(""), claims.iter().join(" "));
        snapshot(&format!("ostle-tile-{}", role.name()), &text);
    }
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
        let found = faults(&claiming(role, claim).unwrap());
        assert!(found.contains(ending), "{} {claim}: {found}", role.name());
    }
}

#[test]
fn a_broken_tile_shows_its_line() {
    snapshot("ostle-contract-failure", &faults(&edited(Role::Straight, &[(4, 9, Cell::Empty)])));
    assert!(faults(&edited(Role::Straight, &[(3, 0, Cell::WHITE)])).starts_with("border: (3,0) must be `.`"));
    assert!(faults(&edited(Role::Straight, &[(3, 3, Cell::Hole)])).contains("2 holes"));
}

#[test]
fn sound_tiles_can_fail_side_by_side() {
    let pair =
        |first: &Tile, second: &Tile| refutations(OstleTiles::check_neighbours(first, second, &Budget::default()));
    let merge = built_in(Role::MergeBlackLoses);
    let mut twin = Tile { role: Role::MergeWhiteLoses, behaviour: Arc::default(), ..merge.clone() };
    twin.claims.retain(|claim| claim.to_string() == "W1>2,0>");
    twin.claims[0].visits.truncate(1);
    assert!(pair(&merge, &twin).contains("from port 2 into port 1, W1>2 fails"), "{}", pair(&merge, &twin));

    let intruder = edited(Role::EndBlackLoses, &[(9, 19, Cell::WHITE)]);
    assert_eq!(faults(&intruder), "");
    assert!(pair(&merge, &intruder).contains("play in the tile before depends on the piece at (9,19)"));
}

#[test]
fn turning_the_hole_back_into_the_neighbour_breaks_a_claim() {
    let found = faults(&edited(Role::MergeBlackLoses, &[(19, 9, Cell::WHITE)]));
    assert!(found.contains("the hole strays into another tile"), "{found}");
}

#[test]
fn a_spent_budget_proves_nothing() {
    let findings = OstleTiles::check(&built_in(Role::Straight), &Budget::default().nodes(5));
    assert!(findings[1..].iter().all(|finding| matches!(finding.outcome, Err(Unproven::Exhausted(_)))));
}

#[test]
fn faulty_claims_are_named_with_their_place() {
    for (claim, error) in [
        ("X0>1", "f:1:1: expected a claim"),
        ("B0>7", "f:1:4: there is no port 7"),
        ("B01", "f:1:2: expected a visit"),
        ("B0>1,>", "f:1:6: expected a port's number"),
        ("B0>1,0>1,0>1,0>1,0>1", "f:1:18: the visits are past the limit"),
    ] {
        assert!(claiming(Role::Straight, claim).unwrap_err().to_string().starts_with(error), "{claim}");
    }
}

#[test]
fn a_symmetry_moves_ports_with_the_cells() {
    for (symmetry, side) in Symmetry::all().cartesian_product(Side::ALL) {
        assert_eq!(symmetry.point(pattern::port_cell(side, 0)), pattern::port_cell(symmetry.side(side), 0));
    }
    let tile = built_in(Role::MergeBlackLoses);
    assert!(Symmetry::all().map(|symmetry| tile.pattern.laid(symmetry)).all_unique());
}
