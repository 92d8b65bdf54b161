//! Work: an estimate of time that is the same on every machine, so that a seeded run may plan by it.
//!
//! A unit is about a microsecond of one core. Each thread keeps its own count.

use std::cell::Cell;

pub(crate) const SECOND: u64 = 1_000_000;
/// A process that crashed or was stopped, and the start of the next.
pub(crate) const LOST_PROCESS: u64 = SECOND;
/// What a solver spends in a second, unless it says otherwise.
pub(crate) const USUAL_NODES_A_SECOND: u64 = 1_000_000;

/// Search uses explicit stacks, but other crates' code and users' instances get ample room all the same.
pub(crate) const WORKER_STACK_BYTES: usize = 32 << 20;

thread_local! {
    static DONE: Cell<u64> = const { Cell::new(0) };
}

pub(crate) fn add(work: u64) {
    DONE.set(DONE.get().saturating_add(work));
}

/// This thread's count so far.
pub(crate) fn done() -> u64 {
    DONE.get()
}

/// Runs `task`, and gives its work, which no enclosing count then includes.
pub(crate) fn apart<T>(task: impl FnOnce() -> T) -> (T, u64) {
    let before = DONE.replace(0);
    let result = task();
    (result, DONE.replace(before))
}

/// One pass over an instance of this measure, which spent so many nodes.
pub(super) fn of_pass(measure: u64, nodes: u64, nodes_a_second: u64) -> u64 {
    (5 + measure / 3).saturating_add(nodes.saturating_mul(SECOND) / nodes_a_second.max(1))
}

/// A request over the pipe with its reply, for which Python took so many steps.
pub(crate) fn of_request(bytes: usize, steps: u64) -> u64 {
    150 + bytes as u64 / 5 + steps / 3 * 2
}
