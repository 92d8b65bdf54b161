//! One move of a rules file, such as `east: @ $ (.)* . ([#$]) -> . @ {1} $ {2}`.

use std::ops::Range;

use itertools::Itertools;

use super::alphabet::{Alphabet, FLOOR, Symbol, Symbols, WALL};
use crate::core::grid::Offset;

const MAX_CHARACTERS: usize = 400;
const MAX_ITEMS: usize = 30;
const MAX_REPEATS: usize = 3;
pub(super) const DIRECTIONS: [(&str, Offset); 8] = [
    ("north", (0, -1)),
    ("east", (1, 0)),
    ("south", (0, 1)),
    ("west", (-1, 0)),
    ("northeast", (1, -1)),
    ("southeast", (1, 1)),
    ("southwest", (-1, 1)),
    ("northwest", (-1, -1)),
];

/// What is wrong, after the offset of its place in the move's text.
pub(super) type Fault = (usize, String);

/// Cells that each hold one of their symbols. An item that is not repeated is one cell.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub cells: Vec<Symbols>,
    pub is_repeated: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Output {
    Symbol(Symbol),
    /// What these items matched, or as many of one symbol.
    Group(Range<usize>, Option<Symbol>),
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    /// Indices into [`DIRECTIONS`].
    pub directions: Vec<usize>,
    pub left: Vec<Item>,
    pub right: Vec<Output>,
    /// The cell from which matching starts: one that holds a piece if there is any, as pieces are few.
    pub anchor: usize,
}

/// What a cell of a line becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Becomes {
    Symbol(Symbol),
    CopyOf(usize),
}

impl Rule {
    pub(super) fn parse(text: &str, alphabet: &mut Alphabet) -> Result<Self, Fault> {
        if text.chars().count() > MAX_CHARACTERS {
            return Err((0, format!("the move is past the limit of {MAX_CHARACTERS} characters")));
        }
        let (directions, start) = directions(text)?;
        let words = words(text, start);
        let arrow =
            words.iter().position(|&(_, word)| word == "->").ok_or((text.len(), "expected ` -> `".to_owned()))?;
        let (left, groups) = left_side(&words[..arrow], alphabet)?;
        let right =
            words[arrow + 1..].iter().map(|&(at, word)| output(word, &groups, alphabet).map_err(|cause| (at, cause)));
        let is_never = |symbols: Symbols| move |item: &Item| !item.is_repeated && item.cells[0] & symbols == 0;
        let anchor = left
            .iter()
            .position(is_never(1 << WALL | 1 << FLOOR))
            .or_else(|| left.iter().position(is_never(1 << WALL)));
        let anchor = anchor.ok_or((
            start,
            "some cell outside the repeats must be no wall, or it would match off the board".to_owned(),
        ))?;
        let rule = Self { directions, left, right: right.try_collect()?, anchor };
        rule.check(&words[arrow + 1..], words[arrow].0).map(|()| rule)
    }

    /// Lengths are linear in the repeats, and a cell slips out of line by the second, so up to two of each show all.
    fn check(&self, right: &[(usize, &str)], arrow: usize) -> Result<(), Fault> {
        for counts in
            self.left.iter().map(|item| if item.is_repeated { 0..=2 } else { 1..=1 }).multi_cartesian_product()
        {
            let (before, after) = self.expanded(&counts);
            if before.len() != after.len() {
                let when =
                    if self.left.iter().any(|item| item.is_repeated) { ", for some number of repeats" } else { "" };
                return Err((
                    arrow,
                    format!("the sides have different lengths: {} and {} cells{when}", before.len(), after.len()),
                ));
            }
            let stays_wall = |at: usize| match after[at].1 {
                Becomes::Symbol(symbol) => symbol == WALL,
                Becomes::CopyOf(from) => from == at || before[from] == 1 << WALL,
            };
            if let Some(at) = (0..before.len()).find(|&at| before[at] & 1 << WALL != 0 && !stays_wall(at)) {
                return Err((
                    right[after[at].0].0,
                    "this rewrites a wall, and so the edge: everything off the board is wall".to_owned(),
                ));
            }
        }
        Ok(())
    }

    /// The line with each item so many times: what each cell may hold, and which word of the right side rewrites it how.
    pub(super) fn expanded(&self, counts: &[usize]) -> (Vec<Symbols>, Vec<(usize, Becomes)>) {
        let (mut before, mut bounds, mut after) = (Vec::new(), vec![0], Vec::new());
        for (item, &count) in self.left.iter().zip(counts) {
            before.extend(item.cells.repeat(count));
            bounds.push(before.len());
        }
        for (word, output) in self.right.iter().enumerate() {
            match output {
                Output::Symbol(symbol) => after.push((word, Becomes::Symbol(*symbol))),
                Output::Group(items, fill) => {
                    after.extend(
                        (bounds[items.start]..bounds[items.end])
                            .map(|from| (word, fill.map_or(Becomes::CopyOf(from), Becomes::Symbol))),
                    );
                }
            }
        }
        (before, after)
    }

    pub(super) fn may_cross_a_wall(&self) -> bool {
        let (cells, _) = self.expanded(&self.left.iter().map(|item| 1 + usize::from(item.is_repeated)).collect_vec());
        cells.iter().skip(1).dropping_back(1).any(|symbols| symbols & 1 << WALL != 0)
    }

    /// Whether this is `@ . -> . @` for the given piece.
    pub(super) fn is_walk_of(&self, piece: Symbol) -> bool {
        matches!(self.right[..], [Output::Symbol(FLOOR), Output::Symbol(moved)] if moved == piece)
            && self
                .left
                .iter()
                .map(|item| (&item.cells[..], item.is_repeated))
                .eq([(&[1 << piece][..], false), (&[1 << FLOOR], false)])
    }
}

/// The directions, and where the rest begins. A colon may be a symbol too, so a prefix is words of several letters.
fn directions(text: &str) -> Result<(Vec<usize>, usize), Fault> {
    let is_prefix = |prefix: &&str| {
        prefix.trim().len() > 1
            && prefix
                .split_whitespace()
                .all(|word| word.len() > 1 && word.chars().all(|it| it.is_ascii_alphabetic() || it == ','))
    };
    let Some(prefix) = text.split_once(':').map(|(prefix, _)| prefix).filter(is_prefix) else {
        return Ok(((0..4).collect(), 0));
    };
    let mut directions = Vec::new();
    for (at, word) in words(prefix, 0) {
        match word.trim_matches(',').to_ascii_lowercase().as_str() {
            "diagonal" => directions.extend(4..8),
            name => directions.push(DIRECTIONS.iter().position(|known| known.0 == name).ok_or_else(|| {
                (
                    at,
                    format!(
                        "unknown direction `{word}`; there are north, east, south, west, diagonal, northeast and so on"
                    ),
                )
            })?),
        }
    }
    Ok((directions.into_iter().sorted().dedup().collect(), prefix.len() + 1))
}

fn words(text: &str, start: usize) -> Vec<(usize, &str)> {
    text[start..].split_whitespace().map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word)).collect()
}

/// The items, and the items of each group.
fn left_side(words: &[(usize, &str)], alphabet: &mut Alphabet) -> Result<(Vec<Item>, Vec<Range<usize>>), Fault> {
    let (mut items, mut groups, mut open) = (Vec::<Item>::new(), Vec::new(), None);
    for &(at, word) in words {
        let fault = |cause: &str| (at, cause.to_owned());
        let inside = word.strip_prefix('(').filter(|rest| !rest.is_empty() || open.is_none());
        if inside.is_some() && open.replace((at, items.len())).is_some() {
            return Err(fault("a group cannot stand inside a group"));
        }
        let word = inside.unwrap_or(word);
        let closing = [")*", ")"].into_iter().find(|end| open.is_some() && word.ends_with(end));
        let cell = &word[..word.len() - closing.map_or(0, str::len)];
        if !cell.is_empty() {
            let class =
                cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|class| !class.is_empty());
            let excluded =
                class.and_then(|it| it.strip_prefix('^')).filter(|rest| alphabet.negates && !rest.is_empty());
            let characters = excluded.or(class).or(Some(cell).filter(|cell| cell.chars().count() == 1));
            let characters = characters.ok_or_else(|| fault(&unknown(cell)))?.chars();
            let symbols = characters.map(|it| alphabet.intern(it)).fold_ok(0, |all, symbol| all | 1 << symbol);
            let symbols: Symbols = symbols.map_err(|cause| (at, cause))?;
            items.push(Item { cells: vec![if excluded.is_some() { !symbols } else { symbols }], is_repeated: false });
        }
        if let Some((closing, (_, first))) = closing.and_then(|closing| Some((closing, open.take()?))) {
            if first == items.len() {
                return Err(fault("the group is empty"));
            } else if closing == ")*" {
                let cells = items.drain(first..).map(|item| item.cells[0]).collect_vec();
                if cells.iter().all(|symbols| symbols & 1 << WALL != 0) {
                    return Err(fault("this group could repeat for ever: everything off the board is wall"));
                }
                items.push(Item { cells, is_repeated: true });
            }
            groups.push(first..items.len());
        }
        if items.len() > MAX_ITEMS || items.iter().filter(|item| item.is_repeated).count() > MAX_REPEATS {
            return Err(fault(&format!("the move is past the limit of {MAX_ITEMS} cells and {MAX_REPEATS} repeats")));
        }
    }
    open.map_or(Ok((items, groups)), |(at, _)| Err((at, "this group is never closed".to_owned())))
}

fn output(word: &str, groups: &[Range<usize>], alphabet: &mut Alphabet) -> Result<Output, String> {
    let mut symbol =
        |text: &str| text.chars().exactly_one().map_err(|_| unknown(text)).and_then(|it| alphabet.intern(it));
    let Some(inside) = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return symbol(word).map(Output::Symbol);
    };
    let (number, fill) = inside.split_once(':').map_or((inside, None), |(number, fill)| (number, Some(fill)));
    let group = number.parse().ok().and_then(|number: usize| groups.get(number.checked_sub(1)?));
    let group = group.ok_or_else(|| format!("there is no group `{number}`; the left side has {}", groups.len()))?;
    Ok(Output::Group(group.clone(), fill.map(symbol).transpose()?))
}

fn unknown(word: &str) -> String {
    format!("unknown symbol `{}`: a symbol is one character, with a space before the next", word.escape_debug())
}
