//! TSPLIB's files of Hamiltonian cycle problems.

use itertools::{Itertools, chain};

use super::remarks::Remarks;
use crate::core::{InputError, Source, Token};
use crate::problems::graphs::formats::reading::push_edge;
use crate::problems::graphs::{Graph, MAX_VERTICES};

const KEYS: [&str; 5] = ["NAME", "COMMENT", "TYPE", "DIMENSION", "EDGE_DATA_FORMAT"];
const SECTION: &str = "EDGE_DATA_SECTION";
const END_OF_LIST: &str = "-1";

pub(super) fn is_tsplib(source: &Source) -> bool {
    source.lines().next().is_some_and(|line| KEYS.iter().any(|key| line.value_of(key).is_some()))
}

pub(super) fn read(source: &Source, remarks: Remarks) -> Result<Graph, InputError> {
    let comments = || source.lines().filter_map(|line| line.value_of("COMMENT"));
    let (mut lines, mut vertices, mut has_lists) = (source.lines(), None, false);
    let section = loop {
        let line = lines.next().ok_or_else(|| source.error_at_end(format!("expected `{SECTION}`")))?;
        let (key, value) = line.split_once(':').unwrap_or((line, line.end()));
        match &*key.text().to_ascii_uppercase() {
            SECTION if value.text().is_empty() => break line,
            "NAME" | "COMMENT" => {}
            "TYPE" if value.words().next().is_some_and(|word| word.is("HCP")) => {}
            "TYPE" => return Err(value.expected("the type `HCP`")),
            "DIMENSION" if vertices.is_some() => return Err(key.error("a second `DIMENSION`")),
            "DIMENSION" => vertices = Some(value.number("the number of vertices", 0..=MAX_VERTICES as u64)?),
            "EDGE_DATA_FORMAT" if value.is("EDGE_LIST") || value.is("ADJ_LIST") => has_lists = value.is("ADJ_LIST"),
            "EDGE_DATA_FORMAT" => return Err(value.expected("`EDGE_LIST` or `ADJ_LIST`")),
            _ => return Err(key.expected(&format!("`{}` or `{SECTION}`", KEYS.iter().format("`, `")))),
        }
    };
    let vertices = vertices.ok_or_else(|| section.error("there is no `DIMENSION` before the edges"))?;
    let vertex = |word: Token| word.number("a vertex", 1..=vertices).map(|number| number as usize - 1);

    let mut graph = Graph { directed: Some(false), ..Graph::new(vertices as usize, Vec::new()) };
    let mut words = lines.flat_map(Token::words);
    let mut next = || words.next().ok_or_else(|| source.error_at_end("expected `-1` after the last edge"));
    let mut tail = next()?;
    while !tail.is(END_OF_LIST) && !tail.is("EOF") {
        let head = next()?;
        let ends_list = has_lists && head.is(END_OF_LIST);
        if !ends_list {
            push_edge(&mut graph.edges, (vertex(tail)?, vertex(head)?), head)?;
        }
        if ends_list || !has_lists {
            tail = next()?;
        }
    }
    match words.find(|word| !word.is("EOF") && !word.is(END_OF_LIST)) {
        Some(word) if word.text().starts_with("FIXED_EDGES") => {
            Err(word.error("no problem here has fixed edges; delete them to ask for any cycle"))
        }
        Some(word) => Err(word.expected("the end of the file")),
        None => remarks.apply(graph, chain(comments(), source.hash_comments()), 1),
    }
}
