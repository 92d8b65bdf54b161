//! Flags that belong to one problem or reduction. The command line offers whatever the registry declares.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use super::Error;

/// The declaration of one flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub(crate) name: &'static str,
    pub(crate) value_name: Option<&'static str>,
    pub(crate) help: &'static str,
}

impl Setting {
    /// `--name VALUE`.
    pub const fn valued(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self { name, value_name: Some(value_name), help }
    }

    /// `--name` alone.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, value_name: None, help }
    }
}

/// The flags that the user gave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(BTreeMap<&'static str, Option<String>>);

impl Settings {
    /// Gives a flag its value.
    #[must_use]
    pub fn with(mut self, setting: &Setting, value: impl Display) -> Self {
        self.0.insert(setting.name, Some(value.to_string()));
        self
    }

    /// Turns a switch on.
    #[must_use]
    pub(crate) fn with_switch(mut self, setting: &Setting) -> Self {
        self.0.insert(setting.name, None);
        self
    }

    /// Whether the flag was given.
    pub fn has(&self, setting: &Setting) -> bool {
        self.0.contains_key(setting.name)
    }

    /// The flag's value, if it was given.
    pub fn get<T: FromStr<Err: Display>>(&self, setting: &Setting) -> Result<Option<T>, Error> {
        let Some(Some(text)) = self.0.get(setting.name) else { return Ok(None) };
        text.parse().map(Some).map_err(|cause| Error::Usage(format!("--{} {text}: {cause}", setting.name)))
    }

    /// The flags among `declared`.
    pub(crate) fn only(&self, declared: &[Setting]) -> Self {
        let mut kept = self.clone();
        kept.0.retain(|name, _| declared.iter().any(|setting| setting.name == *name));
        kept
    }

    /// Refuses a flag that would silently do nothing for `subject`.
    pub(crate) fn require_among(&self, declared: &[Setting], subject: &str) -> Result<(), Error> {
        match self.0.keys().find(|name| declared.iter().all(|setting| setting.name != **name)) {
            Some(name) => Err(Error::Usage(format!("--{name} does not apply to {subject}"))),
            None => Ok(()),
        }
    }

    /// The words that give these flags on a command line.
    pub(crate) fn arguments(&self) -> Vec<String> {
        self.0.iter().flat_map(|(name, value)| [Some(format!("--{name}")), value.clone()]).flatten().collect()
    }
}
