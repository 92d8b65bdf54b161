//! Tells the formats of graphs apart, and fits what a file says to the question.

pub(super) mod dimacs;
mod dot;
mod lines;
pub(super) mod nauty;
mod networkx;
mod reading;
mod remarks;
mod tsplib;

use self::dot::Parsed;
pub(crate) use self::reading::Defenders;
use self::remarks::Remarks;
use super::model::{Asks, Graph};
use super::{MAX_EDGES, MAX_VERTICES};
use crate::core::{InputError, Source};

pub(super) const EXTENSION: &str = "col";
const DEFAULT_COLOURS: i64 = 3;

/// The flag `--k` overrides a file's, but only fills in for a program's.
pub(super) fn read(asks: Asks, source: &Source, flag: Option<i64>) -> Result<Graph, InputError> {
    let remarks = Remarks { asks, is_k_overridden: flag.is_some() && !source.is_strict() };
    let mut graph = if let Some(word) = nauty::word(source) {
        remarks.apply(nauty::read(word)?, source.hash_comments(), 0)?
    } else if networkx::is_node_link(source) {
        networkx::read_node_link(source, remarks)?
    } else if source.is_data() {
        source.read_data()?
    } else if dot::is_dot(source) {
        dot::read_plain(source, asks == Asks::Path, |parsed| from_dot(parsed, remarks))?
    } else if tsplib::is_tsplib(source) {
        tsplib::read(source, remarks)?
    } else if dimacs::is_dimacs(source) {
        dimacs::read(source, remarks)?
    } else {
        remarks.apply(networkx::read_edge_list(source)?, source.hash_comments(), 0)?
    };
    graph.k = if source.is_strict() { graph.k.or(flag) } else { flag.or(graph.k) }
        .filter(|_| graph.k.is_some() || asks.has_k());
    graph.k = graph.k.or((asks == Asks::Colouring).then_some(DEFAULT_COLOURS));
    require_fit(asks, &graph, source)?;
    Ok(Graph { directed: asks.is_hamiltonian().then_some(graph.is_directed()), ..graph })
}

fn from_dot(parsed: Parsed, remarks: Remarks) -> Result<Graph, InputError> {
    let Parsed { graph, remarks: comments, contrary_dir } = parsed;
    if let Some(token) = contrary_dir.filter(|_| remarks.asks.is_hamiltonian()) {
        return Err(token.error("`dir` only draws arrows; write a `digraph` with an edge for each way, or a `graph`"));
    }
    // A standard file may serve several problems, so what it says for the others is no fault.
    remarks.confirm(Graph { k: graph.k.filter(|_| remarks.asks.has_k()), ..graph }, comments)
}

fn require_in_range(graph: &Graph, source: &Source) -> Result<(), InputError> {
    source.require_at_most("vertices", graph.vertices, MAX_VERTICES)?;
    source.require_at_most("edges", graph.edges.len(), MAX_EDGES)?;
    let all = (graph.vertices, "vertices");
    source.require_below("edges", graph.edges.iter().map(|&(tail, head)| tail.max(head)), all)?;
    source.require_below("start", graph.start, all)?;
    source.require_below("end", graph.end, all)?;
    source.require_below("defenders", graph.defenders.iter().flatten().copied(), all)
}

fn require_fit(asks: Asks, graph: &Graph, source: &Source) -> Result<(), InputError> {
    require_in_range(graph, source)?;
    let (key, fault) = match graph.k {
        None if asks.has_k() => ("k", "needs one; give it in the file, or as --k K"),
        Some(_) if !asks.has_k() => ("k", "has none"),
        _ if graph.is_directed() && !asks.is_hamiltonian() => ("directed", "is asked of undirected graphs"),
        _ if graph.start.is_some() && asks != Asks::Path => ("start", "has none"),
        _ if graph.end.is_some() && asks != Asks::Path => ("end", "has none"),
        _ if graph.defenders.is_some() => ("defenders", "has none"),
        _ => return Ok(()),
    };
    Err(source.error_in(key, format!("{} {fault}", asks.name())))
}
