//! The grammar of DOT. Subgraphs recurse, to a fixed depth.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{Kind, Lexer, Word};
use crate::core::{InputError, Source, Token};
use crate::graphs::file::{Defenders, GraphFile, MAX_EDGES, MAX_VERTICES};

const MAX_NESTING: usize = 64;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Clone)]
struct Id<'a> {
    text: Cow<'a, str>,
    token: Token<'a>,
}

/// `key=value`; a key alone has no value.
type Attribute<'a> = (Id<'a>, Option<Id<'a>>);

/// The attributes of a vertex that matter to a game.
#[derive(Clone, Copy, Default)]
struct Roles {
    start: bool,
    defender: bool,
}

/// One side of an arrow.
struct Operand {
    vertices: Vec<usize>,
    is_subgraph: bool,
    /// Graphviz would add the members from an earlier declaration.
    is_reopened: bool,
}

struct Parser<'a> {
    source: &'a Source,
    policy: Defenders,
    lexer: Lexer<'a>,
    next: Word<'a>,
    numbers: FxHashMap<Cow<'a, str>, usize>,
    vertices: Vec<(Id<'a>, Roles)>,
    edges: Vec<(usize, usize)>,
    subgraphs: FxHashSet<Cow<'a, str>>,
    named_start: Option<Id<'a>>,
    warned_of_dir: bool,
}

pub(in crate::graphs) fn read(source: &Source, policy: Defenders) -> Result<GraphFile, InputError> {
    let mut lexer = Lexer::new(source);
    let mut parser = Parser {
        source,
        policy,
        next: lexer.next_word()?,
        lexer,
        numbers: FxHashMap::default(),
        vertices: Vec::new(),
        edges: Vec::new(),
        subgraphs: FxHashSet::default(),
        named_start: None,
        warned_of_dir: false,
    };
    let strict = parser.eat("strict")?;
    parser.expect("digraph")?;
    if !parser.next.is("{") {
        parser.id()?;
    }
    parser.block(Roles::default(), 0)?;
    parser.eat(";")?;
    if parser.next.kind != Kind::End {
        return Err(parser.next.token.expected("the end of the file"));
    }
    if strict {
        parser.edges = parser.edges.iter().copied().unique().collect();
    }
    parser.finish()
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<Word<'a>, InputError> {
        let following = self.lexer.next_word()?;
        Ok(std::mem::replace(&mut self.next, following))
    }

    fn eat(&mut self, text: &str) -> Result<bool, InputError> {
        let found = self.next.is(text);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, text: &str) -> Result<(), InputError> {
        if self.eat(text)? { Ok(()) } else { Err(self.next.token.expected(&format!("`{text}`"))) }
    }

    fn id(&mut self) -> Result<Id<'a>, InputError> {
        let Word { kind, token } = self.advance()?;
        match kind {
            Kind::Bare if !KEYWORDS.iter().any(|keyword| token.is(keyword)) => {
                Ok(Id { text: token.text().into(), token })
            }
            Kind::Quoted(mut text) => {
                while self.eat("+")? {
                    match self.advance()? {
                        Word { kind: Kind::Quoted(more), .. } => text.to_mut().push_str(&more),
                        other => return Err(other.token.expected("a quoted string")),
                    }
                }
                Ok(Id { text, token })
            }
            _ => Err(token.expected("a name")),
        }
    }

    /// Reads `{ ... }` and returns the vertices in it.
    fn block(&mut self, mut defaults: Roles, depth: usize) -> Result<Vec<usize>, InputError> {
        if depth > MAX_NESTING {
            return Err(self.next.token.error(format!("subgraphs nest deeper than the limit of {MAX_NESTING}")));
        }
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.eat("}")? {
            if self.next.kind == Kind::End {
                return Err(self.source.error_at_end("expected `}`"));
            } else if self.eat("node")? {
                let attributes = self.attributes()?;
                defaults = self.roles(defaults, &attributes)?;
            } else if self.eat("edge")? {
                self.edge_attributes()?;
            } else if self.eat("graph")? {
                for attribute in self.attributes()? {
                    self.graph_attribute(attribute)?;
                }
            } else if !self.eat(";")? {
                self.statement(defaults, depth, &mut members)?;
            }
        }
        Ok(members.into_iter().unique().collect())
    }

    /// Reads `key=value`, a list of vertices, a subgraph, or a chain of edges.
    fn statement(&mut self, defaults: Roles, depth: usize, members: &mut Vec<usize>) -> Result<(), InputError> {
        let first = if self.at_subgraph() {
            self.subgraph(defaults, depth)?
        } else {
            let id = self.id()?;
            if self.eat("=")? {
                let value = self.id()?;
                return self.graph_attribute((id, Some(value)));
            }
            self.vertex_list(id, defaults)?
        };
        let mut chain = vec![first];
        let arrow = self.next.token;
        while self.eat("->")? {
            chain.push(if self.at_subgraph() {
                self.subgraph(defaults, depth)?
            } else {
                let id = self.id()?;
                self.vertex_list(id, defaults)?
            });
        }
        if self.next.is("--") {
            return Err(self.next.token.error("an undirected edge; write `->`"));
        }
        members.extend(chain.iter().flat_map(|operand| &operand.vertices));
        if let [only] = &chain[..] {
            let attributes = self.attributes()?;
            for &vertex in only.vertices.iter().filter(|_| !only.is_subgraph) {
                self.vertices[vertex].1 = self.roles(self.vertices[vertex].1, &attributes)?;
            }
            return Ok(());
        }
        for (tails, heads) in chain.iter().tuple_windows() {
            if tails.is_reopened || heads.is_reopened {
                return Err(arrow.error("an edge to a subgraph that is declared twice; list its vertices instead"));
            }
            if tails.vertices.len().saturating_mul(heads.vertices.len()) > MAX_EDGES - self.edges.len() {
                return Err(arrow.error(format!("the edges are past the limit of {MAX_EDGES}")));
            }
            self.edges.extend(tails.vertices.iter().copied().cartesian_product(heads.vertices.iter().copied()));
        }
        self.edge_attributes()
    }

    fn at_subgraph(&self) -> bool {
        self.next.is("{") || self.next.is("subgraph")
    }

    fn subgraph(&mut self, defaults: Roles, depth: usize) -> Result<Operand, InputError> {
        let mut is_reopened = false;
        if self.eat("subgraph")? && !self.next.is("{") {
            let name = self.id()?;
            is_reopened = !self.subgraphs.insert(name.text);
        }
        Ok(Operand { vertices: self.block(defaults, depth + 1)?, is_subgraph: true, is_reopened })
    }

    fn vertex_list(&mut self, mut id: Id<'a>, defaults: Roles) -> Result<Operand, InputError> {
        let mut vertices = Vec::new();
        loop {
            let number = *self.numbers.entry(id.text.clone()).or_insert(self.vertices.len());
            if number == MAX_VERTICES {
                return Err(id.token.error(format!("the vertices are past the limit of {MAX_VERTICES}")));
            } else if number == self.vertices.len() {
                self.vertices.push((id, defaults));
            }
            vertices.push(number);
            // A port only says where the arrow is drawn.
            while self.eat(":")? {
                self.id()?;
            }
            if !self.eat(",")? {
                return Ok(Operand { vertices, is_subgraph: false, is_reopened: false });
            }
            id = self.id()?;
        }
    }

    /// Reads any number of `[...]`, and keeps the last value of each key that matters.
    fn attributes(&mut self) -> Result<Vec<Attribute<'a>>, InputError> {
        let mut kept: Vec<Attribute> = Vec::new();
        while self.eat("[")? {
            while !self.eat("]")? {
                let mut key = self.id()?;
                let value = if self.eat("=")? { Some(self.id()?) } else { None };
                key.text = key.text.to_ascii_lowercase().into();
                if matches!(&*key.text, "start" | "defender" | "dir") {
                    kept.retain(|(earlier, _)| earlier.text != key.text);
                    kept.push((key, value));
                }
                _ = self.eat(",")? || self.eat(";")?;
            }
        }
        Ok(kept)
    }

    fn roles(&self, mut roles: Roles, attributes: &[Attribute]) -> Result<Roles, InputError> {
        for (key, value) in attributes {
            match &*key.text {
                "start" => roles.start = truth(value.as_ref())?,
                "defender" => roles.defender = truth(value.as_ref())?,
                _ => {}
            }
            if roles.defender {
                self.policy.admit(key.token)?;
            }
        }
        Ok(roles)
    }

    fn edge_attributes(&mut self) -> Result<(), InputError> {
        for (key, value) in self.attributes()? {
            if key.text == "dir" && value.is_some_and(|value| value.text != "forward") && !self.warned_of_dir {
                self.source.warn(key.token.error("`dir` is ignored: an edge runs the way that `->` points"));
                self.warned_of_dir = true;
            }
        }
        Ok(())
    }

    fn graph_attribute(&mut self, (key, value): Attribute<'a>) -> Result<(), InputError> {
        if key.text.eq_ignore_ascii_case("start") {
            self.named_start = value;
        } else if key.text.eq_ignore_ascii_case("defender") {
            return Err(key.token.error("`defender` belongs on a vertex, as in `v [defender=true]`"));
        }
        Ok(())
    }

    fn start(&self) -> Result<usize, InputError> {
        let mut starts: Vec<_> = self.vertices.iter().positions(|(_, roles)| roles.start).collect();
        if let Some(Id { text, token }) = &self.named_start {
            let unknown = || token.error(format!("the start {} is not a vertex", token.quoted()));
            starts.push(*self.numbers.get(text).ok_or_else(unknown)?);
            starts.dedup();
        }
        match starts[..] {
            [start] => Ok(start),
            [_, second, ..] => Err(self.vertices[second].0.token.error("a second start vertex")),
            [] => {
                let start = ["start", "0"].iter().find_map(|&name| self.numbers.get(name).copied()).unwrap_or(0);
                let token = self.vertices[start].0.token;
                self.source.warn(token.error(format!("no vertex has `start=true`; taking {}", token.quoted())));
                Ok(start)
            }
        }
    }

    /// Vertices named 0 to n-1 keep those numbers. Others are numbered in the order of first mention.
    fn finish(self) -> Result<GraphFile, InputError> {
        let count = self.vertices.len();
        if count == 0 {
            return Err(self.source.error_at_end("the graph has no vertex"));
        }
        let own_number = |id: &Id| id.text.parse().ok().filter(|&n: &usize| n < count && n.to_string() == id.text);
        let own_numbers: Option<Vec<usize>> = self.vertices.iter().map(|(id, _)| own_number(id)).collect();
        let number = |vertex: usize| own_numbers.as_ref().map_or(vertex, |numbers| numbers[vertex]);
        let mut file = GraphFile::new(
            count,
            number(self.start()?),
            self.vertices.iter().positions(|(_, roles)| roles.defender).map(number),
            self.edges.iter().map(|&(tail, head)| (number(tail), number(head))),
        );
        if own_numbers.is_none() {
            file.names = self.vertices.into_iter().map(|(id, _)| id.text.into_owned()).collect();
        }
        Ok(file)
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
