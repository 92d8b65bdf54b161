//! The files of the papers' gadget sets, under `fixtures/gadgets`.

/// The names and files of a built-in set.
macro_rules! files {
    ($set:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/gadgets/", $set, "/", $name, ".txt")))),*]
    };
}
pub(super) use files;
