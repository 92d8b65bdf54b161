//! Users' programs as reductions, solvers, generators and filters; and the end of a campaign by a signal.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use super::{BINARY, Run, Scratch, clause_count};

const SAT_TO_SAT: &str = "verify --from sat --to sat --seed 1";
const DROP_LAST: &str = r#"--exec "sed '1!{$d;}'""#;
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
fn a_premise_keeps_out_what_the_proof_never_claimed() {
    Scratch::new().run(&format!("{SAT_TO_SAT} {KEEP_THREE} --shape three-distinct")).exits(0);
    Scratch::new().run(&format!("{SAT_TO_SAT} {KEEP_THREE}")).exits(1);
}

#[test]
fn the_shrinker_stays_inside_the_premise_and_skipped_cases_are_counted() {
    let scratch = Scratch::new();
    let filter = r#"--filter '! grep -Eq "^(-?[0-9]+ )?0$"'"#;
    let report = scratch
        .run(&format!(r#"{SAT_TO_SAT} --cases 40 --exec 'echo p cnf 0 0' {filter} --format json"#))
        .exits(1)
        .json();
    assert!(report["reductions"][0]["skipped"].as_u64() > Some(0));
    let smallest = scratch.read(report["reductions"][0]["mismatches"][0]["file"].as_str().unwrap());
    assert!(smallest.lines().skip(1).all(|clause| clause.split(' ').count() >= 3), "{smallest}");
}

#[test]
fn a_generator_and_a_solver_may_be_outside_too_and_the_target_unknown() {
    let generator = r#"--generator 'read -r seed size; echo p cnf 1 2; echo 1 0; echo $((1 - 2 * (seed % 2))) 0'"#;
    let solver = r#"--target-solver 'grep -q minus && exit 20; exit 10'"#;
    let line = format!("verify --from sat --to words --seed 1 --cases 20 {generator} --exec 'sed s/-/minus/'");
    Scratch::new().run(&format!("{line} {solver}")).exits(0);
    Scratch::new().run(&format!("{line} --target-solver 'exit 10'")).exits(1);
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
        (
            "--exec cat --source-solver 'echo s SATISFIABLE'",
            "--source-solver program crashed or ended with exit status: 0, not 10 or 20",
        ),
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
fn no_child_outlives_its_case() {
    let scratch = Scratch::new();
    scratch.run("verify --from sat --to sat --cases 2 --exec 'sleep 1000 & echo $! >> children; cat'").exits(0);
    // A killed process may linger as a zombie until something reaps it.
    let is_zombie = |pid: &str| fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z "));
    let is_running =
        |pid: &str| test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_ok() && !is_zombie(pid);
    wait_until(|| !scratch.read("children").lines().any(is_running));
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

#[test]
fn a_signal_ends_a_campaign_with_its_partial_report() {
    for signal in [Signal::INT, Signal::TERM] {
        let scratch = Scratch::new();
        let child =
            start(&scratch, "verify --from sat --to sat --time 1000 --jobs 1 --exec 'echo >> runs; cat' --format json");
        wait_until(|| fs::read(scratch.path("runs")).is_ok_and(|runs| runs.len() > 3));
        kill_process(Pid::from_child(&child), signal).unwrap();
        let report = Run::from(child.wait_with_output().unwrap()).exits(3).json();
        assert!(report["reductions"][0]["interrupted"] == true && report["reductions"][0]["cases"].as_u64() >= Some(3));
    }
}

#[test]
fn a_mismatch_survives_a_kill() {
    let scratch = Scratch::new();
    let mut child = start(&scratch, "verify sat-iq:paper-k --time 1000 --jobs 1 --seed 1");
    let is_case =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().to_string_lossy().starts_with("case-");
    wait_until(|| {
        fs::read_dir(scratch.path("reductio-out/sat-iq-paper-k")).is_ok_and(|mut entries| entries.any(is_case))
    });
    child.kill().unwrap();
    child.wait().unwrap();
    scratch.run("verify sat-iq:paper-k --cases 0").exits(1);
}

fn shell(scratch: &Scratch, command: &str) -> Run {
    Command::new("sh").args(["-c", command]).current_dir(scratch.path("")).output().unwrap().into()
}

fn start(scratch: &Scratch, line: &str) -> Child {
    Command::new(BINARY)
        .args(shlex::split(line).unwrap())
        .current_dir(scratch.path(""))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The limit only keeps a broken build from hanging the suite.
#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    assert!((0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10))).any(|_| condition()));
}
