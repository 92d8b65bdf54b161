//! DIMACS and QDIMACS.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reductio_fuzz::round_trip::<reductio::Cnf>(bytes);
    reductio_fuzz::round_trip::<reductio::Qbf>(bytes);
});
