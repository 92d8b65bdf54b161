//! A rules file as a problem, with random and smaller boards.

use std::path::Path;
use std::sync::Arc;

use itertools::{Itertools, chain, iproduct};

use super::goal::Demand;
use super::{Level, MAX_SIDE, Rulebook};
use crate::core::board_file::{LEVEL, Rows};
use crate::core::{Error, Family, Generator, Instance, Neighbours, ProblemKind, Random, Shapes, Source};
use crate::problems::question::asked;

pub(crate) fn kind(path: &Path) -> Result<ProblemKind, Error> {
    let source = Source::open(path)?;
    let book = Rulebook::read(&source)?;
    if book.is_puzzle() && book.aims.is_empty() {
        return Err(source.error_at_end("a puzzle needs a `goal`, such as `some @ on x`, to be solved").into());
    }
    let mut kind = Arc::new(book).kind();
    kind.selector = path.display().to_string();
    Ok(kind)
}

impl Rulebook {
    pub(crate) fn kind(self: &Arc<Self>) -> ProblemKind {
        let book = Arc::clone(self);
        let mut kind = ProblemKind::new(&self.name, "The game of a rules file", "txt", move |source, settings| {
            Ok(Level::read(&book, source, settings)?.into())
        });
        kind.settings = &[LEVEL];
        kind.generated_by(Arc::clone(self))
    }

    /// What a random board is filled with: the pieces, and the symbols that are in none and that no goal places.
    fn fillers(&self) -> Vec<Vec<((i64, i64), char)>> {
        let look = &self.look;
        let is_loose = |symbol: &&char| !look.pieces.iter().flatten().any(|(_, own)| own == *symbol);
        let loose = look.others.iter().filter(is_loose).filter(|_| look.pieces.is_empty());
        chain!([&look.wall], loose).map(|&symbol| vec![((0, 0), symbol)]).chain(look.pieces.iter().cloned()).collect()
    }

    /// The shape of the goal's piece: the cells of a rule that moves it, if it is part of something larger.
    fn hero(&self) -> Option<Vec<((i64, i64), char)>> {
        let piece = self.aims.first()?.piece;
        let mut expanded = self.players[0].1.iter().map(|rule| rule.expanded(&vec![1; rule.left.len()]));
        let (line, _) = expanded.find(|it| it.0.contains(&(1 << piece)))?;
        let parts = line.iter().filter_map(|it| self.alphabet.characters.get(it.trailing_zeros() as usize).copied());
        let parts = parts.filter(|part| self.look.others.contains(part) && !self.look.pieces.is_empty());
        Some((0..).zip(parts).map(|(x, part)| ((x, 0), part)).collect_vec()).filter(|cells| !cells.is_empty())
    }
}

fn place(rows: &mut Rows, cells: &[((i64, i64), char)], floor: char, random: &mut Random) -> Option<usize> {
    let (left, top) = (random.below(rows[0].len()), random.below(rows.len()));
    let places = cells.iter().map(|&((x, y), symbol)| (left + x as usize, top + y as usize, symbol)).collect_vec();
    places.iter().all(|&(x, y, _)| rows.get(y).and_then(|row| row.get(x)) == Some(&floor)).then(|| {
        places.into_iter().for_each(|(x, y, symbol)| rows[y][x] = symbol);
        top
    })
}

/// The size is the longer side.
impl Generator for Arc<Rulebook> {
    fn default_size(&self) -> usize {
        if self.is_puzzle() { 5 } else { 4 }
    }

    fn max_size(&self) -> usize {
        MAX_SIDE
    }

    fn generate(&self, random: &mut Random, size: usize, _: Family, _: &Shapes) -> Instance {
        let (floor, height) = (self.look.floor, random.within(size.div_ceil(2)..=size));
        let (mut rows, fillers) = (vec![vec![floor; size]; height], self.fillers());
        let mut surely = |rows: &mut Rows, cells: &[_]| (0..20).find_map(|_| place(rows, cells, floor, random));
        self.look.agent.into_iter().for_each(|agent| _ = surely(&mut rows, &[((0, 0), agent)]));
        let lane = self.hero().and_then(|hero| surely(&mut rows, &hero));
        for aim in &self.aims {
            let needs_all = aim.demand != Demand::SomePiece;
            let marks = if needs_all { size.div_ceil(3) } else { 1 };
            match lane.filter(|&lane| rows[lane][size - 1] == floor) {
                Some(lane) => rows[lane][size - 1] = aim.mark,
                None => (0..marks).for_each(|_| _ = surely(&mut rows, &[((0, 0), aim.mark)])),
            }
            (0..marks)
                .filter(|_| needs_all)
                .for_each(|_| _ = surely(&mut rows, &[((0, 0), self.character((aim.piece, None)))]));
        }
        let is_counted = |cells: &&Vec<(_, char)>| {
            self.aims
                .iter()
                .any(|aim| aim.demand != Demand::SomePiece && self.character((aim.piece, None)) == cells[0].1)
        };
        let fillers = fillers.iter().filter(|cells| !is_counted(cells)).collect_vec();
        for _ in 0..random.within(0..=size * height * fillers.len().min(4) / 3) {
            let cells = fillers[random.below(fillers.len()).max(random.below(fillers.len()).min(1))];
            place(&mut rows, cells, floor, random);
        }
        Level { book: Arc::clone(self), rows }.into()
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours::Steps
    }

    /// A wall comes or goes.
    fn step(&self, instance: &Instance, random: &mut Random) -> Instance {
        let mut level = asked::<Level>(instance).clone();
        let (x, y) = (random.below(level.rows[0].len()), random.below(level.rows.len()));
        let (cell, look) = (&mut level.rows[y][x], &self.look);
        *cell = if *cell == look.wall {
            look.floor
        } else if *cell == look.floor {
            look.wall
        } else {
            *cell
        };
        level.into()
    }

    /// The agent, the marks and the pieces of several cells stay, so that the board is still one of its kind.
    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a> {
        let Level { book, rows } = asked(instance);
        let is_loose = |symbol: char| symbol == book.look.floor || book.fillers().contains(&vec![((0, 0), symbol)]);
        let (columns, lines) = (0..rows[0].len(), 0..rows.len());
        let without_row = lines.clone().filter(move |&y| rows.len() > 1 && rows[y].iter().all(|&it| is_loose(it)));
        let without_column =
            columns.clone().filter(move |&x| rows[0].len() > 1 && rows.iter().all(|row| is_loose(row[x])));
        let plainer =
            iproduct!(lines, columns).filter(move |&(y, x)| is_loose(rows[y][x]) && rows[y][x] != book.look.wall);
        let smaller = chain!(
            without_row.map(|y| [&rows[..y], &rows[y + 1..]].concat()),
            without_column.map(|x| rows.iter().map(|row| [&row[..x], &row[x + 1..]].concat()).collect()),
            plainer.map(|(y, x)| {
                let mut plainer = rows.clone();
                plainer[y][x] = if rows[y][x] == book.look.floor { book.look.wall } else { book.look.floor };
                plainer
            }),
        );
        Box::new(smaller.map(|rows| Level { book: Arc::clone(book), rows }.into()))
    }
}
