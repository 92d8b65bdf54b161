//! Kits of the games that need no Python. `python/tests/test_kits.py` has the others.

use super::Scratch;

#[test]
fn each_source_is_laid_and_both_answers_are_solved_blind() {
    let scratch = Scratch::with_examples();
    for (kit, from) in [("slimetrail", "geography"), ("rush-hour", "ncl")] {
        let line = format!("verify --gadgets kits/{kit}.toml --from {from} --cases 12 --seed 1 --format json");
        let solved = &scratch.run(&line).exits(0).summary()["evidence"]["solved"];
        assert!(solved["yes"] != 0 && solved["no"] != 0, "{kit}: {solved}");
    }
    // A campaign would meet larger boards, and wait for the kit's whole check.
    let check = "check --gadgets kits/konane.toml --from pos-cnf - --evidence solved";
    for (clauses, answer) in [("1 0\n1 2 0\n", "konane: yes"), ("1 0\n2 0\n", "konane: no")] {
        scratch.feed(check, &format!("p cnf 2 2\n{clauses}")).exits(0).says(answer);
    }
}

#[test]
fn a_campaign_blames_the_broken_tile() {
    let run = Scratch::with_examples().run("verify --gadgets kits/broken/slimetrail.toml --seed 1 --fail-fast");
    run.exits(1).says("red-merge");
}

#[test]
fn reduce_prints_a_board_or_names_the_missing_shape() {
    let (scratch, reduce) = (Scratch::with_examples(), "reduce --gadgets kits/slimetrail.toml --from geography -");
    for (edges, answer) in [("edge 0 1\n", "yes"), ("edge 0 1\nedge 1 2\n", "no")] {
        let board = scratch.feed(reduce, &format!("vertices 3\nstart 0\n{edges}")).exits(0).stdout;
        assert_eq!(scratch.feed("solve rules/slimetrail.toml - --format json", &board).json()["answer"], answer);
    }
    scratch.feed(reduce, "vertices 3\nstart 0\nedge 0 1\nedge 1 2\nedge 2 0\n").exits(2).says("bipartite");
    scratch.run("verify --gadgets kits/slimetrail.toml --from sat").exits(2).says("starts from geography");
}

#[test]
fn a_failure_reaches_every_report() {
    let scratch = Scratch::with_examples();
    scratch
        .run("gadgets check kits/broken/rush-hour.toml --junit junit.xml --html page.html")
        .exits(1)
        .says("blame: and");
    assert!(scratch.read("junit.xml").contains("<failure") && scratch.read("page.html").contains("blame: and"));
}
