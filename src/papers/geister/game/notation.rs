//! The puzzle file: `plies:` and `hidden:` lines, then six rows of six.

use super::rules::{Position, Reading};
use super::square::{PackedSquare, Squares};
use crate::core::grid::read_grid;
use crate::core::{InputError, Source, Token};

pub(super) const DEFAULT_PLIES: u8 = 11;
pub(super) const MAX_PLIES: u8 = 199;
/// As in the real game. The sets of colourings are sized for it.
pub(super) const MAX_PIECES: u32 = 8;

/// Case tells the solver's pieces from the enemy's, so only `u` may be written in either.
const LETTERS: [char; 5] = ['B', 'R', 'u', 'b', 'r'];

impl Position {
    /// In the order of [`LETTERS`].
    pub(super) fn sets(&mut self) -> [&mut Squares; 5] {
        [&mut self.blue, &mut self.red, &mut self.hidden, &mut self.enemy_blue, &mut self.enemy_red]
    }

    pub(super) fn letter(mut self, square: PackedSquare) -> char {
        let holder = self.sets().into_iter().zip(LETTERS).find(|(set, _)| **set & square.bit() != 0);
        holder.map_or('.', |(_, letter)| letter)
    }

    /// The six rows, each followed by `separator`.
    fn rows(self, separator: char) -> String {
        PackedSquare::all()
            .flat_map(|square| [Some(self.letter(square)), (square.file() == 5).then_some(separator)])
            .flatten()
            .collect()
    }

    /// The position on one line, as certificates name it.
    pub(super) fn name(self) -> String {
        format!("{} b{} r{}", self.rows('/').trim_end_matches('/'), self.blues_left, self.reds_left)
    }

    /// Why this is not a position of an unfinished game.
    pub(super) fn fault(&self) -> Option<String> {
        let (enemies, total) = (self.enemies().count_ones(), u32::from(self.blues_left + self.reds_left));
        let shown = [(self.enemy_blue, self.blues_left), (self.enemy_red, self.reds_left)];
        if enemies.max((self.blue | self.red).count_ones()) > MAX_PIECES {
            Some(format!("a side has more than {MAX_PIECES} pieces"))
        } else if enemies != total {
            Some(format!(
                "the totals make {total} enemy pieces, but the board has {enemies}; revealed pieces count too"
            ))
        } else if shown.iter().any(|&(set, total)| set.count_ones() > u32::from(total)) {
            Some("more pieces of one colour are revealed than the enemy has".to_owned())
        } else if self.blue == 0 || self.red == 0 || self.blues_left == 0 || self.reds_left == 0 {
            Some("each side needs a blue and a red piece, or the game is over".to_owned())
        } else {
            None
        }
    }
}

/// A file's content. `literal` is the line `reading: literal`, which only `purple` takes.
pub(super) struct File<'a> {
    pub position: Position,
    pub plies: u8,
    pub literal: Option<Token<'a>>,
}

pub(super) fn read(source: &Source) -> Result<File<'_>, InputError> {
    let mut lines = source.lines().peekable();
    let (mut plies, mut totals, mut literal) = (None, None, None);
    while let Some((key, value)) = lines.next_if(|line| line.text().contains(':')).and_then(|line| line.split_once(':'))
    {
        let repeated = match key.text().to_ascii_lowercase().as_str() {
            "plies" => plies.replace(value.number("the number of plies", 0..=MAX_PLIES.into())? as u8).is_some(),
            "hidden" => totals.replace((value, read_totals(value)?)).is_some(),
            "reading" if value.is("literal") => literal.replace(key).is_some(),
            "reading" => return Err(value.expected("`literal`")),
            _ => return Err(key.expected("`plies`, `hidden` or `reading`")),
        };
        if repeated {
            return Err(key.error(format!("{} is given twice", key.quoted())));
        }
    }
    let first_row = lines.peek().copied().ok_or_else(|| source.error_at_end("the file has no board"))?;
    let (totals_line, (blues_left, reds_left)) =
        totals.ok_or_else(|| first_row.expected("a line such as `hidden: b1 r2`"))?;
    let mut position = Position { blues_left, reds_left, ..Position::default() };
    let extent = read_grid(source, lines.by_ref().take(6), 6, |x, y, letter, token| {
        let set = LETTERS.iter().position(|&known| known == letter || (known, letter) == ('u', 'U'));
        match set {
            Some(set) => *position.sets()[set] |= PackedSquare((6 * y + x) as u8).bit(),
            None if letter == '.' => {}
            None => return Err(token.expected("one of . B R u b r")),
        }
        Ok(())
    })?;
    if (extent.width, extent.height) != (6, 6) {
        return Err(first_row.error("the board has six rows of six"));
    }
    if let Some(extra) = lines.next() {
        return Err(extra.error("the board has ended; a file holds one puzzle"));
    }
    position.fault().map_or(Ok(File { position, plies: plies.unwrap_or(DEFAULT_PLIES), literal }), |fault| {
        Err(totals_line.error(fault))
    })
}

/// `b1 r2`, in either order.
fn read_totals(value: Token) -> Result<(u8, u8), InputError> {
    let total = |colour: [char; 2]| match value.words().find(|word| word.text().starts_with(colour)) {
        Some(word) if value.words().count() == 2 => {
            Ok(word.slice(1..word.text().len()).number("a total", 0..=MAX_PIECES.into())? as u8)
        }
        _ => Err(value.expected("totals such as `b1 r2`")),
    };
    Ok((total(['b', 'B'])?, total(['r', 'R'])?))
}

pub(super) fn write(position: Position, plies: u8, reading: Reading) -> String {
    let reading = if reading == Reading::Literal { "reading: literal\n" } else { "" };
    format!(
        "plies: {plies}\n{reading}hidden: b{} r{}\n{}",
        position.blues_left,
        position.reds_left,
        position.rows('\n')
    )
}
