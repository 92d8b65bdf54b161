//! Gadget files of every set. The first line names the gadget as `SET/NAME`, and the rest is its file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    if let (Some(Ok(name)), Some(file)) = (parts.next().map(str::from_utf8), parts.next())
        && let Some(text) = reductio::rewrite_gadget(name, file)
    {
        assert_eq!(reductio::rewrite_gadget(name, text.as_bytes()), Some(text));
    }
});
