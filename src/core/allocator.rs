//! Counts each thread's live heap bytes, so that a memory budget also binds solvers from other crates.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static LIVE_BYTES: Cell<i64> = const { Cell::new(0) };
}

/// The system allocator with a byte count per thread.
///
/// The `reductio` binary installs it. A program that wants [`Budget::megabytes`](crate::Budget::megabytes)
/// to bind every allocation does the same:
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: reductio::MeteredAllocator = reductio::MeteredAllocator;
/// ```
#[derive(Debug)]
pub struct MeteredAllocator;

/// Bytes allocated less bytes freed on this thread; 0 without [`MeteredAllocator`].
pub(super) fn live_bytes() -> i64 {
    LIVE_BYTES.get()
}

fn count(bytes: i64) {
    LIVE_BYTES.set(LIVE_BYTES.get().wrapping_add(bytes));
}

// SAFETY: every call goes to `System` unchanged. The counter has no destructor and never allocates.
unsafe impl GlobalAlloc for MeteredAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as i64));
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as i64 - layout.size() as i64);
        unsafe { System.realloc(pointer, layout, new_size) }
    }
}
