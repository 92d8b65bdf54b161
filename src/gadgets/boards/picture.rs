//! A gadget beside its behaviour.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use itertools::Itertools;

use super::{Behaviour, BoardGadget, Kind};
use crate::core::picture::{Form, Glyph, Ink, Picture, Point};

/// More states make no diagram that anyone could read.
const MOST_STATES: usize = 16;
/// The room for a loop and its label, round the circle of states.
const RIM: i64 = 4;

struct Diagram {
    names: Vec<String>,
    /// The visits on each arrow.
    arrows: BTreeMap<(usize, usize), Vec<String>>,
}

impl BoardGadget {
    /// A slide has a circle for each vector with which a state is reached, and its arrows need no words.
    fn diagram(&self, behaviour: &Behaviour) -> Diagram {
        let (word, mut arrows) = (|label| behaviour.word(label, &self.letters), BTreeMap::<_, Vec<_>>::new());
        if behaviour.kind() != Kind::Slide {
            behaviour.steps().for_each(|(from, label, to)| arrows.entry((from, to)).or_default().push(word(label)));
            return Diagram {
                names: (0..behaviour.states().unwrap_or(0)).map(|state| format!("s{state}")).collect(),
                arrows,
            };
        }
        let circles = behaviour.steps().map(|(_, label, to)| (to, label)).unique().take(MOST_STATES + 1).collect_vec();
        for (from, label, to) in behaviour.steps() {
            let tails = circles.iter().positions(|&(state, _)| state == from);
            let heads = circles.iter().positions(|&circle| circle == (to, label));
            arrows.extend(tails.cartesian_product(heads).map(|ends| (ends, Vec::new())));
        }
        Diagram { names: circles.into_iter().map(|(_, label)| word(label)).collect(), arrows }
    }

    /// The board with its state diagram on its right. A table, or too large an automaton, is listed below it.
    pub(crate) fn beside(&self, behaviour: &Behaviour, caption: String) -> Vec<Picture> {
        let mut board = self.picture();
        board.caption = caption;
        let Diagram { names, arrows } = self.diagram(behaviour);
        let states = names.len();
        if !(1..=MOST_STATES).contains(&states) {
            let heading = String::from_iter(&self.letters);
            return vec![
                Picture::Board(board),
                Picture::Text([heading].into_iter().chain(behaviour.lines(&self.letters)).join("\n")),
            ];
        }
        let radius = if states == 1 { 0 } else { 2 + states as i64 };
        let centre = (board.origin.0 + board.width as i64 + radius + RIM + 1, board.origin.1 + radius + RIM - 1);
        let direction = |state: usize| (TAU * state as f64 / states as f64).sin_cos();
        let offset = |(x, y): Point, (dx, dy): (f64, f64), length: f64| {
            (x + (dx * length).round() as i64, y + (dy * length).round() as i64)
        };
        let place = |state: usize| offset(centre, (-direction(state).1, -direction(state).0), radius as f64);
        for ((from, to), words) in arrows {
            let (tail, head) = (place(from), place(to));
            let (dx, dy) = ((head.0 - tail.0) as f64, (head.1 - tail.1) as f64);
            let (path, label) = if words.is_empty() {
                (vec![tail, head], tail)
            } else if from == to {
                // A loop points away from the centre, where the other arrows are.
                let ((x, y), (right, down)) = (tail, (tail.0 - centre.0, tail.1 - centre.1));
                let (dx, dy) =
                    if right.abs() > down.abs() { (right.signum(), 0) } else { (0, (2 * down + 1).signum()) };
                let corners = [(x + dx - dy, y + dy - dx), (x + 2 * dx, y + 2 * dy), (x + dx + dy, y + dy + dx)];
                ([&[tail][..], &corners, &[tail]].concat(), (x + 2 * dx, y + 3 * dy + 2 * dx.abs()))
            } else {
                // Each arrow bows to its own left, early on, so that its label is clear of the others and of the centre.
                let left = (dy / dx.hypot(dy), -dx / dx.hypot(dy));
                let bow = offset(offset(tail, (dx, dy), 0.35), left, 1.0);
                (vec![tail, bow, head], offset(bow, left, if left.0.abs() > 0.5 { words.len() as f64 } else { 1.0 }))
            };
            board.paths.push(path);
            if !words.is_empty() {
                board.labels.push((label, words.join(" ")));
            }
        }
        let is_unmet = |state: usize| behaviour.kind() == Kind::Traversal && !behaviour.meets_goal(state);
        let disc = |(state, name)| {
            let form = if is_unmet(state) { Form::Square } else { Form::Disc };
            (place(state), Glyph::lettered(name, form, if state == 0 { Ink::Green } else { Ink::White }))
        };
        board.glyphs.extend(names.into_iter().enumerate().map(disc));
        board.legend.push((Glyph::plain("o", Form::Disc, Ink::Green), "the first state".to_owned()));
        if (0..states).any(is_unmet) {
            board.legend.push((Glyph::plain("o", Form::Square, Ink::White), "the goal is not met".to_owned()));
        }
        let side = 2 * (radius + RIM) as u64;
        (board.width, board.height, board.is_graph) = (board.width + side + 2, board.height.max(side - 1), true);
        vec![Picture::Board(board)]
    }
}
