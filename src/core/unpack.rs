//! A file's bytes, unpacked if need be and within the size limit.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;
use lzma_rust2::XzReader;

const MAX_BYTES: u64 = 512 << 20;
/// An xz header asks for the size of its dictionary. The extra MiB is for the decoder's own tables.
const MAX_XZ_KIB: u32 = (MAX_BYTES >> 10) as u32 + 1024;
const LONGEST_SIGNATURE: u64 = 6;

pub(super) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES { Err(too_large()) } else { read(file) }
}

/// The content decides and not the name, since standard input has none.
pub(super) fn read(mut input: impl Read) -> io::Result<Vec<u8>> {
    let mut signature = Vec::new();
    input.by_ref().take(LONGEST_SIGNATURE).read_to_end(&mut signature)?;
    let input = BufReader::new(signature.chain(input).take(MAX_BYTES + 1));
    let (format, decoder): (_, Box<dyn Read>) = match signature[..] {
        [0x1f, 0x8b, ..] => ("gzip", Box::new(MultiGzDecoder::new(input))),
        [0xfd, b'7', b'z', b'X', b'Z', 0] => ("xz", Box::new(XzReader::new_mem_limit(input, true, MAX_XZ_KIB))),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => ("bzip2", Box::new(MultiBzDecoder::new(input))),
        _ => return within_limit(input),
    };
    within_limit(decoder).map_err(|cause| io::Error::other(format!("cannot unpack it as {format}: {cause}")))
}

fn within_limit(mut input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.by_ref().take(MAX_BYTES).read_to_end(&mut bytes)?;
    // One more byte in the buffer would double it.
    if io::copy(&mut input.take(1), &mut io::sink())? > 0 { Err(too_large()) } else { Ok(bytes) }
}

fn too_large() -> io::Error {
    io::Error::other(format!("larger than the limit of {} MiB", MAX_BYTES >> 20))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::fixture_path;

    fn packed_files() -> [Vec<u8>; 3] {
        ["cnf.gz", "cnf.xz", "qdimacs.bz2"]
            .map(|end| std::fs::read(fixture_path(&format!("faults/packed.{end}"))).unwrap())
    }

    #[test]
    fn every_stream_of_a_file_is_read() {
        for packed in packed_files() {
            let text = read(&packed[..]).unwrap();
            assert!(text.starts_with(b"p cnf") && text.ends_with(b" 0\n"));
            assert_eq!(read(&packed.repeat(3)[..]).unwrap(), text.repeat(3));
        }
    }

    #[test]
    fn a_file_cut_off_in_any_stream_is_an_error() {
        for packed in packed_files() {
            let twice = packed.repeat(2);
            for length in (LONGEST_SIGNATURE as usize..twice.len()).filter(|&length| length != packed.len()) {
                let error = read(&twice[..length]).expect_err(&format!("{length} of {twice:x?}"));
                assert!(error.to_string().starts_with("cannot unpack it as"), "{error}");
            }
        }
    }

    #[test]
    fn a_corrupt_file_never_gives_another_text() {
        for packed in packed_files() {
            let text = read(&packed[..]).unwrap();
            for at in LONGEST_SIGNATURE as usize..packed.len() {
                let mut corrupt = packed.clone();
                corrupt[at] ^= 0x10;
                assert!(read(&corrupt[..]).ok().is_none_or(|found| found == text), "{at} of {packed:x?}");
            }
            assert!(read(packed.chain(&b"-1 0\n"[..])).is_err());
        }
    }

    #[test]
    fn the_limit_applies_after_unpacking() {
        let mut mebibyte = Vec::new();
        let spaces = io::repeat(b' ').take(1 << 20);
        flate2::read::GzEncoder::new(spaces, flate2::Compression::best()).read_to_end(&mut mebibyte).unwrap();
        let error = read(&mebibyte.repeat(10_000)[..]).unwrap_err();
        assert!(error.to_string().ends_with("larger than the limit of 512 MiB"), "{error}");
    }
}
