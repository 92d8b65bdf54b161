//! The words of the DOT language, cut where Graphviz cuts them.

use std::borrow::Cow;

use crate::core::{InputError, Source, Token};

/// Graphviz skips one that stands alone, as is left where files were joined.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind<'a> {
    /// A numeral or an unquoted name, which may be a keyword.
    Bare,
    /// A quoted or HTML string, with its content.
    Quoted(Cow<'a, str>),
    Symbol,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Word<'a> {
    pub kind: Kind<'a>,
    pub token: Token<'a>,
}

impl Word<'_> {
    /// Whether this is the given keyword or symbol.
    pub(super) fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Bare | Kind::Symbol) && self.token.is(text)
    }

    pub(super) fn opens_a_graph(&self) -> bool {
        ["strict", "digraph", "graph"].iter().any(|keyword| self.is(keyword))
    }
}

pub(super) struct Lexer<'a> {
    source: &'a Source,
    rest: &'a str,
    /// The first place for each thing that is legal but seldom meant.
    pub doubts: Vec<(Token<'a>, &'static str)>,
    pub comments: Vec<Token<'a>>,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self { source, rest: source.text(), doubts: Vec::new(), comments: Vec::new() }
    }

    pub(super) fn doubt(&mut self, token: Token<'a>, cause: &'static str) {
        if self.doubts.iter().all(|&(_, earlier)| earlier != cause) {
            self.doubts.push((token, cause));
        }
    }

    pub(super) fn next_word(&mut self) -> Result<Word<'a>, InputError> {
        self.skip_blanks()?;
        let (kind, length) = match self.rest.chars().next() {
            None => (Kind::End, 0),
            Some('"') => self.quoted()?,
            Some('<') => self.html()?,
            Some('-') if self.rest[1..].starts_with(['>', '-']) => (Kind::Symbol, 2),
            Some(first) => match bare_length(self.rest) {
                0 => (Kind::Symbol, first.len_utf8()),
                length => (Kind::Bare, length),
            },
        };
        let token = self.take(length);
        if kind == Kind::Bare && bare_length(self.rest) > 0 {
            self.doubt(token.end(), "as in Graphviz, a name ends here and another begins; quote them if they are one");
        }
        if kind == Kind::Bare && token.text().contains(char::is_whitespace) {
            self.doubt(token, "as in Graphviz, a space outside ASCII is part of this name");
        }
        Ok(Word { kind, token })
    }

    fn take(&mut self, length: usize) -> Token<'a> {
        let (text, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.source.token(text)
    }

    fn skip_blanks(&mut self) -> Result<(), InputError> {
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t', '\n', '\x0b', '\x0c']);
            let length = if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.rest.find('\n').unwrap_or(self.rest.len())
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                comment.find("*/").ok_or_else(|| self.unclosed("comment"))? + "/**/".len()
            } else if self.rest.starts_with(BYTE_ORDER_MARK) && bare_length(self.rest) == BYTE_ORDER_MARK.len() {
                BYTE_ORDER_MARK.len()
            } else {
                return Ok(());
            };
            let comment = self.take(length);
            self.comments.extend(comment.text().contains(char::is_alphabetic).then_some(comment));
        }
    }

    /// Only `\"` and a backslash at the end of a line are escapes. A doubled backslash stays doubled.
    fn quoted(&self) -> Result<(Kind<'a>, usize), InputError> {
        let mut content = String::new();
        let mut characters = self.rest.char_indices().skip(1).peekable();
        while let Some((at, character)) = characters.next() {
            match character {
                '"' => return Ok((Kind::Quoted(content.into()), at + 1)),
                '\\' => match characters.next_if(|(_, next)| matches!(next, '"' | '\\' | '\n')) {
                    Some((_, '\n')) => {}
                    Some((_, '"')) => content.push('"'),
                    Some(_) => content.push_str(r"\\"),
                    None => content.push('\\'),
                },
                _ => content.push(character),
            }
        }
        Err(self.unclosed("string"))
    }

    fn html(&self) -> Result<(Kind<'a>, usize), InputError> {
        let mut depth = 0_usize;
        for (at, bracket) in self.rest.match_indices(['<', '>']) {
            depth = if bracket == "<" { depth + 1 } else { depth - 1 };
            if depth == 0 {
                return Ok((Kind::Quoted(self.rest[1..at].into()), at + 1));
            }
        }
        Err(self.unclosed("HTML string"))
    }

    fn unclosed(&self, what: &str) -> InputError {
        self.source.token(self.rest).error(format!("this {what} is never closed"))
    }
}

/// The length of the numeral or name that `text` opens with, or 0.
fn bare_length(text: &str) -> usize {
    let in_name = |(at, character): (usize, char)| match character {
        // Graphviz refuses a full stop that opens no numeral, so keeping it in the name contradicts nothing.
        '.' => numeral_length(&text[at..]).is_none(),
        _ => character.is_ascii_alphanumeric() || character == '_' || !character.is_ascii(),
    };
    numeral_length(text)
        .unwrap_or_else(|| text.char_indices().find(|&it| !in_name(it)).map_or(text.len(), |(at, _)| at))
}

/// As in `7`, `-7.`, `7.5` and `-.5`.
fn numeral_length(text: &str) -> Option<usize> {
    let is_digit = |character: char| character.is_ascii_digit();
    let after_whole = text.strip_prefix('-').unwrap_or(text).trim_start_matches(is_digit);
    let rest = after_whole.strip_prefix('.').map_or(after_whole, |fraction| fraction.trim_start_matches(is_digit));
    let numeral = &text[..text.len() - rest.len()];
    numeral.contains(is_digit).then_some(numeral.len())
}
