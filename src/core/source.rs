//! Input text with positions. Every reader goes through here, so all accept files as people save them:
//! a byte-order mark, UTF-16, any line ending, tabs, trailing spaces, blank lines and `#` comments.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::{Error, InputError};

const MAX_BYTES: u64 = 512 << 20;
const QUOTED_CHARACTERS: usize = 30;

/// A named text that a [`Problem`](crate::Problem) reads.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    /// The file's bytes, kept only if they were not valid Unicode.
    undecoded: Option<Vec<u8>>,
    warnings: RefCell<Vec<InputError>>,
}

impl Source {
    /// A text held in memory. `name` appears in errors.
    pub fn new(name: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        let bytes = content.into();
        let decoded = match Encoding::for_bom(&bytes) {
            Some((encoding, _)) => Ok(encoding.decode(&bytes).0.into_owned()),
            None => String::from_utf8(bytes).map_err(|invalid| invalid.into_bytes()),
        };
        match decoded {
            Ok(text) => Self::from_text(name.into(), text, None),
            Err(bytes) => Self::from_text(name.into(), UTF_8.decode(&bytes).0.into_owned(), Some(bytes)),
        }
    }

    /// Reads a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::new("<stdin>", read_within_limit(io::stdin().lock(), 0).map_err(Error::io(path))?));
        }
        let bytes = File::open(path).and_then(|file| read_within_limit(&file, file.metadata()?.len()));
        Ok(Self::new(path.display().to_string(), bytes.map_err(Error::io(path))?))
    }

    fn from_text(name: String, mut text: String, undecoded: Option<Vec<u8>>) -> Self {
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        // Old Windows tools end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\u{1a}').len());
        Self { name, text, undecoded, warnings: RefCell::default() }
    }

    /// The same file read in a legacy encoding, if it is not valid Unicode.
    pub(crate) fn decoded_as(&self, encoding: &'static Encoding) -> Option<Self> {
        let text = encoding.decode(self.undecoded.as_ref()?).0.into_owned();
        Some(Self::from_text(self.name.clone(), text, None))
    }

    /// The name that errors give.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text, with `\n` line endings.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines that say something, trimmed and without their `#` comments.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.raw_lines().map(|line| line.before('#')).filter(|line| !line.text.is_empty())
    }

    /// Every line, trimmed, with blank lines and comments.
    pub fn raw_lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.text.lines().map(|text| self.token(text.trim()))
    }

    /// The token for `part`, which must be a slice of [`text`](Self::text).
    pub(crate) fn token<'a>(&'a self, part: &'a str) -> Token<'a> {
        Token { source: self, text: part }
    }

    /// An error at the end of the text, for something that is missing.
    pub fn error_at_end(&self, cause: impl Display) -> InputError {
        self.token(&self.text[self.text.trim_end().len()..]).error(cause)
    }

    /// Records something doubtful that does not stop the reading.
    pub fn warn(&self, warning: InputError) {
        self.warnings.borrow_mut().push(warning);
    }

    /// The warnings recorded so far.
    pub fn warnings(&self) -> Vec<InputError> {
        self.warnings.borrow().clone()
    }
}

fn read_within_limit(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("larger than the limit of {} MiB", MAX_BYTES >> 20));
    if expected > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// A [`Token`] that is a whole line.
pub type Line<'a> = Token<'a>;

/// A piece of a [`Source`] that knows where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    source: &'a Source,
    /// Always a slice of the source's text: its address gives its position.
    text: &'a str,
}

impl<'a> Token<'a> {
    /// The characters.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// Whether this is `keyword`, in either letter case.
    pub fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// The parts between white space.
    pub fn words(self) -> impl Iterator<Item = Token<'a>> {
        self.text.split_whitespace().map(|word| self.source.token(word))
    }

    /// Each character, with a token for it.
    pub fn characters(self) -> impl Iterator<Item = (char, Token<'a>)> {
        self.text.char_indices().map(move |(at, character)| (character, self.slice(at..at + character.len_utf8())))
    }

    /// The parts between separators, trimmed.
    pub fn split(self, separator: char) -> impl Iterator<Item = Token<'a>> {
        self.text.split(separator).map(|part| self.source.token(part.trim()))
    }

    /// The parts before and after the first separator, trimmed.
    pub fn split_once(self, separator: char) -> Option<(Token<'a>, Token<'a>)> {
        let (before, after) = self.text.split_once(separator)?;
        Some((self.source.token(before.trim()), self.source.token(after.trim())))
    }

    /// The value of a line `key: value`.
    pub fn value_of(self, key: &str) -> Option<Token<'a>> {
        self.split_once(':').filter(|(found, _)| found.is(key)).map(|(_, value)| value)
    }

    /// The part in a range of bytes, as `&self.text()[range]`.
    pub(crate) fn slice(self, range: std::ops::Range<usize>) -> Token<'a> {
        self.source.token(&self.text[range])
    }

    fn before(self, separator: char) -> Token<'a> {
        self.split_once(separator).map_or(self, |(before, _)| before)
    }

    /// A whole number within `limits`. `what` names it in the error, as in "the number of variables".
    pub fn number(self, what: &str, limits: RangeInclusive<u64>) -> Result<u64, InputError> {
        let digits = self.text.strip_prefix('+').unwrap_or(self.text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.expected(what));
        }
        digits.parse().ok().filter(|number| limits.contains(number)).ok_or_else(|| {
            self.error(format!(
                "{what} is {}, outside the limit of {} to {}",
                self.quoted(),
                limits.start(),
                limits.end()
            ))
        })
    }

    /// The error "expected `what`, found" this token.
    pub fn expected(self, what: &str) -> InputError {
        match self.text {
            "" => self.error(format!("expected {what}")),
            _ => self.error(format!("expected {what}, found {}", self.quoted())),
        }
    }

    /// The empty token just after this one, where something is missing.
    pub fn end(self) -> Token<'a> {
        self.slice(self.text.len()..self.text.len())
    }

    /// An error at this token. It scans the text up to here, so build it only when it is needed.
    pub fn error(self, cause: impl Display) -> InputError {
        let offset = self.text.as_ptr().addr().wrapping_sub(self.source.text.as_ptr().addr());
        let before = self.source.text.get(..offset).unwrap_or_default();
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        InputError {
            file: self.source.name.clone(),
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            cause: cause.to_string(),
        }
    }

    /// The text in backquotes, cut short and with control characters escaped.
    pub fn quoted(self) -> String {
        let shown: String = self.text.chars().take(QUOTED_CHARACTERS).collect();
        let ellipsis = if shown.len() < self.text.len() { "..." } else { "" };
        format!("`{}{ellipsis}`", shown.escape_debug())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(content: impl Into<Vec<u8>>) -> Vec<String> {
        Source::new("f", content).lines().map(|line| line.text().to_owned()).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let utf16: Vec<u8> = "\u{feff}a b\r\nc".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(lines(utf16), ["a b", "c"]);
        assert_eq!(lines(b"# caf\xe9\na b\nc".to_vec()), ["a b", "c"]);
        for text in ["\u{feff}a b\r\nc\r\n", "a b\rc\r", "\n \ta b \t\n\n# note\nc # note\n\u{1a}"] {
            assert_eq!(lines(text), ["a b", "c"], "{text:?}");
        }
    }

    #[test]
    fn an_error_gives_line_and_column_in_characters() {
        let source = Source::new("f", "# note\r\n  é x9\n");
        let word = source.lines().flat_map(Token::words).last().unwrap();
        assert_eq!(word.number("a count", 0..=9).unwrap_err().to_string(), "f:2:5: expected a count, found `x9`");
        assert_eq!(source.error_at_end("more").to_string(), "f:2:7: more");
    }

    #[test]
    fn a_number_past_its_limit_is_refused_however_long() {
        for text in ["10", "99999999999999999999999"] {
            let source = Source::new("f", text);
            let error = source.lines().next().unwrap().number("a count", 0..=9).unwrap_err();
            assert!(error.cause.contains("limit of 0 to 9"), "{error}");
        }
    }
}
