//! Graphviz DOT, in and out. The vertex attributes `start=true` and `defender=true` carry the game.

mod lexer;
mod parser;

use std::fmt::Write;

pub(super) use parser::read;

use super::file::GraphFile;
use crate::core::Source;

/// Whether the text opens as DOT does. A broken comment or string at the top counts, so that its error is DOT's.
pub(super) fn is_dot(source: &Source) -> bool {
    let first = lexer::Lexer::new(source).next_word();
    first.map_or(true, |word| ["strict", "digraph", "graph"].iter().any(|keyword| word.is(keyword)))
}

pub(super) fn write(file: &GraphFile) -> String {
    let id = |vertex: usize| match file.names.get(vertex) {
        Some(name) => format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")),
        None => vertex.to_string(),
    };
    let mut text = String::from("digraph {\n");
    for vertex in file.graph.node_indices() {
        let start = if vertex == file.start { " [start=true, peripheries=2]" } else { "" };
        let defender = if file.defenders.binary_search(&vertex).is_ok() { " [defender=true, shape=box]" } else { "" };
        _ = writeln!(text, "  {}{start}{defender};", id(vertex.index()));
    }
    for (tail, head) in file.edges() {
        _ = writeln!(text, "  {} -> {};", id(tail), id(head));
    }
    text + "}\n"
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::graphs::file::Defenders;

    /// The start, the defenders and the edges by name, or the error.
    fn outline(text: &str) -> String {
        match GraphFile::read(&Source::new("f", text), Defenders::Allowed) {
            Ok(file) => format!(
                "{} [{}] {}",
                file.name(file.start.index()),
                file.defenders.iter().map(|vertex| file.name(vertex.index())).join(" "),
                file.edges().map(|(tail, head)| format!("{}>{}", file.name(tail), file.name(head))).join(" ")
            ),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn files_are_read_as_graphviz_reads_them() {
        for (text, expected) in [
            ("/* a */ DiGraph G { start = b; a -> b -> c // x\n # y\n }", "b [] a>b b>c"),
            ("digraph{a:n->\"b\" + \"c\":p:s[label=<<i>x</i>>,w=-1.5][x=y];a[start]}", "a [] a>bc"),
            ("digraph { s [start=yes]; s -> {a b} -> subgraph x {c -> d} }", "s [] c>d s>a s>b a>c a>d b>c b>d"),
            ("digraph { graph [start=a]; a, b -> c; a -> c }", "a [] a>c b>c a>c"),
            ("strict digraph { start=a; a -> b; a -> b; a -> a }", "a [] a>b a>a"),
            ("digraph { start=a; a; { node [defender=true]; a; b; c [defender=false] } d }", "a [b] "),
            ("digraph { a -> start; \"node\" -> a }", "start [] a>start node>a"),
        ] {
            assert_eq!(outline(text), expected, "{text}");
        }
    }

    #[test]
    fn numbers_from_zero_are_kept() {
        let file = GraphFile::read(&Source::new("f", "digraph { 2 -> 0 -> 1; start=2 }"), Defenders::Refused);
        assert_eq!(file, Ok(GraphFile::new(3, 2, [], [(2, 0), (0, 1)])));
    }

    #[test]
    fn a_guess_comes_with_a_warning() {
        let source = Source::new("f", "digraph { b -> a [dir=both] }");
        assert_eq!(GraphFile::read(&source, Defenders::Refused).unwrap().start.index(), 0);
        let warnings = source.warnings();
        assert!(warnings[0].cause.contains("`dir`") && warnings[1].cause.contains("taking `b`"), "{warnings:?}");
    }

    #[test]
    fn each_fault_is_named_with_its_place() {
        let deep = format!("digraph {}", "{".repeat(100_000));
        let side = (0..5000).join(" ");
        let dense = format!("digraph {{ {{{side}}} -> {{{side}}} }}");
        for (text, expected) in [
            ("graph { a -- b }", "f:1:1: expected `digraph`"),
            ("digraph { a -- b }", "f:1:13: an undirected edge"),
            ("digraph { a -> }", "f:1:16: expected a name, found `}`"),
            ("digraph { a", "f:1:12: expected `}`"),
            ("digraph { \"a }", "f:1:11: this string is never closed"),
            ("digraph { }", "f:1:12: the graph has no vertex"),
            ("digraph { a } b", "f:1:15: expected the end of the file"),
            ("digraph { start=z; a }", "f:1:17: the start `z` is not a vertex"),
            ("digraph { a [start=1]; b [start=1] }", "f:1:24: a second start"),
            ("digraph { a [start=maybe] }", "f:1:20: expected `true` or `false`"),
            ("digraph { subgraph s {a} b -> subgraph s {} }", "an edge to a subgraph that is declared twice"),
            (&deep, "subgraphs nest deeper than"),
            (&dense, "the edges are past the limit"),
        ] {
            assert!(outline(text).contains(expected), "{expected}: {}", outline(text));
        }
    }
}
