//! The clauses of Hamiltonian cycles and paths.
//!
//! Each vertex takes one arc in and one out, which leaves disjoint cycles. There is only one if every cycle passes the
//! last vertex, that is, if the arcs among the others have no cycle. A path is a cycle through one more vertex.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use super::model::{Asks, Edge, Graph};
use crate::core::Exhausted;
use crate::sat::{Clauses, Literal};

/// The first variables say which edges are used.
pub(super) fn encode(graph: &Graph, asks: Asks, clauses: &mut Clauses) -> Result<usize, Exhausted> {
    let (used, mut arcs) = (clauses.variables(graph.edges.len())?, Vec::new());
    if graph.vertices < if asks == Asks::Cycle && !graph.is_directed() { 3 } else { 1 } {
        clauses.add([])?;
    }
    for (&(tail, head), &is_used) in graph.edges.iter().zip(&used) {
        if graph.is_directed() {
            arcs.push((tail, head, is_used));
        } else {
            let [forth, back] = [(); 2].map(|()| clauses.variable());
            arcs.extend([(tail, head, forth), (head, tail, back)]);
            clauses.exactly_one(&[forth, back, !is_used])?;
        }
    }
    let count = graph.vertices + usize::from(asks == Asks::Path);
    for vertex in (0..graph.vertices).filter(|_| asks == Asks::Path) {
        arcs.extend(graph.start.is_none_or(|start| start == vertex).then(|| (count - 1, vertex, clauses.variable())));
        arcs.extend(graph.end.is_none_or(|end| end == vertex).then(|| (vertex, count - 1, clauses.variable())));
    }
    let mut fans = vec![Vec::new(); 2 * count];
    for &(tail, head, taken) in &arcs {
        fans[2 * tail].push(taken);
        fans[2 * head + 1].push(taken);
    }
    fans.iter().try_for_each(|fan| clauses.exactly_one(fan))?;
    arcs.retain(|&(tail, head, _)| tail.max(head) + 1 < count);
    forbid_cycles(count, &arcs, clauses).map(|()| used.len())
}

/// Vertex elimination (Rankooh and Rintanen): a vertex is taken out, and a shortcut made of each two arcs through it.
/// Every cycle so shrinks to a loop. Taking the vertex with the fewest shortcuts first keeps a sparse graph sparse.
fn forbid_cycles(count: usize, arcs: &[(usize, usize, Literal)], clauses: &mut Clauses) -> Result<(), Exhausted> {
    let mut graph = Shortcuts { out: vec![BTreeMap::new(); count], into: vec![BTreeMap::new(); count] };
    arcs.iter().try_for_each(|&(tail, head, taken)| graph.link(tail, head, &[taken], clauses))?;
    let mut queue: BTreeSet<_> = (0..count).map(|vertex| (graph.cost(vertex), vertex)).collect();
    while let Some((cost, vertex)) = queue.pop_first() {
        if cost < graph.cost(vertex) {
            queue.insert((graph.cost(vertex), vertex));
            continue;
        }
        let (into, out) = (std::mem::take(&mut graph.into[vertex]), std::mem::take(&mut graph.out[vertex]));
        into.keys().for_each(|&tail| _ = graph.out[tail].remove(&vertex));
        out.keys().for_each(|&head| _ = graph.into[head].remove(&vertex));
        for ((&tail, &first), (&head, &second)) in iproduct!(&into, &out) {
            graph.link(tail, head, &[first, second], clauses)?;
        }
    }
    Ok(())
}

/// Each holds if the tour leads from its tail to its head through vertices that are gone.
struct Shortcuts {
    out: Vec<BTreeMap<usize, Literal>>,
    into: Vec<BTreeMap<usize, Literal>>,
}

impl Shortcuts {
    fn cost(&self, vertex: usize) -> usize {
        self.out[vertex].len() * self.into[vertex].len()
    }

    fn link(&mut self, tail: usize, head: usize, causes: &[Literal], clauses: &mut Clauses) -> Result<(), Exhausted> {
        let shortcut = (tail != head).then(|| *self.out[tail].entry(head).or_insert_with(|| clauses.variable()));
        self.into[head].extend(shortcut.map(|shortcut| (tail, shortcut)));
        clauses.add(causes.iter().map(|&cause| !cause).chain(shortcut))
    }
}

/// The vertices in the order in which the used edges visit them.
pub(super) fn tour(graph: &Graph, used: impl Iterator<Item = Edge>) -> Vec<usize> {
    let (mut onward, mut is_entered) = (vec![Vec::new(); graph.vertices], vec![false; graph.vertices]);
    for (tail, head) in used {
        onward[tail].push(head);
        onward[head].extend((!graph.is_directed()).then_some(tail));
        is_entered[head] = true;
    }
    let may_begin = |&vertex: &usize| match graph.is_directed() {
        true => !is_entered[vertex],
        false => onward[vertex].len() < 2 && graph.end != Some(vertex),
    };
    let first = graph.start.or_else(|| (0..graph.vertices).find(may_begin)).unwrap_or(0);
    let step = |&(before, at): &Edge| onward[at].iter().find(|&&next| next != before).map(|&next| (at, next));
    std::iter::successors(Some((first, first)), step).map(|(_, at)| at).take(graph.vertices).collect_vec()
}
