//! What the unit tests share.

use std::path::{Path, PathBuf};

use crate::core::{Budget, Meter, Problem, Source};

/// The path of a file under `fixtures/`.
pub(crate) fn fixture_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(relative)
}

/// The instance in a file under `fixtures/`.
pub(crate) fn fixture<P: Problem>(relative: &str) -> P {
    P::read(&Source::open(fixture_path(relative)).unwrap()).unwrap()
}

/// The rows of a tab-separated table under `fixtures/`, without its heading.
pub(crate) fn fixture_table(relative: &str) -> Vec<Vec<String>> {
    let source = Source::open(fixture_path(relative)).unwrap();
    source.lines().skip(1).map(|row| row.split('\t').map(|cell| cell.text().to_owned()).collect()).collect()
}

/// The instance in `text`.
pub(crate) fn parse<P: Problem>(text: &str) -> P {
    P::read(&Source::new("test", text)).unwrap()
}

/// The error that reading `text` gives, as `test:LINE:COLUMN: CAUSE`.
pub(crate) fn read_error<P: Problem>(text: &str) -> String {
    P::read(&Source::new("test", text)).unwrap_err().to_string()
}

/// A meter that never runs out of nodes.
pub(crate) fn unlimited() -> Meter {
    Budget::default().start(u64::MAX)
}

/// Compares `text` with `snapshots/NAME.snap`.
pub(crate) fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}
