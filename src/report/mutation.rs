//! The results of mutation testing: a table, and a map of the cells that matter.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::text::{indented, table};
use crate::core::picture::{Form, Glyph, Ink, Picture};
use crate::harness::mutation::{Fate, Trial};

const COLUMNS: [(Fate, &str); 4] = [
    (Fate::Contract, "by contract"),
    (Fate::Board, "only on boards"),
    (Fate::Undecided, "undecided"),
    (Fate::Survived, "survived"),
];

pub(crate) fn render(trials: &[Trial]) -> String {
    let row = |name: &str, trials: &[Trial]| {
        let counts = COLUMNS.map(|(fate, _)| trials.iter().filter(|trial| trial.fate == fate).count().to_string());
        [&[name.to_owned(), trials.len().to_string()][..], &counts].concat()
    };
    let heading = ["gadget", "mutants"].into_iter().chain(COLUMNS.map(|(_, title)| title)).map(str::to_owned).collect();
    let gadgets = trials.chunk_by(|one, next| one.gadget == next.gadget).map(|trials| row(trials[0].gadget, trials));
    let holes = trials.iter().filter(|trial| trial.fate == Fate::Board).map(|trial| {
        let board = indented(trial.caught_by.as_deref().unwrap_or_default());
        format!("\n{}, {}: passes its contract, yet a board disagrees\n{board}", trial.gadget, trial.edit)
    });
    table(&[heading].into_iter().chain(gadgets).chain([row("all", trials)]).collect_vec()) + &holes.collect::<String>()
}

/// The tile over a colour for each edited cell, or `None` for a gadget that is not a tile.
pub(crate) fn map(tile: Picture, trials: &[Trial]) -> Option<Picture> {
    let Picture::Board(mut board) = tile else { return None };
    let shade = |ink| Glyph::plain(" ", Form::Square, ink);
    let mut fates: BTreeMap<_, Vec<Fate>> = BTreeMap::new();
    trials
        .iter()
        .filter_map(|trial| Some((trial.cell?, trial.fate)))
        .for_each(|(cell, fate)| fates.entry(cell).or_default().push(fate));
    let shades = fates.into_iter().map(|(cell, fates)| {
        let ink = match fates.iter().max() {
            Some(Fate::Board) => Ink::Red,
            Some(Fate::Undecided) => Ink::Purple,
            Some(Fate::Contract) => Ink::Blue,
            _ if fates.contains(&Fate::Contract) => Ink::Green,
            _ => Ink::Grey,
        };
        (cell, shade(ink))
    });
    // A piece that fills its cell would hide the colour.
    let pieces = board.glyphs.drain(..).map(|(cell, glyph)| match glyph.form {
        Form::Square => (cell, Glyph { form: Form::Disc, ..glyph }),
        _ => (cell, glyph),
    });
    board.glyphs = shades.chain(pieces).collect();
    let key = [
        (Ink::Blue, "a contract catches every edit tried here"),
        (Ink::Green, "a contract catches some; the others do no harm"),
        (Ink::Grey, "no edit tried here does any harm"),
        (Ink::Purple, "an edit is undecided"),
        (Ink::Red, "an edit passes the contracts, yet flips a board"),
    ];
    board.legend = key.map(|(ink, meaning)| (shade(ink), meaning.to_owned())).into();
    Some(Picture::Board(board))
}
