//! The processes that serve one file. Each lasts until it fails, and a job that finds none idle starts one.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::core::{Budget, Error, Exhausted, Overdue, abandon, json_cause};
use crate::harness::Resident;

const HOST: &str = include_str!("../../python/reductio/_host.py");
const MAX_REPLY_BYTES: u64 = 256 << 20;
const PAUSE: Duration = Duration::from_millis(20);
/// Importing a large library may take longer than the author allows a case.
const LEAST_TIME_TO_START: Duration = Duration::from_secs(30);
/// What the interpreter itself is allowed, beyond `--memory`.
const MEGABYTES_TO_START: u64 = 512;

/// Whether the path names a Python file, or a program that serves the pipe itself.
pub(crate) fn is_script(path: &Path) -> bool {
    #[cfg(unix)]
    let is_program =
        path.metadata().is_ok_and(|it| it.is_file() && std::os::unix::fs::MetadataExt::mode(&it) & 0o111 != 0);
    #[cfg(not(unix))]
    let is_program = path.extension().is_some_and(|extension| extension == "exe");
    is_python(path) || is_program
}

fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "py")
}

pub(super) struct Script {
    pub path: PathBuf,
    /// The user's `--timeout` and `--memory`.
    budget: Budget,
    idle: Mutex<Vec<Worker>>,
}

/// Why a request has no answer.
pub(super) enum Failure {
    Spent(Exhausted),
    /// The message names the file.
    Fault(String),
}

impl Failure {
    /// For a solver, which can only stop.
    pub(super) fn or_abandon(self) -> Exhausted {
        match self {
            Self::Spent(why) => why,
            Self::Fault(cause) => abandon(cause),
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Usage(match failure {
            Failure::Spent(why) => why.to_string(),
            Failure::Fault(cause) => cause,
        })
    }
}

impl Script {
    /// It comes with its answer to `describe`.
    pub(super) fn open(path: &Path, budget: Budget) -> Result<(Self, String), Error> {
        std::fs::metadata(path).map_err(Error::io(path))?;
        crate::core::note_script(path)?;
        let script = Self { path: path.to_owned(), budget, idle: Mutex::default() };
        let (worker, description) = script.start()?;
        script.pool().push(worker);
        Ok((script, description))
    }

    pub(super) fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::Fault(format!("{}: {cause}", self.path.display()))
    }

    /// The JSON that answers `{"ask": function, fields}`. Of `budget`, only the end of the run and a small share count.
    pub(super) fn ask(&self, function: &str, fields: &str, budget: &Budget) -> Result<String, Failure> {
        let idle = self.pool().pop();
        let mut worker = idle.map_or_else(|| self.start().map(|(worker, _)| worker), Ok)?;
        let mut budget = *budget;
        budget.timeout = self.budget.timeout;
        let reply = self.exchange(&mut worker, function, fields, &budget)?;
        self.pool().push(worker);
        self.unwrapped(&reply)
    }

    /// Reads an answer. `expected` says what the function should have given.
    pub(super) fn parsed<'a, T: Deserialize<'a>>(&self, json: &'a str, expected: &str) -> Result<T, Failure> {
        serde_json::from_str(json).map_err(|error| self.fault(format!("{expected}: {}", json_cause(&error))))
    }

    fn pool(&self) -> std::sync::MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(&self) -> Result<(Worker, String), Failure> {
        let python = std::env::var_os("REDUCTIO_PYTHON")
            .unwrap_or_else(|| if cfg!(windows) { "python" } else { "python3" }.into());
        let mut command =
            Command::new(if is_python(&self.path) { python } else { Path::new(".").join(&self.path).into() });
        if is_python(&self.path) {
            let megabytes = self.budget.megabytes_allowed().saturating_add(MEGABYTES_TO_START);
            command.args(["-B", "-c", HOST]).arg(&self.path).arg(megabytes.to_string());
            // Otherwise the order of a set of strings would differ from process to process.
            command.env("PYTHONHASHSEED", std::env::var_os("PYTHONHASHSEED").unwrap_or_else(|| "0".into()));
        }
        let program = command.get_program().display().to_string();
        let mut worker =
            Worker::start(&mut command).map_err(|cause| self.fault(format!("cannot run {program}: {cause}")))?;
        let patience = Budget::default().timeout(self.budget.timeout.unwrap_or_default().max(LEAST_TIME_TO_START));
        let reply = self.exchange(&mut worker, "describe", "", &patience)?;
        Ok((worker, self.unwrapped(&reply)?))
    }

    /// After an error the worker is of no more use.
    fn exchange(&self, worker: &mut Worker, function: &str, fields: &str, budget: &Budget) -> Result<String, Failure> {
        let (started, request) = (Instant::now(), format!("{{\"ask\":\"{function}\"{fields}}}\n"));
        let subject = || if function == "describe" { "loading it".to_owned() } else { format!("`{function}`") };
        // A worker that has died shows below, as the end of its replies.
        let _ = worker.requests.write_all(request.as_bytes());
        loop {
            match (worker.replies.recv_timeout(PAUSE), budget.overdue(started.elapsed())) {
                (Ok(reply), _) if reply.ends_with('\n') => return Ok(reply),
                (Ok(reply), _) if reply.len() as u64 >= MAX_REPLY_BYTES => {
                    return Err(self.fault(format!("{} gave over {} MiB", subject(), MAX_REPLY_BYTES >> 20)));
                }
                (Ok(_) | Err(RecvTimeoutError::Disconnected), _) => {
                    let status =
                        worker.process.ending().map_or_else(|cause| cause.to_string(), |status| status.to_string());
                    return Err(self.fault(format!("{} crashed its process, with {status}", subject())));
                }
                (_, Some(hung @ Overdue::Hung(_))) => return Err(self.fault(format!("{} {hung}", subject()))),
                (_, Some(_)) => return Err(Failure::Spent(Exhausted::Time)),
                (_, None) => {}
            }
        }
    }

    fn unwrapped(&self, reply: &str) -> Result<String, Failure> {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Reply<'a> {
            #[serde(borrow)]
            Ok(&'a RawValue),
            Error(String),
            Spent(serde::de::IgnoredAny),
        }
        match self.parsed(reply, "its reply is not one of the pipe's")? {
            Reply::Ok(json) => Ok(json.get().to_owned()),
            Reply::Error(cause) => Err(self.fault(cause)),
            Reply::Spent(_) => Err(Failure::Spent(Exhausted::Memory)),
        }
    }
}

struct Worker {
    process: Resident,
    requests: ChildStdin,
    /// A thread reads them, so that waiting for one can be given up.
    replies: Receiver<String>,
}

impl Worker {
    fn start(command: &mut Command) -> std::io::Result<Self> {
        let mut process = Resident::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let (requests, output) = process.0.stdin.take().zip(process.0.stdout.take()).expect("both are piped");
        let (mut output, (sender, replies)) = (BufReader::with_capacity(1 << 16, output), sync_channel(1));
        std::thread::Builder::new().spawn(move || {
            let mut line = String::new();
            while output.by_ref().take(MAX_REPLY_BYTES).read_line(&mut line).is_ok_and(|bytes| bytes > 0)
                && sender.send(std::mem::take(&mut line)).is_ok()
            {}
        })?;
        Ok(Self { process, requests, replies })
    }
}
