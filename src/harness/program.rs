//! Running a user's command: with a time limit, a limit on its output, and nothing left running afterwards.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::process::{Family, shell};
use crate::core::{Answer, Budget, Error, Instance, Overdue, Source};

const MAX_OUTPUT_BYTES: u64 = 64 << 20;
const QUOTED_STDERR_BYTES: u64 = 2000;
const QUOTED_LINES: usize = 24;
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// Python, Node, Java and Ruby exit with 1 when they crash, as a filter does to skip. They then print one of these.
const SIGNS_OF_A_CRASH: [&str; 3] = ["error", "exception", "traceback"];

/// A shell command with the flag that named it.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub flag: &'static str,
    pub command: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// A program crashed, hung or printed nonsense, as described.
    Fault(String),
    /// It did not finish on a small budget, which is no fault.
    Slow,
}

/// What a program reads: on standard input, and in the file `$REDUCTIO_FILE`.
pub(super) struct Input {
    pub text: String,
    pub extension: &'static str,
    pub environment: Vec<(&'static str, String)>,
}

impl From<&Instance> for Input {
    fn from(instance: &Instance) -> Self {
        Self { text: instance.text(), extension: instance.extension(), environment: Vec::new() }
    }
}

/// An instance that a program printed, with what its reader found doubtful.
pub(super) struct Printed {
    pub instance: Instance,
    pub warnings: Vec<String>,
}

/// A run that ended by itself.
struct Finished {
    status: ExitStatus,
    stdout: Vec<u8>,
    stderr: String,
}

impl Program {
    pub(crate) fn new(flag: &'static str, command: impl Into<String>) -> Self {
        Self { flag, command: command.into() }
    }

    pub(super) fn arguments(&self) -> [String; 2] {
        [format!("--{}", self.flag), self.command.clone()]
    }

    /// Asks a solver, which answers by its exit code or on a line of its output. `None` means that it does not know.
    /// The end of what it printed comes with the answer.
    pub(super) fn solve(&self, instance: &Instance, budget: &Budget) -> Result<Option<(Answer, String)>, Failure> {
        let finished = self.run(&instance.into(), budget)?;
        let by_exit_code = match finished.status.code() {
            Some(10 | 30) => Some(Answer::Yes),
            Some(20) => Some(Answer::No),
            Some(0) => None,
            _ => return Err(self.unexpected_exit(&finished, "10 or 20")),
        };
        let output = String::from_utf8_lossy(&finished.stdout);
        let answers = by_exit_code.into_iter().chain(output.lines().filter_map(stated_answer));
        let answer =
            answers.dedup().at_most_one().map_err(|_| self.failure("answered both yes and no", &finished.stderr))?;
        // In the competitions' form, comments and statistics would crowd out the solution.
        let lines = output.lines().filter(|line| !line.trim().is_empty() && *line != "c" && !line.starts_with("c "));
        Ok(answer.map(|answer| (answer, lines.tail(QUOTED_LINES).join("\n"))))
    }

    /// Asks a filter, which keeps an instance with exit code 0 and skips it with 1.
    pub(super) fn keeps(&self, instance: &Instance, budget: &Budget) -> Result<bool, Failure> {
        let finished = self.run(&instance.into(), budget)?;
        let complaint = finished.stderr.to_lowercase();
        match finished.status.code() {
            Some(0) => Ok(true),
            Some(1) if SIGNS_OF_A_CRASH.iter().any(|sign| complaint.contains(sign)) => {
                Err(self.failure("crashed: it exited with 1 and reported an error", &finished.stderr))
            }
            Some(1) => Ok(false),
            _ => Err(self.unexpected_exit(&finished, "0 or 1")),
        }
    }

    /// Runs a program that must print an instance.
    pub(super) fn print(
        &self,
        input: &Input,
        budget: &Budget,
        read: &dyn Fn(&Source) -> Result<Instance, Error>,
    ) -> Result<Printed, Failure> {
        let finished = self.run(input, budget)?;
        if !finished.status.success() {
            return Err(self.unexpected_exit(&finished, "0"));
        }
        let output = Source::new("its output", finished.stdout).strict();
        let instance =
            read(&output).map_err(|error| self.failure(format!("printed nonsense: {error}"), &finished.stderr))?;
        let warnings =
            output.warnings().iter().map(|warning| format!("the --{} program: {warning}", self.flag)).collect();
        Ok(Printed { instance, warnings })
    }

    fn unexpected_exit(&self, finished: &Finished, expected: &str) -> Failure {
        self.failure(format!("crashed or ended with {}, not {expected}", finished.status), &finished.stderr)
    }

    fn failure(&self, what: impl Display, stderr: &str) -> Failure {
        Failure::Fault(match stderr.trim() {
            "" => format!("the --{} program {what}", self.flag),
            stderr => format!("the --{} program {what}; its standard error:\n{stderr}", self.flag),
        })
    }

    fn run(&self, input: &Input, budget: &Budget) -> Result<Finished, Failure> {
        self.try_run(input, budget).unwrap_or_else(|cause| Err(self.failure(format!("could not be run: {cause}"), "")))
    }

    // The three streams are files and not pipes, so that no stray grandchild can block a read or a write.
    fn try_run(&self, input: &Input, budget: &Budget) -> io::Result<Result<Finished, Failure>> {
        let mut stdin =
            tempfile::Builder::new().prefix("reductio-").suffix(&format!(".{}", input.extension)).tempfile()?;
        stdin.write_all(input.text.as_bytes())?;
        let (mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = shell(&self.command);
        command.envs(input.environment.iter().cloned()).env("REDUCTIO_FILE", stdin.path());
        command.stdin(stdin.reopen()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let ending = wait(Family::start(&mut command, stdin.path())?, [&stdout, &stderr], budget)?;
        let length = stderr.metadata()?.len();
        stderr.seek(SeekFrom::Start(length.saturating_sub(QUOTED_STDERR_BYTES)))?;
        let stderr = String::from_utf8_lossy(&read_up_to(&stderr, QUOTED_STDERR_BYTES)?).into_owned();
        stdout.rewind()?;
        Ok(match ending {
            Ok(status) => Ok(Finished { status, stdout: read_up_to(&stdout, MAX_OUTPUT_BYTES)?, stderr }),
            Err(Failure::Fault(fault)) => Err(self.failure(fault, &stderr)),
            Err(slow) => Err(slow),
        })
    }
}

/// The answer on a line of the SAT competition's form, of QDIMACS, or of SMT-LIB.
fn stated_answer(line: &str) -> Option<Answer> {
    match line.split_whitespace().take(3).collect_vec()[..] {
        ["s", "SATISFIABLE"] | ["s", "cnf", "1"] | ["sat"] => Some(Answer::Yes),
        ["s", "UNSATISFIABLE"] | ["s", "cnf", "0"] | ["unsat"] => Some(Answer::No),
        _ => None,
    }
}

fn read_up_to(file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes).map(|_| bytes)
}

/// The exit status, or why the program was stopped.
fn wait(mut family: Family, outputs: [&File; 2], budget: &Budget) -> io::Result<Result<ExitStatus, Failure>> {
    let started = Instant::now();
    loop {
        let status = family.status()?;
        if outputs[0].metadata()?.len().max(outputs[1].metadata()?.len()) > MAX_OUTPUT_BYTES {
            return Ok(Err(Failure::Fault(format!("flooded its output with over {} MiB", MAX_OUTPUT_BYTES >> 20))));
        }
        if let Some(status) = status {
            return Ok(Ok(status));
        }
        match budget.overdue(started.elapsed()) {
            Some(Overdue::Slow) => return Ok(Err(Failure::Slow)),
            Some(overdue) => return Ok(Err(Failure::Fault(overdue.to_string()))),
            None => {}
        }
        std::thread::sleep((started.elapsed() / 16).clamp(Duration::from_micros(100), LONGEST_PAUSE));
    }
}
