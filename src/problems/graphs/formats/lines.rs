//! The files of both graph games: the lines `vertices`, `start`, `defender` and `edge`, Graphviz DOT, or the data form.

use std::fmt::Write;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::dot;
use crate::core::{InputError, Line, Source, Token, to_json};
use crate::problems::graphs::games::{Defenders, GraphFile, MAX_EDGES, MAX_VERTICES, push_edge};

impl GraphFile {
    /// Reads any of the formats.
    pub(crate) fn read(source: &Source, defenders: Defenders) -> Result<Self, InputError> {
        if source.is_data() {
            read_data(source, defenders)
        } else if dot::is_dot(source) {
            dot::read(source, defenders)
        } else {
            source.read_with(|source| read_lines(source, defenders))
        }
    }

    pub(crate) fn to_lines(&self) -> String {
        let mut text = format!("vertices {}\nstart {}\n", self.graph.node_count(), self.start.index());
        for (vertex, name) in self.names.iter().enumerate() {
            _ = writeln!(text, "# {vertex} is {name:?}");
        }
        for defender in &self.defenders {
            _ = writeln!(text, "defender {}", defender.index());
        }
        for (tail, head) in self.edges() {
            _ = writeln!(text, "edge {tail} {head}");
        }
        text
    }

    pub(crate) fn to_dot(&self) -> String {
        dot::write(self)
    }

    pub(crate) fn to_data(&self, policy: Defenders) -> String {
        let defenders = (policy == Defenders::Allowed).then(|| self.defenders.iter().map(|it| it.index()).collect());
        let (vertices, edges, start) = (self.graph.node_count(), self.edges().collect(), self.start.index());
        to_json(&Data { vertices, edges, start, defenders, rotation: None, points: None, routes: None })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(dead_code)]
struct Data {
    vertices: usize,
    edges: Vec<(usize, usize)>,
    start: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    defenders: Option<Vec<usize>>,
    // Shapes add these, and they say nothing of the game.
    #[serde(skip_serializing)]
    rotation: Option<IgnoredAny>,
    #[serde(skip_serializing)]
    points: Option<IgnoredAny>,
    #[serde(skip_serializing)]
    routes: Option<IgnoredAny>,
}

fn read_data(source: &Source, policy: Defenders) -> Result<GraphFile, InputError> {
    let Data { vertices, edges, start, defenders, .. } = source.read_data()?;
    source.require_at_most("vertices", vertices, MAX_VERTICES)?;
    source.require_at_most("edges", edges.len(), MAX_EDGES)?;
    let (all, defenders) = ((vertices, "vertices"), defenders.unwrap_or_default());
    source.require_below("edges", edges.iter().map(|&(tail, head)| tail.max(head)), all)?;
    source.require_below("start", [start], all)?;
    source.require_below("defenders", defenders.iter().copied(), all)?;
    if policy == Defenders::Refused && !defenders.is_empty() {
        return Err(source.error_in("defenders", "this game has no defender"));
    }
    Ok(GraphFile::new(vertices, start, defenders, edges))
}

/// The words after a line's keyword, which must number exactly `N`.
fn arguments<'a, const N: usize>(line: Line<'a>) -> Result<[Token<'a>; N], InputError> {
    let mut words = line.words().skip(1);
    let found = std::array::from_fn(|_| words.next().unwrap_or(line.end()));
    words.next().map_or(Ok(found), |extra| Err(extra.expected("the end of the line")))
}

fn read_lines(source: &Source, policy: Defenders) -> Result<GraphFile, InputError> {
    let keyword = |line| Token::words(line).next().unwrap_or(line);
    let Some(header) = source.lines().find(|&line| keyword(line).is("vertices")) else {
        let expected = "a line `vertices N`, or a DOT `digraph`";
        return Err(match source.lines().next() {
            Some(line) => line.expected(expected),
            None => source.error_at_end(format!("expected {expected}")),
        });
    };
    let [count] = arguments(header)?;
    let vertices = count.number("the number of vertices", 1..=MAX_VERTICES as u64)?;
    let vertex = |word: Token| word.number("a vertex", 0..=vertices - 1).map(|number| number as usize);

    let (mut seen_header, mut start, mut defenders, mut edges) = (false, None, Vec::new(), Vec::new());
    for line in source.lines() {
        match keyword(line) {
            word if word.is("edge") => {
                let [tail, head] = arguments(line)?;
                push_edge(&mut edges, (vertex(tail)?, vertex(head)?), line)?;
            }
            word if word.is("defender") => {
                policy.admit(word)?;
                let [defender] = arguments(line)?;
                defenders.push(vertex(defender)?);
            }
            word if word.is("start") && start.is_none() => start = Some(vertex(arguments::<1>(line)?[0])?),
            word if word.is("vertices") && !seen_header => seen_header = true,
            word if word.is("start") || word.is("vertices") => {
                return Err(word.error(format!("a second {} line", word.quoted())));
            }
            word => return Err(word.expected("`vertices`, `start`, `defender` or `edge`")),
        }
    }
    let start = start.ok_or_else(|| source.error_at_end("the file has no line `start V`"))?;
    Ok(GraphFile::new(vertices as usize, start, defenders, edges))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Random;
    use crate::testing::for_all;

    fn read(text: &str) -> Result<GraphFile, String> {
        GraphFile::read(&Source::new("f", text), Defenders::Allowed).map_err(|error| error.to_string())
    }

    fn any_file(random: &mut Random) -> GraphFile {
        let count = random.within(1..=9);
        let defenders: Vec<_> = (0..count).filter(|_| random.one_in(3)).collect();
        let edges: Vec<_> = (0..random.below(20)).map(|_| (random.below(count), random.below(count))).collect();
        let mut file = GraphFile::new(count, random.below(count), defenders, edges);
        if random.one_in(2) {
            let awkward = ["\"", "\\", "\n", "\\N", "\\\\", "<\\\"", "\\\n", " -> ", "}", "é", "#", "<b>", "node"];
            file.names = (0..count).map(|vertex| format!("{vertex}{}", random.pick(&awkward).unwrap())).collect();
        }
        file
    }

    #[test]
    fn both_formats_round_trip() {
        for_all(300, any_file, |file, _| {
            assert_eq!(read(&file.to_lines()).as_ref(), Ok(&file));
            assert_eq!(read(&file.to_data(Defenders::Allowed)).as_ref(), Ok(&file));
            let from_dot = read(&file.to_dot()).unwrap();
            assert_eq!((&from_dot, &from_dot.names), (&file, &file.names));
        });
    }

    #[test]
    fn lines_come_in_any_order_and_case() {
        assert_eq!(read("EDGE 1 0 # back\nStart 1\nvertices\t2"), Ok(GraphFile::new(2, 1, [], [(1, 0)])));
    }

    #[test]
    fn each_fault_is_named_with_its_place() {
        for (text, error) in [
            ("", "f:1:1: expected a line `vertices N`, or a DOT `digraph`"),
            ("vertices 99999999999", "f:1:10: the number of vertices is `99999999999`, outside the limit of 1 to"),
            ("vertices 2\nstart 0\nedge 0 2", "f:3:8: a vertex is `2`, outside the limit of 0 to 1"),
            ("vertices 2\nstart 0\nedge 0", "f:3:7: expected a vertex"),
            ("vertices 2\nstart 0\nedge 0 1 1", "f:3:10: expected the end of the line, found `1`"),
            ("vertices 2\nstart 0\nstart 1", "f:3:1: a second `start` line"),
            ("vertices 2\nvertices 2", "f:2:1: a second `vertices` line"),
            ("vertices 2\narc 0 1", "f:2:1: expected `vertices`, `start`, `defender` or `edge`, found `arc`"),
            ("vertices 2", "f:1:11: the file has no line `start V`"),
        ] {
            assert!(read(text).unwrap_err().starts_with(error), "{text:?}: {:?}", read(text));
        }
        let refused = GraphFile::read(&Source::new("f", "vertices 1\ndefender 0"), Defenders::Refused);
        assert!(refused.unwrap_err().cause.contains("no defender"));
    }
}
