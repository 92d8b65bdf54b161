//! A board of a rules file, as an instance.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::field::{Field, Move, Position};
use super::puzzle;
use super::rulebook::Rulebook;
use crate::core::picture::{Board, Form, Glyph, Ink, Picture, Point, Step};
use crate::core::{Answer, Exhausted, Goal, InputError, Meter, Player, Solution, Source, Token, Unproven, to_json};
use crate::method::{ByMoves, Method, Play, Proof, Question};
use crate::search::{Rules, Strategy, Turn, Undecided};

pub(crate) const MAX_SIDE: usize = 2000;
const PIECES_A_NODE: usize = 16;

/// Equally long.
pub(crate) type Rows = Vec<Vec<char>>;

/// Reads a board from a part of a source. `meaning` gives each character's, or `None` for one that is unknown.
pub(crate) fn rows_of(
    text: Token,
    wall: char,
    max_side: usize,
    meaning: impl Fn(char) -> Option<char>,
) -> Result<Rows, InputError> {
    let lines = text.text().split('\n').filter(|line| !line.starts_with(';')).skip_while(|line| line.is_empty());
    let mut rows = Rows::new();
    for line in lines {
        // Where a space is no symbol, those at the end of a line are only an editor's.
        let line = text.source().token(line.trim_end_matches(|it: char| it.is_whitespace() && meaning(it).is_none()));
        if rows.len() > max_side || line.text().chars().count() > max_side {
            return Err(line.error(format!("the board's side is past the limit of {max_side}")));
        }
        let cell = |(character, token): (char, Token)| {
            meaning(character).ok_or_else(|| token.error(format!("unknown symbol {}", token.quoted())))
        };
        rows.push(line.characters().map(cell).try_collect()?);
    }
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    if let Some(gap) = text.text().trim_matches('\n').find("\n\n").filter(|_| rows.iter().any(Vec::is_empty)) {
        let blank = text.source().token(&text.text().trim_start_matches('\n')[gap + 1..]);
        return Err(blank.error("a blank line inside the board; a file holds one board"));
    }
    let width = rows.iter().map(Vec::len).max().ok_or_else(|| text.end().error("there is no board"))?;
    rows.iter_mut().for_each(|row| row.resize(width, wall));
    Ok(rows)
}

pub(crate) fn text_of(rows: &[Vec<char>]) -> String {
    rows.iter().map(|row| String::from_iter(row) + "\n").collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub book: Arc<Rulebook>,
    pub rows: Rows,
}

impl Level {
    pub(super) fn read(book: &Arc<Rulebook>, source: &Source) -> Result<Self, InputError> {
        source.allow_comments(source.raw_lines().filter(|line| line.text().starts_with(';')));
        let meaning = |character| book.content(character).map(|content| book.character(content));
        let rows =
            source.read_with(|source| rows_of(source.token(source.text()), book.look.wall, MAX_SIDE, meaning))?;
        Ok(Self { book: Arc::clone(book), rows })
    }

    fn marks(&self) -> impl Iterator<Item = Option<char>> {
        self.rows.iter().flatten().map(|&character| self.book.content(character).and_then(|(_, mark)| mark))
    }

    fn game(&self) -> ByMoves<Played<'_>> {
        let (field, start) = Field::new(&self.book, &self.rows);
        let is_marked = self.marks().map(|mark| mark.is_some() && mark == self.book.aim.map(|aim| aim.mark)).collect();
        let play = if self.book.is_puzzle() { Play::Puzzle } else { Play::Game };
        ByMoves { rules: Played { field, is_marked }, start: (start, Player::First), play }
    }

    /// A mark shows where nothing stands on it, and turns a piece green.
    fn glyph(&self, piece: char, mark: Option<char>) -> Option<Glyph> {
        match (self.book.look.glyph(piece), mark) {
            (None, Some(mark)) => {
                Some(Glyph { lettered: false, ..Glyph::lettered(mark.to_string(), Form::Ring, Ink::Green) })
            }
            (Some(glyph), Some(_)) => {
                let text = self.book.character((self.book.alphabet.find(piece)?, mark)).to_string().into();
                Some(Glyph { text, ink: Ink::Green, ..glyph })
            }
            (glyph, None) => glyph,
        }
    }

    fn point(&self, cell: usize) -> Point {
        ((cell % self.rows[0].len()) as i64, (cell / self.rows[0].len()) as i64)
    }
}

/// The plain rules.
struct Played<'a> {
    field: Field<'a>,
    is_marked: Vec<bool>,
}

impl Rules for Played<'_> {
    type Position = (Position, Player);
    type Move = Move;

    fn turn(&self, (position, mover): &Self::Position, meter: &mut Meter) -> Result<Turn<Move>, Undecided> {
        let book = self.field.book;
        if book.aim.is_some_and(|aim| aim.is_met(position, &self.is_marked)) {
            return Ok(Turn::WonBy(Player::First));
        }
        let mut moves = self.field.moves(*mover as usize, position);
        meter.charge(((position.len() + moves.len()) / PIECES_A_NODE) as u64)?;
        if !book.is_puzzle() && moves.len() > 1 {
            // Who cannot move loses, so first come the moves that get in the way of many of the opponent's, and few of one's own.
            let mut worth = rustc_hash::FxHashMap::<usize, i32>::default();
            for (all, sign) in [(&self.field.moves(mover.other() as usize, position), 1), (&moves, -1)] {
                all.iter()
                    .flat_map(|each| &each.changes)
                    .for_each(|change| *worth.entry(change.cell()).or_default() += sign);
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
        let (Played { field, is_marked }, start) = (&self.0.rules, &self.0.start.0);
        let Some(aim) = field.book.aim.filter(|_| goal == Goal::Answer && field.walker(start).is_some()) else {
            return self.0.solve(goal, meter);
        };
        let Some(positions) = puzzle::solve(field, start, aim, is_marked, meter)? else {
            let closed_set = meter.refutation(|meter| self.0.solve(goal, meter)).and_then(|plain| plain.certificate);
            return Ok(Solution { certificate: closed_set, ..Solution::new(Answer::No) });
        };
        let name = |(from, to): (&Position, &Position)| {
            field
                .moves(0, from)
                .iter()
                .find(|each| Field::after(from, &each.changes) == *to)
                .map_or_else(String::new, |it| field.name(it))
        };
        let names = std::iter::once(start).chain(&positions).tuple_windows().map(name);
        Ok(Solution::new(Answer::Yes).with_certificate(Proof::Strategy(Strategy::of_path(names))))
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
        board.glyphs =
            glyphs.filter_map(|(cell, (piece, mark))| Some((self.point(cell), self.glyph(piece, mark)?))).collect();
        board.focus = pieces.clone().position(|piece| Some(piece) == self.book.look.agent).map(|cell| self.point(cell));
        let marks = self
            .marks()
            .flatten()
            .unique()
            .filter_map(|mark| Some((self.glyph(self.book.look.floor, Some(mark))?, "mark".to_owned())));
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
        let marks = self.marks().collect_vec();
        let step = |position: &mut (Position, Player), name: &String| {
            let chosen = rules
                .field
                .moves(position.1 as usize, &position.0)
                .into_iter()
                .find(|each| rules.name(each) == *name)?;
            *position = rules.play(position, &chosen);
            let changes = chosen
                .changes
                .iter()
                .map(|&it| (self.point(it.cell()), self.glyph(rules.field.character(it), marks[it.cell()])));
            Some(Step { label: name.clone(), changes: changes.collect() })
        };
        strategy.main_line().into_iter().scan(start, step).collect()
    }
}
