//! Signals end the work in good order: the children are killed, and the report so far is written.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use crate::core::interrupt;

/// Signals this close together are one request: `timeout` sends its signal to the process and then to its group.
const ECHO: Duration = Duration::from_secs(2);

/// From here on, a signal asks the work to stop. A later one ends the process at once.
pub(super) fn stop_gently() {
    let is_impatient = Arc::new(AtomicBool::new(false));
    for signal in TERM_SIGNALS.iter().copied().chain(hangup()) {
        let _ = flag::register_conditional_default(signal, Arc::clone(&is_impatient));
        let _ = flag::register(signal, interrupt::flag());
    }
    thread::spawn(move || {
        while !interrupt::requested() {
            thread::sleep(ECHO / 20);
        }
        thread::sleep(ECHO);
        is_impatient.store(true, Ordering::Relaxed);
    });
}

/// SIGHUP, unless `nohup` has set it to be ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hangup() -> Option<c_int> {
    // SAFETY: ignoring a signal runs no code of ours, and no handler for this one is installed yet.
    let before = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    (before != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<c_int> {
    None
}
