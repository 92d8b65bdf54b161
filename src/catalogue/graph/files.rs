//! Graphs as the data form, DIMACS, graph6 and DOT.

use itertools::{Itertools, chain};

use super::model::{Asks, Graph};
use crate::core::{InputError, Line, Source, Token};
use crate::graphs::dot::{self, PlainGraph};
use crate::graphs::file::{MAX_EDGES, MAX_VERTICES};

pub(super) const EXTENSION: &str = "col";
const DEFAULT_COLOURS: i64 = 3;
const GRAPH6_HEADER: &str = ">>graph6<<";
const MOST_IN_GRAPH6: usize = 4096;

/// The flag `--k` overrides a file's, but only fills in for a program's.
pub(super) fn read(asks: Asks, source: &Source, flag: Option<i64>) -> Result<Graph, InputError> {
    let mut graph = if let Some(word) = graph6_word(source) {
        source.read_with(|_| read_graph6(word))?
    } else if source.is_data() {
        source.read_data()?
    } else if dot::is_dot(source) {
        let PlainGraph { vertices, edges, is_directed, names, start, end, k } = dot::read_plain(source)?;
        Graph { directed: Some(is_directed), names, start, end, k, ..Graph::new(vertices, edges) }
    } else {
        source.allow_comments(source.lines().filter(|line| line.text().starts_with(['c', 'C'])));
        source.read_with(read_dimacs)?
    };
    if !source.is_data() {
        // A standard file may serve several problems, so what it says for the others is no fault.
        graph.k = graph.k.filter(|_| !asks.is_hamiltonian());
        (graph.start, graph.end) = if asks == Asks::Path { (graph.start, graph.end) } else { (None, None) };
    }
    graph.k = if source.is_strict() { graph.k.or(flag) } else { flag.or(graph.k) }
        .filter(|_| graph.k.is_some() || !asks.is_hamiltonian());
    graph.k = graph.k.or((asks == Asks::Colouring).then_some(DEFAULT_COLOURS));
    require_fit(asks, &graph, source)?;
    Ok(Graph { directed: asks.is_hamiltonian().then_some(graph.is_directed()), ..graph })
}

fn require_fit(asks: Asks, graph: &Graph, source: &Source) -> Result<(), InputError> {
    source.require_at_most("vertices", graph.vertices, MAX_VERTICES)?;
    source.require_at_most("edges", graph.edges.len(), MAX_EDGES)?;
    let all = (graph.vertices, "vertices");
    source.require_below("edges", graph.edges.iter().map(|&(tail, head)| tail.max(head)), all)?;
    source.require_below("start", graph.start, all)?;
    source.require_below("end", graph.end, all)?;
    let (key, fault) = match graph.k {
        None if !asks.is_hamiltonian() => ("k", "needs one; give it in the file, or as --k K"),
        Some(_) if asks.is_hamiltonian() => ("k", "has none"),
        _ if graph.is_directed() && !asks.is_hamiltonian() => ("directed", "is asked of undirected graphs"),
        _ if graph.start.is_some() && asks != Asks::Path => ("start", "has none"),
        _ if graph.end.is_some() && asks != Asks::Path => ("end", "has none"),
        _ => return Ok(()),
    };
    Err(source.error_in(key, format!("{} {fault}", asks.name())))
}

fn read_dimacs(source: &Source) -> Result<Graph, InputError> {
    let (comments, lines): (Vec<Line>, Vec<Line>) =
        source.lines().partition(|line| line.text().starts_with(['c', 'C']));
    let expected = "`p edge VERTICES EDGES`, graph6, DOT or the data form";
    let header = *lines.first().ok_or_else(|| source.error_at_end(format!("expected {expected}")))?;
    let is_header = |&(p, format, ..): &(Token, Token, _, _)| {
        p.is("p") && ["edge", "edges", "col", "arc"].iter().any(|it| format.is(it))
    };
    let (_, format, vertices, declared) =
        header.words().collect_tuple().filter(is_header).ok_or_else(|| header.expected(expected))?;
    let vertices = vertices.number("the number of vertices", 0..=MAX_VERTICES as u64)?;
    let declared = declared.number("the number of edges", 0..=MAX_EDGES as u64)? as usize;
    let vertex = |word: Token| word.number("a vertex", 1..=vertices).map(|number| number as usize - 1);
    let mut graph = Graph::new(vertices as usize, Vec::new());
    let has_arcs = lines.get(1).is_some_and(|line| line.text().starts_with(['a', 'A']));
    graph.directed = Some(has_arcs || format.is("arc"));
    for line in &lines[1..] {
        let (letter, form) = if has_arcs { ("a", "`a TAIL HEAD`") } else { ("e", "`e U V`") };
        let edge = line.words().collect_tuple().filter(|(first, _, _)| first.is(letter));
        let (_, tail, head) = edge.ok_or_else(|| line.expected(form))?;
        graph.edges.push((vertex(tail)?, vertex(head)?));
    }
    if graph.edges.len() != declared {
        source.warn(header.error(format!("the header declares {declared} edges, but there are {}", graph.edges.len())));
    }
    let mut points = Vec::new();
    for comment in comments {
        // Only a keyword with just its numbers has a meaning. Anything else is prose.
        let words = comment.words().skip(1).flat_map(|word| word.split('=')).flat_map(|word| word.split(':'));
        let words = words.filter(|word| !word.text().is_empty()).collect_vec();
        let Some((key, rest)) = words.split_first() else { continue };
        let Ok(numbers) = rest.iter().map(|word| word.text().parse()).collect::<Result<Vec<i64>, _>>() else {
            continue;
        };
        match (&key.text().to_ascii_lowercase()[..], &numbers[..]) {
            ("k", &[k]) if graph.k.replace(k).is_some_and(|old| old != k) => return Err(key.error("a second `k`")),
            ("directed", []) => graph.directed = Some(true),
            ("start", [_]) => graph.start = Some(vertex(rest[0])?),
            ("end", [_]) => graph.end = Some(vertex(rest[0])?),
            ("point", &[_, x, y]) => points.push((vertex(rest[0])?, (x, y))),
            _ => {}
        }
    }
    graph.points = (!points.is_empty()).then(|| points.into_iter().sorted().map(|(_, point)| point).collect());
    Ok(graph)
}

/// What DIMACS has no place for goes in comments.
pub(super) fn write_dimacs(graph: &Graph) -> String {
    let points = (1..).zip(graph.grid_points().unwrap_or_default());
    let lines = chain!(
        graph.k.map(|k| format!("c k {k}")),
        graph.is_directed().then(|| "c directed".to_owned()),
        graph.start.map(|start| format!("c start {}", start + 1)),
        graph.end.map(|end| format!("c end {}", end + 1)),
        points.map(|(vertex, (x, y))| format!("c point {vertex} {x} {y}")),
        [format!("p edge {} {}", graph.vertices, graph.edges.len())],
        graph.edges.iter().map(|(tail, head)| format!("e {} {}", tail + 1, head + 1)),
    );
    lines.map(|line| line + "\n").collect()
}

/// The first line, if it is one word of graph6's characters. `{` is one of those, so a word needs its length too.
fn graph6_word(source: &Source) -> Option<Token<'_>> {
    let line = source.raw_lines().find(|line| !line.text().is_empty() && !line.text().starts_with('#'))?;
    let word =
        line.slice(if line.text().starts_with(GRAPH6_HEADER) { GRAPH6_HEADER.len() } else { 0 }..line.text().len());
    let (vertices, rest) = graph6_header(word.text())?;
    (word.text().bytes().all(|byte| (63..=126).contains(&byte))
        && rest.len() == (vertices * vertices.saturating_sub(1) / 2).div_ceil(6))
    .then_some(word)
}

fn graph6_header(word: &str) -> Option<(usize, &[u8])> {
    let number =
        |digits: &[u8]| digits.iter().fold(0, |number, digit| number << 6 | usize::from(digit.saturating_sub(63)));
    let (digits, rest) = word.strip_prefix('~').map_or((1, word), |rest| (3, rest));
    rest.as_bytes().split_at_checked(digits).map(|(count, rest)| (number(count), rest))
}

/// The pairs in the order of graph6's bits.
fn upper_triangle(vertices: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..vertices).flat_map(|high| (0..high).map(move |low| (low, high)))
}

fn read_graph6(word: Token) -> Result<Graph, InputError> {
    if let Some(second) = word.source().lines().nth(1) {
        return Err(second.error("a second graph; a file holds one instance"));
    }
    let (vertices, bytes) = graph6_header(word.text()).ok_or_else(|| word.expected("graph6"))?;
    let bits = bytes.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - 63) >> bit & 1 == 1));
    let edges = upper_triangle(vertices).zip(bits).filter(|&(_, is_edge)| is_edge).map(|(pair, _)| pair);
    Ok(Graph::new(vertices, edges.take(MAX_EDGES + 1).collect()))
}

pub(super) fn write_graph6(graph: &Graph) -> Option<String> {
    let (count, pairs) = (graph.vertices, graph.pairs());
    if graph.is_directed() || !graph.is_simple() || graph.start.or(graph.end).is_some() || count > MOST_IN_GRAPH6 {
        return None;
    }
    let header = if count < 63 { vec![count] } else { vec![63, count >> 12, count >> 6 & 63, count & 63] };
    let bits = upper_triangle(count).map(|pair| usize::from(pairs.binary_search(&pair).is_ok())).collect_vec();
    let digits = bits.chunks(6).map(|six| six.iter().zip((0..6).rev()).map(|(bit, place)| bit << place).sum());
    Some(chain(header, digits).map(|digit| char::from(digit as u8 + 63)).chain(['\n']).collect())
}

pub(super) fn write_dot(graph: &Graph) -> String {
    let id = |vertex: usize| graph.names.get(vertex).map_or_else(|| vertex.to_string(), |name| dot::quote(name));
    let (keyword, arrow) = if graph.is_directed() { ("digraph", "->") } else { ("graph", "--") };
    let statements = chain!(
        graph.k.map(|k| format!("k={k}")),
        (0..graph.vertices).map(id),
        graph.start.map(|start| format!("{} [start=true]", id(start))),
        graph.end.map(|end| format!("{} [end=true]", id(end))),
        graph.edges.iter().map(|&(tail, head)| format!("{} {arrow} {}", id(tail), id(head))),
    );
    format!("{keyword} {{\n{}}}\n", statements.map(|statement| format!("  {statement};\n")).format(""))
}
