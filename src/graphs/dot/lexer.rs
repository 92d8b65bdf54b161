//! The words of the DOT language.

use std::borrow::Cow;

use crate::core::{InputError, Source, Token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind<'a> {
    /// An unquoted identifier, which may be a keyword.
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
}

pub(super) struct Lexer<'a> {
    source: &'a Source,
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self { source, rest: source.text() }
    }

    pub(super) fn next_word(&mut self) -> Result<Word<'a>, InputError> {
        self.skip_blanks()?;
        let in_name = |character: char| {
            character.is_ascii_alphanumeric()
                || matches!(character, '_' | '.')
                || !(character.is_ascii() || character.is_whitespace())
        };
        let (kind, length) = match self.rest.chars().next() {
            None => (Kind::End, 0),
            Some('"') => self.quoted()?,
            Some('<') => self.html()?,
            Some('-') if self.rest[1..].starts_with(['>', '-']) => (Kind::Symbol, 2),
            Some(first) if in_name(first) || first == '-' && self.rest[1..].starts_with(char::is_numeric) => {
                let end = self.rest.char_indices().skip(1).find(|&(_, character)| !in_name(character));
                (Kind::Bare, end.map_or(self.rest.len(), |(at, _)| at))
            }
            Some(other) => (Kind::Symbol, other.len_utf8()),
        };
        let (text, rest) = self.rest.split_at(length);
        self.rest = rest;
        Ok(Word { kind, token: self.source.token(text) })
    }

    fn skip_blanks(&mut self) -> Result<(), InputError> {
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.rest = self.rest.trim_start_matches(|character| character != '\n');
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                self.rest = comment.split_once("*/").ok_or_else(|| self.unclosed("comment"))?.1;
            } else {
                return Ok(());
            }
        }
    }

    fn quoted(&self) -> Result<(Kind<'a>, usize), InputError> {
        let mut content = String::new();
        let mut characters = self.rest.char_indices().skip(1).peekable();
        while let Some((at, character)) = characters.next() {
            match character {
                '"' => return Ok((Kind::Quoted(content.into()), at + 1)),
                '\\' => match characters.next_if(|(_, next)| matches!(next, '"' | '\\' | '\n')) {
                    Some((_, '\n')) => {}
                    Some((_, escaped)) => content.push(escaped),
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
