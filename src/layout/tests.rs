use std::collections::{BTreeSet, HashMap, HashSet};

use rustworkx_core::petgraph::graph::UnGraph;

use super::*;
use crate::core::grid::Side::{East, North, South, West};
use crate::core::{Point, Random, Side};
use crate::testing::{for_all, snapshot};

/// A planar graph of degree 3, grown by joining the middles of two edges of one face.
fn cubic(random: &mut Random, vertices: usize) -> Vec<Edge> {
    // `next[dart]` follows `dart` round its face, and `origin[dart]` is its vertex.
    let (mut origin, mut next) = (vec![0, 1, 0, 1, 0, 1], vec![3, 4, 5, 0, 1, 2]);
    for vertex in (2..vertices).step_by(2) {
        let first = random.below(origin.len());
        let mut subdivide = |dart: usize, middle: usize, next: &mut Vec<usize>| {
            let (onward, mut before) = (origin.len(), dart ^ 1);
            while next[before] != dart ^ 1 {
                before = next[before];
            }
            origin.extend([middle, origin[dart ^ 1]]);
            origin[dart ^ 1] = middle;
            next.extend([next[dart], dart ^ 1]);
            (next[dart], next[before]) = (onward, onward + 1);
        };
        subdivide(first, vertex, &mut next);
        let second = (0..1 + random.below(6)).fold(first, |dart, _| next[dart]);
        let second = if second == first { next[first] } else { second };
        subdivide(second, vertex + 1, &mut next);
        let chord = next.len();
        origin.extend([vertex, vertex + 1]);
        next.extend([next[second], next[first]]);
        (next[first], next[second]) = (chord, chord + 1);
    }
    origin.chunks(2).map(|ends| (ends[0], ends[1])).collect()
}

/// A cubic graph with edges turned, dropped, subdivided and looped, so that it has bridges, leaves and components.
fn ragged(random: &mut Random, size: usize, drop_one_in: usize) -> (usize, Vec<Edge>) {
    let mut vertices = size.next_multiple_of(2).max(2);
    let mut edges = Vec::new();
    for (a, b) in cubic(random, vertices) {
        let (a, b) = if random.one_in(2) { (a, b) } else { (b, a) };
        match (random.one_in(drop_one_in), random.below(4)) {
            (false, _) => edges.push((a, b)),
            (true, 0) => edges.extend([(a, vertices), (vertices, b)]),
            (true, 1) => edges.extend([(a, vertices), (vertices, vertices)]),
            (true, _) => {}
        }
        vertices = vertices.max(edges.last().map_or(0, |edge| edge.0.max(edge.1) + 1));
    }
    random.shuffle(&mut edges);
    (vertices, edges)
}

fn any_ragged(random: &mut Random, largest: usize) -> (usize, Vec<Edge>) {
    let (size, drop_one_in) = (random.within(1..=largest), random.within(2..=8));
    ragged(random, size, drop_one_in)
}

fn ports_for(random: &mut Random, vertices: usize, edges: &[Edge]) -> Vec<Upright> {
    let mut degrees = vec![(0, 0); vertices];
    for &(tail, head) in edges {
        (degrees[head].0, degrees[tail].1) = (degrees[head].0 + 1, degrees[tail].1 + 1);
    }
    let orders: [&'static [Side]; 3] = [&[West, East, South], &[North, West, East], &[East, West, North]];
    let tile = |(entering, leaving): (usize, usize)| {
        let kind = random.below(orders.len());
        let (entries, exits) = orders[kind][..entering + leaving].split_at(entering);
        let column_class = (entering + leaving == 3).then_some(kind * 4 + entering);
        Upright { ports: Ports { entries, exits }, column_class }
    };
    degrees.into_iter().map(tile).collect()
}

/// Walks every wire cell by cell from its corners alone. Returns the sides at which each vertex is entered and left.
fn check(drawing: &Drawing, vertices: usize, edges: &[Edge]) -> Vec<[BTreeSet<Side>; 2]> {
    assert_eq!((drawing.vertices.len(), drawing.wires.len()), (vertices, edges.len()));
    let mut used: HashSet<Point> = drawing.vertices.iter().copied().collect();
    assert_eq!(used.len(), vertices, "two vertices share a cell");
    let mut sides = vec![[BTreeSet::new(), BTreeSet::new()]; vertices];
    let side_towards = |from: Point, to: Point| *Side::ALL.iter().find(|side| side.of(from) == to).unwrap();
    for (wire, &(tail, head)) in drawing.wires.iter().zip(edges) {
        let mut path = vec![drawing.vertices[tail]];
        assert_eq!((wire.corners[0], wire.corners.last()), (path[0], Some(&drawing.vertices[head])), "a loose end");
        for &corner in &wire.corners[1..] {
            let mut at = path[path.len() - 1];
            assert!((at.0 == corner.0) != (at.1 == corner.1), "a slanted or empty leg");
            while at != corner {
                at = (at.0 + (corner.0 - at.0).signum(), at.1 + (corner.1 - at.1).signum());
                path.push(at);
            }
        }
        let between = path.windows(3).map(|at| (at[1], side_towards(at[1], at[0]), side_towards(at[1], at[2])));
        assert!(wire.cells().eq(between));
        assert!(path[1..path.len() - 1].iter().all(|&cell| used.insert(cell)), "a crossing");
        assert_eq!(wire.tail_side(), side_towards(path[0], path[1]));
        assert_eq!(wire.head_side(), side_towards(path[path.len() - 1], path[path.len() - 2]));
        assert!(sides[tail][1].insert(wire.tail_side()) && sides[head][0].insert(wire.head_side()));
    }
    assert!(sides.iter().all(|[entries, exits]| entries.is_disjoint(exits)), "two wires share a port");
    let (columns, rows) = (0..drawing.width as i64, 0..drawing.height as i64);
    assert!(used.iter().all(|(x, y)| columns.contains(x) && rows.contains(y)));
    sides
}

fn turned(ports: Ports, quarters: i64) -> [BTreeSet<Side>; 2] {
    [ports.entries, ports.exits].map(|sides| sides.iter().map(|side| side.turned(quarters)).collect())
}

fn check_rotating(random: &mut Random, vertices: usize, edges: &[Edge]) -> Drawing {
    let tiles = ports_for(random, vertices, edges);
    let ports: Vec<_> = tiles.iter().map(|tile| (!random.one_in(4)).then_some(tile.ports)).collect();
    let drawing = draw_rotating(&ports, edges).unwrap();
    for (sides, ports) in check(&drawing, vertices, edges).iter().zip(ports) {
        assert!(ports.is_none_or(|ports| (0..4).any(|quarters| turned(ports, quarters) == *sides)));
    }
    drawing
}

fn check_upright(random: &mut Random, vertices: usize, edges: &[Edge]) -> Drawing {
    let tiles = ports_for(random, vertices, edges);
    let drawing = draw_upright(&tiles, edges).unwrap();
    let mut columns = HashSet::new();
    for ((sides, tile), cell) in check(&drawing, vertices, edges).iter().zip(tiles).zip(&drawing.vertices) {
        assert_eq!(turned(tile.ports, 0), *sides);
        assert!(tile.column_class.is_none_or(|class| columns.insert((class, cell.0))), "a column is shared");
    }
    drawing
}

#[test]
fn ten_thousand_random_graphs_are_drawn_without_crossing_or_loose_port() {
    let graph = |random: &mut Random| {
        let largest = if random.below(50) == 49 { 60 } else { 6 };
        any_ragged(random, largest)
    };
    for_all(10_000, graph, |(vertices, edges), random| {
        [check_rotating, check_upright][usize::from(random.one_in(4))](random, vertices, &edges);
    });
}

#[test]
fn a_graph_of_ten_thousand_vertices_is_drawn_compactly() {
    let mut random = Random::new(2);
    let (vertices, edges) = ragged(&mut random, 10_000, 50);
    let drawing = check_rotating(&mut random, vertices, &edges);
    assert!(drawing.length() < 10 * edges.len(), "{}", drawing.length());
}

#[test]
fn a_loose_drawing_has_no_crossing() {
    let graph = |random: &mut Random| any_ragged(random, 80);
    for_all(1000, graph, |(vertices, edges), _| {
        check(&draw_loosely(vertices, &edges).unwrap(), vertices, &edges);
    });
}

#[test]
fn planarity_agrees_with_rustworkx_and_each_embedding_obeys_euler() {
    let graph = |random: &mut Random| -> (usize, Vec<Edge>) {
        let vertices = random.within(1..=24);
        let count = random.within(vertices..=2 * vertices + 6);
        (vertices, (0..count).map(|_| (random.below(vertices), random.below(vertices))).collect())
    };
    let mut planar = 0;
    for_all(2000, graph, |(vertices, edges), _| {
        let simple: BTreeSet<_> =
            edges.iter().filter(|(a, b)| a != b).map(|&(a, b)| (a.min(b) as u32, a.max(b) as u32)).collect();
        let expected = rustworkx_core::planar::is_planar(&UnGraph::<(), ()>::from_edges(simple));
        assert_eq!(is_planar(vertices, &edges), expected);
        assert!(obstruction(vertices, &edges).map_or(expected, |branches| (5..=6).contains(&branches.len())));
        let Some(embedding) = Embedding::find(vertices, &edges) else { return };
        let touched: BTreeSet<_> = embedding.origin.iter().collect();
        let components: BTreeSet<_> = touched.iter().map(|&&vertex| embedding.component[vertex]).collect();
        let faces = Faces::of(&embedding, 0).boundaries.len();
        assert_eq!(touched.len() + faces, edges.len() + 2 * components.len());
        planar += 1;
    });
    assert!((500..1500).contains(&planar), "{planar}");
}

#[test]
fn a_long_ladder_does_not_overflow_the_stack() {
    let rails = (0..200_000).map(|vertex| (vertex, vertex + 2));
    let edges: Vec<Edge> = rails.chain((0..100_000).map(|rung| (2 * rung, 2 * rung + 1))).collect();
    assert!(is_planar(200_002, &edges));
}

#[test]
fn the_obstruction_names_the_branch_vertices() {
    let k33 = (0..9).flat_map(|edge| [(edge / 3, 6 + edge), (6 + edge, 3 + edge % 3), (6 + edge, 15 + edge)]);
    assert_eq!(obstruction(24, &k33.collect::<Vec<_>>()), Some(vec![0, 1, 2, 3, 4, 5]));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let k33: Vec<Edge> = (0..9).map(|edge| (edge / 3, 3 + edge % 3)).collect();
    assert_eq!(draw_rotating(&[None; 6], &k33), Err(Undrawable::NotPlanar));
    assert_eq!(draw_rotating(&[None; 2], &[(0, 1); 5]), Err(Undrawable::Degree(0)));
    let leaf = Some(Ports { entries: &[], exits: &[North] });
    assert_eq!(draw_rotating(&[leaf, leaf], &[(0, 1)]), Err(Undrawable::Ports(1)));
    assert_eq!(draw_rotating(&[], &[]).map(|drawing| drawing.width), Ok(0));
}

fn sketch(drawing: &Drawing) -> String {
    let mut marks: HashMap<Point, char> = drawing.vertices.iter().map(|&cell| (cell, 'O')).collect();
    for (cell, entry, exit) in drawing.wires.iter().flat_map(Wire::cells) {
        let mark = match (entry.min(exit), entry.max(exit)) {
            (North, South) => '│',
            (East, West) => '─',
            (North, East) => '└',
            (North, _) => '┘',
            (East, _) => '┌',
            _ => '┐',
        };
        marks.insert(cell, mark);
    }
    let row = |y| (0..drawing.width as i64).map(|x| marks.get(&(x, y)).unwrap_or(&'.')).collect::<String>() + "\n";
    (0..drawing.height as i64).map(row).collect()
}

#[test]
fn small_drawings() {
    let mut random = Random::new(4);
    let edges = cubic(&mut random, 40);
    let drawings = [check_rotating(&mut random, 40, &edges), check_upright(&mut random, 40, &edges)];
    snapshot("layout", &drawings.map(|drawing| sketch(&drawing)).join("\n"));
}
