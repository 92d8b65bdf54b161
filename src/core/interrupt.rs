//! The process-wide request to stop. Every [`Meter`](super::Meter) polls it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The flag for a signal handler to raise.
pub(crate) fn flag() -> Arc<AtomicBool> {
    Arc::clone(&REQUESTED)
}

pub(crate) fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Withdraws the request once the work has stopped, so that the report's pictures can still be drawn.
pub(crate) fn acknowledge() {
    REQUESTED.store(false, Ordering::Relaxed);
}
