use super::*;
use crate::core::{Answer, Budget, Generate, Goal, Problem, Random, Settings, Shrink, decide};
use crate::testing::{
    assert_fails, assert_round_trip, certified, fixture, fixture_table, for_instances, parse, read_error, shortest,
    unlimited,
};

#[test]
fn every_recorded_puzzle_has_its_recorded_length_under_each_reading() {
    for row in fixture_table("geister/expected.tsv") {
        let puzzle = Geister { plies: row[1].parse().unwrap(), ..fixture(&format!("geister/{}", row[0])) };
        // The longest puzzle takes seconds; the census below covers its length.
        if puzzle.plies > 19 {
            continue;
        }
        let found = [
            shortest(&puzzle),
            shortest(&Purple { puzzle, reading: Reading::Purple }),
            shortest(&Purple { puzzle, reading: Reading::Literal }),
        ];
        assert_eq!(found, [2, 3, 4].map(|column| row[column].parse().ok()), "{}", row[0]);
        let first_moves = puzzle.shortest_first_moves(&mut unlimited()).unwrap();
        assert!(first_moves.iter().all(|played| row[5].contains(played)));
        assert_eq!(first_moves.len(), row[5].matches(char::is_numeric).count() / 2);
    }
}

#[test]
fn both_solvers_agree_with_plain_search() {
    let any_puzzle = |random: &mut Random| {
        let drawn = if random.one_in(4) { Geister::degenerate(random, 2) } else { Geister::generate(random, 3) };
        // Shrinking reaches the puzzles that the paper rules out.
        let drawn = drawn.shrink().nth(random.below(12)).unwrap_or(drawn);
        Geister { plies: random.within(4..=5) as u8, ..drawn }
    };
    for_instances(600, any_puzzle, |&puzzle| {
        let plain = |reading: Reading| {
            (1..=puzzle.plies).find(|&plies| puzzle.position.wins_by_plain_search(reading.into(), plies)).map(u64::from)
        };
        assert_eq!(shortest(&puzzle), plain(Reading::Hidden));
        for reading in [Reading::Purple, Reading::Literal] {
            assert_eq!(shortest(&Purple { puzzle, reading }), plain(reading), "{reading:?}");
        }
        assert_round_trip(&puzzle);
    });
}

#[test]
fn a_revealed_piece_shows_only_its_own_colour() {
    let puzzle: Geister = parse("hidden: b2 r2\n......\n.bBr..\n......\n.R....\n......\n..uu..");
    let results = puzzle.position.solver_moves(Reading::Hidden.into()).map(|played| {
        let totals =
            puzzle.position.after_solver(played, Reading::Hidden.into()).into_iter().map(|after| match after {
                rules::After::Open(next) => (next.blues_left, next.reds_left),
                ended => panic!("{played}: {ended:?}"),
            });
        (played.to_string(), totals.collect::<Vec<_>>())
    });
    let captures: std::collections::BTreeMap<_, _> = results.filter(|(_, totals)| totals != &[(2, 2)]).collect();
    assert_eq!(captures, [("c2-b2".to_owned(), vec![(1, 2)]), ("c2-d2".to_owned(), vec![(2, 1)])].into());
}

#[test]
fn the_census_of_two_against_two() {
    let count = |revealed| census::two_against_two(revealed, Reading::Hidden.into(), &mut unlimited()).unwrap();
    assert_eq!(count(false), census::Census { boards: 706_860, wins: 191_992, longest: 19 });
    assert_eq!(count(true), census::Census { boards: 1_413_720, wins: 783_232, longest: 37 });
}

#[test]
fn wrong_strategies_are_rejected_for_their_fault() {
    let board = |rows: &str| format!("{rows}/....../....../....../.....u b1 r1");
    let puzzle = |plies: u8| {
        parse::<Geister>(&format!("plies: {plies}\nhidden: b1 r1\nB.....\nuR....\n......\n......\n......\n.....u"))
    };
    let certify = |plies, moves: serde_json::Value| {
        certified(&puzzle(plies), &serde_json::from_value(serde_json::json!({ "moves": moves })).unwrap())
    };
    let start = board("B...../uR....");
    assert_eq!(certify(1, serde_json::json!({ &start: "a1-out" })), Ok(Answer::Yes));
    for (plies, played, fault) in [
        (0, "a1-out", "at the start: the game goes to the opponent"),
        (1, "b2-b1", "after b2-b1: the game goes to the opponent"),
        (5, "b2-out", "at the start: the strategy has no legal move"),
        (5, "a1-c1", "at the start: the strategy has no legal move"),
        (5, "b2-a2", "after b2-a2: the game goes to the opponent"),
        (5, "b2-b1", "after b2-b1; f6-out: the game goes to the opponent"),
    ] {
        assert_fails(certify(plies, serde_json::json!({ &start: played })), fault);
    }
    assert_fails(certify(5, serde_json::json!({})), "has no legal move");
}

#[test]
fn a_strategy_fails_under_a_shorter_limit() {
    let puzzle: Geister = fixture("geister/fig2.txt");
    let strategy = decide(&puzzle, Goal::Shortest, &Budget::default()).certificate().cloned().unwrap();
    assert!(Geister { plies: 5, ..puzzle }.certify(&strategy, &mut unlimited()).is_ok());
    assert!(Geister { plies: 4, ..puzzle }.certify(&strategy, &mut unlimited()).is_err());
}

#[test]
fn each_fault_of_a_file_is_named_with_its_place() {
    let rest = "......\n......\n......\n......\n......";
    for (text, error) in [
        (format!("BRuu..\n{rest}"), "test:1:1: expected a line such as `hidden: b1 r2`"),
        (format!("hidden: b1 r2\nBRuu..\n{rest}"), "test:1:9: the totals make 3 enemy pieces, but the board has 2"),
        (format!("hidden: b1 r1\nBRbb..\n{rest}"), "test:1:9: more pieces of one colour are revealed"),
        (format!("hidden: b1 r1\nBBuu..\n{rest}"), "test:1:9: each side needs a blue and a red"),
        (format!("hidden: b1 r1\nBRux..\n{rest}"), "test:2:4: expected one of . B R u b r"),
        (format!("hidden: b1\nBRuu..\n{rest}"), "test:1:9: expected totals such as"),
        (format!("hidden: b1 r1\n{rest}"), "test:2:1: the board has six rows of six"),
        (
            format!("plies: 999\nhidden: b1 r1\nBRuu..\n{rest}"),
            "test:1:8: the number of plies is `999`, outside the limit",
        ),
    ] {
        assert!(read_error::<Geister>(&text).starts_with(error), "{}", read_error::<Geister>(&text));
    }
}

#[test]
fn composed_puzzles_meet_their_order() {
    let flag = |name: &str| Geister::GENERATOR_SETTINGS.iter().find(|setting| setting.name == name).unwrap();
    let order = Settings::default().with(flag("count"), 3).with(flag("min-plies"), 5).with(flag("plies"), 5);
    let puzzles = |settings: Settings| -> Vec<Geister> {
        let text = Geister::publish(&mut Random::new(9), 2, &settings).unwrap().unwrap();
        text.split("\n\n").map(parse).inspect(|puzzle| assert_eq!(shortest(puzzle), Some(5))).collect()
    };
    let hidden = Variant::from(Reading::Hidden);
    let walls = puzzles(order.clone().with_switch(flag("red-wall")));
    assert!(walls.len() == 3 && walls.iter().all(|puzzle| !puzzle.position.all_blue().wins_by_plain_search(hidden, 5)));
    for puzzle in puzzles(order.clone().with_switch(flag("capture-all"))) {
        assert!(puzzle.position.wins_by_plain_search(Variant { wins_by_escape: false, ..hidden }, 5));
    }
    for puzzle in puzzles(order.with_switch(flag("no-straight-run")).with(flag("pieces"), "1,2,1,2")) {
        assert_eq!((puzzle.size(), puzzle.position.is_general()), (6, true));
        assert_ne!(square::each(puzzle.position.blue).next().unwrap().steps_to_exit(), 2);
    }
}
