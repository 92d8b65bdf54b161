//! The rivals of the questions about a graph.

use std::cmp::Reverse;

use itertools::Itertools;

use super::formats;
use super::model::{Asks, Graph};
use super::question::GraphProblem;
use super::small::{Set, Small, members};
use crate::core::{Answer, Instance, Rival, Rivals, cores};
use crate::problems::question::{asked, rivals_by_moves};

pub(super) fn of(asks: Asks) -> Rivals {
    let by_moves = rivals_by_moves::<GraphProblem>();
    let (cores, all) = match asks {
        Asks::Cover => (cores!("vertex-cover"), INDEPENDENCE),
        Asks::Independent => (cores!("independent-set"), INDEPENDENCE),
        Asks::Dominating => (cores!("dominating-set"), DOMINATION),
        Asks::Colouring => (cores!("colouring"), COLOURING),
        Asks::Cycle => (cores!("ham-cycle"), TOURS),
        Asks::Path => (cores!("ham-path"), TOURS),
        Asks::Kayles => (cores!("node-kayles"), &by_moves[..]),
    };
    let read = move |source: &_| Ok(GraphProblem::new(asks, formats::read(asks, source, None)?).into());
    Rivals { cores, read: Box::new(read), all: all.to_vec() }
}

const INDEPENDENCE: &[Rival] = &[
    Rival { name: "greedy", decide: |it| at_least(it, |graph| greedy_independent(graph, graph.all)) },
    Rival {
        name: "greedy after the best first choice",
        decide: |it| {
            let after = |graph: &Small, first| 1 + greedy_independent(graph, graph.all & !graph.around(first));
            at_least(it, |graph| members(graph.all).map(|first| after(graph, first)).max().unwrap_or(0))
        },
    },
    Rival { name: "the bound of a matching", decide: |it| at_least(it, |graph| cliques(graph, 2)) },
    Rival { name: "the bound of a cover by cliques", decide: |it| at_least(it, |graph| cliques(graph, usize::MAX)) },
];

const DOMINATION: &[Rival] = &[
    Rival { name: "greedy", decide: |it| at_most(it, |graph| greedy_dominating(graph, graph.all)) },
    Rival {
        name: "greedy after the best first choice",
        decide: |it| {
            let after = |graph: &Small, first| 1 + greedy_dominating(graph, graph.all & !graph.around(first));
            at_most(it, |graph| members(graph.all).map(|first| after(graph, first)).min().unwrap_or(0))
        },
    },
    Rival {
        name: "the bound of the degrees",
        decide: |it| {
            at_most(it, |graph| {
                let sizes = members(graph.all).map(|vertex| graph.around(vertex).count_ones()).sorted().rev();
                let before = sizes.scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size)));
                before.take_while(|&sum| sum < graph.all.count_ones()).count()
            })
        },
    },
    Rival { name: "a vertex cover", decide: |it| asked_instead(it, Asks::Cover, Graph::clone) },
];

const COLOURING: &[Rival] = &[
    Rival { name: "greedy", decide: |it| at_most(it, greedy_colours) },
    Rival {
        name: "no clique is too large",
        decide: |it| {
            let complement = |graph: &Graph| {
                let pairs = graph.pairs();
                let others = (0..graph.vertices).flat_map(|high| (0..high).map(move |low| (low, high)));
                let edges = others.filter(|pair| pairs.binary_search(pair).is_err()).collect();
                Graph { k: graph.k.map(|k| k.saturating_add(1)), ..Graph::new(graph.vertices, edges) }
            };
            small(it)?;
            asked_instead(it, Asks::Independent, complement).map(|has_clique| (has_clique == Answer::No).into())
        },
    },
    Rival {
        name: "the bound of the degrees",
        decide: |it| at_most(it, |graph| graph.near.iter().map(|it| it.count_ones() as usize + 1).max().unwrap_or(0)),
    },
];

/// A path is tested as a cycle through one more vertex.
const TOURS: &[Rival] = &[
    Rival { name: "connected", decide: |it| toured(it, |graph| Some(is_connected(graph, graph.all & !graph.closer))) },
    Rival { name: "2-connected", decide: |it| toured(it, |graph| Some(is_biconnected(graph))) },
    Rival { name: "has a 2-factor", decide: |it| toured(it, |graph| graph.has_cycles(true)) },
    Rival {
        name: "2-connected with a 2-factor",
        decide: |it| toured(it, |graph| Some(is_biconnected(graph) && graph.has_cycles(true)?)),
    },
    Rival { name: "connected with sides of equal size", decide: has_equal_sides },
    Rival {
        name: "has a path, with any ends",
        decide: |it| asked_instead(it, Asks::Path, |graph| Graph { start: None, end: None, ..graph.clone() }),
    },
    Rival {
        name: "directions ignored",
        decide: |it| {
            asked_instead(it, asked::<GraphProblem>(it).asks, |graph| Graph { directed: None, ..graph.clone() })
        },
    },
    Rival { name: "greedy", decide: |it| toured(it, |graph| Some(has_greedy_tour(graph))) },
];

fn small(instance: &Instance) -> Option<Small> {
    let GraphProblem { asks, graph, .. } = asked(instance);
    Small::of(*asks, graph)
}

/// Graphs of under three vertices are left to the walk, since their answers are a matter of convention.
fn toured(instance: &Instance, test: impl Fn(&Small) -> Option<bool>) -> Option<Answer> {
    test(&small(instance).filter(|_| asked::<GraphProblem>(instance).graph.vertices >= 3)?).map(Answer::from)
}

fn asked_instead(instance: &Instance, asks: Asks, change: impl Fn(&Graph) -> Graph) -> Option<Answer> {
    toured(instance, |_| Small::decide(asks, &change(&asked::<GraphProblem>(instance).graph)))
}

/// The answer if the largest independent set had this size.
fn at_least(instance: &Instance, size: impl Fn(&Small) -> usize) -> Option<Answer> {
    let (GraphProblem { asks, graph, .. }, size) = (asked(instance), size(&small(instance)?));
    Some(if *asks == Asks::Cover { (graph.vertices - size) as i64 <= graph.k? } else { size as i64 >= graph.k? }.into())
}

/// The answer if so many were needed.
fn at_most(instance: &Instance, needed: impl Fn(&Small) -> usize) -> Option<Answer> {
    Some((needed(&small(instance)?) as i64 <= asked::<GraphProblem>(instance).graph.k?).into())
}

fn poorest(graph: &Small, among: Set, left: Set) -> Option<usize> {
    members(among).min_by_key(|&vertex| (graph.out[vertex] & left).count_ones())
}

fn greedy_independent(graph: &Small, left: Set) -> usize {
    poorest(graph, left, left).map_or(0, |taken| 1 + greedy_independent(graph, left & !graph.around(taken)))
}

fn greedy_dominating(graph: &Small, open: Set) -> usize {
    let best = members(graph.all).map(|vertex| graph.around(vertex) & open).max_by_key(|it| it.count_ones());
    best.filter(|&gained| gained != 0).map_or(0, |gained| 1 + greedy_dominating(graph, open & !gained))
}

/// How many cliques of at most this size a greedy split of the vertices has.
fn cliques(graph: &Small, largest: usize) -> usize {
    let (mut left, mut count) = (graph.all, 0);
    while left != 0 {
        let mut candidates = left;
        for _ in 0..largest {
            let Some(next) = poorest(graph, candidates, left) else { break };
            (left, candidates) = (left ^ 1 << next, candidates & graph.near[next]);
        }
        count += 1;
    }
    count
}

fn greedy_colours(graph: &Small) -> usize {
    let mut classes: Vec<Set> = Vec::new();
    for vertex in members(graph.all).sorted_by_key(|&vertex| Reverse(graph.near[vertex].count_ones())) {
        match classes.iter_mut().find(|class| **class & graph.near[vertex] == 0) {
            Some(class) => *class |= 1 << vertex,
            None => classes.push(1 << vertex),
        }
    }
    classes.len()
}

fn is_connected(graph: &Small, within: Set) -> bool {
    members(within).next().is_none_or(|first| Small::reached(&graph.near, first, within) == within)
}

fn is_biconnected(graph: &Small) -> bool {
    members(graph.all).all(|gone| is_connected(graph, graph.all ^ 1 << gone))
}

/// It speaks only of bipartite graphs. The sides of a path may differ by one.
fn has_equal_sides(instance: &Instance) -> Option<Answer> {
    toured(instance, |small| {
        let (own, is_path) = (small.all & !small.closer, small.closer != 0);
        let two_on = |vertex: usize| members(small.near[vertex] & own).fold(0, |all, next| all | small.near[next]);
        let side = Small::reached(&members(own).map(two_on).collect_vec(), 0, own).count_ones();
        let is_even = (2 * side).abs_diff(own.count_ones()) <= is_path.into();
        asked::<GraphProblem>(instance).graph.is_bipartite().then(|| is_even && is_connected(small, own))
    })
}

/// Warnsdorff's rule, from each start: go on to the vertex with the fewest ways on.
fn has_greedy_tour(graph: &Small) -> bool {
    members(graph.all).any(|first| {
        let (mut at, mut left) = (first, graph.all ^ 1 << first);
        while let Some(next) = poorest(graph, graph.out[at] & left, left) {
            (at, left) = (next, left ^ 1 << next);
        }
        left == 0 && graph.out[at] >> first & 1 == 1
    })
}
