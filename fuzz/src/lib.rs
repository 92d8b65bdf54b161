//! The property that every reader must have.

use reductio::{Problem, Source};

/// A short header can declare a vast empty board, and writing that out would take all the fuzzer's time.
const LARGEST_WRITTEN: u64 = 1000;

/// Reads any bytes without a panic. What is accepted must survive writing and reading again.
pub fn round_trip<P: Problem>(bytes: &[u8]) {
    let instance = match P::read(&Source::new("input", bytes)) {
        Ok(instance) => instance,
        Err(error) => return assert!(error.file == "input" && !error.cause.is_empty(), "a bare error: {error}"),
    };
    if instance.size() > LARGEST_WRITTEN.max(bytes.len() as u64) {
        return;
    }
    let text = instance.write();
    for written in [Some(text.clone()), instance.write_dot()].into_iter().flatten() {
        let again = P::read(&Source::new("written", &*written)).unwrap_or_else(|error| panic!("{error} in\n{written}"));
        assert_eq!(without_comments(&again.write()), without_comments(&text), "after reading\n{written}");
    }
}

/// The names of a DOT file's vertices are written as comments, which are not read back.
fn without_comments(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.starts_with('#')).collect()
}
