//! First coordinates for a shape.
//!
//! Points on one vertical line share an x variable, and points on one horizontal line a y variable. Each face is cut
//! into rectangles, and each cut gives one demand on two variables. Any coordinates that meet all demands draw every
//! face as a simple polygon, and so the graph without crossings.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::embedding::{Embedding, Faces};
use super::graph::{Dart, is_forward};
use super::shape::Shape;
use super::spacing::Spacing;
use super::{Drawing, Wire};
use crate::core::{Point, Side, checkpoint};

/// A demand that, seen from the first point, the second lies further in this direction.
type Beyond = (usize, usize, Side);

pub(super) fn place(embedding: &Embedding, faces: &Faces, shape: &Shape, settle: fn(Spacing) -> Vec<i64>) -> Drawing {
    // The points are the vertices and then the bends.
    let mut component = embedding.component.clone();
    let (mut paths, mut legs) = (Vec::new(), Vec::<Beyond>::new());
    for (edge, (&tail, &head)) in embedding.origin.iter().tuples().enumerate() {
        checkpoint();
        let turns = shape.turns(2 * edge);
        let bends = component.len()..component.len() + turns.unsigned_abs() as usize;
        component.resize(bends.end, component[tail]);
        let path = [tail].into_iter().chain(bends).chain([head]).collect_vec();
        let heading = |leg: i64| shape.side[2 * edge].turned(leg * turns.signum());
        legs.extend((0..).zip(path.windows(2)).map(|(leg, ends)| (ends[0], ends[1], heading(leg))));
        paths.push(path);
    }
    let cuts = faces.boundaries.iter().flat_map(|boundary| cut_into_rectangles(&walls(boundary, &paths, shape)));
    let cuts = cuts.collect_vec();
    let along = |ahead| coordinates(component.len(), &legs, &cuts, ahead, settle);
    let mut cells = along(Side::East).into_iter().zip(along(Side::South)).collect_vec();
    pack(&mut cells, &component);
    let wires = paths.iter().map(|path| Wire::through(path.iter().map(|&point| cells[point]))).collect();
    cells.truncate(embedding.around.len());
    Drawing::new(cells, wires)
}

/// A straight stretch of a face's boundary.
#[derive(Clone, Copy)]
struct Wall {
    first_point: usize,
    heading: Side,
    /// Whether it begins with a right turn, at a corner that juts into the face.
    after_reflex: bool,
}

/// The walls round a face. The tip of a leaf is a wall of length zero.
fn walls(boundary: &[Dart], paths: &[Vec<usize>], shape: &Shape) -> Vec<Wall> {
    let mut walls = Vec::new();
    let last = boundary[boundary.len() - 1];
    let mut heading = shape.side[last].turned(shape.turns(last));
    for &dart in boundary {
        let path = &paths[dart / 2];
        let point = |index: usize| if is_forward(dart) { path[index] } else { path[path.len() - 1 - index] };
        let at_vertex = (heading.quarters_to(shape.side[dart]) + 1) % 4 - 1;
        let vertex_turns = std::iter::repeat_n((point(0), at_vertex.signum()), at_vertex.unsigned_abs() as usize);
        let bends = (1..path.len() - 1).map(|index| (point(index), shape.turns(dart).signum()));
        for (first_point, turn) in vertex_turns.chain(bends) {
            heading = heading.turned(turn);
            walls.push(Wall { first_point, heading, after_reflex: turn > 0 });
        }
    }
    walls
}

/// Wherever the boundary turns right, left, left, the wall before is prolonged to the wall after, which cuts off a
/// rectangle. An inner face ends as a rectangle, and the outer face as four staircases, which cannot cross.
fn cut_into_rectangles(walls: &[Wall]) -> Vec<Beyond> {
    let count = walls.len();
    let mut next = (0..count).map(|wall| (wall + 1) % count).collect_vec();
    let mut previous = (0..count).map(|wall| (wall + count - 1) % count).collect_vec();
    let mut removed = vec![false; count];
    let (mut pending, mut cuts) = ((0..count).collect_vec(), Vec::new());
    while let Some(first) = pending.pop() {
        let (prolonged, second) = (previous[first], next[first]);
        let hit = next[second];
        if removed[first] || !walls[first].after_reflex || walls[second].after_reflex || walls[hit].after_reflex {
            continue;
        }
        cuts.push((walls[prolonged].first_point, walls[next[hit]].first_point, walls[hit].heading));
        (removed[first], removed[second]) = (true, true);
        (next[prolonged], previous[hit]) = (hit, prolonged);
        pending.extend([previous[prolonged], prolonged]);
    }
    cuts
}

/// Each point's coordinate on the axis that grows towards `ahead`.
fn coordinates(
    points: usize,
    legs: &[Beyond],
    cuts: &[Beyond],
    ahead: Side,
    settle: fn(Spacing) -> Vec<i64>,
) -> Vec<i64> {
    let ascending = |&(from, to, heading): &Beyond| match ahead.quarters_to(heading) {
        0 => Some((from, to)),
        2 => Some((to, from)),
        _ => None,
    };
    let mut lines = UnionFind::new(points);
    for &(from, to, _) in legs.iter().filter(|leg| ascending(leg).is_none()) {
        lines.union(from, to);
    }
    let line = lines.into_labeling();
    let mut spacing = Spacing::new(vec![0; points]);
    for (low, high) in legs.iter().chain(cuts).filter_map(ascending) {
        spacing.order(line[low], line[high]);
    }
    for (low, high) in legs.iter().filter_map(ascending) {
        spacing.pull(line[low], line[high], 1);
    }
    let values = settle(spacing);
    line.iter().map(|&line| values[line]).collect()
}

/// Sets the components side by side on shelves, tallest first, in about a square.
fn pack(cells: &mut [Point], component: &[usize]) {
    let mut boxes = BTreeMap::<usize, (Point, Point)>::new();
    for (&(x, y), &component) in cells.iter().zip(component) {
        let (least, most) = boxes.entry(component).or_insert(((x, y), (x, y)));
        (*least, *most) = ((least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y)));
    }
    let extent = |(least, most): &(Point, Point)| (most.0 - least.0 + 1, most.1 - least.1 + 1);
    let shelf_width = boxes.values().map(extent).map(|(width, height)| width * height).sum::<i64>().isqrt();
    let (mut x, mut y, mut next_shelf) = (0, 0, 0);
    let mut shifts = BTreeMap::new();
    for (&component, corners) in boxes.iter().sorted_by_key(|(_, corners)| Reverse(extent(corners).1)) {
        if x >= shelf_width {
            (x, y) = (0, next_shelf);
        }
        let (width, height) = extent(corners);
        shifts.insert(component, (x - corners.0.0, y - corners.0.1));
        (x, next_shelf) = (x + width, next_shelf.max(y + height));
    }
    for (cell, component) in cells.iter_mut().zip(component) {
        *cell = (cell.0 + shifts[component].0, cell.1 + shifts[component].1);
    }
}
