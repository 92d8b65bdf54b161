//! SFEN for a board of any size, with an optional first line `zone: K`, and USI's `position ... moves ...`.

use std::fmt::Write;

use super::setup::{MAX_IN_HAND, MAX_PIECES, MAX_SIDE, default_zone};
use super::{Hand, Illegal, Kind, Move, Piece, Position, Setup, Tsume};
use crate::core::{InputError, Player, Source, Square, Token};

const HAND_ORDER: [Kind; 7] =
    [Kind::Rook, Kind::Bishop, Kind::Gold, Kind::Silver, Kind::Knight, Kind::Lance, Kind::Pawn];
/// The position at the start of a game, which USI calls `startpos`.
const OPENING: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -";
const MAX_MOVES: usize = 1_000_000;

pub(super) fn opening() -> Setup {
    read(&Source::new("startpos", OPENING)).expect("the opening position is legal").position().setup()
}

pub(super) fn read(source: &Source) -> Result<Tsume, InputError> {
    let mut lines = source.lines().peekable();
    let zone = lines.next_if(|line| line.value_of("zone").is_some()).and_then(|line| line.value_of("zone"));
    let line = lines.next().ok_or_else(|| source.error_at_end("the file has no position"))?;
    let mut words = line.words().peekable();
    words.next_if(|word| word.is("position"));
    words.next_if(|word| word.is("sfen"));
    let mut field = |what: &str| words.next().ok_or_else(|| line.end().expected(what));

    let board = field("a board")?;
    let (mut setup, turn) = if board.is("startpos") { (opening(), board) } else { read_fields(board, field)? };
    if let Some(number) = words.next_if(|word| !word.is("moves")) {
        number.number("the move number", 0..=u64::MAX)?;
    }
    if let Some(zone) = zone {
        setup.zone = zone.number("the depth of the promotion zone", 0..=setup.side as u64)? as i32;
    }
    let begins_moves = |line: &Token<'_>| line.words().next().is_some_and(|word| word.is("moves"));
    if let (None, Some(extra)) = (words.peek(), lines.peek().filter(|line| !begins_moves(line))) {
        return Err(extra.expected("the end of the file after one position"));
    }
    let moves = move_list(words.chain(lines.flat_map(Token::words)))?;

    let side = setup.side;
    let blame = |illegal: Illegal| {
        let at_fault = |square, _, token: Token<'_>| match illegal.square() {
            Some(faulty) if faulty == square => Err(token.error(illegal)),
            _ => Ok(()),
        };
        read_board(board, side, at_fault).err().unwrap_or_else(|| turn.error(illegal))
    };
    let Some(last) = moves.last() else { return Tsume::new(&setup).map_err(blame) };
    // Whoever is to move after the last move attacks, so only the other player needs a king.
    let first_mover = setup.attacker;
    if moves.len() % 2 == 1 {
        setup.attacker = first_mover.other();
    }
    let mut position = Position::for_any_play(&setup, first_mover).map_err(blame)?;
    (1..).zip(&moves).try_for_each(|(number, &word)| play(&mut position, number, word))?;
    Tsume::new(&position.setup()).map_err(|illegal| last.error(illegal))
}

/// The board and the two fields after it. Gives the token of the turn too.
fn read_fields<'a>(
    board: Token<'a>,
    mut field: impl FnMut(&str) -> Result<Token<'a>, InputError>,
) -> Result<(Setup, Token<'a>), InputError> {
    let side = board.text().bytes().filter(|&byte| byte == b'/').count() + 1;
    if side > MAX_SIDE as usize {
        return Err(board.error(Illegal::Side(side as i32)));
    }
    let mut setup = Setup::new(side as i32);
    read_board(board, setup.side, |square, piece, token| {
        setup.pieces.push((square, piece));
        if setup.pieces.len() > MAX_PIECES { Err(token.error(Illegal::TooManyPieces)) } else { Ok(()) }
    })?;
    let turn = field("`b` or `w` for the player to move")?;
    setup.attacker = match turn.text() {
        "b" | "B" => Player::BLACK,
        "w" | "W" => Player::WHITE,
        _ => return Err(turn.expected("`b` or `w` for the player to move")),
    };
    setup.hands = read_hands(field("the pieces in hand, or `-`")?)?;
    Ok((setup, turn))
}

/// The words after `moves`, without a last one that only ends the game.
fn move_list<'a>(mut words: impl Iterator<Item = Token<'a>>) -> Result<Vec<Token<'a>>, InputError> {
    if let Some(extra) = words.next().filter(|word| !word.is("moves")) {
        return Err(extra.expected("`moves` or the end of the position"));
    }
    let mut moves: Vec<_> = words.take(MAX_MOVES + 1).collect();
    if let Some(extra) = moves.get(MAX_MOVES) {
        return Err(extra.error(format!("the moves are past the limit of {MAX_MOVES}")));
    }
    moves.pop_if(|word| word.is("resign") || word.is("win"));
    Ok(moves)
}

fn play(position: &mut Position, number: usize, word: Token<'_>) -> Result<(), InputError> {
    let played = Move::from_usi(word.text(), position.side())
        .ok_or_else(|| word.expected("a move on this board, such as `7g7f`, `2c2b+` or `G*5b`"))?;
    if !position.is_legal(played) {
        return Err(word.error(format!(
            "move {number}, {}, is not legal for {}",
            word.quoted(),
            position.turn().colour()
        )));
    }
    position.make(played);
    Ok(())
}

fn read_board<'a>(
    board: Token<'a>,
    side: i32,
    mut place: impl FnMut(Square, Piece, Token<'a>) -> Result<(), InputError>,
) -> Result<(), InputError> {
    for (y, rank) in (0..).zip(board.split('/')) {
        let mut x = 0;
        let mut rest = rank;
        while !rest.text().is_empty() && x <= side {
            if let Some(run) = strip_digits(&mut rest) {
                x += run.number("a run of empty squares", 1..=MAX_SIDE as u64)? as i32;
            } else {
                let token = rest;
                let piece = strip_piece(&mut rest)?;
                place(Square::new(x, y), piece, token)?;
                x += 1;
            }
        }
        if x != side {
            let count = if rest.text().is_empty() { x.to_string() } else { format!("more than {side}") };
            return Err(rank.error(format!("rank {} has {count} squares, but the board has {side} ranks", y + 1)));
        }
    }
    Ok(())
}

pub(super) fn read_hands(mut rest: Token<'_>) -> Result<[Hand; 2], InputError> {
    let mut hands = [Hand::default(); 2];
    if rest.text() == "-" {
        return Ok(hands);
    }
    while !rest.text().is_empty() {
        let token = rest;
        let count = strip_digits(&mut rest).map_or(Ok(1), |count| count.number("a count", 0..=MAX_IN_HAND.into()))?;
        let piece = strip_piece(&mut rest)?;
        if piece.kind >= Kind::King {
            return Err(token.error("a hand cannot hold a king or a promoted piece"));
        }
        hands[piece.owner][piece.kind] += count as u32;
        if hands[piece.owner][piece.kind] > MAX_IN_HAND {
            return Err(token.error(Illegal::HandTooLarge));
        }
    }
    Ok(hands)
}

fn strip<'a>(rest: &mut Token<'a>, bytes: usize) -> Token<'a> {
    let head = rest.slice(0..bytes);
    *rest = rest.slice(bytes..rest.text().len());
    head
}

fn strip_digits<'a>(rest: &mut Token<'a>) -> Option<Token<'a>> {
    let digits = rest.text().bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| strip(rest, digits))
}

fn strip_piece(rest: &mut Token<'_>) -> Result<Piece, InputError> {
    let sign = rest.text().starts_with('+').then(|| strip(rest, 1));
    let letter = rest.text().chars().next();
    let token = strip(rest, letter.map_or(0, char::len_utf8));
    let piece = letter.and_then(Piece::from_letter).ok_or_else(|| token.expected("a piece's letter"))?;
    let Some(sign) = sign else { return Ok(piece) };
    let kind = piece.kind.promoted().ok_or_else(|| sign.error(format!("a {} cannot promote", piece.kind.name())))?;
    Ok(Piece { kind, ..piece })
}

/// The setup's pieces must be in reading order.
pub(super) fn write(setup: &Setup) -> String {
    let mut text = String::new();
    if setup.zone != default_zone(setup.side) {
        text = format!("zone: {}\n", setup.zone);
    }
    let empty_rank = setup.side.to_string();
    let mut pieces = setup.pieces.iter().peekable();
    for y in 0..setup.side {
        let mut x = 0;
        while let Some((square, piece)) = pieces.next_if(|(square, _)| square.y == y) {
            write_number_above(&mut text, square.x - x, 0);
            write!(text, "{piece}").expect("a string takes any text");
            x = square.x + 1;
        }
        match x {
            0 => text.push_str(&empty_rank),
            _ => write_number_above(&mut text, setup.side - x, 0),
        }
        text.push(if y + 1 < setup.side { '/' } else { ' ' });
    }
    let turn = if setup.attacker == Player::BLACK { 'b' } else { 'w' };
    text + &format!("{turn} {} 1\n", write_hands(setup.hands))
}

pub(super) fn write_hands(hands: [Hand; 2]) -> String {
    let text = Player::BOTH.map(|player| write_hand(player, hands[player])).concat();
    if text.is_empty() { "-".into() } else { text }
}

pub(super) fn write_hand(player: Player, hand: Hand) -> String {
    let mut text = String::new();
    for kind in HAND_ORDER.into_iter().filter(|&kind| hand[kind] > 0) {
        write_number_above(&mut text, hand[kind] as i32, 1);
        text += &Piece::new(player, kind).to_string();
    }
    text
}

fn write_number_above(text: &mut String, number: i32, implied: i32) {
    if number > implied {
        write!(text, "{number}").expect("a string takes any text");
    }
}
