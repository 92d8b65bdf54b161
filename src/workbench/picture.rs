//! A gadget beside its behaviour.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::behaviour::{Behaviour, Kind};
use super::gadget::Gadget;
use crate::core::picture::{Form, Glyph, Ink, Picture, Point};

/// More states make no diagram that anyone could read.
const MOST_STATES: usize = 16;
/// The room for a loop and its label, round the circle of states.
const RIM: i64 = 4;

impl Gadget {
    /// The board with its state diagram on its right. A table, or too large an automaton, is listed below it.
    pub(crate) fn beside(&self, behaviour: &Behaviour, caption: String) -> Vec<Picture> {
        let mut board = self.picture();
        board.caption = caption;
        let Some(states) = behaviour.states().filter(|&states| states <= MOST_STATES) else {
            let heading = String::from_iter(&self.letters);
            return vec![
                Picture::Board(board),
                Picture::Text([heading].into_iter().chain(behaviour.lines(&self.letters)).join("\n")),
            ];
        };
        let radius = if states == 1 { 0 } else { 2 + states as i64 * 2 / 3 };
        let centre = (board.origin.0 + board.width as i64 + radius + RIM + 1, board.origin.1 + radius + RIM - 1);
        let direction = |state: usize| (TAU * state as f64 / states as f64).sin_cos();
        let offset = |(x, y): Point, (dx, dy): (f64, f64), length: f64| {
            (x + (dx * length).round() as i64, y + (dy * length).round() as i64)
        };
        let place = |state: usize| offset(centre, (-direction(state).1, -direction(state).0), radius as f64);
        // A slide's state is named for its vector, and the one before the first vector is left out.
        let hidden = usize::from(behaviour.kind() == Kind::Slide);
        let mut names = (0..states).map(|state| format!("s{state}")).collect_vec();
        for ((from, to), steps) in
            &behaviour.steps().sorted_by_key(|&(from, _, to)| (from, to)).chunk_by(|&(from, _, to)| (from, to))
        {
            let mut words = steps.map(|(_, label, _)| behaviour.word(label, &self.letters)).collect_vec();
            if hidden == 1 {
                names[to - 1] = words.remove(0);
            }
            let Some((tail, head)) = from.checked_sub(hidden).map(|from| (place(from), place(to - hidden))) else {
                continue;
            };
            let (dx, dy) = ((head.0 - tail.0) as f64, (head.1 - tail.1) as f64);
            let (path, label) = if from == to {
                let (up, (x, y)) = (if tail.1 > centre.1 { 1 } else { -1 }, tail);
                (vec![tail, (x - 1, y + up), (x, y + 2 * up), (x + 1, y + up), tail], (x, y + 3 * up))
            } else {
                // Each step bows to its own left, so that the step back does not lie on it.
                let (middle, left) =
                    (((tail.0 + head.0) / 2, (tail.1 + head.1) / 2), (dy / dx.hypot(dy), -dx / dx.hypot(dy)));
                let bow = if hidden == 1 { middle } else { offset(middle, left, 1.0) };
                (if hidden == 1 { vec![tail, head] } else { vec![tail, bow, head] }, offset(bow, left, 1.0))
            };
            board.paths.push(path);
            board.labels.extend((!words.is_empty()).then(|| (label, words.join(" "))));
        }
        let disc = |(state, name)| {
            (place(state), Glyph::lettered(name, Form::Disc, if state == 0 { Ink::Green } else { Ink::White }))
        };
        board.glyphs.extend(names.into_iter().enumerate().map(disc));
        board.legend.push((Glyph::plain("o", Form::Disc, Ink::Green), "the first state".to_owned()));
        let side = 2 * (radius + RIM) as u64;
        (board.width, board.height, board.is_graph) = (board.width + side + 2, board.height.max(side - 1), true);
        vec![Picture::Board(board)]
    }
}
