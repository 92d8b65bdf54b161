//! Gadgets as the literature draws them: a box for each state, with the ports round it and an arrow for each traversal.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::behaviour::{Behaviour, Kind, ends};
use crate::core::Side;
use crate::core::graphic::{Graphic, Pen, Xy, text_width, towards};
use crate::core::picture::{Board, Ink};

/// More states make no diagram that anyone could read.
const MOST_STATES: usize = 16;
const BOX_WIDTH: f64 = 3.4;
const PORT_SPACING: f64 = 1.3;
const LABEL: f64 = 0.42;

/// Where a port stands on its box.
pub(crate) type Terminal = (Xy, Side);

pub(crate) fn outward((place, side): Terminal, length: f64) -> Xy {
    let (dx, dy) = side.of((0, 0));
    (place.0 + length * dx as f64, place.1 + length * dy as f64)
}

impl Behaviour {
    /// The ports of a box's right side, downwards, and of its left side, upwards. Most traversals then run straight across.
    pub(crate) fn sides(&self, order: &[usize]) -> [Vec<usize>; 2] {
        let split = |turn: usize| {
            let turned = order.iter().copied().cycle().skip(turn).take(order.len()).collect_vec();
            let (left, right) = turned.split_at(order.len() / 2);
            [right.to_vec(), left.to_vec()]
        };
        let merit = |[right, left]: &[Vec<usize>; 2]| {
            let visits = self.steps().filter(|_| self.kind() == Kind::Traversal).map(|(_, label, _)| ends(label));
            let across = visits.filter(|(entry, exit)| right.contains(entry) != right.contains(exit)).count();
            (Reverse(across), left.last().copied())
        };
        (0..order.len()).map(split).min_by_key(merit).unwrap_or_default()
    }

    /// The traversals that are open in a state. If `names_states`, one that changes the state has the next one's name.
    pub(crate) fn arrows(&self, state: usize, terminals: &[Option<Terminal>], names_states: bool) -> Vec<Graphic> {
        let mut open = BTreeMap::<_, Vec<usize>>::new();
        for (_, label, next) in self.steps().filter(|step| step.0 == state && self.kind() == Kind::Traversal) {
            open.entry(ends(label)).or_default().push(next);
        }
        let mut graphics = Vec::new();
        for (&(entry, exit), next_states) in &open {
            let Some((from, to)) = terminals[entry].zip(terminals[exit]) else { continue };
            let is_two_way = entry != exit && open.contains_key(&(exit, entry));
            let points = if entry == exit { way_back(from) } else { way(from, to) };
            if names_states && *next_states != [state] {
                let names = next_states.iter().map(|next| format!("s{next}")).join(",");
                let (reach, [before, tip]) =
                    (text_width(&names, LABEL) / 2.0, [2, 1].map(|back| points[points.len() - back]));
                let centre = match entry == exit {
                    true => inside(from, 1.0 + reach, 0.45),
                    false => towards(tip, before, 0.45 + reach, if before.0 < tip.0 { 0.33 } else { -0.33 }),
                };
                graphics.push(Graphic::text(centre, names, LABEL));
            }
            if !is_two_way || entry < exit {
                graphics.extend(Graphic::arrow(points, Pen::THIN, is_two_way));
            }
        }
        graphics
    }

    /// A grid of boxes, one for each state, each vector or each row. `order` has the ports clockwise.
    pub(crate) fn diagram(&self, letters: &[char], order: &[usize]) -> Option<Board> {
        let [right, left] = self.sides(order);
        let (height, mut terminals) = (PORT_SPACING * (right.len() as f64 + 0.3), vec![None; letters.len()]);
        for (ports, x, side) in [(right, BOX_WIDTH, Side::East), (left.into_iter().rev().collect(), 0.0, Side::West)] {
            for (rank, &port) in ports.iter().enumerate() {
                terminals[port] = Some(((x, height * (rank as f64 + 0.5) / ports.len() as f64), side));
            }
        }
        let empty = |fill: Ink| {
            let port = |(terminal, letter): (Terminal, &char)| {
                [Graphic::dot(terminal.0, 0.1), Graphic::text(outward(terminal, 0.4), *letter, 0.55)]
            };
            let frame = Graphic::rectangle((0.0, 0.0), (BOX_WIDTH, height), Some(fill), Some(Pen::HAIR));
            [frame].into_iter().chain(terminals.iter().flatten().copied().zip(letters).flat_map(port)).collect_vec()
        };
        let of_state = |state: usize| {
            let name = format!("s{state}{}", if self.meets_goal(state) { "" } else { ", goal not met" });
            let fill = if state == 0 { Ink::Silver } else { Ink::White };
            (name, [empty(fill), self.arrows(state, &terminals, true)].concat())
        };
        // A slide's port that is 1 has its edge point in.
        let of_vector = |vector: String| {
            let bit =
                |(&terminal, bit): (&Terminal, char)| match (self.kind(), [0.15, 1.1].map(|it| outward(terminal, -it)))
                {
                    (Kind::Slide, [near, far]) => {
                        Graphic::arrow(if bit == '1' { vec![near, far] } else { vec![far, near] }, Pen::THIN, false)
                    }
                    _ => vec![Graphic::text(outward(terminal, -0.5), bit, 0.55)],
                };
            let bits = terminals.iter().flatten().zip(vector.chars()).flat_map(bit).collect();
            (vector, [empty(Ink::White), bits].concat())
        };
        let panels = match self.kind() {
            Kind::Traversal => (0..self.states().unwrap_or(0)).take(MOST_STATES + 1).map(of_state).collect_vec(),
            Kind::Slide => {
                self.steps().map(|step| step.1).sorted().dedup().map(|it| of_vector(self.word(it, letters))).collect()
            }
            Kind::Table => self.rows(letters).into_iter().map(|(row, _)| of_vector(row)).collect(),
        };
        let is_legible = self.kind() != Kind::Traversal || self.states() <= Some(MOST_STATES);
        (is_legible && !panels.is_empty()).then(|| in_grid(panels, height))
    }
}

/// Boxes of one height in rows, each with its name beneath.
fn in_grid(boxes: Vec<(String, Vec<Graphic>)>, height: f64) -> Board {
    let columns = if boxes.len() <= 3 { boxes.len() } else { (boxes.len() - 1).isqrt() + 1 };
    let placed = |(index, (name, mut graphics)): (usize, (String, Vec<Graphic>))| {
        graphics.push(Graphic::text((BOX_WIDTH / 2.0, height + 0.5), name, 0.55));
        let corner = ((index % columns) as f64 * (BOX_WIDTH + 2.0), (index / columns) as f64 * (height + 1.4));
        graphics.into_iter().map(move |graphic| graphic.shifted(corner))
    };
    Board::of_graphics(boxes.into_iter().enumerate().flat_map(placed).collect(), String::new())
}

/// A place within the box: `depth` in from a port, and `aside` downwards or to the right.
fn inside(terminal: Terminal, depth: f64, aside: f64) -> Xy {
    let (x, y) = outward(terminal, -depth);
    if matches!(terminal.1, Side::East | Side::West) { (x, y + aside) } else { (x + aside, y) }
}

/// Straight between opposite sides, and otherwise a curve that leaves each port at a right angle.
fn way(from: Terminal, to: Terminal) -> Vec<Xy> {
    if from.1 == to.1.opposite() {
        return vec![towards(from.0, to.0, 0.12, 0.0), towards(to.0, from.0, 0.12, 0.0)];
    }
    let depth = (0.5 + 0.4 * (from.0.0 - to.0.0).hypot(from.0.1 - to.0.1)).min(1.6);
    bezier([(from, 0.12), (from, depth), (to, depth), (to, 0.12)].map(|(end, depth)| inside(end, depth, 0.0)))
}

/// A loop that leans aside, clear of the port's other arrows.
fn way_back(port: Terminal) -> Vec<Xy> {
    bezier([(0.2, 0.1), (1.5, 0.4), (0.55, 1.15), (0.07, 0.12)].map(|(depth, aside)| inside(port, depth, aside)))
}

fn bezier(controls: [Xy; 4]) -> Vec<Xy> {
    const PIECES: u32 = 12;
    let at = |piece: u32| {
        let (t, s) = (f64::from(piece) / f64::from(PIECES), 1.0 - f64::from(piece) / f64::from(PIECES));
        let weighted = controls.iter().zip([s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t]);
        weighted.fold((0.0, 0.0), |sum, (point, weight)| (sum.0 + weight * point.0, sum.1 + weight * point.1))
    };
    // The pieces at the ends are longer, to carry an arrow's head.
    (0..=PIECES).filter(|piece| ![1, PIECES - 1].contains(piece)).map(at).collect()
}
