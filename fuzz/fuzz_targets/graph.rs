//! Graphs, as lines and as DOT.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reductio_fuzz::round_trip::<reductio::Geography>(bytes);
    reductio_fuzz::round_trip::<reductio::Hamilton>(bytes);
});
