//! However a campaign ends, its report or its saved cases remain, and its children do not.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use super::{BINARY, Run, SAT_TO_SAT, Scratch};

/// Its fourth run starts a grandchild, and then hangs.
const HANGS: &str = "--time 1000 --jobs 1 --timeout 1000 --format json --exec 'echo >> runs; \
    [ $(wc -l < runs) -lt 4 ] || { sleep 1000 & echo $! $$ $REDUCTIO_FILE > draft; mv draft children; wait; }; cat'";

#[test]
fn no_child_outlives_its_case() {
    let scratch = Scratch::new();
    scratch.run("verify --from sat --to sat --cases 2 --exec 'sleep 1000 & echo $! >> children; cat'").exits(0);
    await_the_end_of_the_children(&scratch);
}

#[test]
fn signals_end_a_campaign_with_its_partial_report() {
    for signals in [&[Signal::INT][..], &[Signal::TERM], &[Signal::HUP], &[Signal::TERM, Signal::INT, Signal::TERM]] {
        let scratch = Scratch::new();
        let child = start(&scratch, &format!("{SAT_TO_SAT} {HANGS}"));
        wait_until(|| scratch.path("children").exists());
        signals.iter().for_each(|&signal| kill_process(Pid::from_child(&child), signal).unwrap());
        let summary = Run::from(child.wait_with_output().unwrap()).exits(3).summary();
        assert!(summary["interrupted"] == true && summary["cases"] == 3, "{summary}");
        await_the_end_of_the_children(&scratch);
    }
}

#[test]
fn a_hangup_that_nohup_ignores_stays_ignored() {
    let scratch = Scratch::new();
    let line = format!("trap '' HUP; exec {BINARY} {SAT_TO_SAT} --cases 4 --exec 'kill -HUP $PPID; cat'");
    Run::from(Command::new("sh").args(["-c", &line]).current_dir(scratch.path("")).output().unwrap()).exits(0);
}

#[test]
fn the_children_and_their_input_go_even_when_the_campaign_is_killed() {
    let scratch = Scratch::new();
    let mut child = start(&scratch, &format!("{SAT_TO_SAT} {HANGS}"));
    wait_until(|| scratch.path("children").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    await_the_end_of_the_children(&scratch);
}

#[test]
fn an_interrupted_shrink_says_so() {
    // The filter is asked again only by the shrinker.
    let filter = "--filter 'echo >> asked; [ $(wc -l < asked) -le 2 ] || { kill -INT $PPID; sleep 1000; }'";
    let run = Scratch::new().run(&format!("{SAT_TO_SAT} --cases 2 --jobs 1 --exec 'echo p cnf 0 0' {filter}"));
    assert!(!run.exits(1).says("shrinking was interrupted").stdout.contains("shrunk to"));
}

#[test]
#[cfg_attr(not(feature = "papers"), ignore = "it uses the papers")]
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

/// The file `children` names processes by number, and files by path.
#[track_caller]
fn await_the_end_of_the_children(scratch: &Scratch) {
    // A killed process may linger as a zombie until something reaps it.
    let is_zombie = |pid: &str| fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z "));
    let exists = |word: &str| match word.parse() {
        Ok(pid) => test_kill_process(Pid::from_raw(pid).unwrap()).is_ok() && !is_zombie(word),
        Err(_) => fs::exists(word).unwrap(),
    };
    wait_until(|| !scratch.read("children").split_whitespace().any(exists));
}
