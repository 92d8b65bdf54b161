//! What the workbench and the pictures know of a game, whether a rules file or Python gives its moves.

use itertools::Itertools;

use crate::core::picture::{Form, Glyph, Ink, Point};

const INKS: [Ink; 6] = [Ink::Orange, Ink::Green, Ink::Purple, Ink::Red, Ink::Yellow, Ink::Grey];

#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub wall: char,
    pub floor: char,
    pub agent: Option<char>,
    /// What else a cell may hold.
    pub others: Vec<char>,
    /// Shapes of several cells, each from its top left.
    pub pieces: Vec<Vec<(Point, char)>>,
}

impl Look {
    pub(crate) fn new<'a>(
        [wall, floor]: [char; 2],
        agent: Option<char>,
        symbols: &[char],
        pieces: impl Iterator<Item = &'a str>,
    ) -> Self {
        let cells = |piece: &str| {
            let rows = (0..).zip(piece.split('/'));
            rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, symbol)| ((x, y), symbol))).collect()
        };
        let others =
            symbols.iter().copied().filter(|&it| it != wall && it != floor && Some(it) != agent).unique().collect();
        Self { wall, floor, agent, others, pieces: pieces.map(cells).collect() }
    }

    /// The floor has none. The cells of one piece share a colour, and a digit stays a digit.
    pub(crate) fn glyph(&self, symbol: char) -> Option<Glyph> {
        let piece = self.pieces.iter().rposition(|piece| piece.iter().any(|&(_, own)| own == symbol));
        let rank = piece.or_else(|| self.others.iter().position(|&other| other == symbol)).unwrap_or(0);
        let (form, ink) = match symbol {
            _ if symbol == self.floor => return None,
            _ if symbol == self.wall => (Form::Square, Ink::Black),
            _ if Some(symbol) == self.agent => (Form::Disc, Ink::Blue),
            '0'..='9' => return Some(Glyph::lettered(symbol.to_string(), Form::Square, Ink::Grey)),
            'B' if piece.is_none() && self.others.contains(&'W') => (Form::Disc, Ink::Black),
            'W' if piece.is_none() && self.others.contains(&'B') => (Form::Disc, Ink::White),
            _ => (Form::Block, INKS[rank % INKS.len()]),
        };
        let lettered = form == Form::Block && self.others.len() > 1;
        Some(Glyph { lettered, ..Glyph::lettered(symbol.to_string(), form, ink) })
    }

    pub(crate) fn legend(&self, shown: impl Iterator<Item = char>) -> Vec<(Glyph, String)> {
        let meaning = |symbol| {
            if symbol == self.wall {
                "wall"
            } else if Some(symbol) == self.agent {
                "agent"
            } else {
                "piece"
            }
        };
        let entries =
            shown.sorted().dedup().filter_map(|symbol| Some((self.glyph(symbol)?, meaning(symbol).to_owned())));
        entries.dedup_by(|one, next| (one.0.ink, &one.1) == (next.0.ink, &next.1)).collect()
    }
}
