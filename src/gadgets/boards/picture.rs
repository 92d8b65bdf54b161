//! The figures of a gadget: its board, and what it does.

use indexmap::IndexMap;
use itertools::Itertools;

use super::automaton::{Automaton, Label};
use super::gadget::DEFAULT_NODES;
use super::table::Table;
use super::{Behaviour, BoardGadget, Game, Kind};
use crate::core::Budget;
use crate::core::picture::{Board, Form, Picture, titled};
use crate::gadgets::Failure;
use crate::rules_files::text_of;

const MOST_PANELS: usize = 64;

impl BoardGadget {
    /// The board, and then its behaviour.
    pub(crate) fn beside(&self, behaviour: &Behaviour, caption: String) -> Vec<Picture> {
        let lines = behaviour.lines(&self.letters).into_iter().map(|line| line + "\n").join("");
        match behaviour.diagram(&self.letters, &self.round()) {
            Some(diagram) => titled(vec![Board { words: lines, ..self.picture() }, diagram], caption),
            None => vec![Picture::Board(self.picture()).titled(caption), Picture::Text(lines)],
        }
    }

    /// The board with a solution of each row, or as it stands in each state.
    pub(super) fn panels(&self, budget: &Budget) -> Result<Vec<Board>, Failure> {
        let (behaviour, meter, mut panels) = (self.infer(budget)?, &mut budget.start(DEFAULT_NODES), Vec::new());
        let panel = |name: String| Board { name, ..self.picture() };
        if let (Behaviour::Rows(rows), Game::Python(game, look, _)) = (&behaviour, &self.game) {
            let (table, text) = (Table::new(game, &self.rows, &self.ports, meter)?, text_of(&self.rows));
            for &row in rows.keys().take(MOST_PANELS) {
                let mut board = panel(behaviour.word(row, &self.letters));
                table.draw_row(
                    row,
                    |model| game.draw_solution(look, text.trim_end_matches('\n'), model, &mut board),
                    meter,
                )?;
                panels.push(board);
            }
        }
        let ways =
            behaviour.automaton().into_iter().flat_map(shortest_ways).skip(usize::from(self.kind == Kind::Slide));
        for (state, labels) in ways.take(MOST_PANELS) {
            let vector =
                labels.last().filter(|_| self.kind == Kind::Slide).map(|&it| behaviour.word(it, &self.letters));
            let mut board = panel(vector.unwrap_or(format!("s{state}")));
            board.play(&self.simulator().line(Some(&labels), None, &self.letters, meter)?.0);
            // The agent has walked over the ports' letters.
            let is_free = |cell| board.glyphs.iter().all(|other| other.0 != cell);
            let letters = self.picture().glyphs.into_iter().filter(|it| it.1.form == Form::None && is_free(it.0));
            board.glyphs.extend(letters.collect_vec());
            panels.push(board);
        }
        Ok(panels)
    }
}

/// For each state, a shortest sequence that leads there.
fn shortest_ways(automaton: &Automaton) -> IndexMap<usize, Vec<Label>> {
    let mut ways = IndexMap::from([(0, Vec::new())]);
    // The states are numbered breadth first, so each has its way before its turn.
    for (state, steps) in automaton.steps.iter().enumerate() {
        for &(label, next) in steps {
            let way = [&ways[&state][..], &[label]].concat();
            ways.entry(next).or_insert(way);
        }
    }
    ways
}
