//! A network as boxes that are joined by wires.
//!
//! Each box is drawn as a ring of vertices whose edges may not bend, so the layout of graphs finds its place and its size.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};

use super::netlist::Netlist;
use super::part::Part;
use crate::core::graphic::{Graphic, Pen, Xy};
use crate::core::picture::{Board, Ink};
use crate::core::{Point, Side};
use crate::gadgets::boards::Kind;
use crate::gadgets::boards::diagram::{Terminal, outward};
use crate::layout::{Demands, End, Plane, draw_plane};

/// The length of one step of the layout.
const STEP: f64 = 1.15;
/// A larger network is only listed.
const MOST_PARTS: usize = 60;

pub(super) fn words(Netlist { wires, ports, .. }: &Netlist, parts: &[Part], letters: &[char]) -> String {
    let part = |(number, part): (usize, &Part)| {
        format!("{number}: {}\n", format!("{}@{}", part.name, part.states[0].0).trim_end_matches('@'))
    };
    let wire = |(wire, ends): (usize, &Vec<End>)| {
        let own = ports.iter().positions(|&own| own == wire).map(|port| letters[port].to_string());
        own.chain(ends.iter().map(|&(part, port)| format!("{part}.{}", parts[part].letters[port]))).collect_vec()
    };
    let wires = wires.iter().enumerate().map(wire).filter(|ends| ends.len() > 1).map(|ends| ends.join(" - ") + "\n");
    chain(parts.iter().enumerate().map(part), wires).collect()
}

/// The graph that is laid out.
struct Figure {
    plane: Plane,
    sides: BTreeMap<End, Side>,
    /// What stands in for each end of the wiring.
    moved: BTreeMap<End, End>,
}

impl Figure {
    /// Adds a box with these ports down its right side and up its left, and gives its vertices.
    fn ring(&mut self, vertex: usize, [right, left]: [Vec<usize>; 2], is_outside: bool) -> Vec<usize> {
        // A place is a port, a corner, or a point that widens the box.
        let (corner, straight) = (Err(if is_outside { Side::North } else { Side::South }), Err(Side::East));
        let side = |ports: Vec<usize>| chain!([corner], ports.into_iter().map(Ok), [corner, straight, straight]);
        let (places, first) = (chain(side(right), side(left)).collect_vec(), self.plane.around.len());
        for (node, place) in (first..).zip(&places) {
            self.plane.around.push(if place.is_ok() { vec![0, 2, 1] } else { vec![0, 1] });
            self.sides.extend([
                ((node, 0), Side::West),
                ((node, 1), place.err().unwrap_or(Side::East)),
                ((node, 2), Side::North),
            ]);
            self.moved.extend(place.ok().map(|port| ((vertex, port), (node, 2))));
            self.plane.wires.push([(node, 1), (first + (node + 1 - first) % places.len(), 0)]);
        }
        (first..self.plane.around.len()).collect()
    }

    /// Adds a crossing, or a wire's branches as a chain of vertices of degree 3.
    fn junction(&mut self, vertex: usize, ports: &[usize], is_crossing: bool) -> Vec<usize> {
        let (first, count) =
            (self.plane.around.len(), if is_crossing { 1 } else { ports.len().saturating_sub(2).max(1) });
        for rank in 0..count {
            let own = if rank == 0 { 0 } else { rank + 1 }..if rank + 1 == count { ports.len() } else { rank + 2 };
            let (before, after) = ((rank > 0).then_some(usize::MAX), (rank + 1 < count).then_some(usize::MAX - 1));
            self.plane.around.push(chain!(before, ports[own.clone()].iter().copied(), after).collect());
            self.moved.extend(ports[own].iter().map(|&port| ((vertex, port), (first + rank, port))));
            self.plane.wires.extend(after.map(|after| [(first + rank, after), (first + rank + 1, usize::MAX)]));
        }
        (first..first + count).collect()
    }
}

pub(super) fn draw(netlist: &Netlist, parts: &[Part], (letters, order): (&[char], &[usize])) -> Board {
    let mut board = Board::of_graphics(Vec::new(), words(netlist, parts, letters));
    if parts.len() > MOST_PARTS {
        return Board { name: format!("a network of {} parts", parts.len()), ..board };
    }
    let orders = parts.iter().map(|part| &part.order[..]).chain([order]).collect_vec();
    let (wiring, outside) = (netlist.wiring(&orders), parts.len());
    let mut plane = wiring.planarised(false);
    // Seen from the outside's own vertex, clockwise ports run the other way.
    if plane.is_reversed(outside) == Some(false) {
        plane.mirror();
    }
    let mut figure = Figure {
        plane: Plane { around: Vec::new(), wires: Vec::new() },
        sides: BTreeMap::new(),
        moved: BTreeMap::new(),
    };
    let mut ring = |vertex: usize| {
        let (around, rank) =
            (&plane.around[vertex], |port: &usize| orders[vertex].iter().take_while(|&it| it != port).count());
        let halves = match parts.get(vertex) {
            Some(part) => part
                .behaviour()
                .sides(&around.iter().map(|&at| part.order[at]).collect_vec())
                .map(|side| side.iter().map(rank).collect()),
            None => [around[around.len() / 2..].to_vec(), around[..around.len() / 2].to_vec()],
        };
        figure.ring(vertex, halves, vertex == outside)
    };
    let rings = (0..=outside).map(&mut ring).collect_vec();
    let straight = (0..figure.plane.wires.len()).collect_vec();
    let hubs = (outside + 1..plane.around.len()).map(|vertex| (vertex, vertex >= wiring.is_rigid.len()));
    let junctions =
        hubs.map(|(vertex, is_crossing)| (figure.junction(vertex, &plane.around[vertex], is_crossing), is_crossing));
    let dots = junctions.filter(|it| !it.1).flat_map(|it| it.0).collect_vec();
    figure.plane.wires.extend(plane.wires.iter().map(|wire| wire.map(|end| figure.moved[&end])));
    // Parts that no wire joins to the outside are drawn beside it, and need an outer face that is no box's inside.
    let outer = rings[..outside].iter().map(|ring| (ring[0], 1)).chain([(rings[outside][0], 0)]).collect_vec();
    let demands = Demands { side: &|end| figure.sides.get(&end).copied(), straight: &straight, outer: &outer };
    let drawing = draw_plane(&figure.plane, demands);
    let place = |(x, y): Point| -> Xy { (STEP * x as f64, STEP * y as f64) };
    let mut terminals = BTreeMap::<End, Terminal>::new();
    for (ends, wire) in figure.plane.wires.iter().zip(&drawing.wires).skip(straight.len()) {
        terminals.extend([
            (ends[0], (place(wire.corners[0]), wire.tail_side())),
            (ends[1], (place(drawing.vertices[ends[1].0]), wire.head_side())),
        ]);
        if ends.iter().all(|end| figure.plane.around[end.0].len() > 1) {
            board
                .above
                .push(Graphic::Line { points: wire.corners.iter().copied().map(place).collect(), pen: Pen::THIN });
        }
    }
    board.above.extend(
        dots.into_iter()
            .filter(|&it| figure.plane.around[it].len() > 2)
            .map(|it| Graphic::dot(place(drawing.vertices[it]), 0.15)),
    );
    for (vertex, ring) in rings.iter().enumerate() {
        let corners = ring.iter().map(|&node| drawing.vertices[node]).minmax().into_option().unwrap_or_default();
        let (from, to, mut own) = (place(corners.0), place(corners.1), vec![None; orders[vertex].len()]);
        orders[vertex]
            .iter()
            .enumerate()
            .for_each(|(rank, &port)| own[port] = terminals.get(&figure.moved[&(vertex, rank)]).copied());
        board.above.extend(own.iter().flatten().map(|terminal| Graphic::dot(terminal.0, 0.1)));
        let Some(part) = parts.get(vertex) else {
            board.below.push(Graphic::rectangle(from, to, None, Some(Pen::HAIR.inked(Ink::Grey))));
            board.above.extend(
                own.iter().flatten().zip(letters).map(|(&at, &letter)| Graphic::text(outward(at, -0.5), letter, 0.7)),
            );
            continue;
        };
        board.below.push(Graphic::rectangle(from, to, Some(Ink::Silver), Some(Pen::HAIR)));
        board.above.push(Graphic::text((from.0 + 0.35, from.1 + 0.4), vertex.to_string(), 0.5));
        board.above.extend(part.behaviour().arrows(0, &own, false));
        if part.behaviour().kind() != Kind::Traversal {
            board.above.extend(
                own.iter()
                    .flatten()
                    .zip(&part.letters)
                    .map(|(&at, &letter)| Graphic::text(outward(at, -0.4), letter, 0.5)),
            );
        }
    }
    let (right, bottom) = place((drawing.width as i64 - 1, drawing.height as i64 - 1));
    board.above.extend(key(parts, (right / 2.0, bottom + 1.4)));
    board
}

/// A line for each kind of part, with the numbers of its boxes. A bare figure needs it too, so it is no legend.
fn key(parts: &[Part], (x, top): Xy) -> impl Iterator<Item = Graphic> {
    parts.iter().map(|part| &part.name).unique().zip(0..).map(move |(name, line)| {
        let numbers = parts.iter().positions(|part| part.name == *name).format(", ");
        Graphic::text((x, top + 0.75 * f64::from(line)), format!("{numbers}: {name}"), 0.55)
    })
}
