use std::path::Path;

use itertools::Itertools;

use super::Rulebook;
use crate::core::{Answer, Budget, Family, Goal, Instance, ProblemKind, Settings, Shapes, Source};
use crate::testing::{assert_fails, fixture_table, for_all};

fn game(name: &str) -> ProblemKind {
    super::kind(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("examples/rules/{name}.toml"))).unwrap()
}

fn board(name: &str, rows: &str) -> Instance {
    game(name).read(&Source::new("board", rows.replace('/', "\n")), &Settings::default()).unwrap()
}

/// The certified answer, and the value.
fn solved(instance: &Instance, goal: Goal) -> (bool, Option<u64>) {
    let decision = instance.decide(goal, &Budget::default());
    assert!(decision.certificate().is_some(), "{:?}", decision.solution.err());
    (decision.verdict() == Answer::Yes.into(), decision.value())
}

#[test]
fn every_recorded_board_has_its_answer_and_its_value() {
    for row in fixture_table("rules/boards.tsv") {
        let instance = board(&row[0], &row[3].replace('%', "#"));
        assert_eq!(solved(&instance, Goal::Shortest), (row[1] == "yes", row[2].parse().ok()), "{row:?}");
        assert_eq!(solved(&instance, Goal::Answer).0, row[1] == "yes", "{row:?}");
    }
}

/// The outcomes are from Breuker, Uiterwijk and van den Herik (2000): whether Vertical wins when he starts.
#[test]
fn domineering_and_clobber_have_their_published_outcomes() {
    for (rows, outcomes) in (1..).zip(["nnnnn", "yyyny", "yyynn", "yyyyy"]) {
        for (columns, outcome) in (1..).zip(outcomes.chars()) {
            let empty = vec![".".repeat(columns); rows].join("/");
            assert_eq!(solved(&board("domineering", &empty), Goal::Answer).0, outcome == 'y', "{rows} x {columns}");
        }
    }
    for pairs in 1..=8 {
        assert_eq!(solved(&board("clobber", &"BW".repeat(pairs)), Goal::Answer).0, pairs != 3, "{pairs}");
    }
}

#[test]
fn strides_and_dead_cells_change_no_answer() {
    for name in ["sokoban", "push-1", "pushpush", "pull", "rush-hour", "konane"] {
        let (kind, mut answers) = (game(name), [0; 2]);
        let draw = |random: &mut _| kind.generator().unwrap().generate(random, 4, Family::Plain, &Shapes::default());
        for_all(300, draw, |instance, _| {
            let is_yes = solved(&instance, Goal::Answer).0;
            assert_eq!(is_yes, solved(&instance, Goal::Shortest).0);
            assert_eq!(board(name, &instance.text()).text(), instance.text());
            answers[usize::from(is_yes)] += 1;
        });
        assert!(answers.iter().all(|&count| count >= 10), "{name}: {answers:?}");
    }
}

fn rules(moves: &str, rest: &str) -> Result<Rulebook, crate::InputError> {
    Rulebook::read(&Source::new("f", format!("wall = '#'\nfloor = '.'\nmoves = ['{moves}']\n{rest}")))
}

#[test]
fn each_fault_of_a_rule_is_named_with_its_place() {
    for (moves, rest, fault) in [
        ("@ . -> @", "", "f:3:15: the sides have different lengths: 2 and 1 cells"),
        ("@ (.)* $ -> @ $", "", "f:3:20: the sides have different lengths: 3 and 2 cells, for some number of repeats"),
        ("@ # -> . @", "", "f:3:20: this rewrites a wall, and so the edge"),
        ("@ ([#$]) -> {1} @", "", "f:3:27: this rewrites a wall"),
        ("@ ([.#])* -> @ {1}", "", "f:3:13: this group could repeat for ever"),
        ("# -> #", "", "would match off the board"),
        ("@. -> .@", "", "f:3:11: unknown symbol `@.`"),
        ("@ x -> . @", "marks = { x = {} }", "f:3:13: unknown symbol `x`: it is a mark"),
        ("@ . -> . a", "symbols = '@'", "f:3:20: unknown symbol `a`"),
        ("@ . -> . @", "marks = { x = {} }\ngoal = 'some $ on x'", "f:5:8: unknown symbol `$`"),
        ("@ (. -> . @", "", "f:3:13: this group is never closed"),
        ("@ . -> {1} @", "", "f:3:18: there is no group `1`"),
        ("up: @ . -> . @", "", "f:3:11: unknown direction `up`"),
        ("@ . . @", "", "expected ` -> `"),
        ("@ . -> . @", "gaol = ''", "f:4:1: unknown field `gaol`"),
    ] {
        assert_fails(rules(moves, rest), fault);
    }
    assert_fails(
        game("push-1").read(&Source::new("f", "; a level\n@.\n.?"), &Settings::default()),
        "f:3:2: unknown symbol `?`",
    );
}

#[test]
fn no_string_of_pattern_words_panics_or_moves_a_piece_off_the_board() {
    let words = [
        "@", ".", "#", "$", "(", ")", ")*", "(.)*", "(@", ".)*", "([#$])", "[.$]", "{1}", "{2}", "{1:.}", "->",
        "east:", "é",
    ];
    let draw = |random: &mut crate::Random| {
        let length = random.within(1..=4);
        let mut side = || {
            (0..length)
                .map(|_| words[if random.one_in(2) { random.below(4) } else { random.below(words.len()) }])
                .join(" ")
        };
        format!("{} -> {}", side(), side())
    };
    let mut accepted = 0;
    for_all(20_000, draw, |moves, _| {
        let Ok(book) = rules(&moves, "symbols = '@$é'") else { return };
        let (field, start) = super::Field::new(&book, &["@.$.".chars().collect(), ".#é@".chars().collect()]);
        assert!(field.successors(&start).iter().flatten().all(|placed| placed.cell() < 8 && placed.cell() != 5));
        accepted += 1;
    });
    assert!(accepted >= 200, "{accepted}");
}
