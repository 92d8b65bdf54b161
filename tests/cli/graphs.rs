//! Graphs as other programs write them.

use super::Scratch;

#[test]
fn each_file_gives_its_answer_without_a_warning() {
    for (file, question, answer) in [
        ("dimacs-node-lines.clq", "independent-set --k 2", "yes"),
        ("dimacs-node-lines.clq", "independent-set --k 3", "no"),
        ("dimacs-geometry.col", "colouring --k 2", "no"),
        ("pace-ds.gr", "dominating-set --k 3", "yes"),
        ("pace-ds.gr", "dominating-set --k 2", "no"),
        ("sparse6.s6", "ham-cycle", "yes"),
        ("digraph6.d6", "ham-cycle", "yes"),
        ("tsplib-edges.hcp", "ham-cycle", "yes"),
        ("node-link-edges.json", "colouring --k 3", "yes"),
        ("node-link-edges.json", "colouring --k 2", "no"),
        ("edges.edgelist", "colouring --k 4", "yes"),
        ("edges.edgelist", "colouring --k 3", "no"),
        ("dot-layout-seed.dot", "colouring --k 3", "yes"),
        ("doubled-k4.col", "colouring", "no"),
        ("directed.col", "ham-cycle", "no"),
        ("k4.col", "colouring", "yes"),
    ] {
        let scratch = Scratch::new();
        scratch.fixture(&format!("graphs/{file}"), file);
        let run = scratch.run(&format!("solve {question} {file} --format json")).exits(0);
        assert_eq!((&run.json()["answer"], &*run.stderr), (&answer.into(), ""), "{question} {file}");
    }
}

#[cfg(unix)]
#[test]
fn edges_listed_both_ways_are_counted_once() {
    let scratch = Scratch::new();
    scratch.fixture("graphs/doubled-k4.col", "doubled.col");
    scratch.fixture("graphs/k4.col", "k4.col");
    let check = "check --from ham-cycle --to ham-cycle --exec 'cat k4.col' --claim parsimonious doubled.col";
    scratch.run(check).exits(0).says("agree");
}
