//! The gadget file format that all sets share: `# key: value` lines, other comments, and a body.

use crate::core::{InputError, Line, Source, Token};

pub(super) const FORMAT_VERSION: u64 = 1;

/// One gadget file, split into its parts. The set gives the words their meaning.
#[derive(Clone, Debug)]
pub(crate) struct Sheet<'a> {
    /// The file's name without `.txt`.
    pub name: &'a str,
    pub source: &'a Source,
    /// The first comment that is not a key.
    pub description: &'a str,
    /// The words of the `# ports:` lines.
    pub ports: Vec<Token<'a>>,
    /// The words of the `# claims:` lines.
    pub claims: Vec<Token<'a>>,
    /// The comments that were not read as keys, those after a line of the body too.
    pub comments: Vec<Token<'a>>,
    /// The grid's rows, or the graph's lines.
    pub body: Vec<Line<'a>>,
}

impl<'a> Sheet<'a> {
    pub(super) fn read(name: &'a str, source: &'a Source) -> Result<Self, InputError> {
        let body = source.read_with(|source| Ok(source.lines().collect()))?;
        let [ports, claims, comments] = Default::default();
        let mut sheet = Self { name, source, description: "", ports, claims, comments, body };
        for (before, comment) in source.raw_lines().filter_map(|line| line.split_once('#')) {
            if !before.text().is_empty() {
                sheet.comments.push(comment);
            } else if let Some(version) = comment.value_of("format") {
                version.number("the format version", 1..=FORMAT_VERSION)?;
            } else if let Some(ports) = comment.value_of("ports") {
                sheet.ports.extend(ports.words());
            } else if let Some(claims) = comment.value_of("claims") {
                sheet.claims.extend(claims.words());
            } else {
                sheet.comments.push(comment);
                if sheet.description.is_empty() {
                    sheet.description = comment.text();
                }
            }
        }
        sheet.ports.iter().chain(&sheet.claims).try_for_each(|word| word.require_decoded())?;
        if sheet.body.is_empty() { Err(source.error_at_end("the file has no gadget")) } else { Ok(sheet) }
    }

    /// Takes from the built-in gadget of the same name whatever this file does not state.
    pub(super) fn inherit(&mut self, built_in: &Self) {
        if self.description.is_empty() {
            self.description = built_in.description;
        }
        if self.ports.is_empty() {
            self.ports.clone_from(&built_in.ports);
        }
        if self.claims.is_empty() {
            self.claims.clone_from(&built_in.claims);
        }
    }

    /// The file in the current format version, with everything stated.
    pub(super) fn write(&self) -> String {
        let mut text = format!("# {}\n# format: {FORMAT_VERSION}\n", self.description);
        for (key, words) in [("ports", &self.ports), ("claims", &self.claims)] {
            let mut line = String::new();
            for (index, word) in words.iter().enumerate() {
                line = format!("{line} {}", word.text());
                if line.len() > 80 || index + 1 == words.len() {
                    text += &format!("# {key}:{}\n", std::mem::take(&mut line));
                }
            }
        }
        self.body.iter().fold(text, |text, line| text + line.text() + "\n")
    }
}
