//! What a parsed DOT file means to a game: its start, its defender's vertices and its numbering.

use std::borrow::Cow;

use encoding_rs::{BIG5, Encoding, WINDOWS_1252};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::core::{InputError, Source, Token};
use crate::problems::graphs::formats::reading::with_names;
use crate::problems::graphs::{Defenders, Graph};

const LATIN_1_NAMES: [&str; 7] = ["latin-1", "latin1", "l1", "iso-8859-1", "iso_8859-1", "iso8859-1", "iso-ir-100"];
/// The layouts that read the graph's `start` as a way to place the vertices, a seed, or both.
const SEEDED_LAYOUTS: [&str; 3] = ["neato", "fdp", "sfdp"];
const PLACEMENTS: [&str; 3] = ["random", "regular", "self"];

pub(super) struct Id<'a> {
    pub text: Cow<'a, str>,
    pub token: Token<'a>,
}

impl Id<'_> {
    pub(super) fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }
}

/// `key=value`; a key alone has no value.
pub(super) type Attribute<'a> = (Id<'a>, Option<Id<'a>>);

/// The attributes of a vertex that matter to a game, where they are stated.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Roles {
    start: Option<bool>,
    end: Option<bool>,
    defender: Option<bool>,
}

impl Roles {
    pub(super) fn read(attributes: &[Attribute], policy: Defenders) -> Result<Self, InputError> {
        let mut roles = Self::default();
        for (key, value) in attributes {
            if key.is("start") {
                roles.start = Some(truth(value.as_ref())?);
            } else if key.is("end") {
                // Only paths have an end, so a game's file may use this key for anything.
                roles.end = truth(value.as_ref()).ok();
            } else if key.is("defender") && *roles.defender.insert(truth(value.as_ref())?) {
                policy.admit(key.token)?;
            }
        }
        Ok(roles)
    }

    pub(super) fn or(self, fallback: Self) -> Self {
        Self {
            start: self.start.or(fallback.start),
            end: self.end.or(fallback.end),
            defender: self.defender.or(fallback.defender),
        }
    }
}

fn truth(value: Option<&Id>) -> Result<bool, InputError> {
    let Some(value) = value else { return Ok(true) };
    match &*value.text.to_ascii_lowercase() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" | "" => Ok(false),
        _ => Err(value.token.expected("`true` or `false`")),
    }
}

/// The attributes of the graph itself.
#[derive(Default)]
pub(super) struct Settings<'a> {
    pub start: Option<Id<'a>>,
    pub end: Option<Id<'a>>,
    pub k: Option<Id<'a>>,
    pub layout: Option<Id<'a>>,
    pub charset: Option<Id<'a>>,
    pub start_in_subgraph: Option<Token<'a>>,
}

impl Settings<'_> {
    /// `None` for UTF-8, which Graphviz also assumes for a charset that it does not know.
    pub(super) fn encoding(&self) -> Option<&'static Encoding> {
        match self.charset.as_ref()? {
            charset if LATIN_1_NAMES.iter().any(|name| charset.is(name)) => Some(WINDOWS_1252),
            charset if charset.is("big-5") || charset.is("big5") => Some(BIG5),
            _ => None,
        }
    }
}

/// A graph that is no game, with what is still to be judged of its file.
pub(crate) struct Parsed<'a> {
    pub graph: Graph,
    /// The comments, and the attributes that may be meant to set `k` or the direction.
    pub remarks: Vec<Token<'a>>,
    /// The first `dir` that draws an edge of a `graph` as directed, or one of a `digraph` as undirected.
    pub contrary_dir: Option<Token<'a>>,
}

/// The vertices in the order of first mention, and the edges between them.
pub(super) struct Digraph<'a> {
    pub source: &'a Source,
    pub numbers: FxHashMap<Cow<'a, str>, usize>,
    pub vertices: Vec<(Id<'a>, Roles)>,
    pub edges: Vec<(usize, usize)>,
    pub is_directed: bool,
    pub doubts: Vec<(Token<'a>, &'static str)>,
    pub remarks: Vec<Token<'a>>,
    pub contrary_dir: Option<Token<'a>>,
}

impl<'a> Digraph<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self {
            source,
            numbers: FxHashMap::default(),
            vertices: Vec::new(),
            edges: Vec::new(),
            is_directed: true,
            doubts: Vec::new(),
            remarks: Vec::new(),
            contrary_dir: None,
        }
    }

    /// Gives the vertices their own numbers if they have such names.
    fn graph(&self, start: Option<usize>, end: Option<usize>) -> Graph {
        let defenders = self.vertices.iter().positions(|(_, roles)| roles.defender == Some(true));
        let graph = Graph::new(self.vertices.len(), self.edges.clone()).defended_at(defenders);
        let names = self.vertices.iter().map(|(id, _)| id.text.to_string()).collect();
        with_names(Graph { directed: Some(self.is_directed), start, end, ..graph }, names)
    }

    pub(super) fn into_plain(self, settings: &Settings, has_ends: bool) -> Result<Parsed<'a>, InputError> {
        let named = |id: &Id| self.numbers.get(&*id.text).copied().ok_or_else(|| id.token.expected("a vertex"));
        let (mut start, mut end) = (None, None);
        if has_ends {
            start = self.stated_start(settings)?;
            let named_end = settings.end.as_ref().map(named).transpose()?;
            let ends = self.vertices.iter().positions(|(_, roles)| roles.end == Some(true)).chain(named_end);
            end = self.at_most_one(ends, "end")?;
        }
        let k = settings.k.as_ref().map(|k| k.text.parse().map_err(|_| k.token.expected("a whole number")));
        let graph = Graph { k: k.transpose()?, defenders: None, ..self.graph(start, end) };
        Ok(Parsed { graph, remarks: self.remarks, contrary_dir: self.contrary_dir })
    }

    pub(super) fn into_game(self, settings: &Settings) -> Result<Graph, InputError> {
        if self.vertices.is_empty() {
            return Err(self.source.error_at_end("the graph has no vertex"));
        }
        Ok(self.graph(Some(self.start(settings)?), None))
    }

    fn at_most_one(&self, vertices: impl Iterator<Item = usize>, what: &str) -> Result<Option<usize>, InputError> {
        match vertices.dedup().collect_vec()[..] {
            [_, second, ..] => Err(self.vertices[second].0.token.error(format!("a second {what} vertex"))),
            ref rest => Ok(rest.first().copied()),
        }
    }

    fn start(&self, settings: &Settings) -> Result<usize, InputError> {
        Ok(self.stated_start(settings)?.unwrap_or_else(|| {
            let start = ["start", "0"].iter().find_map(|&name| self.numbers.get(name).copied()).unwrap_or(0);
            let token = self.vertices[start].0.token;
            self.source.warn(token.error(format!("no vertex has `start=true`; taking {}", token.quoted())));
            start
        }))
    }

    fn stated_start(&self, settings: &Settings) -> Result<Option<usize>, InputError> {
        let mut starts: Vec<_> = self.vertices.iter().positions(|(_, roles)| roles.start == Some(true)).collect();
        starts.extend(self.named_start(settings, !starts.is_empty())?);
        if let Some(token) = settings.start_in_subgraph {
            let doubt = token.error("a subgraph's `start` is not the graph's; mark a vertex with `[start=true]`");
            if starts.is_empty() {
                return Err(doubt);
            }
            self.source.warn(doubt);
        }
        self.at_most_one(starts.into_iter(), "start")
    }

    /// The vertex that the graph's `start` names, unless that is Graphviz's setting for the layout.
    fn named_start(&self, settings: &Settings, has_marked_start: bool) -> Result<Option<usize>, InputError> {
        let Some(Id { text, token }) = &settings.start else { return Ok(None) };
        let after_placement = PLACEMENTS.iter().find_map(|placement| text.strip_prefix(placement));
        let suits_a_layout = after_placement.unwrap_or(text).bytes().all(|byte| byte.is_ascii_digit());
        let is_seeded = settings.layout.as_ref().is_some_and(|layout| SEEDED_LAYOUTS.iter().any(|it| layout.is(it)));
        match self.numbers.get(&**text) {
            Some(&vertex) if !(suits_a_layout && is_seeded) => Ok(Some(vertex)),
            Some(_) if has_marked_start => Ok(None),
            Some(_) => Err(token.error(format!(
                "the start {} may be a vertex or the layout's setting; mark a vertex with `[start=true]`",
                token.quoted()
            ))),
            // A bare number with nothing else to go by is more likely a mistyped vertex than a seed.
            None if suits_a_layout && (is_seeded || has_marked_start || after_placement.is_some()) => Ok(None),
            None => Err(token.error(format!("the start {} is not a vertex", token.quoted()))),
        }
    }
}
