//! Files of boards, as Sokoban collections have them: levels between titles, comments and blank lines.

use itertools::Itertools;

use crate::core::{Error, InputError, Setting, Settings, Source, Token};

pub(crate) const LEVEL: Setting = Setting::valued("level", "N", "Boards: this level of a collection, from 1");
const MAX_LINES: usize = 1_000_000;
const MAX_CELLS: usize = 4_000_000;
/// What collections draw outside the walls.
const OUTSIDE: &str = " -_";
/// The only titles that can be told from a row if the game's symbols are not known.
const KEYS: [&str; 2] = ["title", "author"];

pub(crate) type Rows = Vec<Vec<char>>;

/// The characters that a board may hold.
pub(crate) enum Cells {
    Listed(Vec<char>),
    Any { with_spaces: bool },
}

/// What the reader knows of a game.
pub(crate) struct BoardFormat {
    pub cells: Cells,
    pub wall: Option<char>,
    pub max_side: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Blank,
    /// Only spaces, in a game where a space is a cell.
    Spaces,
    Comment,
    Title,
    /// A title, unless it stands where a mistyped row could.
    Word,
    /// A row of walls, past which no play goes.
    Border,
    Row,
}

impl BoardFormat {
    /// The rows of the file's only level, or of the one that `--level` names. They need not be equally long. There are
    /// none if the file has only comments and blank lines.
    pub(crate) fn read(&self, source: &Source, settings: &Settings) -> Result<Rows, Error> {
        // The flag speaks of the user's file, and not of what a program prints.
        let wanted: Option<usize> = settings.get(&LEVEL)?.filter(|_| !source.is_strict());
        let levels = self.levels(source)?;
        Ok(match (wanted, &levels[..]) {
            (None, []) => Ok(Rows::new()),
            (None, [only]) => self.rows(only),
            (None, [_, second, ..]) => Err(second[0].error(format!(
                "a second level starts here: the file is a collection of {} levels; choose one with --level N",
                levels.len()
            ))),
            (Some(number), _) if (1..=levels.len()).contains(&number) => self.rows(&levels[number - 1]),
            (Some(number), _) => Err(source
                .error_at_end(format!("there is no level {number}: the file has {}, counted from 1", levels.len()))),
        }?)
    }

    /// The rows of a text that can hold only one board, and no title.
    pub(crate) fn drawing(&self, text: Token) -> Result<Rows, InputError> {
        let mut lines = self.lines(text)?;
        lines.retain(|&(_, kind)| kind != Line::Comment);
        while lines.pop_if(|(_, kind)| *kind == Line::Blank).is_some() {}
        let lines = lines.into_iter().skip_while(|&(_, kind)| kind == Line::Blank).collect_vec();
        match lines.iter().find(|&&(_, kind)| kind == Line::Blank) {
            Some((blank, _)) => Err(blank.error("a blank line inside the board")),
            None => self.rows(&lines.into_iter().map(|(line, _)| line).collect_vec()),
        }
    }

    fn is_cell(&self, character: char) -> bool {
        match &self.cells {
            Cells::Listed(symbols) => symbols.contains(&character),
            Cells::Any { .. } => true,
        }
    }

    /// Whether this is part of the run-length code. A game that has a digit among its symbols has no counts.
    fn is_code(&self, character: char) -> bool {
        match character {
            '|' => !self.is_cell('|'),
            '0'..='9' => !('0'..='9').any(|digit| self.is_cell(digit)),
            '(' | ')' => self.is_code('0') && !self.is_cell('(') && !self.is_cell(')'),
            _ => false,
        }
    }

    fn lines<'a>(&self, text: Token<'a>) -> Result<Vec<(Token<'a>, Line)>, InputError> {
        // Where a space is no symbol, those at the end of a line are only an editor's.
        let is_padding = |it: char| {
            it.is_whitespace() && (!self.is_cell(it) || matches!(self.cells, Cells::Any { with_spaces: false }))
        };
        let lines = text.text().split('\n').map(|line| text.source().token(line.trim_end_matches(is_padding)));
        match lines.clone().nth(MAX_LINES) {
            Some(extra) => Err(extra.error(format!("the lines are past the limit of {MAX_LINES}"))),
            None => Ok(lines.map(|line| (line, self.kind_of(line.text()))).collect()),
        }
    }

    fn kind_of(&self, line: &str) -> Line {
        let (text, is_listed) = (line.trim(), matches!(self.cells, Cells::Listed(_)));
        let key = text.split_once(':').filter(|(_, value)| value.is_empty() || value.starts_with(' ')).map(|it| it.0);
        let is_wall = |it: char| Some(it) == self.wall;
        if text.is_empty() {
            return if line.is_empty() { Line::Blank } else { Line::Spaces };
        } else if text.starts_with(';') && !(is_listed && self.is_cell(';')) {
            return Line::Comment;
        } else if !is_listed && key.is_some_and(|key| KEYS.iter().any(|known| known.eq_ignore_ascii_case(key))) {
            return Line::Title;
        } else if self.is_border(line) {
            return Line::Border;
        } else if line.chars().all(|it| self.is_cell(it)) {
            return Line::Row;
        }
        // A title has words in letters that the game lacks, and a mistyped row is mostly symbols.
        let is_foreign = |it: &char| it.is_alphabetic() && !self.is_cell(*it);
        let symbols = text.chars().filter(|&it| !it.is_whitespace() && self.is_cell(it)).count();
        let is_prose = text.chars().filter(is_foreign).count() >= symbols;
        let longest_word = text.split(|it| !is_foreign(&it)).map(|word| word.chars().count()).max().unwrap_or(0);
        let is_number = text.ends_with(|it: char| it.is_ascii_digit() && self.is_code(it))
            && text.chars().all(|it| it.is_ascii_digit() || "#-. ".contains(it));
        if key.is_some_and(|key| key.len() > 1 && key.starts_with(char::is_alphabetic)) {
            Line::Title
        } else if text.starts_with(is_wall) && text.ends_with(is_wall) {
            Line::Row
        } else if is_prose && longest_word > 1 && text.contains(' ') {
            Line::Title
        } else if is_prose || longest_word > 2 || is_number {
            Line::Word
        } else {
            Line::Row
        }
    }

    fn is_border(&self, line: &str) -> bool {
        let is_wall = |it: char| Some(it) == self.wall;
        line.contains(is_wall)
            && line.chars().all(|it| is_wall(it) || OUTSIDE.contains(it) || self.is_code(it))
            && !line.trim_end().ends_with(|it: char| it.is_ascii_digit() && !is_wall(it))
    }

    /// The lines of each level.
    fn levels<'a>(&self, source: &'a Source) -> Result<Vec<Vec<Token<'a>>>, InputError> {
        let lines = self.lines(source.token(source.text()))?;
        let width = |line: Token| line.text().chars().count();
        let (mut levels, mut start) = (vec![Vec::new()], 0);
        for run in lines.chunk_by(|one, next| (one.1, next.1) == (Line::Spaces, Line::Spaces)) {
            let (line, kind) = run[0];
            let beside = [lines[..start].last(), lines.get(start + run.len())].into_iter().flatten();
            let rows = beside.filter(|(_, kind)| matches!(kind, Line::Border | Line::Row)).collect_vec();
            let touches_play = rows.iter().any(|(_, kind)| *kind == Line::Row);
            let is_row = match kind {
                Line::Blank | Line::Title => false,
                Line::Border => true,
                // A level's number, as in `2.`, would also be a run of dots.
                Line::Row => touches_play || !self.is_ordinal(line.text()),
                Line::Word => touches_play,
                Line::Spaces => {
                    let fits = run.iter().chain(rows.iter().copied()).map(|&(line, _)| width(line)).all_equal();
                    fits && (touches_play || rows.len() == 1)
                }
                Line::Comment => {
                    let may_be_row = matches!(self.cells, Cells::Any { .. }) && !line.text().contains(' ');
                    if may_be_row && rows.iter().any(|&&(row, _)| width(row) == width(line)) {
                        return Err(line.error("this is a comment or a row; name the game's `symbols` to say which"));
                    }
                    false
                }
            };
            match levels.last_mut() {
                Some(level) if is_row => level.extend(run.iter().map(|&(line, _)| line)),
                _ => levels.push(Vec::new()),
            }
            start += run.len();
        }
        levels.retain(|level| !level.is_empty());
        // Among levels that have walls round them, a lone line such as `-----` or `### Part 2 ###` only parts two.
        let is_walled = |level: &Vec<Token>| matches!(level[..], [top, _, .., bottom] if self.is_border(top.text()) && self.is_border(bottom.text()));
        let is_heading = |line: Token| {
            line.text().trim().chars().all_equal()
                || !line.text().chars().all(|it| self.is_cell(it) || self.is_code(it))
        };
        if levels.iter().any(is_walled) {
            levels.retain(|level| !matches!(level[..], [only] if is_heading(only) && !only.text().contains('|')));
        }
        if levels.is_empty() {
            // The text is then a board of spaces, or one in the symbols of another game.
            let rest = lines.iter().filter(|(_, kind)| !matches!(kind, Line::Blank | Line::Comment));
            levels.extend(Some(rest.map(|&(line, _)| line).collect_vec()).filter(|rest| !rest.is_empty()));
        }
        Ok(levels)
    }

    fn is_ordinal(&self, line: &str) -> bool {
        self.is_code('0') && line.trim().strip_suffix('.').is_some_and(|number| number.parse::<u32>().is_ok())
    }

    fn rows(&self, lines: &[Token]) -> Result<Rows, InputError> {
        let (mut rows, mut cells) = (Rows::new(), 0);
        for line in lines {
            line.require_decoded()?;
            let is_break = |it: char| it == '|' && self.is_code(it);
            for part in line.text().split_terminator(is_break).map(|part| line.source().token(part)) {
                let row = self.row(part)?;
                cells += row.len();
                if row.is_empty() {
                    return Err(part.error("an empty row inside the board"));
                } else if rows.len() == self.max_side || cells > MAX_CELLS {
                    return Err(self.too_large(part));
                }
                rows.push(row);
            }
        }
        Ok(rows)
    }

    /// Undoes the run-length code, in which `3#` is `###` and `2(#-)` is `#-#-`.
    fn row(&self, text: Token) -> Result<Vec<char>, InputError> {
        let longest = self.max_side.min(MAX_CELLS);
        // Each open group has its first cell, its count and its place.
        let (mut row, mut count, mut groups) = (Vec::new(), None::<usize>, Vec::new());
        for (character, token) in text.characters() {
            let (first, times) = match character {
                _ if self.is_cell(character) => {
                    row.push(character);
                    (row.len() - 1, count.take().unwrap_or(1))
                }
                '0'..='9' if self.is_code(character) && (count.is_some() || character != '0') => {
                    let digit = usize::from(character as u8 - b'0');
                    count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit));
                    continue;
                }
                '(' if self.is_code(character) && count.is_some() => {
                    groups.push((row.len(), count.take().unwrap_or(1), token));
                    continue;
                }
                _ => match groups.pop().filter(|group| character == ')' && count.is_none() && group.0 < row.len()) {
                    Some((first, times, _)) => (first, times),
                    None => return Err(token.error(format!("unknown symbol {}", token.quoted()))),
                },
            };
            let end = row.len();
            if (end - first).saturating_mul(times).saturating_add(first).max(groups.len()) > longest {
                return Err(self.too_large(text));
            }
            (1..times).for_each(|_| row.extend_from_within(first..end));
        }
        match (count, groups.pop()) {
            (Some(count), _) => Err(text.end().error(format!("the count {count} has no symbol after it"))),
            (_, Some((.., open))) => Err(open.error("this group is never closed")),
            (None, None) => Ok(row),
        }
    }

    fn too_large(&self, place: Token) -> InputError {
        place.error(match self.max_side {
            side if side < MAX_CELLS => format!("the board's side is past the limit of {side}"),
            _ => format!("the board's cells are past the limit of {MAX_CELLS}"),
        })
    }
}
