//! Reading and writing JSON, with errors placed in the file.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{InputError, Source};

/// On one line. Our own types always have a JSON form.
pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the value has a JSON form")
}

/// The message without its place.
pub(crate) fn json_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause).to_owned()
}

impl Source {
    /// Whether this is a data form, and not a problem's standard text.
    pub(crate) fn is_data(&self) -> bool {
        self.text().trim_start().starts_with('{')
    }

    /// Reads the whole text as JSON. `what` names it in errors.
    pub(crate) fn read_json<'a, T: Deserialize<'a>>(&'a self, what: &str) -> Result<T, InputError> {
        self.require_decoded()?;
        serde_json::from_str(self.text()).map_err(|error| self.locate(self.text(), what, &error))
    }

    pub(crate) fn read_data<'a, T: Deserialize<'a>>(&'a self) -> Result<T, InputError> {
        match self.is_data() {
            true => self.read_json("the data form"),
            false => Err(self.token(self.text().trim()).expected("the data form, a JSON object")),
        }
    }

    /// Reads the whole text as TOML.
    pub(crate) fn read_toml<T: serde::de::DeserializeOwned>(&self) -> Result<T, InputError> {
        let fault = |error: toml::de::Error| self.at(error.span().unwrap_or_default()).error(error.message().trim());
        self.raw_lines().filter(|line| !line.text().starts_with("# ")).try_for_each(|line| line.require_decoded())?;
        toml::from_str(self.text()).map_err(fault)
    }

    pub(crate) fn at(&self, span: std::ops::Range<usize>) -> super::Token<'_> {
        self.token(self.text().get(span).unwrap_or(self.text()))
    }

    /// The error of parsing `part` of the text, placed within the whole.
    pub(crate) fn locate(&self, part: &str, what: &str, error: &serde_json::Error) -> InputError {
        let line_start: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let offset = (0..=line_start + error.column().saturating_sub(1)).rfind(|&at| part.is_char_boundary(at));
        self.token(&part[offset.unwrap_or(0)..]).error(format!("not {what}: {}", json_cause(error)))
    }

    /// An error about the value of a key, at that key if the text has it.
    pub(crate) fn error_in(&self, key: &str, cause: impl Display) -> InputError {
        let at = self.text().find(&format!("\"{key}\"")).unwrap_or(0);
        self.token(&self.text()[at..]).error(format!("`{key}`: {cause}"))
    }

    /// Refuses the first of a key's numbers that is not below `count`, which is the number of `things`.
    pub(crate) fn require_below(
        &self,
        key: &str,
        numbers: impl IntoIterator<Item = usize>,
        (count, things): (usize, &str),
    ) -> Result<(), InputError> {
        match numbers.into_iter().find(|&number| number >= count) {
            Some(number) => {
                Err(self.error_in(key, format!("{number} is not one of the {count} {things}, which count from 0")))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn require_at_most(&self, key: &str, count: usize, limit: usize) -> Result<(), InputError> {
        if count > limit { Err(self.error_in(key, format!("{count} is past the limit of {limit}"))) } else { Ok(()) }
    }
}
