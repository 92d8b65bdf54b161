use super::*;
use crate::core::{Random, Shrink};
use crate::testing::{
    assert_fails, assert_round_trip, certificate, certified, fixture, fixture_table, for_drawn, for_instances, mixed,
    parse, plain, unlimited, verdict,
};

/// The rules as they are written, with no look-ahead. The attacker needs a cycle of `length` vertices.
fn attacker_wins(game: &Hamilton, line: &mut Vec<usize>, length: usize) -> bool {
    let vertex = line[line.len() - 1];
    let heads = game.edges().filter(|edge| edge.0 == vertex).map(|edge| edge.1).collect_vec();
    let wins = |&head: &usize| {
        if line.contains(&head) {
            return head == game.start() && line.len() >= length;
        }
        line.push(head);
        let wins = attacker_wins(game, line, length);
        line.pop();
        wins
    };
    if game.is_defended(vertex) { !heads.is_empty() && heads.iter().all(wins) } else { heads.iter().any(wins) }
}

fn naive(game: &Hamilton, may_miss: usize) -> bool {
    attacker_wins(game, &mut vec![game.start()], game.vertex_count() - may_miss)
}

fn arbitrary(random: &mut Random) -> Hamilton {
    let count = random.within(1..=7);
    let edges = (0..random.below(5 * count)).map(|_| (random.below(count), random.below(count))).collect_vec();
    let defenders = (0..count).filter(|_| random.one_in(5)).collect_vec();
    Hamilton::new(count, random.below(count), defenders, edges).unwrap()
}

#[test]
fn the_fixtures_have_their_recorded_answers() {
    for row in fixture_table("hamilton/expected.tsv") {
        assert_eq!(verdict(&fixture::<Hamilton>(&format!("hamilton/{}", row[0]))).to_string(), row[1], "{}", row[0]);
    }
}

#[test]
fn the_solver_agrees_with_the_naive_one() {
    let any_game = |random: &mut Random| if random.one_in(6) { plain(0..=22)(random) } else { arbitrary(random) };
    let mut wins = 0;
    for_instances(12_000, any_game, |game| {
        let expected = naive(game, 0);
        assert_eq!(verdict(game), Answer::from(expected).into());
        wins += usize::from(expected);
    });
    assert!((2000..10_000).contains(&wins), "{wins}");
}

#[test]
fn generated_games_are_planar_of_degree_three_and_of_every_sort() {
    let (mut near_misses, mut real_choices, mut lost_to_the_defender) = (0, 0, 0);
    for_drawn(600, mixed(1..=25, 4), |game: &Hamilton, _| {
        assert!(game.roles().is_ok() && game.is_planar());
        assert_round_trip(game);
        let won = naive(game, 0);
        let undefended = Hamilton::new(game.vertex_count(), game.start(), [], game.edges()).unwrap();
        near_misses += usize::from(!won && naive(game, 1));
        real_choices += usize::from(won && game.defenders().any(|vertex| game.successors(vertex).len() == 2));
        lost_to_the_defender += usize::from(!won && naive(&undefended, 0));
    });
    let counts = [near_misses, real_choices, lost_to_the_defender];
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}

#[test]
fn shrinking_ends_and_can_stay_within_the_premise() {
    let weight = |game: &Hamilton| game.vertex_count() + game.edges().count() + game.defenders().count();
    for_instances(100, arbitrary, |game| assert!(game.shrink().all(|smaller| weight(&smaller) < weight(game))));
    let smaller = |game: &Hamilton| game.shrink().find(|smaller| smaller.roles().is_ok());
    for_drawn(100, plain(14..=14), |game: &Hamilton, _| {
        let least = std::iter::successors(Some(game.clone()), smaller).last().unwrap();
        assert!(least.vertex_count() <= 4, "{}", least.write());
    });
}

#[test]
fn a_strategy_follows_the_defenders_choice_and_costs_a_node_a_vertex() {
    let game: Hamilton =
        parse("digraph { 0 [start=true]; 1 [defender=true]; 0->1; 1->2; 1->3; 2->3; 3->2; 2->0; 3->0 }");
    let strategy = certificate(&game).unwrap();
    assert_eq!(strategy.main_line().collect_vec(), [0, 1, 2, 3, 0]);
    let moves_after = |choice| [0, 1, 2, 3].map(|vertex| strategy.moves_from(vertex, |_, head| head == choice));
    assert_eq!(moves_after(2), [vec![1], vec![2, 3], vec![3], vec![0]]);
    assert_eq!(moves_after(3), [vec![1], vec![2, 3], vec![0], vec![2]]);
    let mut meter = unlimited();
    assert_eq!((game.certify(&strategy, &mut meter), meter.nodes()), (Ok(Answer::Yes), 6));
}

#[test]
fn wrong_strategies_are_rejected() {
    let game: Hamilton = parse("digraph { 0 [start=true, defender=true]; 0->1; 0->2; 1->2; 2->1; 1->0; 2->0 }");
    let check = |stretches: &[(&[usize], &[usize])]| {
        let stretch = |&(path, then): &(&[usize], &[usize])| strategy::Stretch { path: path.into(), then: then.into() };
        certified(&game, &Strategy { stretches: stretches.iter().map(stretch).collect(), defence: None })
    };
    let with_last = |last| check(&[(&[0], &[1, 2]), (&[1, 2, 0], &[]), (last, &[])]);
    assert_eq!(with_last(&[2, 1, 0]), Ok(Answer::Yes));
    for (result, cause) in [
        (check(&[]), "does not begin at the start"),
        (check(&[(&[1, 2, 0, 1], &[])]), "does not begin at the start"),
        (check(&[(&[0, 1, 2, 0], &[])]), "the reply `2` is not answered"),
        (check(&[(&[0], &[1, 7]), (&[1, 2, 0], &[])]), "the reply `2` is not answered"),
        (with_last(&[2, 0]), "after 2; 0: the game goes to the opponent"),
        (with_last(&[2, 1, 2]), "after 2; 1; 2: the game goes to the opponent"),
        (with_last(&[2, 1]), "after 2; 1: the strategy has no legal move"),
        (with_last(&[2, 9, 0]), "after 2: `9` is not legal"),
        (check(&[(&[0], &[2, 1]), (&[1, 2, 0], &[]), (&[2, 1, 0], &[])]), "out of order"),
    ] {
        assert_fails(result, cause);
    }
}

#[test]
fn a_vertex_outside_the_premise_is_named() {
    let refusal = |text| parse::<Hamilton>(text).roles().unwrap_err().0;
    assert!(refusal("digraph { a [start=true]; a->b; b->a }").starts_with("vertex a has 1 edges in and 1 out"));
    assert!(refusal("digraph { b [start=true]; a->b; a->b; b->a }").starts_with("two edges enter the start, b"));
}
