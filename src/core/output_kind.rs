//! The kinds of reports, pictures and certificates, and how each is known by its start.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutputKind {
    AuditRecord,
    Certificate,
    Dot,
    Html,
    JUnit,
    Lrat,
    RefutedClauses,
    Svg,
    TextPicture,
    Tikz,
}

impl OutputKind {
    /// The first line of such a file, which tells it from a formula of the user's.
    pub(crate) const REFUTED_CLAUSES: &str = "c the clauses of a refutation";

    /// How TikZ opens: for one panel, for a figure of several, and for a picture that is only text.
    pub(crate) const TIKZ_PANEL: &str = r"\begin{tikzpicture}";
    pub(crate) const TIKZ_FIGURE: &str = r"{\lineskip=2mm \advance\rightskip by 0pt plus \linewidth";
    pub(crate) const TIKZ_TEXT: &str = r"\begin{tabular}{l}";

    /// Whether a text that starts so may be of this kind.
    pub(super) fn fits(self, start: &str) -> bool {
        match Self::marked_in(start) {
            Some(kind) => kind == self,
            None => self == Self::TextPicture || start.trim().is_empty(),
        }
    }

    /// A picture in text has no mark, but two of one problem open with the same word.
    pub(super) fn are_alike(self, old: &str, new: &str) -> bool {
        let opening = |text: &str| -> String {
            text.split_whitespace().take(1).flat_map(str::chars).filter(|it| it.is_alphabetic()).collect()
        };
        self != Self::TextPicture || old == new || !opening(old).is_empty() && opening(old) == opening(new)
    }

    fn marked_in(start: &str) -> Option<Self> {
        let is_remark = |line: &&str| line.is_empty() || line.starts_with('%') || line.starts_with("//");
        let line = start.lines().map(str::trim).find(|line| !is_remark(line))?.to_ascii_lowercase();
        let opens_with = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
        let is_integer = |word: &str| word.parse::<i64>().is_ok();
        if opens_with(&["<!doctype html", "<html"]) {
            Some(Self::Html)
        } else if opens_with(&["<"]) && start.contains("<testsuite") {
            Some(Self::JUnit)
        } else if opens_with(&["<"]) && start.contains("<svg") {
            Some(Self::Svg)
        } else if opens_with(&[Self::TIKZ_PANEL, Self::TIKZ_FIGURE, Self::TIKZ_TEXT]) {
            Some(Self::Tikz)
        } else if opens_with(&["graph ", "digraph ", "strict "]) && line.contains('{') {
            Some(Self::Dot)
        } else if opens_with(&["{"]) && start.contains("\"answer\"") && start.contains("\"certificate\"") {
            Some(Self::Certificate)
        } else if opens_with(&[Self::REFUTED_CLAUSES]) {
            Some(Self::RefutedClauses)
        } else if line.split(' ').filter(|&word| word == "0").count() == 2 && line.split(' ').all(is_integer) {
            Some(Self::Lrat)
        } else if let [_, _, outcome, _] = line.split('\t').collect::<Vec<_>>()[..] {
            ["supported", "not reproduced", "cannot be checked", "computed"]
                .iter()
                .any(|it| outcome.starts_with(it))
                .then_some(Self::AuditRecord)
        } else {
            None
        }
    }
}

impl fmt::Display for OutputKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::AuditRecord => "a record of an audit",
            Self::Certificate => "a certificate",
            Self::Dot => "a DOT graph",
            Self::Html => "an HTML page",
            Self::JUnit => "a JUnit report",
            Self::Lrat => "an LRAT proof",
            Self::RefutedClauses => "the clauses of a refutation",
            Self::Svg => "an SVG picture",
            Self::TextPicture => "a picture like this one",
            Self::Tikz => "a TikZ picture",
        })
    }
}
