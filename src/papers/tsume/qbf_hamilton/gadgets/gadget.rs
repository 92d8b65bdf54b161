//! What the file of an XOR line or an OR unit means.

use itertools::Itertools;

use crate::core::{InputError, Line, Token};
use crate::gadgets::{Edge, Sheet};
use crate::problems::graphs::Graph;

const MAX_LINES: usize = 64;

/// A digraph that takes the place of one edge or two.
#[derive(Clone, Debug)]
pub(crate) struct Gadget {
    /// One copy, without the ends of the ports.
    pub graph: Graph,
    /// The kind of each of its edges.
    kinds: Vec<LinkKind>,
    pub(super) ports: Vec<Port>,
    pub(super) claims: Vec<PathClaim>,
}

/// A replaced edge: its tail now leads to `first`, and `last` leads to its head.
#[derive(Clone, Debug)]
pub(super) struct Port {
    pub tail: String,
    pub head: String,
    pub first: usize,
    pub last: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LinkKind {
    Plain,
    /// In an XOR line: an edge that other lines cross. The rungs are listed along the first port's edge,
    /// and lead away from it and back to it by turns.
    Rung,
    /// In an OR unit: the head lies in the next literal's copy.
    ToNext,
    /// In an OR unit: the tail lies in the next literal's copy.
    FromNext,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PathClaim {
    /// An XOR line is covered by the path of its first edge, or by that of its second, and in no other way.
    Exclusive,
    /// Two XOR lines that cross are covered by one path of each, in all four ways and in no other.
    Crossing,
    /// The covers of an OR unit pass the literals in order, and use just the non-empty sets of the replaced edges.
    Nonempty,
    /// Each inner vertex has one edge in and two out, or two in and one out.
    Degrees,
    /// It can be drawn in a disc, with its ports in order round the rim.
    Planar,
}

impl PathClaim {
    pub(super) fn name(self) -> &'static str {
        ["exclusive", "crossing", "nonempty", "degrees", "planar"][self as usize]
    }

    fn read(word: Token, is_xor: bool) -> Result<Self, InputError> {
        let own: &[Self] = if is_xor { &[Self::Exclusive, Self::Crossing] } else { &[Self::Nonempty] };
        let known = own.iter().chain(&[Self::Degrees, Self::Planar]);
        let expected = || format!("one of the claims {}", known.clone().map(|claim| claim.name()).join(", "));
        known.clone().copied().find(|claim| word.is(claim.name())).ok_or_else(|| word.expected(&expected()))
    }
}

impl Gadget {
    pub(super) fn read(sheet: &Sheet) -> Result<Self, InputError> {
        let is_xor = sheet.name == "xor";
        let port = |word: &_| Token::split_once(*word, '>').ok_or_else(|| word.expected("a port such as `v1>w1`"));
        let ports: Vec<(Token, Token)> = sheet.ports.iter().map(port).try_collect()?;
        // Tails have the even places and heads the odd ones.
        let ends = ports.iter().flat_map(|(tail, head)| [tail.text(), head.text()]).collect_vec();
        if ports.len() != 1 + usize::from(is_xor) || !ends.iter().all_unique() {
            return Err(sheet.ports[0].error("`xor` has two ports and `or` has one, and their ends all differ"));
        }
        let edges = sheet.edges(if is_xor { &["edge", "rung"] } else { &["edge"] })?;
        if let Some((_, line)) = edges.get(MAX_LINES) {
            return Err(line.error(format!("the gadget is past the limit of {MAX_LINES} edges")));
        }
        let claims = sheet.claims.iter().map(|&word| PathClaim::read(word, is_xor)).try_collect()?;
        let (mut mentions, mut inner, mut kinds, mut joined) = (Vec::new(), Vec::new(), Vec::new(), [None; 4]);
        for (edge, line) in edges {
            let (kind, tail, head) = read_link(edge, line, is_xor)?;
            mentions.extend([tail, head].into_iter().filter(|name| !ends.contains(name)));
            let (end, vertex) = match [tail, head].map(|name| ends.iter().position(|&end| end == name)) {
                [None, None] => {
                    inner.push((tail, head));
                    kinds.push(kind);
                    continue;
                }
                [Some(end), None] if end % 2 == 0 => (end, head),
                [None, Some(end)] if end % 2 == 1 => (end, tail),
                _ => return Err(line.error("an edge leads from a port's tail into the gadget, or out to its head")),
            };
            if kind != LinkKind::Plain || joined[end].replace(vertex).is_some() {
                return Err(line.error("each end of a port has one plain edge"));
            }
        }
        let graph = Graph::named(mentions, &inner);
        let joined = joined.map(|vertex| graph.names.iter().position(|name| Some(name.as_str()) == vertex));
        let port = |((&tail, &head), joined): ((&&str, &&str), &[_])| match *joined {
            [Some(first), Some(last)] => Ok(Port { tail: tail.to_owned(), head: head.to_owned(), first, last }),
            _ => Err(sheet.source.error_at_end(format!("the port {tail}>{head} lacks an edge"))),
        };
        let ports = ends.iter().tuples().zip(joined.chunks(2)).map(port).try_collect()?;
        Ok(Self { graph, kinds, ports, claims })
    }

    /// Each edge with its kind.
    pub(super) fn links(&self) -> impl Iterator<Item = ((usize, usize), LinkKind)> {
        self.graph.edges.iter().copied().zip(self.kinds.iter().copied())
    }

    pub(crate) fn rung_count(&self) -> usize {
        self.kinds.iter().filter(|&&kind| kind == LinkKind::Rung).count()
    }

    pub(super) fn is_xor(&self) -> bool {
        self.ports.len() == 2
    }
}

fn read_link<'a>(edge: &'a Edge, line: Line, is_xor: bool) -> Result<(LinkKind, &'a str, &'a str), InputError> {
    match (edge.tail.strip_suffix('+'), edge.head.strip_suffix('+')) {
        (None, None) if edge.kind == "rung" => Ok((LinkKind::Rung, &edge.tail, &edge.head)),
        (None, None) => Ok((LinkKind::Plain, &edge.tail, &edge.head)),
        (None, Some(head)) if !is_xor => Ok((LinkKind::ToNext, &edge.tail, head)),
        (Some(tail), None) if !is_xor => Ok((LinkKind::FromNext, tail, &edge.head)),
        _ => Err(line.error("only in `or`, and only at one end, may an edge name the next copy with `+`")),
    }
}
