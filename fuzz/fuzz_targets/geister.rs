//! Geister puzzles, plain and purple.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reductio_fuzz::round_trip::<reductio::Geister>(bytes);
    reductio_fuzz::round_trip::<reductio::Purple>(bytes);
});
