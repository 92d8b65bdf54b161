//! What a mismatch is shrunk to, and what is said when it is not.

use itertools::Itertools;

use super::{DROP_LAST, SAT_TO_SAT, Scratch, clause_count};

#[test]
fn a_generators_mismatch_stays_one_that_it_prints() {
    let generator = r#"--generator 'read -r seed size; echo p cnf $((size + 1)) $((size + 3)); \
        for v in $(seq $size); do echo $v $((v + 1)) 0; done; echo -1 2 0; echo 1 -2 0; echo $((1 - seed % 2 * 2)) -2 0'"#;
    let (scratch, line) = (Scratch::new(), format!("{SAT_TO_SAT} --cases 10 --size 9 {generator}"));
    let mismatch = &scratch.run(&format!("{line} {DROP_LAST} --format json")).exits(1).summary()["mismatches"][0];
    assert_eq!(mismatch["instance"], "p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n");
    assert!(clause_count(&scratch.read(mismatch["original"].as_str().unwrap())) > 4);
    // This is right for clauses of two literals, and for no others.
    let mended = r#"--exec "sed -E '1!s/^([^ ]+ )?0$/1 -1 0/'""#;
    assert_eq!(scratch.run(&format!("{line} {mended} --format json")).exits(0).summary()["saved"], 1);
}

#[test]
fn a_mismatch_that_does_not_repeat_is_called_flaky() {
    let exec = "--exec 'echo >> runs; [ $(wc -l < runs) = 2 ] && echo p cnf 0 0 || cat'";
    let run = Scratch::new().run(&format!("{SAT_TO_SAT} --cases 4 --jobs 1 {exec}")).exits(1).says("flaky");
    assert!(!run.stdout.contains("shrunk to"));
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn the_listed_cases_differ_in_more_than_their_names() {
    let summary = Scratch::new().run("verify sat-iq:paper-k --seed 1 --format json").exits(1).summary();
    let mismatches = summary["mismatches"].as_array().unwrap();
    let widths = |text: &str| text.lines().map(|line| line.split(' ').count()).sorted().collect_vec();
    assert!(mismatches.iter().map(|mismatch| widths(mismatch["instance"].as_str().unwrap())).all_unique());
    assert!(mismatches.iter().any(|mismatch| mismatch["cases"].as_array().unwrap().len() > 1));
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn failing_fast_ends_the_run_and_shrinking_has_a_time_limit() {
    let line = "verify sat-iq:paper-k sat-iq --seed 1 --cases 1000000 --fail-fast";
    let report = Scratch::new().run(&format!("{line} --format json")).exits(1).json();
    assert_eq!(report["reductions"][0]["mismatches"].as_array().unwrap().len(), 1);
    assert_eq!([&report["reductions"][1]["cases"]], [0]);
    Scratch::new().run(&format!("{line} --shrink-time 0")).exits(1).says("shrinking ran out of time");
}
