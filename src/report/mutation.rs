//! The results of mutation testing: a table, and a map of the cells that matter.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::text::{indented, table};
use crate::core::picture::{Form, Glyph, Ink, Picture};
use crate::gadgets::mutation::{Fate, Mutant};

const COLUMNS: [(Fate, &str); 4] = [
    (Fate::Contract, "by contract"),
    (Fate::Board, "only on boards"),
    (Fate::Undecided, "undecided"),
    (Fate::Survived, "survived"),
];

pub(crate) fn render(mutants: &[Mutant]) -> String {
    let row = |name: &str, mutants: &[Mutant]| {
        let counts = COLUMNS.map(|(fate, _)| mutants.iter().filter(|mutant| mutant.fate == fate).count().to_string());
        [&[name.to_owned(), mutants.len().to_string()][..], &counts].concat()
    };
    let heading = ["gadget", "mutants"].into_iter().chain(COLUMNS.map(|(_, title)| title)).map(str::to_owned).collect();
    let gadgets =
        mutants.chunk_by(|one, next| one.gadget == next.gadget).map(|mutants| row(&mutants[0].gadget, mutants));
    let holes = mutants.iter().filter(|mutant| mutant.fate == Fate::Board).map(|mutant| {
        let board = indented(mutant.caught_by.as_deref().unwrap_or_default());
        format!("\n{}, {}: passes its contract, yet a board disagrees\n{board}", mutant.gadget, mutant.edit)
    });
    table(&[heading].into_iter().chain(gadgets).chain([row("all", mutants)]).collect_vec()) + &holes.collect::<String>()
}

/// A board beside a sign for each of its cells.
pub(crate) fn text_map(board: &str, mutants: &[Mutant]) -> String {
    let sign = |cell| {
        let caught =
            mutants.iter().filter(|mutant| mutant.cell == Some(cell)).map(|mutant| mutant.fate == Fate::Contract);
        caught.minmax().into_option().map_or(' ', |(all, some)| {
            if all {
                '!'
            } else if some {
                '+'
            } else {
                '-'
            }
        })
    };
    let line = |(y, row): (i64, &str)| {
        format!("{row}   {}", String::from_iter((0..).zip(row.chars()).map(|(x, _)| sign((x, y)))).trim_end())
    };
    (0..).zip(board.lines()).map(line).join("\n") + "\n! every edit breaks the claim   + some do   - none does\n"
}

/// The tile over a colour for each edited cell, or `None` for a gadget that is not a tile.
pub(crate) fn map(tile: Picture, mutants: &[Mutant]) -> Option<Picture> {
    let Picture::Board(mut board) = tile else { return None };
    let shade = |ink| Glyph::plain(" ", Form::Square, ink);
    let mut fates: BTreeMap<_, Vec<Fate>> = BTreeMap::new();
    mutants
        .iter()
        .filter_map(|mutant| Some((mutant.cell?, mutant.fate)))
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
