//! Running a user's command: with a time limit, a limit on its output, and nothing left running afterwards.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use crate::core::{Answer, Budget, Instance};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_OUTPUT_BYTES: u64 = 64 << 20;
const QUOTED_STDERR_BYTES: u64 = 2000;
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

/// A shell command with the flag that named it.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub flag: &'static str,
    pub command: String,
}

/// A run that ended by itself.
pub(super) struct Finished {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    stderr: String,
    flag: &'static str,
}

impl Finished {
    /// The report of a fault, with the end of the standard error.
    pub(super) fn fault(&self, what: impl std::fmt::Display) -> String {
        describe(self.flag, what, &self.stderr)
    }

    pub(super) fn unexpected_exit(&self, expected: &str) -> String {
        self.fault(format!("crashed or ended with {}, not {expected}", self.status))
    }
}

fn describe(flag: &str, what: impl std::fmt::Display, stderr: &str) -> String {
    match stderr.trim() {
        "" => format!("the --{flag} program {what}"),
        stderr => format!("the --{flag} program {what}; its standard error:\n{stderr}"),
    }
}

impl Program {
    pub(crate) fn new(flag: &'static str, command: impl Into<String>) -> Self {
        Self { flag, command: command.into() }
    }

    pub(super) fn arguments(&self) -> [String; 2] {
        [format!("--{}", self.flag), self.command.clone()]
    }

    /// Asks an outside solver, which exits with 10 for yes and 20 for no.
    pub(super) fn solve(&self, instance: &Instance, budget: &Budget) -> Result<Answer, String> {
        let finished = self.run(&instance.text(), &[], budget)?;
        match finished.status.code() {
            Some(10) => Ok(Answer::Yes),
            Some(20) => Ok(Answer::No),
            _ => Err(finished.unexpected_exit("10 or 20")),
        }
    }

    /// Runs a program that must succeed.
    pub(super) fn output(
        &self,
        input: &str,
        environment: &[(&str, String)],
        budget: &Budget,
    ) -> Result<Finished, String> {
        let finished = self.run(input, environment, budget)?;
        if finished.status.success() { Ok(finished) } else { Err(finished.unexpected_exit("0")) }
    }

    pub(super) fn run(&self, input: &str, environment: &[(&str, String)], budget: &Budget) -> Result<Finished, String> {
        self.try_run(input, environment, budget)
            .unwrap_or_else(|cause| Err(describe(self.flag, format!("could not be run: {cause}"), "")))
    }

    // The three streams are files and not pipes, so that no stray grandchild can block a read or a write.
    fn try_run(
        &self,
        input: &str,
        environment: &[(&str, String)],
        budget: &Budget,
    ) -> io::Result<Result<Finished, String>> {
        let (mut stdin, mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = shell(&self.command);
        command.envs(environment.iter().cloned()).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let ending = Group(command.spawn()?).wait([&stdout, &stderr], budget)?;
        let length = stderr.metadata()?.len();
        stderr.seek(SeekFrom::Start(length.saturating_sub(QUOTED_STDERR_BYTES)))?;
        let stderr = String::from_utf8_lossy(&read_up_to(&stderr, QUOTED_STDERR_BYTES)?).into_owned();
        stdout.rewind()?;
        Ok(match ending {
            Ok(status) => {
                Ok(Finished { status, stdout: read_up_to(&stdout, MAX_OUTPUT_BYTES)?, stderr, flag: self.flag })
            }
            Err(fault) => Err(describe(self.flag, fault, &stderr)),
        })
    }
}

fn read_up_to(file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes).map(|_| bytes)
}

/// A child and all that it starts. Dropping it kills them.
struct Group(Child);

impl Group {
    fn wait(mut self, outputs: [&File; 2], budget: &Budget) -> io::Result<Result<ExitStatus, String>> {
        let (started, timeout) = (Instant::now(), budget.timeout.unwrap_or(DEFAULT_TIMEOUT));
        loop {
            let status = self.0.try_wait()?;
            if outputs[0].metadata()?.len().max(outputs[1].metadata()?.len()) > MAX_OUTPUT_BYTES {
                return Ok(Err(format!("flooded its output with over {} MiB", MAX_OUTPUT_BYTES >> 20)));
            }
            if let Some(status) = status {
                return Ok(Ok(status));
            }
            if budget.is_called_off() {
                return Ok(Err("was interrupted".to_owned()));
            }
            if started.elapsed() >= timeout {
                return Ok(Err(format!("hung: it timed out after {} s", timeout.as_secs_f64())));
            }
            std::thread::sleep((started.elapsed() / 16).clamp(Duration::from_micros(100), LONGEST_PAUSE));
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}
