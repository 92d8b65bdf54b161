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
        end(&mut self.0);
        system::disown();
    }
}

/// A child that serves many cases, and ends by itself when this process does. Dropping it kills it likewise.
pub(crate) struct Resident(pub Child);

impl Resident {
    pub(crate) fn start(command: &mut Command) -> io::Result<Self> {
        system::set_apart(command).spawn().map(Self)
    }

    /// How it ended, once it has closed its output. It is given a moment to do so by itself.
    pub(crate) fn ending(&mut self) -> io::Result<ExitStatus> {
        std::thread::sleep(std::time::Duration::from_millis(50));
        end(&mut self.0);
        self.0.wait()
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        end(&mut self.0);
    }
}

fn end(child: &mut Child) {
    system::kill_descendants(child);
    let _ = child.kill();
    let _ = child.wait();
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
        set_apart(shell.args(["-c", command]));
        shell
    }

    pub(super) fn set_apart(command: &mut Command) -> &mut Command {
        command.process_group(0)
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
    }

    pub(super) fn disown() {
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

    pub(super) fn set_apart(command: &mut Command) -> &mut Command {
        command
    }

    pub(super) fn prepare() {}

    pub(super) fn disown() {}

    pub(super) fn adopt(_: &Child, _: &Path) {}

    pub(super) fn kill_descendants(_: &Child) {}
}
