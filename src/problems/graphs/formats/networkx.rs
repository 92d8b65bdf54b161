//! What networkx writes: edge lists and node-link JSON. In both, vertices go by names.

use indexmap::IndexSet;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::remarks::Remarks;
use crate::core::{InputError, Line, Source, Token};
use crate::problems::graphs::formats::reading::{push_edge, with_names};
use crate::problems::graphs::model::{Asks, Edge, Graph};
use crate::problems::graphs::{MAX_EDGES, MAX_VERTICES};

const EDGE: &str = "an edge `U V`, with at most a weight or `{...}` after it, or another format of graphs";

pub(super) fn read_edge_list(source: &Source) -> Result<Graph, InputError> {
    let (mut names, mut edges, mut has_weights) = (IndexSet::new(), Vec::new(), None);
    // A `#` among an edge's attributes, as in a colour, cuts off only what is not read.
    for line in source.lines() {
        let (tail, rest) = first_name(line);
        let (head, rest) = first_name(rest);
        let is_weight = rest.text().parse::<f64>().is_ok();
        if head.text().is_empty() || !(rest.text().is_empty() || is_weight || rest.text().starts_with('{')) {
            return Err(line.expected(EDGE));
        } else if *has_weights.get_or_insert(is_weight) != is_weight {
            return Err(line.error("only some lines have a third number; an adjacency list is not read"));
        }
        tail.through(head).require_decoded()?;
        let edge = (names.insert_full(tail.text()).0, names.insert_full(head.text()).0);
        if names.len() > MAX_VERTICES {
            return Err(line.error(format!("the vertices are past the limit of {MAX_VERTICES}")));
        }
        push_edge(&mut edges, edge, line)?;
    }
    if let Some(first) = source.lines().next().filter(|line| !line.text().contains('{') && is_heading(&names, &edges)) {
        return Err(first.error("this may be a heading or an edge; put `#` before a heading, or `{}` after an edge"));
    }
    Ok(with_names(Graph::new(names.len(), edges), names.into_iter().map(str::to_owned).collect()))
}

/// The name that opens `line`, and the rest. The vertices of a grid are tuples, which hold spaces.
fn first_name(line: Line<'_>) -> (Token<'_>, Token<'_>) {
    let is_separator = |character: char| character.is_whitespace() || character == ',';
    let (text, mut depth) = (line.text(), 0_i64);
    let ends_name = |character| {
        depth += i64::from(character == '(') - i64::from(character == ')');
        depth <= 0 && (is_separator(character) || character == '{')
    };
    let length = text.find(ends_name).unwrap_or(text.len());
    let rest = text[length..].trim_start_matches(is_separator);
    (line.slice(0..length), line.slice(text.len() - rest.len()..text.len()))
}

/// Whether the first edge looks like the titles of the columns, or like the counts of the vertices and edges.
fn is_heading(names: &IndexSet<&str>, edges: &[Edge]) -> bool {
    let [(tail, head), rest @ ..] = edges else { return false };
    let number = |vertex: usize| names[vertex].parse::<usize>().ok();
    let highest = rest.iter().try_fold(0, |most, &(tail, head)| Some(number(tail)?.max(number(head)?).max(most)));
    let titles = [names[*tail], names[*head]].map(str::to_lowercase);
    match (number(*tail), number(*head), highest) {
        _ if titles == ["source", "target"] || titles == ["from", "to"] => true,
        // So a stray line of two words, such as a program's complaint, is no graph either.
        (None, None, Some(_)) => true,
        _ if rest.is_empty() => false,
        (Some(vertices), Some(count), Some(highest)) => count == rest.len() && highest <= vertices,
        _ => false,
    }
}

/// The only strings of the data form are its keys, and this is none of them.
pub(super) fn is_node_link(source: &Source) -> bool {
    source.is_data() && source.text().contains("\"nodes\"")
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NodeLink<'a> {
    #[serde(default)]
    directed: bool,
    multigraph: Option<bool>,
    #[serde(borrow)]
    graph: Option<&'a RawValue>,
    nodes: Vec<Node<'a>>,
    #[serde(alias = "links")]
    edges: Vec<Link<'a>>,
}

#[derive(Deserialize)]
struct Node<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    start: Option<&'a RawValue>,
    end: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Link<'a> {
    #[serde(borrow)]
    source: &'a RawValue,
    target: &'a RawValue,
}

#[derive(Default, Deserialize)]
struct Attributes<'a> {
    #[serde(borrow)]
    k: Option<&'a RawValue>,
    start: Option<&'a RawValue>,
    end: Option<&'a RawValue>,
}

pub(super) fn read_node_link(source: &Source, remarks: Remarks) -> Result<Graph, InputError> {
    const WHAT: &str = "node-link JSON";
    let file: NodeLink = source.read_json(WHAT)?;
    source.require_at_most("nodes", file.nodes.len(), MAX_VERTICES)?;
    source.require_at_most("edges", file.edges.len(), MAX_EDGES)?;
    let value = |raw: &RawValue| {
        serde_json::from_str::<Value>(raw.get()).map_err(|error| source.locate(raw.get(), WHAT, &error))
    };
    let mut ids = IndexSet::new();
    for (index, node) in file.nodes.iter().enumerate() {
        // As in networkx, a node without an id goes by its place in the list.
        if !ids.insert(node.id.map_or(Ok(index.into()), value)?) {
            return Err(source.token(node.id.map_or(source.text(), RawValue::get)).error("two nodes have one id"));
        }
    }
    let vertex = |id: &RawValue| {
        ids.get_index_of(&value(id)?).ok_or_else(|| source.token(id.get()).expected("the id of a node"))
    };
    let edges = file.edges.iter().map(|link| Ok((vertex(link.source)?, vertex(link.target)?)));
    let mut graph = Graph::new(ids.len(), edges.collect::<Result<_, InputError>>()?);
    graph.directed = Some(file.directed);
    match file.multigraph {
        Some(false) => graph.edges = graph.edges.iter().copied().unique().collect(),
        // Here each link is an edge of its own, whichever end it names first.
        Some(true) if !file.directed => graph.edges.iter_mut().for_each(|it| *it = (it.0.min(it.1), it.0.max(it.1))),
        _ => {}
    }

    let text = file.graph.map(RawValue::get);
    let parse = |text| serde_json::from_str(text).map_err(|error| source.locate(text, WHAT, &error));
    let attributes: Attributes = text.map(parse).transpose()?.unwrap_or_default();
    if let Some(k) = attributes.k.filter(|_| remarks.asks.has_k()) {
        graph.k =
            Some(k.get().trim_matches('"').parse().map_err(|_| source.token(k.get()).expected("a whole number"))?);
    }
    if remarks.asks == Asks::Path {
        let only = |what, id: Option<&RawValue>, mark: fn(&Node) -> bool| {
            let mut vertices = file.nodes.iter().positions(mark).chain(id.map(vertex).transpose()?).dedup();
            let first = vertices.next();
            vertices.next().map_or(Ok(first), |_| Err(source.error_in(what, "a second such vertex")))
        };
        graph.start = only("start", attributes.start, |node| node.start.is_some_and(|it| it.get() == "true"))?;
        graph.end = only("end", attributes.end, |node| node.end.is_some_and(|it| it.get() == "true"))?;
    }
    let names = ids.iter().map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned)).collect();
    remarks.confirm(with_names(graph, names), text.map(|text| source.token(text)))
}
