//! What the readers of graphs share.

use itertools::Itertools;

use crate::core::{InputError, Token};
use crate::problems::graphs::{Graph, MAX_EDGES};

/// Whether the game that reads a file has a defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Defenders {
    Allowed,
    Refused,
}

impl Defenders {
    pub(super) fn admit(self, mention: Token) -> Result<(), InputError> {
        match self {
            Self::Allowed => Ok(()),
            Self::Refused => Err(mention.error("this game has no defender; is the file meant for another?")),
        }
    }
}

/// Adds an edge that a file states at `place`, unless that passes the limit.
pub(super) fn push_edge(edges: &mut Vec<(usize, usize)>, edge: (usize, usize), place: Token) -> Result<(), InputError> {
    if edges.len() == MAX_EDGES {
        return Err(place.error(format!("the edges are past the limit of {MAX_EDGES}")));
    }
    edges.push(edge);
    Ok(())
}

/// Vertices named 0 to n-1 get those numbers. Otherwise they keep their order, and get the names.
pub(super) fn with_names(graph: Graph, names: Vec<String>) -> Graph {
    let own = |name: &String| name.parse().ok().filter(|&it: &usize| it < names.len() && it.to_string() == *name);
    let numbers: Option<Vec<usize>> = names.iter().map(own).collect();
    let Some(numbers) = numbers.filter(|numbers| numbers.iter().all_unique()) else { return Graph { names, ..graph } };
    Graph {
        edges: graph.edges.iter().map(|&(tail, head)| (numbers[tail], numbers[head])).collect(),
        start: graph.start.map(|start| numbers[start]),
        end: graph.end.map(|end| numbers[end]),
        defenders: graph.defenders.map(|all| all.into_iter().map(|vertex| numbers[vertex]).sorted().collect()),
        ..graph
    }
}
