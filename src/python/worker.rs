//! One process at the other end of the pipe.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use crate::core::{Budget, Overdue};
use crate::harness::Resident;

const MAX_REPLY_BYTES: u64 = 256 << 20;
const PAUSE: Duration = Duration::from_millis(20);

pub(super) struct Worker {
    process: Resident,
    requests: ChildStdin,
    /// A thread reads them, so that waiting for one can be given up.
    replies: Receiver<String>,
}

/// Why there is no reply. The worker is then of no more use.
#[derive(Debug, thiserror::Error)]
pub(super) enum NoReply {
    #[error("gave over {} MiB", MAX_REPLY_BYTES >> 20)]
    TooLong,
    #[error("crashed its process, with {0}")]
    Crashed(String),
    #[error(transparent)]
    Overdue(Overdue),
}

impl Worker {
    pub(super) fn start(command: &mut Command) -> std::io::Result<Self> {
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

    pub(super) fn send(&mut self, line: &str) {
        // A worker that has died shows as the end of its replies.
        let _ = self.requests.write_all(line.as_bytes());
    }

    pub(super) fn receive(&mut self, budget: &Budget) -> Result<String, NoReply> {
        let started = Instant::now();
        loop {
            match (self.replies.recv_timeout(PAUSE), budget.overdue(started.elapsed())) {
                (Ok(reply), _) if reply.ends_with('\n') => return Ok(reply),
                (Ok(reply), _) if reply.len() as u64 >= MAX_REPLY_BYTES => return Err(NoReply::TooLong),
                (Ok(_) | Err(RecvTimeoutError::Disconnected), _) => {
                    let ending = self.process.ending();
                    return Err(NoReply::Crashed(ending.map_or_else(|it| it.to_string(), |it| it.to_string())));
                }
                (_, Some(overdue)) => return Err(NoReply::Overdue(overdue)),
                (_, None) => {}
            }
        }
    }
}
