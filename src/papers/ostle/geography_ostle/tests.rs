use std::collections::BTreeSet;

use super::*;
use crate::core::{Problem, Square, Verdict};
use crate::papers::ostle::qbf_geography::QbfGeography;
use crate::sat::Qbf;
use crate::testing::{assert_blames, assert_fails, for_drawn, mixed, parse, snapshot, unlimited};

fn variant(points: u32, padded: bool) -> GeographyOstle {
    GeographyOstle { frame: Frame { points }, padded, ..GeographyOstle::default() }
}

fn graph(edges: &str) -> Geography {
    parse(&format!("digraph {{ start=0; {} }}", edges.replace('>', "->")))
}

/// Checks everything that a campaign would, and returns the answer.
fn agreed(reduction: &GeographyOstle, source: &Geography, used: &mut BTreeSet<String>) -> Verdict {
    let (Reduced { target, parts, .. }, answer) = crate::testing::agreed(reduction, source);
    used.extend(parts.into_keys());
    assert_eq!(reduction.read_back(source, &target, &mut unlimited()).map(drop), Ok(()));
    answer
}

#[test]
fn boards_have_their_graph_s_answer_and_read_back_to_it() {
    let mut used = BTreeSet::new();
    for (reduction, cases, size) in [(variant(1, false), 80, 14), (variant(1, true), 12, 8), (variant(2, false), 8, 6)]
    {
        let mut answers = Vec::new();
        for_drawn(cases, mixed(size..=size, 8), |game, _| answers.push(agreed(&reduction, game, &mut used)));
        assert!(answers.contains(&Verdict::Yes) && answers.contains(&Verdict::No));
    }
    assert_eq!(used, variant(1, false).parts().into_iter().collect());
}

#[test]
fn a_formula_keeps_its_answer_all_the_way_to_the_board() {
    for (prefix, expected) in [("a 1 0\ne 2 0", Verdict::Yes), ("e 2 0\na 1 0", Verdict::No)] {
        let formula: Qbf = parse(&format!("p cnf 2 2\n{prefix}\n1 -2 0\n-1 2 0"));
        let game = QbfGeography::default().reduce(&formula).unwrap().target;
        assert_eq!(agreed(&variant(1, false), &game, &mut BTreeSet::new()), expected);
    }
}

#[test]
fn small_boards_are_as_recorded() {
    for (name, reduction, edges) in [
        ("two-ends", variant(1, false), "0>1 0>2 2>3"),
        ("both-merges", variant(1, false), "0>1 0>2 1>3 2>3 3>4 4>5 5>1"),
        ("both-splits", variant(1, false), "0>1 0>2 1>3 1>4 4>5 4>6"),
        ("two-points-padded", variant(2, true), "0>1 0>2 2>3"),
    ] {
        snapshot(&format!("ostle-board-{name}"), &reduction.reduce(&graph(edges)).unwrap().target.write());
    }
}

#[test]
fn a_graph_that_is_not_planar_is_refused_with_its_k33() {
    // The start subdivides the edge between a and x, along with 1.
    let source = graph("0>1 0>x 1>a a>y a>z x>b x>c y>b y>c b>z c>z");
    let refusal = variant(1, false).reduce(&source).unwrap_err().0;
    let (condition, vertices) = refusal.split_once(" on ").unwrap();
    assert!(condition.contains("must be planar"), "{refusal}");
    assert_eq!(vertices.split(", ").sorted().join(""), "abcxyz");
}

#[test]
fn a_board_that_is_not_the_image_does_not_read_back() {
    let reduction = variant(1, false);
    let source = graph("0>1 0>2 1>3 2>3 3>4 4>5 5>1");
    let board = reduction.reduce(&source).unwrap().target;
    let fault = |source: &Geography, side: usize, cells: Vec<(Square, Cell)>| {
        let damaged = Ostle::of_cells((side, side), 1, cells).unwrap();
        reduction.read_back(source, &damaged, &mut unlimited()).unwrap_err().to_string()
    };
    let (side, cells) = (board.extent().0, board.cells());
    let with = |x, y| [cells, &[(Square::new(x, y), Cell::WHITE)]].concat();
    assert_eq!(fault(&source, side, with(26, 5)), "a stray `W` stands at (26,5)");
    assert_eq!(fault(&source, side, with(6, 6)), "the cells from (5,5) on are no tile of the set");
    assert_eq!(fault(&source, side, cells[1..].to_vec()), "`B` is missing at (0,0)");
    assert!(fault(&source, side - 1, cells.to_vec()).contains("too near the edge"));
    for other in ["0>1 0>2 1>3 2>3 3>4", "0>1 0>2 1>3 2>3 3>4 4>5 5>4"] {
        assert!(fault(&graph(other), side, cells.to_vec()).contains("not the graph that went in"));
    }
    let plan = Plan::of(&source).unwrap();
    for tile in &plan.tiles {
        let outside =
            |&(point, _): &(Square, Cell)| reduction.frame.locate(point).is_none_or(|(at, _)| at != tile.place);
        let found = fault(&source, side, cells.iter().copied().filter(outside).collect());
        assert!(found.contains("meets no entry") || found == "0 tiles are starts", "{found}");
    }
    let spare = reduction.tiles.get("straight").pattern.occupied();
    let spare = spare.map(|(point, cell)| (reduction.frame.corner((9, 9)).offset(point.x, point.y), cell));
    let found = fault(&source, 300, cells.iter().copied().chain(spare).collect());
    assert_eq!(found, "no wire leads to an entry of straight in place (9, 9)");
}

#[test]
fn each_fault_flips_a_board_breaks_a_condition_and_is_blamed() {
    let witnesses = [
        ("0>1 0>2 1>3 2>3 3>4 4>5", "the tile", "a stray `W` stands at (12,0)"),
        ("0>1 0>4 4>5 1>2 2>3 3>2", "merge-white-loses", "merge-white-loses breaks"),
        ("0>1 0>2 1>3 1>4 3>5 4>6 2>7", "split-white", "split-white breaks"),
        ("0>1 0>4 4>5 1>2 2>3 3>6 6>1", "merge-black-loses", "merge-black-loses breaks"),
    ];
    for (faulty, (edges, culprit, condition)) in faults::variants().into_iter().zip(witnesses) {
        let source = graph(edges);
        let board = faulty.reduce(&source).unwrap().target;
        assert_fails(faulty.read_back(&source, &board, &mut unlimited()), condition);
        assert_blames(&faulty, &source, culprit);
    }
}
