//! The clauses of the four questions that have a `k`.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

use super::Graph;
use crate::core::{Exhausted, Meter};
use crate::sat::{Clauses, Literal};

pub(super) fn independent(graph: &Graph, k: i64, clauses: &mut Clauses) -> Result<usize, Exhausted> {
    let chosen = clauses.variables(graph.vertices)?;
    no_edge_among(graph, &chosen, k, clauses)
}

/// What a cover leaves out is independent.
pub(super) fn cover(graph: &Graph, k: i64, clauses: &mut Clauses) -> Result<usize, Exhausted> {
    let left_out = clauses.variables(graph.vertices)?.into_iter().map(|chosen| !chosen).collect_vec();
    no_edge_among(graph, &left_out, (graph.vertices as i64).saturating_sub(k), clauses)
}

/// An independent set has at most one vertex of a clique, so it is enough to count the cliques that it meets. Counting
/// the vertices instead would leave the solver a pigeonhole argument, which has no short refutation.
fn no_edge_among(graph: &Graph, members: &[Literal], least: i64, clauses: &mut Clauses) -> Result<usize, Exhausted> {
    graph.edges.iter().try_for_each(|&(tail, head)| clauses.add([!members[tail], !members[head]]))?;
    let cliques = cliques(graph, clauses.meter)?;
    let is_met = clauses.variables(cliques.len())?;
    for (clique, &is_met) in cliques.iter().zip(&is_met) {
        clauses.add(clique.iter().map(|&vertex| members[vertex]).chain([!is_met]))?;
    }
    clauses.at_least(usize::try_from(least).unwrap_or(0), &is_met).map(|()| graph.vertices)
}

pub(super) fn dominating(graph: &Graph, k: i64, clauses: &mut Clauses) -> Result<usize, Exhausted> {
    let chosen = clauses.variables(graph.vertices)?;
    for (neighbours, &own) in graph.neighbours().iter().zip(&chosen) {
        clauses.add(neighbours.iter().map(|&next| chosen[next]).chain([own]))?;
    }
    match usize::try_from(k) {
        Ok(most) => clauses.at_most(most, &chosen)?,
        Err(_) => clauses.add([])?,
    }
    Ok(graph.vertices)
}

/// A variable for each vertex and colour. Colours can be renamed, so those of one clique are fixed.
pub(super) fn colouring(graph: &Graph, k: i64, clauses: &mut Clauses) -> Result<usize, Exhausted> {
    let colours = usize::try_from(k).unwrap_or(0).min(graph.vertices);
    let has: Vec<Vec<Literal>> = (0..graph.vertices).map(|_| clauses.variables(colours)).try_collect()?;
    has.iter().try_for_each(|own| clauses.exactly_one(own))?;
    for (&(tail, head), colour) in graph.edges.iter().cartesian_product(0..colours) {
        clauses.add([!has[tail][colour], !has[head][colour]])?;
    }
    for (colour, vertex) in
        cliques(graph, clauses.meter)?.into_iter().max_by_key(Vec::len).into_iter().flatten().enumerate()
    {
        clauses.add(has[vertex].get(colour).copied())?;
    }
    Ok(graph.vertices * colours)
}

/// Splits the vertices into cliques, greedily: from the vertex with the fewest neighbours left, which has least choice.
fn cliques(graph: &Graph, meter: &mut Meter) -> Result<Vec<Vec<usize>>, Exhausted> {
    let neighbours = Graph::new(graph.vertices, graph.pairs()).neighbours();
    let mut left: Vec<BTreeSet<usize>> = neighbours.into_iter().map(BTreeSet::from_iter).collect();
    let mut queue: BTreeSet<(usize, usize)> = left.iter().map(BTreeSet::len).zip(0..).collect();
    let mut cliques = Vec::new();
    while let Some(&(_, first)) = queue.first() {
        let (mut clique, mut candidates) = (vec![first], left[first].clone());
        // Gadgets are numbered in a row, so of two equally good vertices the nearer one is the likelier partner.
        let merit = |candidates: &BTreeSet<usize>, next: usize| {
            (left[next].intersection(candidates).count(), Reverse(next.abs_diff(first)))
        };
        while let Some(next) = candidates.iter().copied().max_by_key(|&next| merit(&candidates, next)) {
            meter.charge((candidates.len() * candidates.len() / 16) as u64)?;
            candidates.retain(|other| left[next].contains(other));
            clique.push(next);
        }
        for &vertex in &clique {
            queue.remove(&(left[vertex].len(), vertex));
            for other in std::mem::take(&mut left[vertex]) {
                queue.remove(&(left[other].len(), other));
                left[other].remove(&vertex);
                queue.insert((left[other].len(), other));
            }
        }
        meter.tick()?;
        cliques.push(clique);
    }
    Ok(cliques)
}
