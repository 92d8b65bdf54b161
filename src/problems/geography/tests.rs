use std::collections::BTreeSet;
use std::iter::{repeat_with, successors};

use itertools::Itertools;
use petgraph::graph::UnGraph;

use super::strategy::Step;
use super::*;
use crate::core::{Budget, Generate, Goal, Random, Shrink, Verdict, decide};
use crate::testing::{
    assert_fails, assert_round_trip, certificate, certified, fixture, fixture_table, for_drawn, for_instances, mixed,
    parse, unlimited, verdict,
};

fn naive(game: &Geography, vertex: usize, visited: u32) -> bool {
    let visited = visited | 1 << vertex;
    game.successors(vertex).any(|head| visited & 1 << head == 0 && !naive(game, head, visited))
}

#[test]
fn the_recorded_answers_hold() {
    for row in fixture_table("geography/expected.tsv") {
        assert_eq!(verdict(&fixture::<Geography>(&format!("geography/{}", row[0]))).to_string(), row[1], "{}", row[0]);
    }
}

#[test]
fn the_solver_agrees_with_plain_recursion_on_any_digraph() {
    let any_digraph = |random: &mut Random| {
        let count = random.within(1..=10);
        let edges: Vec<_> = (0..random.below(3 * count)).map(|_| (random.below(count), random.below(count))).collect();
        Geography::new(count, random.below(count), edges).unwrap()
    };
    for_instances(3000, any_digraph, |game| {
        assert_eq!(verdict(game), Answer::from(naive(game, game.start(), 0)).into());
        assert_round_trip(game);
        let strategy = solver::by_runs(game, &mut unlimited()).unwrap().certificate.unwrap();
        assert_eq!(certified(game, &strategy), Ok(naive(game, game.start(), 0).into()));
    });
}

#[test]
fn no_playbook_proves_a_wrong_answer() {
    let mut rejected = 0;
    for_drawn(1500, mixed(8..=24, 8), |game: &Geography, random| {
        let mut strategy = solver::by_runs(game, &mut unlimited()).unwrap().certificate.unwrap();
        let book = strategy.playbook.as_mut().unwrap();
        // The same book on a graph with another edge, and with one link led astray.
        let (count, step, other) =
            (game.vertex_count(), random.below(book.steps.len()), random.below(book.steps.len()));
        let twin = Geography::of(count, game.start(), game.edges().chain([(random.below(count), random.below(count))]));
        if let Some(link) = book.steps[step].last_mut().filter(|_| random.one_in(2)) {
            link.1 = crate::search::runs::Then::Step(other);
        }
        match certified(&twin, &strategy) {
            Ok(answer) => assert_eq!(answer, naive(&twin, twin.start(), 0).into()),
            Err(_) => rejected += 1,
        }
    });
    assert!((300..1400).contains(&rejected), "{rejected}");
}

#[test]
fn a_step_of_a_playbook_serves_only_where_it_fits() {
    let game = Geography::new(4, 0, [(0, 1), (0, 2), (1, 3), (2, 3), (3, 1), (3, 0)]).unwrap();
    let check = |winner, lines, steps| {
        let stored = serde_json::json!({ "winner": winner, "playbook": { "lines": lines, "steps": steps } });
        certified(&game, &serde_json::from_value(stored).unwrap())
    };
    assert_eq!(check("first", vec![vec![2, 3, 1]], vec![vec![(0, 1)], vec![]]), Ok(Answer::Yes));
    // After 0, 1, 3 the first player is stuck, but not after 0, 2, 3.
    let steps = vec![vec![(0, 1), (1, 1)], vec![(2, 2)], vec![]];
    assert_fails(check("second", vec![vec![1], vec![2], vec![3]], steps), "the next step does not fit");
}

#[test]
fn a_playbook_must_fit_the_start_far_from_the_first_moves() {
    // By way of 1 the first player is stuck at 7, since 3 has been visited. By way of 2 he goes on to 3, and wins.
    let edges = [(0, 1), (1, 4), (4, 3), (3, 5), (0, 2), (2, 5), (5, 6), (6, 7), (7, 3)];
    let game = Geography::new(8, 0, edges).unwrap();
    let playbook = serde_json::json!({
        "lines": [[1, 4, 3, 5], [2, 5], [6, 7]],
        "steps": [[[0, 1], [1, 1]], [[2, 2]], []],
    });
    let stored = serde_json::from_value(serde_json::json!({ "winner": "second", "playbook": playbook })).unwrap();
    assert_fails(certified(&game, &stored), "a board that it does not fit");
}

#[test]
fn a_long_chain_of_diamonds_takes_linear_work_and_no_stack() {
    let diamonds = 50_000;
    let edges = (0..diamonds).flat_map(|i| [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(u, v)| (3 * i + u, 3 * i + v)));
    let game = Geography::new(3 * diamonds + 1, 0, edges).unwrap();
    assert_eq!(decide(&game, Goal::Answer, &Budget::default().nodes(5 * diamonds as u64)).verdict(), Verdict::No);
}

#[test]
fn a_strategy_has_a_main_line_and_costs_a_node_a_step() {
    let game = Geography::new(4, 2, [(2, 3), (3, 0), (0, 1)]).unwrap();
    let strategy = certificate(&game).unwrap();
    assert_eq!(strategy.main_line(&game), [2, 3, 0, 1]);
    let mut meter = unlimited();
    assert_eq!((game.certify(&strategy, &mut meter), meter.nodes()), (Ok(Answer::Yes), 4));
}

#[test]
fn wrong_strategies_are_rejected() {
    let game = Geography::new(4, 0, [(0, 1), (0, 2), (1, 0), (2, 3)]).unwrap();
    let check = |winner, steps: &[(usize, &[usize])]| {
        let steps = steps.iter().map(|&(at, then)| Step { at, then: then.to_vec() }).collect();
        certified(&game, &Strategy { winner, steps, playbook: None })
    };
    assert_eq!(check(Player::First, &[(0, &[1]), (1, &[])]), Ok(Answer::Yes));
    for (winner, steps, reason) in [
        (Player::First, &[][..], "there is no step 0"),
        (Player::First, &[(2, &[1][..]), (3, &[])], "not at the start"),
        (Player::First, &[(0, &[7])], "there is no step 7"),
        (Player::First, &[(0, &[])], "no legal move"),
        (Player::First, &[(0, &[1]), (3, &[])], "`3` is not legal"),
        (Player::First, &[(0, &[1]), (99, &[])], "`99` is not legal"),
        (Player::First, &[(0, &[1]), (2, &[])], "after 2: the reply `3` is not answered"),
        (Player::Second, &[(0, &[1]), (2, &[2]), (3, &[])], "the reply `1` is not answered"),
        (Player::Second, &[(0, &[1, 2]), (1, &[0]), (2, &[3]), (3, &[])], "after 1: `0` is not legal"),
        (Player::Second, &[(0, &[1, 2, 2]), (1, &[]), (2, &[])], "too many moves"),
    ] {
        assert_fails(check(winner, steps), reason);
    }
}

#[test]
fn a_step_shared_within_a_cycle_is_checked_on_each_path() {
    // Step 3 is a dead end for the first player after 0, 1, 3, but not after 0, 2, 3.
    let game = Geography::new(4, 0, [(0, 1), (0, 2), (1, 3), (2, 3), (3, 1), (3, 0)]).unwrap();
    for order in [vec![1, 2], vec![2, 1]] {
        let steps = [(0, order), (1, vec![3]), (2, vec![3]), (3, vec![])].map(|(at, then)| Step { at, then });
        let strategy = Strategy { winner: Player::Second, steps: steps.to_vec(), playbook: None };
        assert!(game.certify(&strategy, &mut unlimited()).is_err());
    }
}

#[test]
fn a_violated_condition_is_named_with_its_vertices() {
    for (edges, reason) in [
        ("s -> a", "in-degree 0 and out-degree 2, but vertex s has 0 and 1"),
        ("s -> {a b}; a -> {c d e}", "degree must be at most 3, but is higher at a"),
        ("s -> {a b}; a -> c -> d -> a", "odd cycle through"),
    ] {
        assert_fails(parse::<Geography>(&format!("digraph {{ start=s; {edges} }}")).restricted_form(), reason);
    }
    let triangle = Geography::new(5, 0, [(0, 1), (0, 2), (2, 3), (3, 4), (4, 2)]).unwrap();
    assert_eq!(triangle.movers().unwrap_err().into_iter().sorted().collect_vec(), [2, 3, 4]);
}

#[test]
fn generated_graphs_meet_the_premise_and_cover_all_thirteen_kinds() {
    let (mut kinds, mut hanging, mut wins) = (BTreeSet::new(), 0, 0);
    for_drawn(1000, mixed(8..=24, 8), |game: &Geography, _| {
        let movers = game.restricted_form().unwrap();
        let sides = game.edges().map(|(u, v)| (u.min(v) as u32, u.max(v) as u32));
        let undirected = UnGraph::<(), ()>::from_edges(sides.unique());
        assert!(rustworkx_core::planar::is_planar(&undirected));
        let played = |(degrees, _): &((usize, usize), Player)| degrees.0 > 0 || degrees.1 == 2;
        kinds.extend((0..game.vertex_count()).map(|vertex| (game.degrees(vertex), movers[vertex])).filter(played));
        hanging += usize::from([Player::First, Player::Second].iter().any(|&p| game.hangs_on_second_arrival(p)));
        wins += usize::from(verdict(game) == Verdict::Yes);
    });
    assert_eq!(kinds.len(), 13, "{kinds:?}");
    assert!(hanging > 500 && (250..750).contains(&wins), "{hanging} hang on a second arrival, {wins} are wins");
    assert_eq!(Geography::generate(&mut Random::new(3), 10_000).vertex_count(), 10_000);
}

#[test]
fn enumeration_lists_each_small_graph() {
    let all: Vec<_> = Geography::enumerate(6).unwrap().collect();
    assert!(all.iter().all(|game| game.restricted_form().is_ok() && game.reachable_part() == *game));
    assert!(all.iter().map(Geography::write).all_unique() && all.is_sorted_by_key(Geography::vertex_count));
    // By brute force: every set of edges between the sides {0, 3, 4} and {1, 2}, up to swapping 3 and 4.
    let possible = [1, 2].into_iter().cartesian_product([3, 4]).flat_map(|(u, v)| [(u, v), (v, u)]);
    for edges in possible.powerset() {
        let swapped = |vertex| if vertex > 2 { 7 - vertex } else { vertex };
        let build = |edges: Vec<_>| Geography::of(5, 0, edges.into_iter().chain([(0, 1), (0, 2)]));
        let twin = build(edges.iter().map(|&(tail, head)| (swapped(tail), swapped(head))).collect());
        let game = build(edges);
        let wanted = game.restricted_form().is_ok() && game.reachable_part() == game;
        assert_eq!(all.contains(&game) || all.contains(&twin), wanted, "{}", game.write());
    }
}

#[test]
fn shrinking_reaches_a_smallest_graph_inside_the_premise() {
    let keeps = |game: &Geography| game.restricted_form().is_ok() && verdict(game) == Verdict::No;
    let lost = |random: &mut Random| repeat_with(|| Geography::generate(random, 24)).find(keeps).unwrap();
    for_drawn(20, lost, |game, _| {
        let game = successors(Some(game.clone()), |game| game.shrink().find(keeps)).last().unwrap();
        assert!(game.vertex_count() <= 7, "{}", game.write());
    });
}
