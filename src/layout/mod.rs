//! Planar embedding, and orthogonal grid drawing with fixed ports.
//!
//! A drawing is made in four steps: [`embedding`] orders the edges round each vertex, [`shape`] gives each edge the
//! fewest bends that the ports allow, [`placement`] finds first coordinates, and [`compaction`] shortens the wires.
//! Tiles that cannot be turned are then set upright by [`winding`], and the wires are shortened again. [`assembly`] lays
//! tiles on the result.

mod assembly;
mod compaction;
mod drawing;
mod embedding;
mod flow;
mod graph;
mod obstruction;
mod placement;
mod planarity;
mod shape;
mod spacing;
#[cfg(test)]
mod tests;
mod winding;
mod wiring;

pub(crate) use assembly::{Placement, assemble};
pub(crate) use drawing::{Drawing, Wire};
use embedding::{Embedding, Faces};
pub(crate) use embedding::{is_planar, is_planar_within, is_plane, rotation};
pub(crate) use graph::{Edge, Ports, Upright};
pub(crate) use obstruction::obstruction;
use shape::Shape;
use spacing::Spacing;
pub(crate) use wiring::{End, Plane, Wiring};

use crate::core::Side;

/// A small graph is drawn with several outer faces and in both mirror images, until about this many edges are drawn.
const EDGES_FOR_ALTERNATIVES: usize = 2400;
const MAX_ALTERNATIVES: usize = 4;

/// Why a graph has no drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undrawable {
    #[error("the graph is not planar")]
    NotPlanar,
    #[error("vertex {0} has more edges than its tile has sides")]
    Degree(usize),
    #[error("the edges of vertex {0} do not match its ports")]
    Ports(usize),
}

/// Draws a graph whose tiles may be turned by quarters. A vertex without ports takes its edges on any sides.
pub(crate) fn draw_rotating(vertices: &[Option<Ports>], edges: &[Edge]) -> Result<Drawing, Undrawable> {
    let embedding = embed(vertices, edges)?;
    Ok(best_of(edges, |outer_rank| draw(vertices, &embedding, outer_rank)))
}

/// Draws a graph without ports, and does not shorten its wires, which takes far more than linear time.
pub(crate) fn draw_loosely(vertices: usize, edges: &[Edge]) -> Result<Drawing, Undrawable> {
    let embedding = embed(&vec![None; vertices], edges)?;
    Ok(place(&embedding, &Faces::of(&embedding, 0), &vec![None; 2 * edges.len()], &[], Spacing::satisfy))
}

/// What a drawing of a [`Plane`] must be like.
pub(crate) struct Demands<'a> {
    /// The side of each port, up to a turn of its vertex. A vertex has one for all its ports, or for none.
    pub side: &'a dyn Fn(End) -> Option<Side>,
    /// The wires that must not bend.
    pub straight: &'a [usize],
    /// The outer face of a component lies just before the last of these ends that it has, clockwise.
    pub outer: &'a [End],
}

/// Draws a plane graph of degree at most 4.
pub(crate) fn draw_plane(plane: &Plane, Demands { side, straight, outer }: Demands) -> Drawing {
    let darts: std::collections::HashMap<End, usize> = plane.wires.iter().flatten().copied().zip(0..).collect();
    let edges: Vec<Edge> = plane.wires.iter().map(|[tail, head]| (tail.0, head.0)).collect();
    let around = plane
        .around
        .iter()
        .enumerate()
        .map(|(vertex, ports)| ports.iter().map(|&port| darts[&(vertex, port)]).collect());
    let embedding = Embedding::with(around.collect(), &edges);
    let sides: Vec<_> = plane.wires.iter().flatten().map(|&end| side(end)).collect();
    best_of(&edges, |outer_rank| {
        let mut faces = Faces::of(&embedding, outer_rank);
        for end in outer {
            faces.set_outer(&embedding, darts[end]);
        }
        let placed = place(&embedding, &faces, &sides, straight, Spacing::solve);
        if straight.is_empty() { compaction::compact(placed, &[]) } else { compaction::keeping_bends(placed) }
    })
}

/// Draws a graph whose tiles all keep their orientation.
pub(crate) fn draw_upright(vertices: &[Upright], edges: &[Edge]) -> Result<Drawing, Undrawable> {
    let (ports, classes): (Vec<_>, Vec<_>) = vertices.iter().map(|tile| (Some(tile.ports), tile.column_class)).unzip();
    let embedding = embed(&ports, edges)?;
    let images = [embedding.mirrored(), embedding];
    Ok(best_of(edges, |alternative| {
        let turned = draw(&ports, &images[alternative % 2], alternative / 2);
        compaction::compact(winding::set_upright(&turned, vertices, edges), &classes)
    }))
}

fn embed(vertices: &[Option<Ports>], edges: &[Edge]) -> Result<Embedding, Undrawable> {
    let mut degrees = vec![(0, 0); vertices.len()];
    for &(tail, head) in edges {
        degrees[head].0 += 1;
        degrees[tail].1 += 1;
    }
    for (vertex, (&(entering, leaving), ports)) in degrees.iter().zip(vertices).enumerate() {
        if entering + leaving > if ports.is_some() { 3 } else { 4 } {
            return Err(Undrawable::Degree(vertex));
        }
        if ports.is_some_and(|ports| (ports.entries.len(), ports.exits.len()) != (entering, leaving)) {
            return Err(Undrawable::Ports(vertex));
        }
    }
    Embedding::find(vertices.len(), edges).ok_or(Undrawable::NotPlanar)
}

fn draw(vertices: &[Option<Ports>], embedding: &Embedding, outer_rank: usize) -> Drawing {
    let (faces, sides) = (Faces::of(embedding, outer_rank), shape::port_sides(vertices, embedding));
    compaction::compact(place(embedding, &faces, &sides, &[], Spacing::solve), &[])
}

fn place(
    embedding: &Embedding,
    faces: &Faces,
    sides: &[Option<Side>],
    straight: &[usize],
    settle: fn(Spacing) -> Vec<i64>,
) -> Drawing {
    placement::place(embedding, faces, &Shape::with_fewest_bends(sides, straight, embedding, faces), settle)
}

fn best_of(edges: &[Edge], attempt: impl Fn(usize) -> Drawing) -> Drawing {
    let alternatives = (EDGES_FOR_ALTERNATIVES / edges.len().max(1)).min(MAX_ALTERNATIVES);
    (1..alternatives).map(&attempt).fold(attempt(0), |best, next| if next.cost() < best.cost() { next } else { best })
}
