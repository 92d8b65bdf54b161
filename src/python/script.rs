//! The processes that serve one file. Each lasts until it fails, and a job that finds none idle starts one.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::host::Host;
use super::worker::{NoReply, Worker};
use crate::core::{Budget, Error, Exhausted, Overdue, abandon, json_cause, note_script, work};

/// Importing a large library may take longer than the author allows a case.
const LEAST_TIME_TO_START: Duration = Duration::from_secs(30);
/// What the interpreter itself is allowed, beyond `--memory`.
const MEGABYTES_TO_START: u64 = 512;
/// The steps of Python that one call or one search may take on a small budget.
const SMALL_STEPS: u64 = 1_000_000;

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

/// The number of one of the author's files, and of a slip to make in it.
pub(super) type Slip = [usize; 2];

pub(super) struct Script {
    pub path: PathBuf,
    /// The user's `--timeout` and `--memory`.
    budget: Budget,
    slip: Option<Slip>,
    idle: Mutex<Vec<Worker>>,
    /// The statements that have run in any process.
    ran: Mutex<FxHashSet<u64>>,
    /// `None` for a program that serves the pipe itself.
    host: Option<Arc<Host>>,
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

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Script {
    /// It comes with its answer to `describe`.
    pub(super) fn open(path: &Path, budget: Budget) -> Result<(Self, String), Error> {
        std::fs::metadata(path).map_err(Error::io(path))?;
        note_script(path)?;
        let host = is_python(path).then(Host::unpack).transpose().map_err(Error::io(&std::env::temp_dir()))?;
        let (idle, ran) = Default::default();
        let script = Self { path: path.to_owned(), budget, slip: None, idle, ran, host: host.map(Arc::new) };
        let description = script.start()?.1;
        Ok((script, description))
    }

    pub(super) fn with_slip(&self, slip: Slip) -> Self {
        let (idle, ran) = Default::default();
        Self { path: self.path.clone(), budget: self.budget, slip: Some(slip), idle, ran, host: self.host.clone() }
    }

    /// Whether our own host serves it, which answers more requests than `docs/pipe.md` asks of a program.
    pub(super) fn is_hosted(&self) -> bool {
        self.host.is_some()
    }

    pub(super) fn has_run(&self, statement: u64) -> bool {
        locked(&self.ran).contains(&statement)
    }

    pub(super) fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::Fault(format!("{}: {cause}", self.path.display()))
    }

    pub(super) fn connect(&self) -> Result<Connection<'_>, Failure> {
        let idle = locked(&self.idle).pop();
        match idle {
            Some(worker) => Ok(Connection { script: self, worker: Some(worker), steps: 0 }),
            // How many processes there are depends on the jobs, so starting one must not count as a case's work.
            None => Ok(work::apart(|| self.start()).0?.0),
        }
    }

    pub(super) fn ask(&self, function: &str, fields: &str, budget: &Budget) -> Result<String, Failure> {
        self.connect()?.ask(function, fields, budget)
    }

    /// Reads an answer. `expected` says what the function should have given.
    pub(super) fn parsed<'a, T: Deserialize<'a>>(&self, json: &'a str, expected: &str) -> Result<T, Failure> {
        serde_json::from_str(json).map_err(|error| self.fault(format!("{expected}: {}", json_cause(&error))))
    }

    fn start(&self) -> Result<(Connection<'_>, String), Failure> {
        let mut command = self.command();
        let program = command.get_program().display().to_string();
        let worker =
            Worker::start(&mut command).map_err(|cause| self.fault(format!("cannot run {program}: {cause}")))?;
        let patience = Budget::default().timeout(self.budget.timeout.unwrap_or_default().max(LEAST_TIME_TO_START));
        let mut connection = Connection { script: self, worker: Some(worker), steps: 0 };
        // A process whose file failed to load must not serve a later job.
        let description = connection.exchange("describe", "", &patience).inspect_err(|_| connection.worker = None)?;
        connection.steps = 0;
        Ok((connection, description))
    }

    fn command(&self) -> Command {
        let Some(host) = &self.host else { return Command::new(Path::new(".").join(&self.path)) };
        let mut command = host.command(&self.path, self.budget.megabytes_allowed().saturating_add(MEGABYTES_TO_START));
        command.args(self.slip.iter().flatten().map(usize::to_string));
        command
    }
}

/// One process, kept for a series of requests. A search needs that, since its positions live there.
pub(super) struct Connection<'a> {
    script: &'a Script,
    /// `None` once it has failed to reply.
    worker: Option<Worker>,
    steps: u64,
}

impl Connection<'_> {
    /// The JSON that answers `{"ask": function, fields}`. Of `budget`, only the end of the run and a small share count.
    pub(super) fn ask(&mut self, function: &str, fields: &str, budget: &Budget) -> Result<String, Failure> {
        let mut budget = *budget;
        budget.timeout = self.script.budget.timeout;
        if budget.is_small && self.script.is_hosted() {
            let left = SMALL_STEPS.checked_sub(self.steps).ok_or(Failure::Spent(Exhausted::Nodes))?;
            return self.exchange(function, &format!("{fields},\"steps\":{left}"), &budget);
        }
        self.exchange(function, fields, &budget)
    }

    fn exchange(&mut self, function: &str, fields: &str, budget: &Budget) -> Result<String, Failure> {
        let script = self.script;
        let mut worker = self.worker.take().ok_or_else(|| script.fault("its process has ended"))?;
        worker.send(&format!("{{\"ask\":\"{function}\"{fields}}}\n"));
        let line = worker.receive(budget).map_err(|cause| {
            work::add(work::LOST_PROCESS);
            match cause {
                NoReply::Overdue(Overdue::CalledOff | Overdue::Slow) => Failure::Spent(Exhausted::Time),
                _ if function == "describe" => script.fault(format!("loading it {cause}")),
                _ => script.fault(format!("`{function}` {cause}")),
            }
        })?;
        let expected = "its reply is not one of the pipe's";
        let Reply { ok, error, spent, steps, ran } = script.parsed(&line, expected)?;
        (self.worker, self.steps) = (Some(worker), self.steps.saturating_add(steps));
        work::add(work::of_request(fields.len() + line.len(), steps));
        locked(&script.ran).extend(ran);
        match (ok, error, spent) {
            (Some(json), None, None) => Ok(json.get().to_owned()),
            (None, Some(cause), None) => Err(script.fault(cause)),
            (None, None, Some(what)) if what == "steps" => Err(Failure::Spent(Exhausted::Nodes)),
            (None, None, Some(_)) => Err(Failure::Spent(Exhausted::Memory)),
            _ => Err(script.fault(format!("{expected}: it needs one of `ok`, `error` and `spent`"))),
        }
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        locked(&self.script.idle).extend(self.worker.take());
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply<'a> {
    #[serde(borrow, default, deserialize_with = "even_null")]
    ok: Option<&'a RawValue>,
    error: Option<String>,
    spent: Option<Value>,
    #[serde(default)]
    steps: u64,
    #[serde(default)]
    ran: Vec<u64>,
}

fn even_null<'a, D: serde::Deserializer<'a>>(json: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(json).map(Some)
}
