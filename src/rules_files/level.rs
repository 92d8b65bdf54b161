//! A board of a rules file, as an instance.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::field::{Field, Move};
use super::{Position, Rulebook, Targets, puzzle};
use crate::core::board_file::{BoardFormat, Cells, Rows};
use crate::core::picture::{Board, Picture, Point, Step};
use crate::core::{
    Answer, Budget, Error, Exhausted, Goal, Meter, Player, Settings, Solution, Source, Unproven, checkpoint, to_json,
};
use crate::problems::question::{ByMoves, Method, PlayKind, Proof, Question};
use crate::search::{Rules, Strategy, Turn, Undecided};

pub(crate) const MAX_SIDE: usize = 2000;
const PIECES_A_NODE: usize = 16;

/// With the rest of each short row made wall, or `None` if there is no row.
pub(crate) fn squared(mut rows: Rows, wall: char) -> Option<Rows> {
    let width = rows.iter().map(Vec::len).max()?;
    rows.iter_mut().for_each(|row| row.resize(width, wall));
    Some(rows)
}

pub(crate) fn text_of(rows: &[Vec<char>]) -> String {
    rows.iter().map(|row| String::from_iter(row) + "\n").collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub book: Arc<Rulebook>,
    /// Equally long.
    pub rows: Rows,
}

impl Level {
    pub(super) fn read(book: &Arc<Rulebook>, source: &Source, settings: &Settings) -> Result<Self, Error> {
        let cells = Cells::Listed(book.board_characters().collect());
        let rows = BoardFormat { cells, wall: Some(book.look.wall), max_side: MAX_SIDE }.read(source, settings)?;
        let mut rows = squared(rows, book.look.wall).ok_or_else(|| source.error_at_end("there is no board"))?;
        for cell in rows.iter_mut().flatten() {
            *cell = book.content(*cell).map_or(*cell, |content| book.character(content));
        }
        Ok(Self { book: Arc::clone(book), rows })
    }

    fn marks(&self) -> impl Iterator<Item = Option<char>> + Clone {
        self.book.marks(&self.rows)
    }

    fn game(&self) -> ByMoves<Played<'_>> {
        let (field, start) = Field::new(&self.book, &self.rows);
        let targets = Targets::new(self.book.aims.iter().copied(), self.marks());
        let play = if self.book.is_puzzle() { PlayKind::Puzzle } else { PlayKind::Game };
        ByMoves { rules: Played { field, targets }, start: (start, Player::First), play }
    }

    fn point(&self, cell: usize) -> Point {
        ((cell % self.rows[0].len()) as i64, (cell / self.rows[0].len()) as i64)
    }
}

/// The plain rules.
struct Played<'a> {
    field: Field<'a>,
    targets: Targets,
}

impl Rules for Played<'_> {
    type Position = (Position, Player);
    type Move = Move;

    fn turn(&self, (position, mover): &Self::Position, meter: &mut Meter) -> Result<Turn<Move>, Undecided> {
        let book = self.field.book;
        if book.is_puzzle() && self.targets.are_met(position) {
            return Ok(Turn::WonBy(Player::First));
        }
        let mut moves = self.field.moves(*mover as usize, position, meter)?;
        meter.charge(((position.len() + moves.len()) / PIECES_A_NODE) as u64)?;
        if !book.is_puzzle() && moves.len() > 1 {
            // Who cannot move loses, so first come the moves that get in the way of many of the opponent's, and few of one's own.
            let mut worth = rustc_hash::FxHashMap::<usize, i32>::default();
            for (all, sign) in [(&self.field.moves(mover.other() as usize, position, meter)?, 1), (&moves, -1)] {
                for each in all {
                    meter.work(each.changes.len())?;
                    each.changes.iter().for_each(|change| *worth.entry(change.cell()).or_default() += sign);
                }
            }
            moves.sort_by_cached_key(|each| {
                Reverse(each.changes.iter().map(|change| worth[&change.cell()]).sum::<i32>())
            });
        }
        Ok(Turn::ToMove(*mover, moves))
    }

    fn play(&self, (position, mover): &Self::Position, chosen: &Move) -> Self::Position {
        (Field::after(position, &chosen.changes), if self.field.book.is_puzzle() { *mover } else { mover.other() })
    }

    fn name(&self, chosen: &Move) -> String {
        self.field.name(chosen)
    }
}

/// The plain search, with the quicker one in front of it where the rules allow.
struct Solving<'a>(ByMoves<Played<'a>>);

impl Method for Solving<'_> {
    fn solve(&self, goal: Goal, meter: &mut Meter) -> Result<Solution<Proof>, Exhausted> {
        let (Played { field, targets }, start) = (&self.0.rules, &self.0.start.0);
        if goal != Goal::Answer || field.walker(start).is_none() {
            return self.0.solve(goal, meter);
        }
        let Some(positions) = puzzle::solve(field, start, targets, meter)? else {
            let closed_set = meter.refutation(|meter| self.0.solve(goal, meter)).and_then(|plain| plain.certificate);
            return Ok(Solution { certificate: closed_set, ..Solution::new(Answer::No) });
        };
        let mut names = Vec::new();
        for (from, to) in std::iter::once(start).chain(&positions).tuple_windows() {
            for each in field.moves(0, from, meter)? {
                meter.work(from.len())?;
                if Field::after(from, &each.changes) == *to {
                    names.push(field.name(&each));
                    break;
                }
            }
        }
        Ok(Solution::new(Answer::Yes).with_certificate(Proof::Strategy(Strategy::of_path(names.into_iter()))))
    }

    fn certify(&self, proof: &Proof, meter: &mut Meter) -> Result<Answer, Unproven> {
        self.0.certify(proof, meter)
    }

    fn explain(&self, proof: &Proof) -> Option<String> {
        self.0.explain(proof)
    }
}

impl Question for Level {
    fn problem(&self) -> &str {
        &self.book.name
    }

    fn method(&self) -> Box<dyn Method + '_> {
        Box::new(Solving(self.game()))
    }

    fn data(&self) -> String {
        to_json(&self.text().trim_end_matches('\n'))
    }

    fn dimensions(&self) -> Vec<(&'static str, u64)> {
        let open = self.rows.iter().flatten().filter(|&&character| character != self.book.look.wall).count();
        vec![("side", self.rows.len().max(self.rows[0].len()) as u64), ("cells", open as u64)]
    }

    fn picture(&self) -> Picture {
        let players = self.book.players.iter().map(|(name, _)| name).filter(|name| !name.is_empty()).join(" against ");
        let caption = [&self.book.name[..], &players].into_iter().filter(|part| !part.is_empty()).join(": ");
        let mut board = Board::new(caption, self.rows[0].len() as u64, self.rows.len() as u64);
        let pieces = self.rows.iter().flatten().filter_map(|&character| self.book.bare(character));
        let glyphs = pieces.clone().zip(self.marks()).enumerate();
        board.glyphs = glyphs
            .filter_map(|(cell, (piece, mark))| Some((self.point(cell), self.book.glyph(piece, mark)?)))
            .collect();
        board.focus = pieces.clone().position(|piece| Some(piece) == self.book.look.agent).map(|cell| self.point(cell));
        let glyph_of = |mark| self.book.glyph(self.book.look.floor, Some(mark));
        let marks = self.marks().flatten().unique().filter_map(glyph_of).map(|glyph| (glyph, "mark".to_owned()));
        board.legend = self.book.look.legend(pieces).into_iter().chain(marks).collect();
        board.floor = Some(self.book.look.floor);
        Picture::Board(board)
    }

    fn extension(&self) -> &'static str {
        "txt"
    }

    fn text(&self) -> String {
        text_of(&self.rows)
    }

    fn default_nodes(&self) -> u64 {
        20_000_000
    }

    fn steps(&self, proof: &Proof) -> Vec<Step> {
        let (Proof::Strategy(strategy), ByMoves { rules, start, .. }) = (proof, self.game()) else { return Vec::new() };
        let (marks, mut meter) = (self.marks().collect_vec(), Budget::default().start(self.default_nodes()));
        let step = |position: &mut (Position, Player), name: &String| {
            checkpoint();
            let moves = rules.field.moves(position.1 as usize, &position.0, &mut meter).ok()?;
            let chosen = moves.into_iter().find(|each| rules.name(each) == *name)?;
            *position = rules.play(position, &chosen);
            let changes = chosen
                .changes
                .iter()
                .map(|&it| (self.point(it.cell()), self.book.glyph(rules.field.character(it), marks[it.cell()])));
            Some(Step { label: name.clone(), changes: changes.collect() })
        };
        strategy.main_line().into_iter().scan(start, step).collect()
    }
}
