//! Time and memory limits for building and drawing.
//!
//! That code has no [`Meter`] to charge, and no use for one: its only answer to a spent budget is to stop. So it passes
//! a [`checkpoint`] now and then, which unwinds to the nearest [`Budget::confine`] once a limit is reached.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::{Budget, Exhausted, Meter};

thread_local! {
    static CONFINEMENT: RefCell<Option<Meter>> = const { RefCell::new(None) };
}

impl Budget {
    /// Runs `work` until it ends, or passes a checkpoint beyond this budget's time or memory.
    pub(crate) fn confine<T>(&self, work: impl FnOnce() -> T) -> Result<T, Exhausted> {
        // What is built has its own size limits, so the solvers' default memory does not apply.
        let limits = self.nodes(u64::MAX).megabytes(self.megabytes.unwrap_or(u64::MAX));
        let outer = CONFINEMENT.replace(Some(limits.start(0)));
        let result = catch_unwind(AssertUnwindSafe(work));
        CONFINEMENT.set(outer);
        result.map_err(|payload| *payload.downcast::<Exhausted>().unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

/// Gives up the confined work if its budget is spent. Outside [`Budget::confine`] it does nothing.
pub(crate) fn checkpoint() {
    checkpoint_before(0);
}

/// The same before allocating about this many bytes, which must fit too.
pub(crate) fn checkpoint_before(bytes: usize) {
    let check = |meter: &mut Meter| meter.poll().and(meter.reserve(bytes as u64));
    if let Some(Err(exhausted)) = CONFINEMENT.with_borrow_mut(|meter| meter.as_mut().map(check)) {
        resume_unwind(Box::new(exhausted));
    }
}

/// What an author's own code did wrong, on its way up to the case or the command that it spoils.
pub(crate) struct Abandoned(pub String);

/// Gives up the case. An author's code runs inside generators, solvers and checkers, and none of those can do anything
/// about its failure but stop.
pub(crate) fn abandon(cause: impl ToString) -> ! {
    resume_unwind(Box::new(Abandoned(cause.to_string())))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_a_spent_budget_stops_the_work_and_only_while_it_is_confined() {
        assert_eq!(Budget::default().timeout(Duration::ZERO).confine(checkpoint), Err(Exhausted::Time));
        assert_eq!(Budget::default().megabytes(1).confine(|| checkpoint_before(2 << 20)), Err(Exhausted::Memory));
        assert_eq!(Budget::default().nodes(0).confine(|| checkpoint_before(4 << 30)), Ok(()));
        checkpoint_before(usize::MAX);
    }

    #[test]
    #[should_panic(expected = "on purpose")]
    fn a_panic_is_no_spent_budget() {
        let _ = Budget::default().confine(|| panic!("on purpose"));
    }
}
