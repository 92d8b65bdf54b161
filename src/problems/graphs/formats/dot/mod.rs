//! Graphviz DOT, in and out. The vertex attributes `start=true` and `defender=true` carry the game.

mod game;
mod lexer;
mod parser;

use itertools::{Itertools, chain};

pub(crate) use self::game::Parsed;
use self::parser::Edges;
use crate::core::{InputError, Source};
use crate::problems::graphs::{Defenders, Graph};

/// Whether the text opens as DOT does. A broken comment or string at the top counts, so that its error is DOT's.
pub(crate) fn is_dot(source: &Source) -> bool {
    let first = lexer::Lexer::new(source).next_word();
    first.map_or(true, |word| word.opens_a_graph())
}

pub(super) fn read(source: &Source, policy: Defenders) -> Result<Graph, InputError> {
    read_into(source, (policy, Edges::Directed), |graph, settings| graph.into_game(settings))
}

/// Reads a `graph` or a `digraph` that is no game. Unless the problem `has_ends`, `start` and `end` say nothing.
pub(crate) fn read_plain<T>(
    source: &Source,
    has_ends: bool,
    finish: impl Fn(Parsed) -> Result<T, InputError>,
) -> Result<T, InputError> {
    read_into(source, (Defenders::Refused, Edges::Any), |graph, settings| finish(graph.into_plain(settings, has_ends)?))
}

fn read_into<T>(
    source: &Source,
    policy: (Defenders, Edges),
    finish: impl Fn(game::Digraph, &game::Settings) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let read = |source: &Source, parsed: Result<game::Digraph, InputError>, settings: &game::Settings| {
        require_decoded_words(source)?;
        let graph = parsed?;
        graph.doubts.iter().for_each(|(token, cause)| source.warn(token.error(cause)));
        finish(graph, settings)
    };
    let mut settings = game::Settings::default();
    let parsed = parser::parse(source, policy, &mut settings);
    let Some(encoding) = settings.encoding() else { return read(source, parsed, &settings) };
    // The file names its encoding inside itself, so it is parsed twice.
    source.read_as(encoding, |decoded| {
        let mut settings = game::Settings::default();
        let parsed = parser::parse(decoded, policy, &mut settings);
        read(decoded, parsed, &settings)
    })
}

fn require_decoded_words(source: &Source) -> Result<(), InputError> {
    if source.require_decoded().is_err() {
        let mut lexer = lexer::Lexer::new(source);
        while let Some(word) = lexer.next_word().ok().filter(|word| word.kind != lexer::Kind::End) {
            word.token.require_decoded()?;
        }
    }
    Ok(())
}

/// A string that Graphviz reads as `name`.
fn quote(name: &str) -> String {
    let quoted = format!("\"{}\"", name.replace('"', "\\\""));
    // No quoted string can hold an unpaired backslash before a quote, a line break or its end. An HTML string can.
    let unpaired = name.replace(r"\\", "");
    if unpaired.ends_with('\\') || unpaired.contains("\\\"") || unpaired.contains("\\\n") {
        name.split('\\').map(quote).collect::<Vec<_>>().join(r" + <\> + ")
    } else {
        quoted
    }
}

impl Graph {
    pub(crate) fn to_dot(&self) -> String {
        let id = |vertex: usize| self.names.get(vertex).map_or_else(|| vertex.to_string(), |name| quote(name));
        let (keyword, arrow) = if self.is_directed() { ("digraph", "->") } else { ("graph", "--") };
        let vertex = |vertex: usize| {
            let roles = [
                (self.start == Some(vertex), " [start=true, peripheries=2]"),
                (self.end == Some(vertex), " [end=true]"),
                (self.is_defended(vertex), " [defender=true, shape=box]"),
            ];
            id(vertex) + &roles.iter().filter(|(has_role, _)| *has_role).map(|(_, attributes)| attributes).join("")
        };
        let statements = chain!(
            self.k.map(|k| format!("k={k}")),
            (0..self.vertices).map(vertex),
            self.edges.iter().map(|&(tail, head)| format!("{} {arrow} {}", id(tail), id(head))),
        );
        format!("{keyword} {{\n{}}}\n", statements.map(|statement| format!("  {statement};\n")).format(""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_mentions, fixture_path};

    /// The start, the defenders and the edges by name, or the error.
    fn outline(text: impl Into<Vec<u8>>) -> String {
        match Graph::read_game(&Source::new("f", text), Defenders::Allowed) {
            Ok(file) => format!(
                "{} [{}] {}",
                file.label(file.start()),
                file.defenders.iter().flatten().map(|&vertex| file.label(vertex)).join(" "),
                file.edges.iter().map(|&(tail, head)| format!("{}>{}", file.label(tail), file.label(head))).join(" ")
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
    fn names_are_cut_and_joined_as_in_graphviz() {
        for (statement, edges) in [
            (r#""a\\b" -> "a\b" -> "\"\\""#, r#"a\\b>a\b a\b>"\\"#),
            ("\"a\\\nb\" -> <a> + \"b\" + <<c>>", "ab>ab<c>"),
            ("-.5 -> 1. -> -2.25 -> .5", "-.5>1. 1.>-2.25 -2.25>.5"),
            ("s -> 1a -> v1.2.3 -> a-1", "s>1 a>v1 .3>a"),
            ("s -> a.b -> 先\u{3000}手 \u{feff} -> é\u{a0}", "s>a.b a.b>先\u{3000}手 先\u{3000}手>é\u{a0}"),
        ] {
            assert_eq!(outline(format!("digraph {{ s [start=1] {statement} }}")), format!("s [] {edges}"));
        }
    }

    #[test]
    fn subgraphs_and_keys_are_as_in_graphviz() {
        for (statements, expected) in [
            ("subgraph g {a} b; s -> subgraph g {c a}", "[] s>a s>c"),
            ("subgraph g {a} -> subgraph g {b}", "[] a>a a>b b>a b>b"),
            ("subgraph g {a} subgraph h { subgraph g {b} } s -> subgraph g {} -> subgraph h {}", "[] s>a a>b"),
            ("subgraph g { node [defender=1] } a; subgraph g { b {c} }", "[b c] "),
            ("subgraph g {a} subgraph h { node [defender=0] } node [defender=1] subgraph g {b} subgraph h {c}", "[b] "),
            ("a -> b [key=k]; {a -> b [key=j, key=k]} b -> a [key=k]; a -> b [key=j]", "[] a>b b>a a>b"),
            ("edge [key=k] a -> b; a -> b; a -> b [Key=k]; a -> b [Key=k]", "[] a>b a>b a>b a>b"),
            ("NODE macro = [defender=1] a", "[a] "),
        ] {
            assert_eq!(outline(format!("digraph {{ s [start=1] {statements} }}")), format!("s {expected}"));
        }
    }

    #[test]
    fn a_start_for_the_layout_is_told_from_the_start_of_the_game() {
        for (statements, expected) in [
            ("start=1", "1 []"),
            ("layout=dot start=1", "1 []"),
            ("layout=neato start=a", "a []"),
            ("layout=neato start=1 a [start=true]", "a []"),
            ("layout=fdp start=1 1 [start=true]", "1 []"),
            ("start=42 a [start=true]", "a []"),
            ("start=random7 a [start=true]", "a []"),
            ("start=regular", "0 []"),
            ("start=a { start=1 layout=neato }", "a []"),
            ("start=1 { layout=neato }", "1 []"),
            ("start=1 layout=neato", "may be a vertex or the layout's setting"),
            ("start=1 a [start=true]", "a second start"),
            ("start=42", "is not a vertex"),
            ("start=b a [start=true]", "is not a vertex"),
            ("{ start=a }", "a subgraph's `start` is not the graph's"),
        ] {
            assert_mentions(&outline(format!("digraph {{ {statements} 0 -> 1 -> a }}")), expected);
        }
    }

    #[test]
    fn the_charset_says_how_names_decode_and_comments_need_not() {
        for (bytes, expected) in [
            (&b"digraph { \xe9 -> \"\xe8\"; graph [charset=\"ISO-8859-1\"] }"[..], "é [] é>è"),
            (b"digraph { charset=L1 \xc3\xa9 }", "Ã© [] "),
            (b"\xef\xbb\xbfdigraph { charset=latin1 \xc3\xa9 }", "é [] "),
            (b"digraph { charset=big5 \xa4\xa4 }", "中 [] "),
            (b"# \xe9\ndigraph { /* \xe9\n\xe9 */ \xc3\xa9 // \xe9\n }", "é [] "),
            (b"digraph { -> /* \xe9 */ }", "f:1:11: expected a name, found `->`"),
            (b"digraph { charset=latin1 \xe9 -> }", "f:1:31: expected a name, found `}`"),
            (b"digraph { \"#\xe9\" }", "f:1:13: the bytes here are not valid UTF-8"),
            (b"digraph { a [label=\"// \xe9\"] }", "f:1:24: the bytes here are not valid UTF-8"),
            (b"digraph { { charset=latin1 } \xe9 }", "f:1:30: the bytes here are not valid UTF-8"),
        ] {
            assert_eq!(outline(bytes), expected);
        }
    }

    #[test]
    fn the_recorded_faults_are_read_right() {
        for (name, expected) in [
            ("latin1", "s [] s>é è>t"),
            ("backslash", r"s [] s>a\\b a\b>t"),
            ("reopened-edge", "s [] b>c s>a s>b"),
            ("reopened-defaults", "0 [1] 0>1 1>2 2>0 1>0"),
            ("start-in-subgraph", "s [] s>a"),
            ("layout-seed", "f:3:9: "),
            ("layout-start", "s [] s>a"),
            ("numeral", "s [] s>a"),
            ("wide-space", "s [] s>先手\u{3000}勝ち 先手>t"),
        ] {
            let found = outline(std::fs::read(fixture_path(&format!("faults/dot-{name}.dot"))).unwrap());
            assert!(found.starts_with(expected), "{name}: {found}");
        }
    }

    #[test]
    fn numbers_from_zero_are_kept() {
        let file = Graph::read_game(&Source::new("f", "digraph { 2 -> 0 -> 1; start=2 }"), Defenders::Refused);
        assert_eq!(file, Ok(Graph::of_game(3, 2, [(2, 0), (0, 1)])));
    }

    #[test]
    fn a_guess_comes_with_a_warning() {
        let source = Source::new("f", "digraph { b -> a [dir=both] }");
        assert_eq!(Graph::read_game(&source, Defenders::Refused).unwrap().start(), 0);
        let warnings = source.warnings();
        assert!(warnings[0].cause.contains("`dir`") && warnings[1].cause.contains("taking `b`"), "{warnings:?}");
        for (statement, warning) in [("1st", "a name ends here"), ("\u{a0}a", "a space"), ("{start=s}", "subgraph's")] {
            let source = Source::new("f", format!("digraph {{ start=s s {statement} {statement} }}"));
            Graph::read_game(&source, Defenders::Refused).unwrap();
            assert!(source.warnings().iter().exactly_one().unwrap().cause.contains(warning), "{statement}");
        }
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
            ("digraph { a } Digraph { b }", "f:1:15: a second graph"),
            (&deep, "subgraphs nest deeper than"),
            (&dense, "the edges are past the limit"),
        ] {
            assert_mentions(&outline(text), expected);
        }
    }
}
