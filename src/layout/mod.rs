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

pub(crate) use assembly::{Placement, assemble};
pub(crate) use drawing::{Drawing, Wire};
use embedding::{Embedding, Faces};
pub(crate) use embedding::{is_planar, is_planar_within, is_plane, rotation};
pub(crate) use graph::{Edge, Ports, Upright};
pub(crate) use obstruction::obstruction;
use shape::Shape;
use spacing::Spacing;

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
    let portless = vec![None; vertices];
    let embedding = embed(&portless, edges)?;
    let faces = Faces::of(&embedding, 0);
    let shape = Shape::with_fewest_bends(&portless, &embedding, &faces);
    Ok(placement::place(&embedding, &faces, &shape, Spacing::satisfy))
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
    let faces = Faces::of(embedding, outer_rank);
    let shape = Shape::with_fewest_bends(vertices, embedding, &faces);
    compaction::compact(placement::place(embedding, &faces, &shape, Spacing::solve), &[])
}

fn best_of(edges: &[Edge], attempt: impl Fn(usize) -> Drawing) -> Drawing {
    let alternatives = (EDGES_FOR_ALTERNATIVES / edges.len().max(1)).min(MAX_ALTERNATIVES);
    (1..alternatives).map(&attempt).fold(attempt(0), |best, next| if next.cost() < best.cost() { next } else { best })
}
