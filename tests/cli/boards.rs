//! Files of boards, and the budgets of rules files.

use super::Scratch;

const SOKOBAN: &str = include_str!("../../examples/rules/sokoban.toml");

pub(super) fn with_sokoban() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("sokoban.toml", SOKOBAN);
    scratch
}

fn with_moves(moves: &str) -> Scratch {
    let scratch = Scratch::new();
    let rest = "wall = '#'\nfloor = '.'\nagent = '@'\nmarks = { x = {} }\ngoal = 'some @ on x'";
    scratch.write("game.toml", &format!("moves = ['{moves}']\n{rest}"));
    scratch
}

#[test]
fn a_level_is_read_as_collections_have_it_and_a_collection_is_refused() {
    let scratch = with_sokoban();
    for name in ["run-length", "space-line", "title"] {
        scratch.fixture(&format!("rules/levels/{name}.xsb"), "level.xsb");
        assert_eq!(scratch.run("solve sokoban.toml level.xsb --format json").exits(0).json()["answer"], "yes");
    }
    scratch.fixture("rules/levels/two-levels.xsb", "two.xsb");
    scratch.run("solve sokoban.toml two.xsb").exits(2).says("two.xsb:7:1").says("a collection of 2 levels");
    for (level, answer) in [(1, "yes"), (2, "no")] {
        let solve = format!("solve sokoban.toml two.xsb --level {level} --certificate {level}.json --format json");
        assert_eq!(scratch.run(&solve).exits(0).json()["answer"], answer);
        scratch.run(&format!("certify sokoban.toml two.xsb {level}.json --level {level}")).exits(0);
    }
    scratch.run("solve sat two.xsb --level 1").exits(2).says("--level does not apply to sat");
}

#[test]
fn the_budgets_bind_while_one_position_is_matched() {
    let scratch = with_moves("@ (.)* (.)* (.)* . -> . {1} {2} {3} @");
    scratch.write("line.txt", &format!("@{}#x", ".".repeat(1900)));
    for (flag, reason) in [("--nodes 100", "node budget"), ("--memory 2", "memory budget"), ("--timeout 0.1", "time")] {
        scratch.run(&format!("solve game.toml line.txt {flag}")).exits(3).says(reason);
    }
}

#[test]
fn the_budgets_bind_while_the_distances_to_the_marks_are_found() {
    let scratch = with_sokoban();
    scratch.write("hall.txt", &format!("@$.597-|{}", ["600-"; 599].join("|")));
    let spent = scratch.run("solve sokoban.toml hall.txt --nodes 100 --format json").exits(3).json();
    assert_eq!(spent["nodes"], 101);
}
