//! A report or a picture, in each form that the command line writes.

use std::fmt;

use serde::Serialize;

use super::{html, junit, svg, terminal, text, tikz};
use crate::core::picture::Picture;
use crate::core::{Budget, Error};
use crate::harness::{Report, SCHEMA};

/// The table and the mismatches, as `verify` prints them.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::render(self))
    }
}

impl Report {
    /// As `--format json` prints it.
    pub fn to_json(&self) -> Result<String, Error> {
        json(self)
    }

    /// As `--junit` writes it.
    pub fn to_junit(&self) -> Result<String, Error> {
        junit::render(self)
    }

    /// As `--html` writes it.
    pub fn to_html(&self) -> String {
        html::report_page(self, &Budget::default())
    }
}

/// As `show` prints it.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&terminal::render(self))
    }
}

impl Picture {
    /// As an SVG file.
    pub fn to_svg(&self) -> String {
        svg::render(std::slice::from_ref(self))
    }

    /// As TikZ, for a paper.
    pub fn to_tikz(&self) -> String {
        tikz::render(std::slice::from_ref(self))
    }
}

/// `content` must be an object. It gets its `schema` here.
pub(crate) fn json(content: impl Serialize) -> Result<String, Error> {
    #[derive(Serialize)]
    struct Versioned<T> {
        schema: u32,
        #[serde(flatten)]
        content: T,
    }
    let json = serde_json::to_string_pretty(&Versioned { schema: SCHEMA, content });
    json.map(|json| json + "\n").map_err(|cause| Error::Usage(format!("cannot write JSON: {cause}")))
}
