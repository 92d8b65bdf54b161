//! nauty's formats: graph6, sparse6 and digraph6. Each is one word, of six bits a character.

use itertools::{Itertools, chain, iproduct};

use crate::core::{InputError, Source, Token};
use crate::problems::graphs::model::{Edge, Graph};
use crate::problems::graphs::{MAX_EDGES, MAX_VERTICES};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
const MOST_IN_GRAPH6: usize = 4096;

/// The first line without its header, if it is in one of the formats.
pub(super) fn word(source: &Source) -> Option<Token<'_>> {
    let line = source.raw_lines().find(|line| !line.text().is_empty() && !line.text().starts_with('#'))?;
    let header = HEADERS.iter().find(|header| line.text().starts_with(**header));
    let word = line.slice(header.map_or(0, |it| it.len())..line.text().len());
    let word = word.split('#').next().filter(|word| word.words().count() == 1)?;
    // Only graph6 has no mark of its own. `{` is one of its characters, so a word needs the right length too.
    (header.is_some() || word.text().starts_with([':', '&']) || graph6(word.text()).is_some()).then_some(word)
}

pub(super) fn read(word: Token) -> Result<Graph, InputError> {
    if let Some(second) = word.source().lines().nth(1) {
        return Err(second.error("a second graph; a file holds one instance"));
    }
    let is_directed = word.text().starts_with('&');
    let (format, graph) = match word.text().split_at_checked(1) {
        Some((":", rest)) => ("sparse6", sparse6(rest)),
        Some(("&", rest)) => ("digraph6", digraph6(rest)),
        _ => ("graph6", graph6(word.text())),
    };
    let (vertices, edges) =
        graph.ok_or_else(|| word.error(format!("not {format}: a character or the length is wrong")))?;
    if vertices > MAX_VERTICES {
        return Err(word.error(format!("{vertices} vertices are past the limit of {MAX_VERTICES}")));
    }
    Ok(Graph { directed: Some(is_directed), ..Graph::new(vertices, edges.take(MAX_EDGES + 1).collect()) })
}

/// The number of vertices, and the edges, which are decoded only when they are asked for.
type Decoded<'a> = Option<(usize, Box<dyn Iterator<Item = Edge> + 'a>)>;

/// The number of vertices, and the characters after it.
fn size(text: &str) -> Option<(usize, &[u8])> {
    let (digits, rest) = match text.as_bytes() {
        bytes if !bytes.iter().all(|byte| (63..=126).contains(byte)) => return None,
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6)?,
        [b'~', rest @ ..] => rest.split_at_checked(3)?,
        bytes => bytes.split_at_checked(1)?,
    };
    Some((bits(digits).fold(0, |number: usize, bit| number.saturating_mul(2) | usize::from(bit)), rest))
}

fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - 63) >> bit & 1 == 1))
}

/// The pairs in the order of graph6's bits.
fn upper_triangle(vertices: usize) -> impl Iterator<Item = Edge> {
    (0..vertices).flat_map(|high| (0..high).map(move |low| (low, high)))
}

fn marked<'a>(pairs: impl Iterator<Item = Edge> + 'a, bytes: &'a [u8]) -> Box<dyn Iterator<Item = Edge> + 'a> {
    Box::new(pairs.zip(bits(bytes)).filter(|&(_, is_edge)| is_edge).map(|(pair, _)| pair))
}

fn graph6(text: &str) -> Decoded<'_> {
    let (vertices, bytes) = size(text)?;
    let pairs = vertices.checked_mul(vertices.saturating_sub(1))? / 2;
    (bytes.len() == pairs.div_ceil(6)).then(|| (vertices, marked(upper_triangle(vertices), bytes)))
}

fn digraph6(text: &str) -> Decoded<'_> {
    let (vertices, bytes) = size(text)?;
    let pairs = vertices.checked_mul(vertices)?;
    (bytes.len() == pairs.div_ceil(6)).then(|| (vertices, marked(iproduct!(0..vertices, 0..vertices), bytes)))
}

/// Each item is a bit that advances the current vertex, and a vertex: a higher one to go to, or else a neighbour.
fn sparse6(text: &str) -> Decoded<'_> {
    let (vertices, bytes) = size(text)?;
    let width = usize::BITS - vertices.saturating_sub(1).leading_zeros();
    let (mut bits, mut current) = (bits(bytes), 0);
    let edges = std::iter::from_fn(move || {
        while current < vertices {
            current += usize::from(bits.next()?);
            let other = (0..width).try_fold(0, |number, _| Some(number << 1 | usize::from(bits.next()?)))?;
            if other <= current && current < vertices {
                return Some((other, current));
            }
            current = current.max(other);
        }
        None
    });
    Some((vertices, Box::new(edges)))
}

pub(crate) fn write_graph6(graph: &Graph) -> Option<String> {
    let (count, pairs) = (graph.vertices, graph.pairs());
    if graph.is_directed() || !graph.is_simple() || graph.start.or(graph.end).is_some() || count > MOST_IN_GRAPH6 {
        return None;
    }
    let header = if count < 63 { vec![count] } else { vec![63, count >> 12, count >> 6 & 63, count & 63] };
    let bits = upper_triangle(count).map(|pair| usize::from(pairs.binary_search(&pair).is_ok())).collect_vec();
    let digits = bits.chunks(6).map(|six| six.iter().zip((0..6).rev()).map(|(bit, place)| bit << place).sum());
    Some(chain(header, digits).map(|digit| char::from(digit as u8 + 63)).chain(['\n']).collect())
}
