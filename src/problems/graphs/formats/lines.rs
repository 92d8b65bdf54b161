//! The files of games on graphs: the lines `vertices`, `start`, `defender` and `edge`, Graphviz DOT, or the data form.

use std::fmt::Write;

use super::{dot, require_in_range};
use crate::core::{InputError, Line, Source, Token, to_json};
use crate::problems::graphs::formats::reading::push_edge;
use crate::problems::graphs::{Defenders, Graph, MAX_VERTICES};

impl Graph {
    /// Reads any of the formats of a game.
    pub(crate) fn read_game(source: &Source, policy: Defenders) -> Result<Self, InputError> {
        let mut graph = if source.is_data() {
            read_data(source, policy)?
        } else if dot::is_dot(source) {
            dot::read(source, policy)?
        } else {
            read_lines(source, policy)?
        };
        let defenders = graph.defenders.take().unwrap_or_default();
        Ok(if policy == Defenders::Allowed { graph.defended_at(defenders) } else { graph })
    }

    pub(crate) fn to_lines(&self) -> String {
        let mut text = format!("vertices {}\nstart {}\n", self.vertices, self.start());
        for (vertex, name) in self.names.iter().enumerate() {
            _ = writeln!(text, "# {vertex} is {name:?}");
        }
        for defender in self.defenders.iter().flatten() {
            _ = writeln!(text, "defender {defender}");
        }
        for (tail, head) in &self.edges {
            _ = writeln!(text, "edge {tail} {head}");
        }
        text
    }

    pub(crate) fn to_game_data(&self) -> String {
        to_json(&Self { directed: None, ..self.clone() })
    }
}

fn read_data(source: &Source, policy: Defenders) -> Result<Graph, InputError> {
    let graph: Graph = source.read_data()?;
    require_in_range(&graph, source)?;
    let (key, fault) = match graph.start {
        None => ("start", "this game needs one"),
        _ if graph.k.is_some() => ("k", "this game has none"),
        _ if graph.end.is_some() => ("end", "this game has none"),
        _ if graph.directed == Some(false) => ("directed", "this game is played on a digraph"),
        _ if policy == Defenders::Refused && graph.defenders.iter().flatten().count() > 0 => {
            ("defenders", "this game has no defender")
        }
        // A drawing that a shape has added says nothing of the game.
        Some(start) => {
            return Ok(Graph { defenders: graph.defenders, ..Graph::of_game(graph.vertices, start, graph.edges) });
        }
    };
    Err(source.error_in(key, fault))
}

/// The words after a line's keyword, which must number exactly `N`.
fn arguments<'a, const N: usize>(line: Line<'a>) -> Result<[Token<'a>; N], InputError> {
    let mut words = line.words().skip(1);
    let found = std::array::from_fn(|_| words.next().unwrap_or(line.end()));
    words.next().map_or(Ok(found), |extra| Err(extra.expected("the end of the line")))
}

fn read_lines(source: &Source, policy: Defenders) -> Result<Graph, InputError> {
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
    Ok(Graph::of_game(vertices as usize, start, edges).defended_at(defenders))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Random;
    use crate::testing::for_all;

    fn read(text: &str) -> Result<Graph, String> {
        Graph::read_game(&Source::new("f", text), Defenders::Allowed).map_err(|error| error.to_string())
    }

    fn any_file(random: &mut Random) -> Graph {
        let count = random.within(1..=9);
        let defenders: Vec<_> = (0..count).filter(|_| random.one_in(3)).collect();
        let edges: Vec<_> = (0..random.below(20)).map(|_| (random.below(count), random.below(count))).collect();
        let mut file = Graph::of_game(count, random.below(count), edges).defended_at(defenders);
        if random.one_in(2) {
            let awkward = ["\"", "\\", "\n", "\\N", "\\\\", "<\\\"", "\\\n", " -> ", "}", "é", "#", "<b>", "node"];
            file.names = (0..count).map(|vertex| format!("{vertex}{}", random.pick(&awkward).unwrap())).collect();
        }
        file
    }

    #[test]
    fn both_formats_round_trip() {
        for_all(300, any_file, |file, _| {
            assert!(read(&file.to_lines()).unwrap().is_same_game(&file));
            assert!(read(&file.to_game_data()).unwrap().is_same_game(&file));
            assert_eq!(read(&file.to_dot()), Ok(file));
        });
    }

    #[test]
    fn lines_come_in_any_order_and_case() {
        assert_eq!(read("EDGE 1 0 # back\nStart 1\nvertices\t2"), Ok(Graph::of_game(2, 1, [(1, 0)]).defended_at([])));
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
        let refused = Graph::read_game(&Source::new("f", "vertices 1\ndefender 0"), Defenders::Refused);
        assert!(refused.unwrap_err().cause.contains("no defender"));
    }
}
