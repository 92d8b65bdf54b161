//! Sets the tiles of a drawing upright, by winding the wires round each one.
//!
//! Asking for the fewest bends with upright tiles would make the graph run downhill, and pay with long wires that climb
//! back. A drawing for tiles that turn has no such drift, and winding costs only a few cells at each vertex.

use super::{Drawing, Edge, Upright, Wire};
use crate::core::{Point, Side};

/// The corners of a wire that leaves northwards from (0, 0), and then winds a quarter and another quarter clockwise.
/// The four turned copies of it do not meet.
const SPIRAL: [[Point; 3]; 2] = [[(0, -1), (2, -1), (2, 0)], [(3, 0), (3, 4), (0, 4)]];
const SPIRAL_WIDTH: i64 = 9;

fn rotated((x, y): Point, quarters: i64) -> Point {
    (0..quarters.rem_euclid(4)).fold((x, y), |(x, y), _| (-y, x))
}

/// `drawing` must be one of the same graph, with each tile turned in some way.
pub(super) fn set_upright(drawing: &Drawing, tiles: &[Upright], edges: &[Edge]) -> Drawing {
    let mut ends = vec![Vec::new(); drawing.vertices.len()];
    for (wire, &(tail, head)) in drawing.wires.iter().zip(edges) {
        ends[tail].push((wire.tail_side(), true));
        ends[head].push((wire.head_side(), false));
    }
    let turning = |(ends, Upright { ports, .. }): (&Vec<(Side, bool)>, &Upright)| {
        let fits = |quarters: &i64| {
            let is_port = |&(side, is_exit): &(Side, bool)| {
                let sides = if is_exit { ports.exits } else { ports.entries };
                sides.contains(&side.turned(-quarters))
            };
            ends.iter().all(is_port)
        };
        (0..4).find(fits).expect("the drawing keeps to the ports")
    };
    let turnings: Vec<i64> = ends.iter().zip(tiles).map(turning).collect();
    // The whole drawing is turned first, so that the least winding is left.
    let winding = |vertex: usize, whole: i64| (turnings[vertex] + whole + 1) % 4 - 1;
    let total = |&whole: &i64| (0..turnings.len()).map(|vertex| winding(vertex, whole).abs()).sum::<i64>();
    let whole = (0..4).min_by_key(total).unwrap_or(0);
    let place = |(x, y): Point| rotated((x * SPIRAL_WIDTH, y * SPIRAL_WIDTH), whole);
    let spiral = |vertex: usize, side: Side| {
        let (centre, quarters) = (place(drawing.vertices[vertex]), winding(vertex, whole));
        let corners = SPIRAL[..quarters.unsigned_abs() as usize].iter().flatten();
        let offsets = corners.map(move |&(x, y)| rotated((x * quarters.signum(), y), side as i64 + whole - quarters));
        [centre].into_iter().chain(offsets.map(move |(x, y)| (centre.0 + x, centre.1 + y)))
    };
    let wires = drawing.wires.iter().zip(edges).map(|(wire, &(tail, head))| {
        let bends = wire.corners[1..wire.corners.len() - 1].iter().map(|&corner| place(corner));
        Wire::through(spiral(tail, wire.tail_side()).chain(bends).chain(spiral(head, wire.head_side()).rev()))
    });
    Drawing::new(drawing.vertices.iter().map(|&cell| place(cell)).collect(), wires.collect())
}
