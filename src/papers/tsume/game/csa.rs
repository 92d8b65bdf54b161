//! CSA, the format of computer shogi. As in KIF, the problem is the position before the recorded moves.
//!
//! The crate `csa` does not serve: it refuses trimmed rows and commas in comments, and gives no place for an error.

use super::diagram::{Diagram, Holding, MAX_IN_HAND, SIDE, numbered_square};
use super::{Hand, Kind, Piece, Tsume, sfen};
use crate::core::{InputError, Line, Player, Source, Square, Token};

/// In the order of [`Kind::ALL`].
const PIECE_NAMES: [&str; 14] = ["FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];
/// What stands for a square when a piece is in hand.
const IN_HAND: &str = "00";

pub(super) fn read_if_csa(source: &Source) -> Option<Result<Tsume, InputError>> {
    let is_csa = |statement: Token<'_>| match statement.text().as_bytes() {
        [b'V', b'0'..=b'9', ..] => true,
        // An SFEN may start in the same way, but has ranks.
        _ => is_placement(statement.text()) && !statement.text().contains('/'),
    };
    source.lines().flat_map(statements).any(is_csa).then(|| read(source))
}

fn read(source: &Source) -> Result<Tsume, InputError> {
    let mut record = Record::default();
    let mut statements = source.lines().flat_map(statements);
    while let Some(statement) = statements.next() {
        if statement.text() != "/" {
            record.read(statement)?;
        } else if statements.next().is_some() {
            return Err(statement.error("a second game starts here; a file holds one problem"));
        }
    }
    record.finish(source)
}

fn is_placement(text: &str) -> bool {
    matches!(text.as_bytes(), [b'P', b'1'..=b'9' | b'I' | b'+' | b'-', ..])
}

/// The parts of a line between commas, without comments, names and other notes.
fn statements(line: Line<'_>) -> impl Iterator<Item = Token<'_>> {
    let (mut in_note, mut in_comment) = (false, false);
    line.split(',').filter_map(move |part| {
        let text = part.text();
        // A name may hold commas and apostrophes, so it goes on until something that bears on the position.
        in_note = ["N+", "N-", "$"].iter().any(|mark| text.starts_with(mark))
            || in_note && !(is_placement(text) || matches!(text, "+" | "-" | "/"));
        if in_note || in_comment {
            return None;
        }
        let commented = part.split_once('\'');
        in_comment = commented.is_some();
        Some(commented.map_or(part, |(before, _)| before)).filter(|statement| !statement.text().is_empty())
    })
}

#[derive(Default)]
struct Record<'a> {
    diagram: Diagram<'a>,
    has_rank: [bool; SIDE as usize],
    hands: [Hand; 2],
    /// Who has `00AL`.
    holds_the_rest: Option<Player>,
    turn: Option<Player>,
    first_move: Option<Token<'a>>,
}

impl<'a> Record<'a> {
    fn read(&mut self, statement: Token<'a>) -> Result<(), InputError> {
        let after = |bytes| statement.slice(bytes..statement.text().len());
        match *statement.text().as_bytes() {
            [b'V' | b'T', b'0'..=b'9', ..] | [b'%', ..] => Ok(()),
            [b'P', ..] if self.first_move.is_some() => {
                Err(statement.error("a position after the moves; a file holds one problem"))
            }
            [b'P', b'I', ..] => self.read_opening(statement, after(2)),
            [b'P', rank @ b'1'..=b'9', ..] => self.read_rank(statement, i32::from(rank - b'1'), after(2)),
            [b'P', sign @ (b'+' | b'-'), ..] => self.read_pieces(signed(sign), after(2)),
            [sign @ (b'+' | b'-')] => match self.turn.replace(signed(sign)) {
                None => Ok(()),
                Some(_) => Err(statement.error("the turn is given twice; a file holds one problem")),
            },
            [sign @ (b'+' | b'-'), b'0'..=b'9', ..] => self.read_move(statement, signed(sign)),
            _ => Err(statement.expected("a CSA statement, or `'` before a comment")),
        }
    }

    /// `PI`, and the pieces that a handicap takes away.
    fn read_opening(&mut self, statement: Token<'a>, mut rest: Token<'a>) -> Result<(), InputError> {
        (0..SIDE).try_for_each(|y| self.begin_rank(statement, y))?;
        sfen::opening().pieces.into_iter().try_for_each(|(at, piece)| self.diagram.place(at, piece, statement))?;
        while let Some(place) = next_field(&mut rest, 2) {
            let (square, kind) = (square(place)?, kind(name_field(&mut rest))?);
            if self.diagram.piece_at(square).is_none_or(|piece| piece.kind != kind) {
                return Err(place.error(format!("there is no such piece on {} to take away", place.quoted())));
            }
            self.diagram.clear(square);
        }
        Ok(())
    }

    fn begin_rank(&mut self, statement: Token<'a>, y: i32) -> Result<(), InputError> {
        match std::mem::replace(&mut self.has_rank[y as usize], true) {
            true => Err(statement.error(format!("rank {} is given twice; a file holds one problem", y + 1))),
            false => Ok(()),
        }
    }

    /// Squares are counted, not measured, since editors trim and squeeze the spaces round `*`.
    fn read_rank(&mut self, statement: Token<'a>, y: i32, mut rest: Token<'a>) -> Result<(), InputError> {
        self.begin_rank(statement, y)?;
        let mut x = 0;
        while let Some(mark) = next_field(&mut rest, 1) {
            if x == SIDE {
                return Err(mark.error("this rank has more than 9 squares"));
            }
            match *mark.text().as_bytes() {
                [b'*'] => {}
                [sign @ (b'+' | b'-')] => {
                    let piece = Piece::new(signed(sign), kind(name_field(&mut rest))?);
                    self.diagram.place(Square::new(x, y), piece, mark)?;
                }
                _ => return Err(mark.expected("`*` or a piece such as `+FU`")),
            }
            x += 1;
        }
        if x == SIDE { Ok(()) } else { Err(statement.error(format!("this rank has {x} squares, not 9"))) }
    }

    /// The pieces after `P+` or `P-`.
    fn read_pieces(&mut self, owner: Player, mut rest: Token<'a>) -> Result<(), InputError> {
        while let Some(place) = next_field(&mut rest, 2) {
            let name = name_field(&mut rest);
            if place.text() != IN_HAND {
                self.diagram.place(square(place)?, Piece::new(owner, kind(name)?), place)?;
            } else if name.is("AL") {
                if self.holds_the_rest.replace(owner) == Some(owner.other()) {
                    return Err(name.error("only one player can hold the rest"));
                }
            } else {
                let (hand, kind) = (&mut self.hands[owner], kind(name)?);
                if kind >= Kind::King {
                    return Err(name.error("a hand cannot hold a king or a promoted piece"));
                }
                hand[kind] += 1;
                if hand[kind] > MAX_IN_HAND {
                    return Err(name.error(format!("a hand is past the limit of {MAX_IN_HAND} pieces of one kind")));
                }
            }
        }
        Ok(())
    }

    /// The first move says whose turn it is. No move is played.
    fn read_move(&mut self, statement: Token<'a>, mover: Player) -> Result<(), InputError> {
        if self.first_move.is_none() && *self.turn.get_or_insert(mover) != mover {
            return Err(
                statement.error(format!("the first move is {}'s, but it is the other player's turn", mover.colour()))
            );
        }
        self.first_move.get_or_insert(statement);
        Ok(())
    }

    fn finish(self, source: &Source) -> Result<Tsume, InputError> {
        if let Some(y) = self.has_rank.iter().position(|has| !has).filter(|_| self.has_rank.contains(&true)) {
            return Err(source.error_at_end(format!("the board has no rank `P{}`", y + 1)));
        }
        let attacker = self.turn.ok_or_else(|| source.error_at_end("no line `+` or `-` says who is to move"))?;
        if let Some(first_move) = self.first_move.filter(|_| self.is_opening()) {
            return Err(first_move.error(
                "this is a whole game, and recorded moves are not played; \
                 save the position to solve, or give it as `position startpos moves ...`",
            ));
        }
        let mut hands = self.hands.map(Holding::Pieces);
        if let Some(player) = self.holds_the_rest {
            hands[player] = Holding::TheRest;
        }
        self.diagram.problem(source, attacker, hands)
    }

    /// Whether no move has been made yet. A handicap takes only White's pieces.
    fn is_opening(&self) -> bool {
        let mut black = sfen::opening().pieces.into_iter().filter(|(_, piece)| piece.owner == Player::BLACK);
        self.hands == [Hand::default(); 2] && black.all(|(at, piece)| self.diagram.piece_at(at) == Some(piece))
    }
}

fn signed(sign: u8) -> Player {
    if sign == b'+' { Player::BLACK } else { Player::WHITE }
}

/// Takes up to `width` characters off `rest`, after any white space.
fn next_field<'a>(rest: &mut Token<'a>, width: usize) -> Option<Token<'a>> {
    let text = rest.text();
    let start = text.len() - text.trim_start().len();
    let end = start + text[start..].chars().take(width).map(char::len_utf8).sum::<usize>();
    let field = rest.slice(start..end);
    *rest = rest.slice(end..text.len());
    (start < end).then_some(field)
}

fn name_field<'a>(rest: &mut Token<'a>) -> Token<'a> {
    next_field(rest, 2).unwrap_or(*rest)
}

fn kind(name: Token<'_>) -> Result<Kind, InputError> {
    let index = PIECE_NAMES.iter().position(|known| name.is(known));
    index.map(|index| Kind::ALL[index]).ok_or_else(|| name.expected("a piece's name such as `FU`"))
}

fn square(place: Token<'_>) -> Result<Square, InputError> {
    let number = place.text().parse::<u32>().ok();
    number.and_then(|number| numbered_square(number / 10, number % 10)).ok_or_else(|| place.expected("a square"))
}
