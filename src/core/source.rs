//! Input text with positions. Every reader goes through here, so all accept files as people save them:
//! a byte-order mark, UTF-16, any line ending, tabs, trailing spaces, blank lines and `#` comments.
//!
//! Bytes that do not decode become U+FFFD. That does no harm in a comment, and is bad input in a name or a board.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::{Error, InputError, note_read, unpack};

const QUOTED_CHARACTERS: usize = 30;

/// A named text that a [`Problem`](crate::Problem) reads.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    encoding: &'static Encoding,
    /// Whether some bytes did not decode.
    is_lossy: bool,
    /// The file itself, if it may be in another encoding: it is not ASCII, and has no byte-order mark.
    bytes: Option<Vec<u8>>,
    is_strict: bool,
    warnings: RefCell<Vec<InputError>>,
}

impl Source {
    /// A text held in memory. `name` appears in errors.
    pub fn new(name: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self::decode(name.into(), content.into(), UTF_8)
    }

    /// Reads a file, or standard input for `-`, and unpacks it if it is gzip, xz or bzip2.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        note_read(if path == Path::new("-") { Path::new("/dev/stdin") } else { path })?;
        Self::open_to_update(path)
    }

    /// Like [`open`](Self::open), but the file may then be replaced.
    pub(crate) fn open_to_update(path: &Path) -> Result<Self, Error> {
        let (name, bytes) = if path == Path::new("-") {
            ("<stdin>".to_owned(), unpack::read(std::io::stdin().lock()))
        } else {
            (path.display().to_string(), unpack::read_file(path))
        };
        Ok(Self::new(name, bytes.map_err(Error::io(path))?))
    }

    fn decode(name: String, bytes: Vec<u8>, encoding: &'static Encoding) -> Self {
        let (text, encoding, is_lossy) = encoding.decode(&bytes);
        let mut text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() };
        // Old Windows tools end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\u{1a}').len());
        let bytes = (!bytes.is_ascii() && Encoding::for_bom(&bytes).is_none()).then_some(bytes);
        Self { name, text, encoding, is_lossy, bytes, is_strict: false, warnings: RefCell::default() }
    }

    /// Marks the text as a program's output, which is not forgiven the slips that files from the field are.
    pub(crate) fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.is_strict
    }

    /// Runs `reader` on the file as it is in `encoding`, unless a byte-order mark says otherwise.
    pub(crate) fn read_as<T>(&self, encoding: &'static Encoding, reader: impl FnOnce(&Self) -> T) -> T {
        let Some(bytes) = self.bytes() else { return reader(self) };
        let decoded = Self { is_strict: self.is_strict, ..Self::decode(self.name.clone(), bytes.to_vec(), encoding) };
        let result = reader(&decoded);
        self.warnings.borrow_mut().extend(decoded.warnings.take());
        result
    }

    /// `None` if the encoding is certain.
    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        self.bytes.as_deref()
    }

    /// For a format without comments: refuses any bytes that did not decode.
    pub(crate) fn require_decoded(&self) -> Result<(), InputError> {
        self.token(&self.text).require_decoded()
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

    /// The comments that [`lines`](Self::lines) drops.
    pub(crate) fn hash_comments(&self) -> impl Iterator<Item = Token<'_>> {
        self.raw_lines().filter_map(|line| Some(line.split_once('#')?.1))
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

    pub(crate) fn source(self) -> &'a Source {
        self.source
    }

    /// Whether this is `keyword`, in either letter case.
    pub fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// The parts between white space.
    pub fn words(self) -> impl Iterator<Item = Token<'a>> {
        self.text.split_whitespace().map(|word| self.source.token(word))
    }

    /// The parts between separators, without the empty ones.
    pub(crate) fn parts(self, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Token<'a>> {
        self.text.split(is_separator).filter(|part| !part.is_empty()).map(|part| self.source.token(part))
    }

    /// From the start of this token to the end of `last`, which must not end before it starts.
    pub(crate) fn through(self, last: Self) -> Token<'a> {
        self.source.token(&self.source.text[self.offset()..last.offset() + last.text.len()])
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
    pub(crate) fn slice(self, range: Range<usize>) -> Token<'a> {
        self.source.token(&self.text[range])
    }

    fn before(self, separator: char) -> Token<'a> {
        self.split_once(separator).map_or(self, |(before, _)| before)
    }

    fn offset(self) -> usize {
        self.text.as_ptr().addr().wrapping_sub(self.source.text.as_ptr().addr())
    }

    /// Refuses bytes that did not decode. Call it on a name, or on anything else that may hold any character.
    pub fn require_decoded(self) -> Result<(), InputError> {
        match self.source.is_lossy.then(|| self.text.find(char::REPLACEMENT_CHARACTER)).flatten() {
            Some(at) => {
                Err(self.slice(at..at).error(format!("the bytes here are not valid {}", self.source.encoding.name())))
            }
            None => Ok(()),
        }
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
        if let Err(undecoded) = self.require_decoded() {
            return undecoded;
        }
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
        let before = self.source.text.get(..self.offset()).unwrap_or_default();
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
    fn bytes_that_do_not_decode_are_an_error_outside_comments() {
        let refusal = |bytes: &[u8]| {
            Source::new("f", bytes).lines().try_for_each(Token::require_decoded).err().map(|error| error.to_string())
        };
        for (bytes, error) in [
            (&b"# \xe9\r\n\xc3\xa9 \xe9 # \xe9"[..], "f:2:3: the bytes here are not valid UTF-8"),
            (b"\xef\xbb\xbfa\xff", "f:1:2: the bytes here are not valid UTF-8"),
            (b"\xff\xfea\0\0\xd8b\0", "f:1:2: the bytes here are not valid UTF-16LE"),
            (b"\xfe\xff\0a\0\n\0", "f:2:1: the bytes here are not valid UTF-16BE"),
        ] {
            assert_eq!(refusal(bytes).as_deref(), Some(error));
        }
        for bytes in [&b"\xef\xbb\xbfa #\xff"[..], b"\xff\xfe#\0\0\xd8\n\0a\0", "\u{fffd}".as_bytes()] {
            assert_eq!(refusal(bytes), None);
        }
    }

    #[test]
    fn a_reader_of_the_whole_text_has_only_the_comments_that_it_names() {
        let source = Source::new("f", b"; \xe9\n# \xe9");
        let read = source.raw_lines().filter(|line| !line.text().starts_with(';')).try_for_each(Token::require_decoded);
        assert_eq!(read.unwrap_err().line, 2);
    }

    #[test]
    fn a_file_in_another_encoding_is_judged_in_it_and_keeps_its_warnings() {
        let read = |source: &Source| {
            source.read_as(encoding_rs::SHIFT_JIS, |decoded| {
                decoded.warn(decoded.error_at_end("doubt"));
                decoded.require_decoded().map(|()| decoded.text().to_owned())
            })
        };
        let source = Source::new("f", b"\x95\xe0");
        assert_eq!((read(&source).unwrap(), source.warnings().len()), ("歩".to_owned(), 1));
        let error = read(&Source::new("f", b"\x95\xe0\xff")).unwrap_err();
        assert_eq!(error.to_string(), "f:1:2: the bytes here are not valid Shift_JIS");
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
            crate::testing::assert_fails(source.lines().next().unwrap().number("a count", 0..=9), "limit of 0 to 9");
        }
    }
}
