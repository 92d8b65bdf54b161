//! Users' programs as reductions, solvers, generators and filters.

use std::process::Command;

use super::{DROP_LAST, Run, SAT_TO_SAT, Scratch, clause_count};

/// Right only if no clause has more than three literals.
const KEEP_THREE: &str = r#"--exec "sed -E '1!s/^([^ ]+ [^ ]+ [^ ]+) .*/\\1 0/'""#;

#[test]
fn dropping_the_last_clause_is_caught_and_reordering_is_not() {
    let scratch = Scratch::new();
    let report = scratch.run(&format!("{SAT_TO_SAT} --cases 100 {DROP_LAST} --format json")).exits(1).json();
    let mismatch = &report["reductions"][0]["mismatches"][0];
    assert!(clause_count(&scratch.read(mismatch["file"].as_str().unwrap())) <= 3);
    shell(&scratch, mismatch["replay"].as_str().unwrap()).exits(1).says("mismatch");
    scratch.run(&format!(r#"{SAT_TO_SAT} --cases 40 --exec 'read -r header; echo "$header"; sort -r'"#)).exits(0);
}

#[test]
fn faults_that_only_large_formulas_show_are_caught_by_default() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/figures/faults.awk");
    for fault in
        ["wraps-from-variable-7", "reads-one-digit", "cuts-a-clause-of-six", "keeps-55-clauses", "keeps-28-uses"]
    {
        let line = format!("{SAT_TO_SAT} --fail-fast --shrink-time 0 --exec \"awk -v fault={fault} -f '{script}'\"");
        Scratch::new().run(&line).exits(1);
    }
}

#[test]
fn a_premise_keeps_out_what_the_proof_never_claimed() {
    Scratch::new().run(&format!("{SAT_TO_SAT} {KEEP_THREE} --shape three-distinct")).exits(0);
    Scratch::new().run(&format!("{SAT_TO_SAT} {KEEP_THREE}")).exits(1);
}

#[test]
fn the_shrinker_stays_inside_the_premise_and_cases_outside_it_are_counted() {
    let scratch = Scratch::new();
    let filter = r#"--filter '! grep -Eq "^(-?[0-9]+ )?0$"'"#;
    let report = scratch
        .run(&format!(r#"{SAT_TO_SAT} --cases 40 --exec 'echo p cnf 0 0' {filter} --format json"#))
        .exits(1)
        .json();
    assert!(report["reductions"][0]["redrawn"].as_u64() > Some(0));
    let smallest = scratch.read(report["reductions"][0]["mismatches"][0]["file"].as_str().unwrap());
    assert!(smallest.lines().skip(1).all(|clause| clause.split(' ').count() >= 3), "{smallest}");
}

#[test]
fn a_generator_and_a_solver_may_be_outside_too_and_the_target_unknown() {
    let generator = r#"--generator 'read -r seed size; echo p cnf 1 2; echo 1 0; echo $((1 - 2 * (seed % 2))) 0'"#;
    let solver = r#"--target-solver 'grep -q minus && exit 20; exit 10'"#;
    let line = format!("verify --from sat --to words --seed 1 --cases 20 {generator} --exec 'sed s/-/minus/'");
    Scratch::new().run(&format!("{line} {solver}")).exits(0).says("20 by the outside solver");
    assert_eq!(Scratch::new().run(&format!("{line} {solver} --format json")).summary()["unchecked"], 20);
    let lying = Scratch::new().run(&format!("{line} --target-solver 'exit 10'"));
    lying.exits(1).says("sat: no, but words: yes by the outside solver");
    Scratch::new().run(&line).exits(2).says("--target-solver");
}

#[test]
fn a_program_that_misbehaves_gives_no_verdict() {
    for (flags, report) in [
        ("--exec 'echo oops >&2; exit 7'", "exit status: 7, not 0; its standard error:\n    oops"),
        ("--exec 'kill -KILL $$'", "crashed or ended with signal: 9"),
        ("--exec 'echo hello'", "printed nonsense: its output:1:1"),
        ("--exec yes", "flooded its output"),
        ("--exec 'sleep 100' --timeout 0.2", "hung"),
        ("--exec cat --source-solver 'echo s SATISFIABLE; exit 1'", "ended with exit status: 1, not 10 or 20"),
        ("--exec cat --source-solver 'echo s SATISFIABLE; exit 20'", "--source-solver program answered both"),
        ("--exec 'echo p cnf 1 1; echo 1 0; echo -1 0'", "printed nonsense"),
        ("--exec cat --filter 'echo NameError: x >&2; exit 1'", "--filter program crashed"),
        ("--exec cat --filter 'exit 2'", "not 0 or 1"),
        ("--exec cat --generator true", "--generator program printed nonsense"),
    ] {
        Scratch::new()
            .run(&format!("verify --from sat --to sat --cases 2 {flags}"))
            .exits(3)
            .says(report)
            .says("2 cases failed to run");
    }
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
fn a_solver_may_answer_as_z3_or_clasp_does_and_read_a_file() {
    let scratch = Scratch::new();
    scratch.write("true.cnf", "p cnf 1 1\n1 0\n");
    for (solver, code, words) in [
        ("echo c hello; echo s SATISFIABLE", 0, "sat: yes by the outside solver"),
        ("echo sat", 0, "agree"),
        ("exit 30", 0, "agree"),
        ("echo s UNSATISFIABLE", 1, "sat: no by the outside solver"),
        ("echo s cnf 0 1 1", 1, "mismatch"),
        ("echo s UNKNOWN", 3, "exited with 0 and no answer"),
        ("case $REDUCTIO_FILE in *.cnf) cmp $REDUCTIO_FILE true.cnf </dev/null && exit 10; esac", 0, "agree"),
    ] {
        scratch.run(&format!("check sat-iq true.cnf --source-solver '{solver}'")).exits(code).says(words);
    }
}

#[test]
fn what_a_reader_doubts_in_a_programs_output_is_shown() {
    let (scratch, exec) = (Scratch::new(), r#"--exec "sed '1s/[0-9]*$/999/'""#);
    let run = scratch.run(&format!("{SAT_TO_SAT} --cases 4 {exec} --format json")).exits(0).says("warning: sat-to-sat");
    assert!(run.summary()["warnings"][0].as_str().unwrap().starts_with("the --exec program: its output:1:"));
    scratch.write("a.cnf", "p cnf 1 1\n1 0\n");
    scratch.run(&format!("check --from sat --to sat {exec} a.cnf")).exits(0).says("warning: a.cnf: the --exec program");
    let generator = "--generator 'echo p cnf 1 9; echo 1 0'";
    scratch.run(&format!("{SAT_TO_SAT} --cases 1 --exec cat {generator}")).says("warning: sat-to-sat: the --generator");
}

#[test]
fn hostile_names_and_output_stay_text() {
    let scratch = Scratch::new();
    let out = "-<script>alert(1)<\\/script>'\"$(touch pwned)\x1b[2J";
    let exec = r#"sed '1!{$d;}' # <script>"#;
    let flags = [format!("--out={out}"), "--exec".to_owned(), exec.to_owned()];
    let flags = shlex::try_join(flags.iter().map(String::as_str)).unwrap();
    let solver = r#"--source-solver 'printf "</script><script>\033\001" >&2; test $(wc -l) -lt 8 && exit 20'"#;
    let line = format!("{SAT_TO_SAT} --cases 40 {flags} {solver} --junit report.xml --html report.html");
    assert!(!scratch.run(&line).exits(1).says("</script><script>").stdout.contains('\x1b'));
    let (xml, html) = (scratch.read("report.xml"), scratch.read("report.html"));
    let junit = roxmltree::Document::parse(&xml).unwrap();
    assert!(
        junit
            .descendants()
            .any(|node| node.has_tag_name("failure") && node.text().is_some_and(|text| text.contains("<script>alert")))
    );
    assert!(html.contains("&lt;script&gt;alert") && !html.contains('\x1b'));
    assert_eq!(html.matches("<script").count(), 1);
    let report = scratch.run(&format!("{line} --format json")).json();
    shell(&scratch, report["reductions"][0]["mismatches"][0]["replay"].as_str().unwrap()).exits(1).says("mismatch");
    assert!(!scratch.path("pwned").exists());
}

fn shell(scratch: &Scratch, command: &str) -> Run {
    Command::new("sh").args(["-c", command]).current_dir(scratch.path("")).output().unwrap().into()
}
