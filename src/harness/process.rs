//! A child process with all that it starts. None of them outlives its case, or this process.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

/// Dropping it kills the child and its descendants.
pub(super) struct Family(Child);

impl Family {
    /// `input` is a file that must not be left behind either.
    pub(super) fn start(command: &mut Command, input: &Path) -> io::Result<Self> {
        system::prepare();
        let family = Self(command.spawn()?);
        system::adopt(&family.0, input);
        Ok(family)
    }

    pub(super) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        system::kill_descendants(&self.0);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(super) use system::shell;

#[cfg(unix)]
mod system {
    use std::io::Write;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    /// Its input ends when this process does, even by SIGKILL. It then clears away what the last line named.
    const UNDERTAKER: &str = r#"while read -r g f; do group=$g file=$f; done; [ -z "$group" ] || { kill -s KILL -- "-$group"; rm -f -- "$file"; }"#;

    thread_local! {
        /// A thread runs one program at a time.
        static WATCHER: Option<Child> =
            shell(UNDERTAKER).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok();
    }

    fn tell_undertaker(line: &str) {
        WATCHER.with(|watcher| {
            if let Some(mut input) = watcher.as_ref().and_then(|watcher| watcher.stdin.as_ref()) {
                let _ = input.write_all(line.as_bytes());
            }
        });
    }

    /// The command runs in a process group of its own.
    pub(in crate::harness) fn shell(command: &str) -> Command {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", command]).process_group(0);
        shell
    }

    /// Starts the undertaker, so that it is there before its first child.
    pub(super) fn prepare() {
        tell_undertaker("");
    }

    pub(super) fn adopt(child: &Child, input: &Path) {
        tell_undertaker(&format!("{} {}\n", child.id(), input.display()));
    }

    pub(super) fn kill_descendants(child: &Child) {
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        tell_undertaker("\n");
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};

    pub(in crate::harness) fn shell(command: &str) -> Command {
        let mut shell = Command::new("cmd");
        shell.arg("/C").raw_arg(command);
        shell
    }

    pub(super) fn prepare() {}

    pub(super) fn adopt(_: &Child, _: &Path) {}

    pub(super) fn kill_descendants(_: &Child) {}
}
