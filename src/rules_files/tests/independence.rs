//! The search by independent parts, against the plain one on random rules; and its checker, against wrong proofs.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::core::{Answer, Budget, Exhausted, Goal, Random, Settings, Source};
use crate::problems::question::{Method, Proof, asked};
use crate::rules_files::{Level, Rulebook};
use crate::search::rewrites::{Solver, by_listed_moves, by_zones};
use crate::testing::{assert_fails, for_all, unlimited};

fn level(rules: &str, rows: &str) -> Level {
    let book = Arc::new(Rulebook::read(&Source::new("rules", format!("wall = '#'\nfloor = '.'\n{rules}"))).unwrap());
    asked::<Level>(&book.kind().read(&Source::new("board", rows.replace('/', "\n")), &Settings::default()).unwrap())
        .clone()
}

fn game(first: &[String], second: &[String]) -> String {
    format!("symbols = 'ab'\nplayers = [{{ name = 'one', moves = {first:?} }}, {{ name = 'two', moves = {second:?} }}]")
}

fn random_rules(random: &mut Random) -> Vec<String> {
    let rule = |random: &mut Random| {
        let mut cells =
            vec![(["a", "b"][random.below(2)].to_owned(), [".", ".", "a", "b"][random.below(4)].to_owned())];
        let mut groups = 0;
        for _ in 0..random.within(1..=2) {
            let group = ["(a)*", "(. b)*", "([a.])", "([#b])"].get(random.below(12));
            groups += usize::from(group.is_some());
            let cell = match group {
                Some(group) if group.ends_with('*') && random.one_in(2) => {
                    (group.to_string(), format!("{{{groups}:.}}"))
                }
                Some(group) => (group.to_string(), format!("{{{groups}}}")),
                None => {
                    ([".", ".", "a", "b", "[ab]"][random.below(5)].into(), [".", "a", "b", "#"][random.below(4)].into())
                }
            };
            cells.push(cell);
        }
        // A group before the anchor is matched backwards.
        if groups <= 1 && random.one_in(3) {
            cells.reverse();
        }
        let (left, right): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        format!("{}{} -> {}", ["", "", "east: ", "diagonal: "][random.below(4)], left.join(" "), right.join(" "))
    };
    (0..random.within(1..=3)).map(|_| rule(random)).collect()
}

fn random_rows(symbols: &str, random: &mut Random) -> String {
    let (symbols, width) = (symbols.chars().collect_vec(), random.within(3..=6));
    (0..random.within(2..=4)).map(|_| (0..width).map(|_| symbols[random.below(symbols.len())]).join("")).join("/")
}

/// The answer, if both searches find it. They must agree, and the proof must pass its check as it is stored.
fn agreed(level: &Level, solve: Solver) -> Option<Answer> {
    let (solving, meter) = (level.solving(), || Budget::default().start(20_000));
    let plain = solving.0.solve(Goal::Shortest, &mut meter()).ok()?;
    let by_parts = match solving.by_parts(solve, Goal::Shortest, &mut unlimited()) {
        Err(Exhausted::Unsuited) => return None,
        solved => solved.unwrap(),
    };
    assert_eq!((by_parts.answer, by_parts.value), (plain.answer, plain.value));
    let stored = serde_json::from_value(json!(by_parts.certificate.unwrap())).unwrap();
    assert_eq!(solving.certify(&stored, &mut unlimited()), Ok(plain.answer));
    Some(plain.answer)
}

#[test]
fn random_games_and_puzzles_have_the_answers_of_the_plain_search() {
    let of_game =
        |random: &mut Random| (game(&random_rules(random), &random_rules(random)), random_rows("#...aab", random));
    let of_puzzle = |random: &mut Random| {
        let goal = ["some a on x", "all a on x", "all x on b", "some a on x and all x on a"][random.below(4)];
        let rules =
            format!("symbols = 'ab'\nmoves = {:?}\nmarks = {{ x = {{}} }}\ngoal = '{goal}'", random_rules(random));
        (rules, random_rows("##.....aabbx", random))
    };
    let draws = [&of_game as &dyn Fn(&mut Random) -> (String, String), &of_game, &of_puzzle];
    for (draw, solve) in draws.into_iter().zip([by_zones, by_listed_moves, by_listed_moves]) {
        let mut answers = Vec::new();
        for_all(1200, draw, |(rules, rows), _| answers.extend(agreed(&level(&rules, &rows), solve)));
        let counts = answers.into_iter().counts();
        assert!(counts.len() == 2 && counts.values().all(|&count| count >= 100), "{counts:?}");
    }
}

fn konane(rows: &str) -> Level {
    level(&game(&["a (b .)* b . -> . {1:.} . a".to_owned()], &["b (a .)* a . -> . {1:.} . b".to_owned()]), rows)
}

#[test]
fn twenty_separate_wires_are_counted_and_not_searched() {
    let wires = ["ab.b.b./#######/ba.a.a./#######/"; 10].concat();
    let boards = [("#", Answer::No), ("ab.", Answer::Yes)];
    for ((more, answer), solve) in itertools::iproduct!(boards, [by_zones, by_listed_moves]) {
        let level = konane(&format!("{wires}{more}"));
        let solution = level.solving().by_parts(solve, Goal::Answer, &mut Budget::default().start(10_000)).unwrap();
        assert_eq!(level.solving().certify(&solution.certificate.unwrap(), &mut unlimited()), Ok(answer));
    }
}

#[test]
fn a_move_that_lets_the_opponent_in_is_no_spare_move() {
    // The first player could make three short jumps, but would be captured after each.
    for (others, answer) in [("#", Answer::Yes), ("ba.", Answer::No)] {
        assert_eq!(agreed(&konane(&format!("ab.b.b./#######/{others}")), by_zones), Some(answer));
    }
}

/// Checks the board's proof after a change to its stored form.
fn changed(level: &Level, change: impl FnOnce(&mut Value)) -> Result<Answer, crate::Unproven> {
    changed_by(by_listed_moves, level, change)
}

fn changed_by(solve: Solver, level: &Level, change: impl FnOnce(&mut Value)) -> Result<Answer, crate::Unproven> {
    let mut stored =
        json!(level.solving().by_parts(solve, Goal::Answer, &mut unlimited()).unwrap().certificate.unwrap());
    change(&mut stored["independence"]);
    level.solving().certify(&serde_json::from_value::<Proof>(stored).unwrap(), &mut unlimited())
}

fn list(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().unwrap()
}

#[test]
fn a_false_claim_about_a_game_is_rejected() {
    let board = konane("ab.b./#####/.ab../#####/ba.##");
    assert_eq!(changed(&board, |_| ()), Ok(Answer::Yes));
    assert_fails(changed(&board, |it| drop(list(&mut it["moves"]).pop())), "is not listed");
    assert_fails(changed(&board, |it| it["moves"][0]["player"] = json!("second")), "not one of the rules'");
    assert_fails(changed(&board, |it| it["moves"][0]["cells"][0][0] = json!(99)), "off the board");
    assert_fails(changed(&board, |it| it["moves"][0]["cells"] = json!([])), "changes nothing");
    assert_fails(changed(&board, |it| it["strategy"]["winner"] = json!("second")), "goes to the opponent");
    assert_fails(changed(&board, |it| it["parts"] = json!([])), "no legal move");
    for (key, by) in itertools::iproduct!(["starting", "replying"], [-1, 1]) {
        let shift = |it: &mut Value| it["parts"][0][1][key] = json!(it["parts"][0][1][key].as_i64().unwrap() + by);
        assert_fails(changed(&board, shift), "part 1 is not worth what is claimed");
    }
}

#[test]
fn a_false_claim_about_a_puzzle_is_rejected() {
    let rules = "moves = ['east: a . -> . a', 'south: b . -> . c', 'east: a c -> . a']\nmarks = { x = {} }\ngoal = 'all x on a'";
    let board = level(rules, "#b#/a.x/#x#");
    let with_steps = |steps: Value| changed(&level(rules, "#b##/a.xx"), |it| it["strategy"]["steps"] = steps);
    assert_eq!(changed(&board, |_| ()), Ok(Answer::No));
    assert_fails(with_steps(json!([[]])), "the goal may be reached without its moves");
    assert_fails(with_steps(json!([[[1, 0]]])), "stands for another position");
    assert_fails(with_steps(json!([[[99, 1]]])), "not legal");
    assert_fails(with_steps(json!([[[null, 1]]])), "not legal");
    let cut_short = changed(&level(rules, "a.xx"), |it| it["strategy"]["steps"][1] = json!([]));
    assert_fails(cut_short, "step 1: the goal may be reached without its moves");
    let blocked = level(&rules.replace(", 'east: a c -> . a'", ""), "#b##/a.xx");
    assert_fails(changed(&blocked, |it| it["strategy"]["steps"] = json!([[[1, 1]], []])), "come into conflict");
}

#[test]
fn a_false_claim_about_pools_or_zones_is_rejected() {
    let board = konane("ab.b.b./#######/.ab..##/#######/ba.a.##");
    let changed = |change: &dyn Fn(&mut Value)| changed_by(by_zones, &board, change);
    assert_eq!(changed(&|_| ()), Ok(Answer::Yes));
    assert_fails(changed(&|it| drop(list(&mut it["pools"][0]).pop())), "reads another cell");
    assert_fails(changed(&|it| it["pools"][1] = it["pools"][0].clone()), "overlap");
    assert_fails(
        changed(&|it| list(&mut it["pools"]).push(json!((7..28).filter(|it| (8..20).contains(it)).collect_vec()))),
        "pool",
    );
    assert_fails(changed(&|it| drop(list(&mut it["pools"]).pop())), "is not answered");
    assert_fails(changed(&|it| it["strategy"]["steps"] = json!([[[null, 1]], []])), "is not answered");
    assert_fails(changed(&|it| it["strategy"]["steps"] = json!([[]])), "must make one move");
    let behind = konane("ab.####/#######/ba.a.##");
    let as_won = |it: &mut Value| it["strategy"] = json!({ "winner": "first", "steps": [[[null, 1]], []] });
    assert_fails(changed_by(by_zones, &behind, as_won), "it needs 1 spare moves, but has 0");
}

#[test]
fn a_losers_spare_moves_must_be_matched() {
    let second_wins = |rows, steps: Value| {
        changed_by(by_zones, &konane(rows), |it| it["strategy"] = json!({ "winner": "second", "steps": steps }))
    };
    assert_fails(second_wins("ab.", json!([[]])), "it needs 0 spare moves, but has -1");
    assert_eq!(second_wins("ab./###/ba.", json!([[[null, 1]], [[null, 2]], []])), Ok(Answer::No));
}
