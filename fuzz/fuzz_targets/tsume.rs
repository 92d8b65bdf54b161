//! SFEN and KIF.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reductio_fuzz::round_trip::<reductio::Tsume>(bytes);
});
