//! DIMACS graphs, and PACE's `.gr`, which leaves out the `e`.

use itertools::{Itertools, chain};

use super::remarks::Remarks;
use crate::core::{InputError, Line, Point, Source, Token};
use crate::problems::graphs::formats::reading::push_edge;
use crate::problems::graphs::{Graph, MAX_EDGES, MAX_VERTICES};

/// DIMACS's own, and then PACE's.
const FORMATS: [&str; 12] = ["edge", "edges", "col", "clq", "arc", "ds", "td", "tdp", "tw", "tww", "vc", "cep"];
const HEADER: &str = "`p edge VERTICES EDGES`, or another format of graphs";

fn is_comment(line: &Line) -> bool {
    line.text().starts_with(['c', 'C'])
}

fn is_number(word: &Token) -> bool {
    word.text().starts_with(|first: char| first.is_ascii_digit())
}

/// A file whose header is broken or lost counts too, as it would otherwise pass for an edge list.
pub(super) fn is_dimacs(source: &Source) -> bool {
    let first = source.lines().next();
    let Some(line) = source.lines().find(|line| !is_comment(line)) else {
        return !first.is_some_and(|line| line.text().ends_with('}'));
    };
    let words = line.words().take(4).collect_vec();
    match &words[..] {
        _ if line.text().ends_with('}') => false,
        [p, format, rest @ ..] if p.is("p") => rest.len() > 1 || FORMATS.iter().any(|it| format.is(it)),
        [letter, tail, head] if letter.is("e") || letter.is("a") => is_number(tail) && is_number(head),
        [keyword, _] if keyword.is("vertices") => true,
        _ => words.iter().all(is_number) && first.is_some_and(|line| is_comment(&line)),
    }
}

pub(super) fn read(source: &Source, remarks: Remarks) -> Result<Graph, InputError> {
    let comments = || source.lines().filter(is_comment).map(|line| line.slice(1..line.text().len()));
    let mut lines = source.lines().filter(|line| !is_comment(line));
    let header = lines.next().ok_or_else(|| source.error_at_end(format!("expected {HEADER}")))?;
    let is_header = |&(p, format, ..): &(Token, Token, _, _)| p.is("p") && FORMATS.iter().any(|it| format.is(it));
    let (_, format, vertices, declared) =
        header.words().collect_tuple().filter(is_header).ok_or_else(|| header.expected(HEADER))?;
    let vertices = vertices.number("the number of vertices", 0..=MAX_VERTICES as u64)?;
    let declared = declared.number("the number of edges", 0..=MAX_EDGES as u64)? as usize;
    let vertex = |word: Token| word.number("a vertex", 1..=vertices).map(|number| number as usize - 1);

    let mut graph = Graph::new(vertices as usize, Vec::new());
    let (mut has_arcs, mut first_loop, mut first_weight) = (None, None, None);
    for line in lines {
        let (is_arc, tail, head) = match line.words().take(4).collect_vec()[..] {
            [letter, tail, head] if letter.is("e") || letter.is("a") => (letter.is("a"), tail, head),
            [tail, head] if is_number(&tail) => (false, tail, head),
            [letter, id, weight] if letter.is("n") => {
                vertex(id)?;
                first_weight = first_weight.or((weight.text() != "1").then_some(weight));
                continue;
            }
            // These say how a geometric graph was generated. Its edges are listed all the same.
            [letter, _, ..] if ["d", "v", "x"].iter().any(|it| letter.is(it)) => continue,
            _ => return Err(line.expected(edge_form(has_arcs == Some(true)))),
        };
        if *has_arcs.get_or_insert(is_arc) != is_arc {
            return Err(line.expected(edge_form(!is_arc)));
        }
        let edge = (vertex(tail)?, vertex(head)?);
        first_loop = first_loop.or((edge.0 == edge.1).then_some((line, tail)));
        push_edge(&mut graph.edges, edge, line)?;
    }
    graph.directed = (has_arcs == Some(true) || format.is("arc")).then_some(true);
    let points: Vec<_> = comments().filter_map(point).map(|(id, at)| vertex(id).map(|it| (it, at))).try_collect()?;
    graph.points = (!points.is_empty()).then(|| points.into_iter().sorted().map(|(_, point)| point).collect());
    let graph = remarks.apply(graph, chain(comments(), source.hash_comments()), 1)?;

    // Files that list each edge both ways count either the lines or the edges.
    if graph.edges.len() != declared && graph.edges_once().is_none_or(|edges| edges.len() != declared) {
        source.warn(header.error(format!("the header declares {declared} edges, but there are {}", graph.edges.len())));
    }
    if let Some((line, at)) = first_loop {
        let loops = graph.edges.iter().filter(|(tail, head)| tail == head).count();
        let cause = format!(
            "a loop at vertex {} ({loops} in all); it counts as an edge, so delete it if it is a slip",
            at.text()
        );
        source.warn(line.error(cause));
    }
    if let Some(weight) = first_weight {
        source.warn(weight.error(format!("{} has no weights, so each vertex counts as 1", remarks.asks.name())));
    }
    Ok(graph)
}

fn edge_form(is_arc: bool) -> &'static str {
    if is_arc { "`a TAIL HEAD`" } else { "`e U V`" }
}

/// The vertex and place of a comment `point V X Y`.
fn point(comment: Token<'_>) -> Option<(Token<'_>, Point)> {
    let words = comment.parts(|character| character.is_whitespace() || "=:".contains(character));
    let (key, vertex, x, y) = words.collect_tuple()?;
    (key.is("point") && is_number(&vertex)).then_some((vertex, (x.text().parse().ok()?, y.text().parse().ok()?)))
}

/// What DIMACS has no place for goes in comments.
pub(crate) fn write(graph: &Graph) -> String {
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
