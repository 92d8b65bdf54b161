//! The gadget file format that all sets share: `# key: value` lines, other comments, and a drawing.

use itertools::Itertools;

use crate::core::{InputError, Line, Point, Source, Token};
use crate::gadgets::{Drawing, Edge, Medium};

pub(super) const FORMAT_VERSION: u64 = 1;
/// Each visit is a level of recursion in a proof.
const MAX_VISITS: usize = 4;

/// One gadget file, split into its parts. The set gives them their meaning.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    /// The file's name without `.txt`.
    pub name: &'a str,
    /// The words of the `# ports:` lines.
    pub ports: Vec<Token<'a>>,
    /// The words of the `# claims:` lines.
    pub claims: Vec<Token<'a>>,
    /// The whole file, for errors about what it lacks.
    pub source: &'a Source,
    /// The first comment that is not a key.
    pub(super) description: &'a str,
    /// The comments that were not read as keys, those after a line of the body too.
    pub(super) comments: Vec<Token<'a>>,
    pub(super) body: Vec<Line<'a>>,
    pub(super) drawing: Drawing,
}

impl<'a> Sheet<'a> {
    pub(super) fn read(name: &'a str, source: &'a Source, medium: &Medium) -> Result<Self, InputError> {
        let body = source.lines().collect_vec();
        let ([mut ports, mut claims, mut comments], mut description): ([Vec<Token>; 3], &str) = Default::default();
        for (before, comment) in source.raw_lines().filter_map(|line| line.split_once('#')) {
            if !before.text().is_empty() {
                comments.push(comment);
            } else if let Some(version) = comment.value_of("format") {
                version.number("the format version", 1..=FORMAT_VERSION)?;
            } else if let Some(words) = comment.value_of("ports") {
                ports.extend(words.words());
            } else if let Some(words) = comment.value_of("claims") {
                claims.extend(words.words());
            } else {
                comments.push(comment);
                if description.is_empty() {
                    description = comment.text();
                }
            }
        }
        ports.iter().chain(&claims).try_for_each(|word| word.require_decoded())?;
        if body.is_empty() {
            return Err(source.error_at_end("the file has no gadget"));
        }
        let drawing = Drawing::read(source, &body, medium)?;
        Ok(Self { name, ports, claims, source, description, comments, body, drawing })
    }

    /// Each cell of a grid with its symbol, in reading order. A grid of another size is refused.
    pub fn cells(&self, width: usize, height: usize) -> Result<Vec<(Point, char)>, InputError> {
        let cells = self.drawing.cells().collect_vec();
        match cells.last().map_or((0, 0), |&((x, y), _)| (x as usize + 1, y as usize + 1)) {
            found if found == (width, height) => Ok(cells),
            (x, y) => Err(self.source.error_at_end(format!("the tile is {x} x {y}, but must be {width} x {height}"))),
        }
    }

    /// Each edge of a graph with its line. An edge of another kind is refused.
    pub fn edges(&self, kinds: &[&str]) -> Result<Vec<(&Edge, Line<'a>)>, InputError> {
        let edges = self.drawing.edges().iter().zip(self.body.iter().copied()).collect_vec();
        match edges.iter().find(|(edge, _)| !kinds.contains(&&*edge.kind)).and_then(|(_, line)| line.words().next()) {
            Some(kind) => Err(kind.expected(&format!("`{}`", kinds.join("` or `")))),
            None => Ok(edges),
        }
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

    /// What comes before the drawing in the current format version, with everything stated.
    pub(super) fn header(&self) -> String {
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
        text
    }
}

/// The two sides of each visit of a claim `IN>OUT,IN>OUT`, for the sets whose claims have that shape.
pub(crate) fn visits<'a>(claim: Token<'a>, example: &str) -> Result<Vec<(Token<'a>, Token<'a>)>, InputError> {
    let sides = |(count, visit): (usize, Token<'a>)| match count {
        MAX_VISITS => Err(visit.error(format!("the visits are past the limit of {MAX_VISITS}"))),
        _ => visit.split_once('>').ok_or_else(|| visit.expected(&format!("a visit such as `{example}`"))),
    };
    claim.split(',').enumerate().map(sides).collect()
}
