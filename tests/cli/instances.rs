//! `generate`, `reduce`, `solve`, `certify` and `show`, and the help.

use super::{Scratch, listed};

#[test]
fn every_problem_can_be_generated_solved_certified_and_drawn() {
    for problem in listed("problems") {
        let scratch = Scratch::new();
        let size = if problem == "anpanman" { "--size 3" } else { "" };
        scratch.run(&format!("generate {problem} --seed 0 {size} -o instance")).exits(0);
        let solved =
            scratch.run(&format!("solve {problem} instance --certificate proof.json --format json")).exits(0).json();
        assert_eq!(solved["answer"], "yes", "{problem}");
        scratch.run(&format!("certify {problem} instance proof.json")).exits(0).says("accepted");
        scratch.write("lie.json", &scratch.read("proof.json").replace(r#""answer": "yes""#, r#""answer": "no""#));
        scratch.run(&format!("certify {problem} instance lie.json")).exits(1).says("claims no, but proves yes");
        assert!(scratch.run(&format!("show {problem} instance")).exits(0).stdout.lines().count() > 1);
        for name in ["picture.svg", "picture.tex", "picture.html"] {
            scratch.run(&format!("show {problem} instance -o {name}")).exits(0);
        }
        roxmltree::Document::parse(&scratch.read("picture.svg")).unwrap();
    }
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn the_papers_example_pipes_from_reduce_to_solve() {
    let scratch = Scratch::new();
    scratch.fixture("iq/sat-paper-example.cnf", "example.cnf");
    let board = scratch.run("reduce sat-iq example.cnf").exits(0).stdout;
    let solved = scratch.feed("solve iq - --format json", &board).exits(0).json();
    assert_eq!((&solved["answer"], &solved["value"]), (&"yes".into(), &111.into()));
    assert_eq!(scratch.feed("solve iq - --turns 110 --format json", &board).exits(0).json()["answer"], "no");
    assert_eq!(scratch.feed("solve iq - --nodes 5 --format json", &board).exits(3).json()["answer"], "unknown");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_plan_with_one_move_changed_is_rejected() {
    let scratch = Scratch::new();
    scratch.fixture("iq/sat-paper-example.iq", "board.iq");
    scratch.run("solve iq board.iq --certificate plan.json").exits(0);
    for (old, new) in [("down", "up"), ("mark", "cancel"), ("capture", "left 1"), ("left 1", "right 1")] {
        scratch.write("changed.json", &scratch.read("plan.json").replacen(old, new, 1));
        scratch.run("certify iq board.iq changed.json").exits(1).says("rejected: turn ");
    }
    scratch.write("garbled.json", &scratch.read("plan.json").replacen("mark", "jump", 1));
    scratch.run("certify iq board.iq garbled.json").exits(2).says("garbled.json:5:").says("`jump` is not an action");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_graph_goes_out_and_in_as_dot() {
    let scratch = Scratch::new();
    scratch.write("true.qdimacs", "p cnf 2 1\ne 1 0\na 2 0\n-1 -2 0\n");
    for problem in ["geography", "hamilton"] {
        scratch.run(&format!("reduce qbf-{problem} true.qdimacs -o graph.dot")).exits(0);
        assert!(scratch.read("graph.dot").contains("digraph"));
        assert_eq!(scratch.run(&format!("solve {problem} graph.dot --format json")).exits(0).json()["answer"], "yes");
    }
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn bad_input_and_usage_exit_2_with_the_cause() {
    let scratch = Scratch::new();
    scratch.write("bad.cnf", "p cnf 2 1\n1 x 0\n");
    scratch.write("good.cnf", "p cnf 1 1\n1 0\n");
    for (line, cause) in [
        ("solve sat bad.cnf", "bad.cnf:2:3: expected a literal or 0, found `x`"),
        ("check sat-iq good.cnf bad.cnf", "bad.cnf:2:3"),
        ("solve sat missing.cnf", "missing.cnf: "),
        ("solve chess good.cnf", "there is no problem `chess`"),
        ("solve sat good.cnf --points 2", "--points does not apply to sat"),
        ("verify sat-iq --padded", "--padded does not apply to sat-iq"),
        ("verify sat-iq --evidence composed", "sat-iq offers no evidence `composed`"),
        ("verify sat-iq --shape round", "sat has the shapes"),
        ("verify sat-iq --size 0", "outside the limit"),
        ("show sat good.cnf -o x.png", "cannot draw this as `.png`"),
    ] {
        assert_eq!(scratch.run(line).exits(2).says(cause).stdout, "");
    }
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let scratch = Scratch::new();
    let completions = scratch.run("completions bash").exits(0).stdout;
    let commands = |help: &str| {
        let listing = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
        listing
            .map(|line| line.split_whitespace().next().unwrap().to_owned())
            .filter(|name| name != "help")
            .collect::<Vec<_>>()
    };
    let actions = commands(&scratch.run("gadgets --help").stdout).into_iter().map(|action| format!("gadgets {action}"));
    for command in commands(&scratch.run("--help").stdout).into_iter().chain(actions) {
        scratch.run(&format!("{command} --help")).exits(0).says("Example");
        assert!(completions.contains(command.rsplit(' ').next().unwrap()));
    }
}
