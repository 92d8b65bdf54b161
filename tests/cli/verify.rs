//! `verify`, `check` and `merge` on the built-in reductions.

use super::{Scratch, clause_count, listed};

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn every_sound_reduction_decides_both_answers_by_solving() {
    let summaries = |words: &str, exit| {
        let report = Scratch::new().run(&format!("verify --seed 1 --format json {words}")).exits(exit).json();
        report["reductions"].as_array().unwrap().clone()
    };
    let all = summaries("--cases 1 --size 1", 3);
    assert_eq!(all.iter().map(|summary| summary["name"].as_str().unwrap()).collect::<Vec<_>>(), listed("reductions"));
    for name in listed("reductions") {
        // A board of three variables takes seconds.
        let size = if name == "qbf-tsume" { "--size 2" } else { "" };
        let solved = &summaries(&format!("{name} --cases 4 {size}"), 0)[0]["evidence"]["solved"];
        assert!(["yes", "no"].iter().all(|answer| solved[answer].as_u64() > Some(0)), "{name}: {solved}");
    }
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn the_report_does_not_depend_on_the_number_of_jobs() {
    let report = |jobs| {
        Scratch::new()
            .run(&format!("verify sat-iq:paper-k --seed 3 --cases 60 --jobs {jobs} --format json"))
            .exits(1)
            .stdout
    };
    assert_eq!(report(1), report(4));
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_mismatch_is_shrunk_saved_replayed_and_run_first_next_time() {
    for (variant, most_clauses) in [("paper-k", 3), ("parallel-doors", 8)] {
        let scratch = Scratch::new();
        let report =
            scratch.run(&format!("verify sat-iq:{variant} --seed 1 --cases 40 --size 4 --format json")).exits(1).json();
        let mismatches = report["reductions"][0]["mismatches"].as_array().unwrap();
        let (file, replay) = (mismatches[0]["file"].as_str().unwrap(), mismatches[0]["replay"].as_str().unwrap());
        assert!(clause_count(&scratch.read(file)) <= most_clauses);
        let findings = file.strip_suffix(".cnf").unwrap();
        assert!(scratch.read(&format!("{findings}/answers.txt")).starts_with("sat: no\niq: yes"));
        scratch.run(&format!("solve iq {findings}/iq.iq")).exits(0).says("yes");
        let arguments = shlex::try_join(shlex::split(replay).unwrap()[1..].iter().map(String::as_str)).unwrap();
        let result = &scratch.run(&format!("{arguments} --format json")).exits(1).json()["results"][0];
        assert_eq!(
            [&result["source"], &result["target"], &result["outcome"], &result["evidence"]],
            ["no", "yes", "mismatch", "solved"]
        );
        scratch.run(&format!("check sat-iq {file}")).exits(0).says("agree");
        let again = scratch.run(&format!("verify sat-iq:{variant} --cases 0 --format json")).exits(1).json();
        assert_eq!(
            (&again["reductions"][0]["saved"], &again["reductions"][0]["cases"]),
            (&mismatches.len().into(), &0.into())
        );
    }
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn all_sets_of_proper_clauses_on_three_variables_agree() {
    let report =
        Scratch::new().run("verify sat-iq --exhaustive --size 3 --shape three-distinct --format json").exits(0).json();
    // The 255 sets, of which one is unsatisfiable, and the empty formula on none to three variables.
    assert_eq!((&report["reductions"][0]["yes"], &report["reductions"][0]["no"]), (&(254 + 4).into(), &1.into()));
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_run_that_decides_too_little_is_inconclusive() {
    let scratch = Scratch::new();
    scratch.run("verify sat-iq --cases 1 --seed 1").exits(3).says("no NO case was decided");
    scratch.run("verify sat-iq --cases 20 --seed 1 --nodes 10").exits(3).says("cases are undecided").says("--nodes 10");
    scratch.run("verify sat-iq --time 0").exits(3);
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn shards_that_share_a_folder_merge_into_the_unsharded_report() {
    let command = "verify sat-iq:paper-k --seed 2 --cases 60 --size 3 --format json";
    let (whole, scratch) = (Scratch::new().run(command).exits(1).json(), Scratch::new());
    for shard in 1..=3 {
        scratch.write(&format!("{shard}.json"), &scratch.run(&format!("{command} --shard {shard}/3")).stdout);
    }
    let merged = scratch.run("merge 3.json 1.json 2.json --format json").exits(1).json();
    for key in ["cases", "yes", "no", "undecided", "skipped", "mismatched", "evidence", "sizes", "mismatches"] {
        assert_eq!(merged["reductions"][0][key], whole["reductions"][0][key], "{key}");
    }
    scratch.run("merge 1.json 3.json").exits(2).says("missing shards: 2/3");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn what_other_programs_leave_among_the_saved_cases_is_passed_over() {
    let scratch = Scratch::new();
    std::fs::create_dir_all(scratch.path("reductio-out/sat-iq/old.cnf")).unwrap();
    scratch.write("reductio-out/sat-iq/._a.cnf", "\0\u{5}\u{16}\u{7}Mac OS X");
    scratch.write("reductio-out/sat-iq/a.cnf", "p cnf 1 1\n1 0\n");
    assert_eq!(scratch.run("verify sat-iq --cases 2 --size 2 --format json").exits(0).summary()["saved"], 1);
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn junit_gives_every_suite_and_case_its_time() {
    let scratch = Scratch::new();
    scratch.run("verify sat-iq:paper-k --seed 1 --cases 20 --size 2 --junit junit.xml").exits(1);
    let xml = scratch.read("junit.xml");
    let junit = roxmltree::Document::parse(&xml).unwrap();
    let timed = junit.descendants().filter(|node| node.tag_name().name().starts_with("test"));
    let times: Vec<f64> = timed.map(|node| node.attribute("time").unwrap().parse().unwrap()).collect();
    assert!(times.len() >= 4 && times[0] == times[1] && times[1] == times[2], "{xml}");
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn every_file_that_was_once_misread_gives_its_right_result() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/faults");
    for row in std::fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let [file, problem, wanted] = row.split('\t').collect::<Vec<_>>()[..3] else { panic!("{row}") };
        let scratch = Scratch::new();
        scratch.fixture(&format!("faults/{file}"), file);
        let run = scratch.run(&format!("solve {problem} {file}"));
        let found = if run.code == 2 { "refused" } else { run.stdout.lines().next().unwrap() };
        assert!(wanted.split('|').any(|it| it == found), "{file}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn any_reductions_whose_ends_meet_can_be_chained() {
    let scratch = Scratch::new();
    scratch.write("f", "p cnf 1 2\n1 0\n-1 0\n");
    let board = scratch.run("reduce qbf-geography f --then geography-ostle --points 2").exits(0).stdout;
    assert_eq!(board, scratch.run("reduce qbf-ostle f --points 2").stdout);
    scratch.run("check sat-iq f --then geography-ostle").exits(2).says("sat-iq ends in iq, but geography-ostle starts");
    scratch.run("verify --then sat-iq").exits(2);
    if cfg!(unix) {
        let line = "check --from sat --to qbf --exec cat --then qbf-geography --then geography-ostle f";
        scratch.run(line).exits(0).says("(sat: no, qbf: no, geography: no, ostle: no;");
    }
    let line =
        "verify qbf-geography:no-parity --then geography-ostle --seed 1 --size 2 --fail-fast --evidence composed";
    let summary = scratch.run(&format!("{line} --format json")).exits(1).summary();
    assert_eq!(summary["name"], "qbf-geography:no-parity+geography-ostle");
    let replay = summary["mismatches"][0]["replay"].as_str().unwrap();
    scratch.run(replay.split_once(' ').unwrap().1).exits(1).says("qbf-geography:no-parity: qbf: ");
}
