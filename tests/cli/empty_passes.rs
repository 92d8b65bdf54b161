//! A run that has tested next to nothing must not say "agrees".

use super::{SAT_TO_SAT, Scratch};

const TWO_FORMULAS: &str =
    "--generator 'read -r seed size; echo p cnf 1 2; echo 1 0; echo $((1 - 2 * (seed % 5 == 0))) 0'";

#[test]
fn a_strict_filter_is_met_by_drawing_again() {
    let filter = "--filter 'read -r p cnf variables clauses; echo skipping >&2; [ $((clauses % 5)) = 0 ]'";
    let summary =
        Scratch::new().run(&format!("{SAT_TO_SAT} --cases 20 --exec cat {filter} --format json")).exits(0).summary();
    assert_eq!([&summary["yes"], &summary["no"], &summary["skipped"]], [10, 10, 0]);
}

#[test]
fn a_filter_that_leaves_too_little_is_inconclusive() {
    let first_five = "--filter 'echo >> asked; [ $(wc -l < asked) -le 5 ]'";
    let run = Scratch::new().run(&format!("{SAT_TO_SAT} --cases 11 --jobs 1 --exec cat {first_five}"));
    run.exits(3).says("only 5 of 11 cases met the premise");
    Scratch::new().run(&format!("{SAT_TO_SAT} --time 1000 --exec cat --filter false")).exits(3).says("only 0 of");
    let few = r#"--filter 'head -n 1 | grep -q "cnf 0"'"#;
    Scratch::new().run(&format!("{SAT_TO_SAT} --exhaustive --exec cat {few}")).exits(3).says("cases are distinct");
}

#[test]
fn a_generator_is_balanced_and_its_distinct_cases_are_counted_across_shards() {
    let (scratch, line) = (Scratch::new(), format!("{SAT_TO_SAT} --cases 52 --exec cat {TWO_FORMULAS} --format json"));
    for shard in 1..=2 {
        scratch.write(&format!("{shard}.json"), &scratch.run(&format!("{line} --shard {shard}/2")).exits(0).stdout);
    }
    scratch.run("merge 1.json 2.json").exits(3).says("only 2 of 52 cases are distinct").says("variables 1");
    let summary = scratch.run(&line).exits(3).summary();
    assert_eq!(
        [&summary["distinct"], &summary["yes"], &summary["no"], &summary["sizes"]["1"]["cases"]],
        [2, 26, 26, 52]
    );
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_small_space_of_the_built_in_generator_is_no_fault() {
    let line = "verify --from ham-cycle --to ham-cycle --exec cat --seed 1 --cases 50 --size 2 --shape directed";
    Scratch::new().run(line).exits(0).says("few instances");
    assert_eq!(Scratch::new().run("verify sat-iq --cases 2 --format json").summary()["small_space"], false);
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn composed_evidence_does_not_take_the_sources_word() {
    for (reduction, problem) in [("hamilton-tsume", "hamilton"), ("geography-ostle", "geography")] {
        let scratch = Scratch::new();
        for (seed, truth, lie) in [(0, 10, 20), (1, 20, 10)] {
            scratch.run(&format!("generate {problem} --seed {seed} --size 8 -o case")).exits(0);
            let line = format!("check {reduction} case --evidence composed --source-solver");
            scratch.run(&format!("{line} 'exit {lie}'")).exits(1);
            scratch.run(&format!("{line} 'exit {truth}'")).exits(0).says("not solved blind");
        }
    }
    Scratch::new()
        .run("verify geography-ostle --cases 4 --evidence composed")
        .exits(0)
        .says("nothing was solved blind");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn an_exhaustive_run_that_is_cut_short_says_so() {
    for limit in ["--size 4 --time 0.5", "--size 1 --cases 12"] {
        let run = Scratch::new().run(&format!("verify sat-iq --exhaustive {limit}"));
        run.exits(3).says("the exhaustive run was cut short");
    }
    Scratch::new().run("verify sat-iq --exhaustive --size 1 --time 1000 --cases 13").exits(0);
}
