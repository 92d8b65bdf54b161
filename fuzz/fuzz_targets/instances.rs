//! The catalogue and rules files. A problem's name or a rules file comes first, then a line `%%`, then the instance.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some((problem, file)) = text.split_once("\n%%\n")
        && let Some(written) = reductio::rewrite_instance(problem, file.as_bytes())
    {
        assert!(reductio::rewrite_instance(problem, written.as_bytes()).is_some(), "{written}");
    }
});
