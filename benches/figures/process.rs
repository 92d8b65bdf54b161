//! Timing a process.

use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub struct Measured {
    /// `None` if the time ran out.
    pub code: Option<i32>,
    pub stdout: String,
    pub seconds: f64,
    /// The peak resident size as last seen, where the system shows it.
    pub megabytes: u64,
}

impl Measured {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_default()
    }
}

/// `None` if the program cannot be started.
pub fn measure(command: &mut Command, input: &str, limit: u64) -> Option<Measured> {
    let (mut stdin, mut stdout) = (tempfile::tempfile().ok()?, tempfile::tempfile().ok()?);
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).ok()?;
    let started = Instant::now();
    let mut child = command.stdin(stdin).stdout(stdout.try_clone().ok()?).stderr(Stdio::null()).spawn().ok()?;
    let mut kilobytes = 0;
    let code = loop {
        match child.try_wait().ok()? {
            Some(status) => break status.code(),
            None if started.elapsed().as_secs() >= limit => _ = child.kill(),
            None => kilobytes = peak_kilobytes(child.id()).unwrap_or(kilobytes),
        }
        std::thread::sleep((started.elapsed() / 100).clamp(Duration::from_micros(100), Duration::from_millis(20)));
    };
    let (seconds, mut bytes) = (started.elapsed().as_secs_f64(), Vec::new());
    stdout.rewind().and_then(|()| stdout.read_to_end(&mut bytes)).ok()?;
    Some(Measured { code, stdout: String::from_utf8_lossy(&bytes).into_owned(), seconds, megabytes: kilobytes / 1024 })
}

fn peak_kilobytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// Runs `reductio` with the words of `line`, in an empty folder.
pub fn reductio(line: &str, input: &str, limit: u64) -> Measured {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_reductio"));
    measure(command.args(line.split_whitespace()).current_dir(&folder), input, limit).expect("the binary starts")
}

/// An even seed aims at YES and an odd one at NO.
pub fn generated(problem: &str, size: usize, seed: u64, limit: u64) -> Option<String> {
    let run = reductio(&format!("generate {problem} --size {size} --seed {seed}"), "", limit);
    (run.code == Some(0)).then_some(run.stdout)
}

/// The path of a file in `examples/`.
pub fn example(relative: &str) -> String {
    format!("{}/examples/{relative}", env!("CARGO_MANIFEST_DIR"))
}
