//! Work: an estimate of time that is the same on every machine, so that a seeded run may plan by it.
//!
//! A unit is about a microsecond of one core. Each thread keeps its own count.

use std::cell::Cell;

pub(crate) const SECOND: u64 = 1_000_000;
/// A process that crashed or was stopped, and the start of the next.
pub(crate) const LOST_PROCESS: u64 = SECOND;
/// A problem's default number of nodes is chosen to take about this long.
const WHOLE_BUDGET: u64 = 10 * SECOND;

thread_local! {
    static DONE: Cell<u64> = const { Cell::new(0) };
}

pub(crate) fn add(work: u64) {
    DONE.set(DONE.get().saturating_add(work));
}

/// Runs `task`, and gives its work, which no enclosing count then includes.
pub(crate) fn apart<T>(task: impl FnOnce() -> T) -> (T, u64) {
    let before = DONE.replace(0);
    let result = task();
    (result, DONE.replace(before))
}

/// A solve of an instance of this measure, which spent `nodes` where its problem's default is `default_nodes`.
pub(super) fn of_solve(measure: u64, nodes: u64, default_nodes: u64) -> u64 {
    (10 + measure / 2).saturating_add(nodes.saturating_mul(WHOLE_BUDGET) / default_nodes.max(1))
}

/// A request over the pipe with its reply, for which Python took so many steps.
pub(crate) fn of_request(bytes: usize, steps: u64) -> u64 {
    100 + bytes as u64 / 8 + steps / 6
}
