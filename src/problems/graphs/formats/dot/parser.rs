//! The grammar of DOT. Subgraphs recurse, to a fixed depth.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::game::{Attribute, Digraph, Id, Roles, Settings};
use super::lexer::{Kind, Lexer, Word};
use crate::core::{InputError, Source, Token};
use crate::problems::graphs::{Defenders, MAX_EDGES, MAX_VERTICES};

const MAX_NESTING: usize = 64;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// The kinds of graph that a reader takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edges {
    Directed,
    Any,
}

/// The graph or a subgraph. One that has a name can be opened again, and goes on where it left off.
#[derive(Default)]
struct Scope<'a> {
    depth: usize,
    /// What its own `node [...]` statements say.
    defaults: Roles,
    /// The defaults around it, as they stood when it was last opened.
    inherited: Roles,
    /// The stretches of `Parser::mentions` inside it that are not yet among `members`.
    stretches: Vec<Range<usize>>,
    members: Vec<usize>,
    /// A name means the same subgraph only within one parent.
    subgraphs: FxHashMap<Cow<'a, str>, Self>,
}

/// One side of an arrow.
enum Operand<'a> {
    Vertices(Vec<usize>),
    Anonymous(Vec<usize>),
    /// Its members are taken at the end of the statement, which may open it again.
    Named(Cow<'a, str>),
}

struct Parser<'a, 'b> {
    policy: Defenders,
    lexer: Lexer<'a>,
    next: Word<'a>,
    graph: Digraph<'a>,
    settings: &'b mut Settings<'a>,
    /// Each vertex, each time that a subgraph mentions it.
    mentions: Vec<usize>,
    /// Edges count towards the limit each time that they are stated, which bounds the work as well.
    stated_edges: usize,
    /// The ends of the edges that have each `key`.
    keyed: FxHashMap<Cow<'a, str>, FxHashSet<(usize, usize)>>,
}

/// `settings` is filled even if parsing fails, since a `charset` may explain bytes that did not decode.
pub(super) fn parse<'a>(
    source: &'a Source,
    (policy, edges): (Defenders, Edges),
    settings: &mut Settings<'a>,
) -> Result<Digraph<'a>, InputError> {
    let mut lexer = Lexer::new(source);
    let mut parser = Parser {
        policy,
        next: lexer.next_word()?,
        lexer,
        graph: Digraph::new(source),
        settings,
        mentions: Vec::new(),
        stated_edges: 0,
        keyed: FxHashMap::default(),
    };
    let strict = parser.eat("strict")?;
    parser.graph.is_directed = edges == Edges::Directed || !parser.eat("graph")?;
    if parser.graph.is_directed {
        parser.expect("digraph")?;
    }
    if !parser.next.is("{") {
        parser.id()?;
    }
    parser.block(&mut Scope::default())?;
    parser.eat(";")?;
    if parser.next.opens_a_graph() {
        return Err(parser.next.token.error("a second graph; a file holds one instance"));
    } else if parser.next.kind != Kind::End {
        return Err(parser.next.token.expected("the end of the file"));
    }
    parser.graph.remarks.extend(parser.lexer.comments);
    let mut graph = Digraph { doubts: parser.lexer.doubts, ..parser.graph };
    if strict {
        graph.edges = graph.edges.into_iter().unique_by(|&edge| ends(edge, graph.is_directed)).collect();
    }
    Ok(graph)
}

/// The same for two statements of one edge.
fn ends((tail, head): (usize, usize), is_directed: bool) -> (usize, usize) {
    if is_directed { (tail, head) } else { (tail.min(head), tail.max(head)) }
}

impl Scope<'_> {
    /// Brings `members` up to date.
    fn gather(&mut self, mentions: &[usize]) {
        let mentioned = self.stretches.drain(..).flat_map(|stretch| &mentions[stretch]);
        self.members = self.members.iter().chain(mentioned).copied().unique().collect();
    }

    fn is_empty(&self, operand: &Operand) -> bool {
        self.vertices(operand).is_empty()
            && !matches!(operand, Operand::Named(name) if !self.subgraphs[&**name].stretches.is_empty())
    }

    fn vertices<'s>(&'s self, operand: &'s Operand) -> &'s [usize] {
        match operand {
            Operand::Vertices(vertices) | Operand::Anonymous(vertices) => vertices,
            Operand::Named(name) => &self.subgraphs[&**name].members,
        }
    }
}

impl<'a> Parser<'a, '_> {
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

    /// Reads `{ ... }`.
    fn block(&mut self, scope: &mut Scope<'a>) -> Result<(), InputError> {
        if scope.depth > MAX_NESTING {
            return Err(self.next.token.error(format!("subgraphs nest deeper than the limit of {MAX_NESTING}")));
        }
        self.expect("{")?;
        while !self.eat("}")? {
            if self.next.kind == Kind::End {
                return Err(self.graph.source.error_at_end("expected `}`"));
            } else if self.eat("node")? {
                scope.defaults = Roles::read(&self.defaults()?, self.policy)?.or(scope.defaults);
            } else if self.eat("edge")? {
                // Graphviz takes no default for `key`.
                let attributes = self.defaults()?;
                self.doubt_direction(&attributes);
            } else if self.eat("graph")? {
                for attribute in self.defaults()? {
                    self.graph_attribute(attribute, scope)?;
                }
            } else if !self.eat(";")? {
                self.statement(scope)?;
            }
        }
        Ok(())
    }

    /// Reads `key=value`, a list of vertices, a subgraph, or a chain of edges.
    fn statement(&mut self, scope: &mut Scope<'a>) -> Result<(), InputError> {
        let first = if self.at_subgraph() {
            self.subgraph(scope)?
        } else {
            let id = self.id()?;
            if self.eat("=")? {
                let value = self.id()?;
                self.remark(&id, &value);
                return self.graph_attribute((id, Some(value)), scope);
            }
            self.vertex_list(id, scope)?
        };
        let mut chain = vec![first];
        let arrow = self.next.token;
        while self.eat(if self.graph.is_directed { "->" } else { "--" })? {
            chain.push(if self.at_subgraph() {
                self.subgraph(scope)?
            } else {
                let id = self.id()?;
                self.vertex_list(id, scope)?
            });
        }
        if self.next.is("--") {
            return Err(self.next.token.error("an undirected edge; write `->`"));
        } else if self.next.is("->") {
            return Err(self.next.token.error("a directed edge in a `graph`; write `--`"));
        }
        let attributes = self.attributes()?;
        match &chain[..] {
            [Operand::Vertices(vertices)] => {
                let stated = Roles::read(&attributes, self.policy)?;
                for &vertex in vertices {
                    self.graph.vertices[vertex].1 = stated.or(self.graph.vertices[vertex].1);
                }
            }
            [_] if Roles::read(&attributes, Defenders::Allowed) != Ok(Roles::default()) => {
                self.lexer.doubt(arrow, "as in Graphviz, attributes after a subgraph do not reach its vertices");
            }
            [_] => {}
            _ => self.edges(&chain, arrow, &attributes, scope)?,
        }
        Ok(())
    }

    fn edges(
        &mut self,
        chain: &[Operand<'a>],
        arrow: Token,
        attributes: &[Attribute<'a>],
        scope: &mut Scope<'a>,
    ) -> Result<(), InputError> {
        self.doubt_direction(attributes);
        let key = attributes.iter().find(|(key, _)| key.text == "key").and_then(|(_, value)| value.as_ref());
        let mut same_key = key.map(|key| self.keyed.entry(key.text.clone()).or_default());
        for (tails, heads) in chain.iter().tuple_windows() {
            // Gathering takes time, which only edges that count towards the limit may cost.
            if scope.is_empty(tails) || scope.is_empty(heads) {
                continue;
            }
            for operand in [tails, heads] {
                if let Operand::Named(name) = operand {
                    scope.subgraphs.entry(name.clone()).or_default().gather(&self.mentions);
                }
            }
            let (tails, heads) = (scope.vertices(tails), scope.vertices(heads));
            self.stated_edges = self.stated_edges.saturating_add(tails.len().saturating_mul(heads.len()));
            if self.stated_edges > MAX_EDGES {
                return Err(arrow.error(format!("the edges are past the limit of {MAX_EDGES}")));
            }
            let stated = tails.iter().copied().cartesian_product(heads.iter().copied());
            let is_directed = self.graph.is_directed;
            let is_new = |&edge: &_| same_key.as_mut().is_none_or(|known| known.insert(ends(edge, is_directed)));
            self.graph.edges.extend(stated.filter(is_new));
        }
        Ok(())
    }

    fn at_subgraph(&self) -> bool {
        self.next.is("{") || self.next.is("subgraph")
    }

    fn subgraph(&mut self, parent: &mut Scope<'a>) -> Result<Operand<'a>, InputError> {
        let name = if self.eat("subgraph")? && !self.next.is("{") { Some(self.id()?.text) } else { None };
        let mut anonymous = Scope::default();
        let scope = name.clone().map_or(&mut anonymous, |name| parent.subgraphs.entry(name).or_default());
        (scope.depth, scope.inherited) = (parent.depth + 1, parent.defaults.or(parent.inherited));
        let first_mention = self.mentions.len();
        self.block(scope)?;
        if self.mentions.len() > first_mention {
            scope.stretches.push(first_mention..self.mentions.len());
        }
        anonymous.gather(&self.mentions);
        Ok(name.map_or(Operand::Anonymous(anonymous.members), Operand::Named))
    }

    fn vertex_list(&mut self, mut id: Id<'a>, scope: &Scope) -> Result<Operand<'a>, InputError> {
        let mut vertices = Vec::new();
        loop {
            let number = *self.graph.numbers.entry(id.text.clone()).or_insert(self.graph.vertices.len());
            if number == MAX_VERTICES {
                return Err(id.token.error(format!("the vertices are past the limit of {MAX_VERTICES}")));
            } else if number == self.graph.vertices.len() {
                // Defaults reach a vertex only where it is first mentioned.
                self.graph.vertices.push((id, scope.defaults.or(scope.inherited)));
            }
            vertices.push(number);
            if scope.depth > 0 {
                self.mentions.push(number);
            }
            // A port only says where the arrow is drawn.
            while self.eat(":")? {
                self.id()?;
            }
            if !self.eat(",")? {
                return Ok(Operand::Vertices(vertices));
            }
            id = self.id()?;
        }
    }

    /// Reads what follows `node`, `edge` or `graph`. Graphviz passes over a `name =` before the attributes.
    fn defaults(&mut self) -> Result<Vec<Attribute<'a>>, InputError> {
        if matches!(self.next.kind, Kind::Bare | Kind::Quoted(_)) {
            self.id()?;
            self.expect("=")?;
        }
        self.attributes()
    }

    /// Reads any number of `[...]`, and keeps the last value of each key that matters.
    fn attributes(&mut self) -> Result<Vec<Attribute<'a>>, InputError> {
        let mut kept: Vec<Attribute> = Vec::new();
        while self.eat("[")? {
            while !self.eat("]")? {
                let key = self.id()?;
                let value = if self.eat("=")? { Some(self.id()?) } else { None };
                if let Some(value) = &value {
                    self.remark(&key, value);
                }
                // Graphviz knows its own keys in lower case alone.
                if ["start", "end", "defender"].iter().any(|own| key.is(own))
                    || ["dir", "k", "key", "layout", "charset", "label", "comment"].contains(&&*key.text)
                {
                    kept.retain(|(earlier, _)| !earlier.is(&key.text));
                    kept.push((key, value));
                }
                _ = self.eat(",")? || self.eat(";")?;
            }
        }
        Ok(kept)
    }

    /// Notes an attribute that may be meant to set `k` or the direction, wherever it stands.
    fn remark(&mut self, key: &Id<'a>, value: &Id<'a>) {
        // Graphviz's own `K` is the length of a spring.
        let is_length = key.text == "K" && value.text.contains('.');
        if !is_length && ["k", "colours", "colors", "directed", "undirected", "is_directed"].iter().any(|it| key.is(it))
        {
            self.graph.remarks.push(key.token.through(value.token));
        }
    }

    fn doubt_direction(&mut self, attributes: &[Attribute<'a>]) {
        for (key, value) in attributes {
            let Some(value) = value.as_ref().filter(|_| key.text == "dir") else { continue };
            if value.text != "forward" {
                self.lexer.doubt(key.token, "`dir` is ignored: an edge runs the way that `->` points");
            }
            if (value.is("forward") || value.is("back")) != self.graph.is_directed {
                self.graph.contrary_dir.get_or_insert(key.token);
            }
        }
    }

    fn graph_attribute(&mut self, (key, value): Attribute<'a>, scope: &Scope) -> Result<(), InputError> {
        match &*key.text {
            _ if key.is("defender") => {
                return Err(key.token.error("`defender` belongs on a vertex, as in `v [defender=true]`"));
            }
            _ if key.is("start") && scope.depth > 0 => self.settings.start_in_subgraph = Some(key.token),
            _ if scope.depth > 0 => {}
            _ if key.is("start") => self.settings.start = value,
            _ if key.is("end") => self.settings.end = value,
            "k" => self.settings.k = value,
            "label" | "comment" => self.graph.remarks.extend(value.map(|value| value.token)),
            "layout" => self.settings.layout = value,
            "charset" => self.settings.charset = value,
            _ => {}
        }
        Ok(())
    }
}
