use itertools::Itertools;

use super::position::Position;
use super::reachable::{AfterWin, Reachable};
use super::team::{DIAGONAL, LEADER, SIDEWAYS, Team, Types};
use super::*;
use crate::core::{self, Answer, Budget, Generate, Problem, Random, Settings, decide};
use crate::testing::{
    assert_fails, assert_read_errors, assert_round_trip, certified, fixture_table, for_all, for_drawn, parse, unlimited,
};

/// The rules as the paper states them: three pieces, some taken, and the ways of typing them that remain.
struct NaiveTeam {
    squares: [Option<u8>; 3],
    ways: Vec<Vec<Types>>,
}

impl NaiveTeam {
    fn letters(&self) -> Team {
        let standing = (0..3).filter_map(|piece| {
            Some((self.squares[piece]?, self.ways.iter().fold(0, |types, way| types | way[piece])))
        });
        standing.fold(Team::default(), |team, (square, types)| team.with(square, types))
    }

    fn steps(&self) -> Vec<(u8, u8, Self)> {
        let step = |(piece, to): (usize, u8)| {
            let from = self.squares[piece].filter(|_| !self.squares.contains(&Some(to)))?;
            let able: &[Types] = match ((from % 3).abs_diff(to % 3), i16::from(from / 3) - i16::from(to / 3)) {
                (0, 1) => &[LEADER, DIAGONAL, SIDEWAYS],
                (1, 1) => &[LEADER, DIAGONAL],
                (1, 0) => &[LEADER, SIDEWAYS],
                _ => &[],
            };
            let mut next = Self {
                squares: self.squares,
                ways: self.ways.iter().filter(|way| able.contains(&way[piece])).cloned().collect(),
            };
            next.squares[piece] = Some(to);
            (!next.ways.is_empty()).then_some((from, to, next))
        };
        itertools::iproduct!(0..3, 0..15).filter_map(step).collect()
    }
}

#[test]
fn the_letters_say_all_that_the_set_of_ways_does() {
    // Each turn takes the piece of that number if it stands, and otherwise makes a step.
    let turns = |random: &mut Random| [(); 12].map(|()| random.below(12));
    for_all(2000, turns, |turns, random| {
        let mut naive = NaiveTeam {
            squares: [Some(12), Some(13), Some(14)],
            ways: [LEADER, DIAGONAL, SIDEWAYS].into_iter().permutations(3).collect(),
        };
        for piece in turns {
            let (team, mut steps) = (naive.letters(), naive.steps());
            let compact = team.steps(Collapse::Exact).map(|step| (step.from, step.to, step.team));
            let expected = steps.iter().map(|(from, to, next)| (*from, *to, next.letters()));
            assert_eq!(compact.sorted().collect_vec(), expected.sorted().collect_vec());
            if let Some(square) = naive.squares.get_mut(piece).and_then(Option::take) {
                naive.ways.retain(|way| way[piece] != LEADER);
                assert_eq!(team.without(square), (!naive.ways.is_empty()).then(|| naive.letters()));
                if naive.ways.is_empty() {
                    break;
                }
            } else if !steps.is_empty() {
                naive = steps.swap_remove(random.below(steps.len())).2;
            }
        }
    });
}

/// Whether the side to move wins (for odd `plies`) or loses (for even) within that many, by the plain rules.
fn ends_within(position: Position, rules: Variant, plies: u8) -> bool {
    let mut moves = position.moves(rules).map(|(_, next)| next).peekable();
    match plies {
        0 => false,
        _ if plies % 2 == 1 => moves.any(|next| next.is_none_or(|next| ends_within(next, rules, plies - 1))),
        _ => moves.peek().is_some() && moves.all(|next| next.is_some_and(|next| ends_within(next, rules, plies - 1))),
    }
}

#[test]
fn the_table_agrees_with_plain_search_under_every_reading() {
    for (goal, collapse) in itertools::iproduct!([Goal::AtOnce, Goal::Safe], [Collapse::Exact, Collapse::Eager]) {
        let rules = Variant { goal, collapse };
        let table = Table::over(Team::all().filter(|team| team.count() <= 2), rules, &mut unlimited()).unwrap();
        let any_puzzle = |random: &mut Random| Anpanman { rules, ..Anpanman::generate(random, 4) };
        for_drawn(300, any_puzzle, |puzzle, _| {
            assert_round_trip(puzzle);
            let Some(value) = table.value(puzzle.position) else { return };
            let by_search = (1..=5).find(|&plies| ends_within(puzzle.position, rules, plies));
            assert_eq!(value.plies().filter(|&plies| plies <= 5), by_search);
            let solution = puzzle.solution_from(&table, &mut unlimited()).unwrap();
            assert_eq!(puzzle.certify(&solution.certificate.unwrap(), &mut unlimited()), Ok(solution.answer));
        });
    }
}

#[test]
fn every_recorded_position_has_its_recorded_value() {
    let table = Table::complete(Variant::default(), &mut unlimited()).unwrap();
    for row in fixture_table("anpanman/positions.tsv").into_iter().chain(fixture_table("anpanman/figure6-game.tsv")) {
        let puzzle: Anpanman = parse(&format!("{} {}", row[0], row[1]));
        assert_eq!(table.value(puzzle.position).unwrap().to_string(), row[2], "{row:?}");
    }
}

#[test]
fn the_classical_game_is_a_draw() {
    let start: Anpanman = parse("A dls/.../.../.../SLD");
    let table = start.table(&mut unlimited()).unwrap();
    assert_eq!(table.value(start.position), Some(Value::Draw));
    assert_eq!(Reachable::new(&table, start.position, AfterWin::Plain, &mut unlimited()).unwrap().count(), 4_199_950);
}

#[test]
fn wrong_strategies_are_rejected_for_their_fault() {
    let certify = |winner: Option<&str>, moves: serde_json::Value| {
        let strategy =
            serde_json::from_value(serde_json::json!({ "winner": winner, "line": [], "moves": moves })).unwrap();
        certified(&parse::<Anpanman>("A ..l/L../.../.../..."), &strategy)
    };
    let play = |played: &str| serde_json::json!({ "A ..l/L../.../.../...": played });
    assert_eq!(certify(Some("A"), play("A2-A1")), Ok(Answer::Yes));
    assert_fails(certify(Some("A"), play("A2-A3")), "no legal move");
    let blunder = serde_json::json!({
        "A ..l/L../.../.../...": "A2-B2", "A .../.Ll/.../.../...": "B2-B1", "A .l./.L./.../.../...": "B2-B1"
    });
    assert_fails(certify(Some("A"), blunder), "A2-B2; C1-B2: the game goes to the opponent");
    assert_fails(certify(Some("A"), serde_json::json!({})), "has no legal move");
    assert_fails(certify(Some("B"), play("A2-A1")), "goes to the opponent");
    assert_fails(certify(None, play("A2-A1")), "goes to the opponent");
}

#[test]
fn a_drawing_strategy_does_not_pass_for_a_win() {
    let drawn: Anpanman = parse("A .y./.../y.X/.../.Y.");
    let decision = decide(&drawn, core::Goal::Answer, &Budget::default());
    assert_eq!((decision.verdict(), decision.value()), (Answer::No.into(), None));
    let claim = strategy::Strategy { winner: Some(position::B), ..decision.certificate().unwrap().clone() };
    assert_fails(drawn.certify(&claim, &mut unlimited()), "circle");
}

#[test]
fn the_default_reading_may_be_named() {
    let start = "A qqq/.../.../.../QQQ";
    let named = parse::<Anpanman>(&format!("goal: at-once\ncollapse: exact\n{start}"));
    assert_eq!(named.write(), parse::<Anpanman>(start).write());
}

#[test]
fn each_fault_of_a_file_is_named_with_its_place() {
    assert_read_errors::<Anpanman>(&[
        ("C qqq/.../.../.../QQQ", "test:1:1: expected the side A or B"),
        ("A qqq/.../.../QQQ", "test:1:3: expected five rows"),
        ("A qqq/..../.../.../QQQ", "test:1:7: expected a row of three"),
        ("A qqq/.k./.../.../QQQ", "test:1:8: expected one of . L D S X Y Z Q"),
        ("A qqq/.../.../.../XXX", "test:1:3: side A needs one to three pieces"),
        ("A qqq/q../.../.../QQQ", "test:1:3: side B needs one to three pieces"),
        ("A qqq/.../.../.../QQQ\nmoves: a5-b4 B4-B3", "test:2:14: `B4-B3` is not a legal move"),
        ("A Lqq/.../.../.../...", "test:1:1: the game is over"),
    ]);
}

#[test]
fn puzzles_meet_their_order() {
    let flag = |name: &str| Anpanman::GENERATOR_SETTINGS.iter().find(|setting| setting.name == name).unwrap();
    let order = Settings::default().with(flag("count"), 4).with(flag("plies"), 3).with(flag("win"), "goal");
    let text = Anpanman::publish(&mut Random::new(12), 3, &order).unwrap().unwrap();
    let puzzles: Vec<Anpanman> = text.split("\n\n").map(parse).collect();
    assert_eq!(puzzles.iter().map(Problem::size).collect_vec(), [3; 4]);
    assert!(puzzles.iter().all(|it| ends_within(it.position, it.rules, 3) && !ends_within(it.position, it.rules, 1)));
    assert!(Anpanman::publish(&mut Random::new(12), 3, &order.with(flag("plies"), 2)).is_err());
}
