//! KIF, the usual format of composed problems. Only the diagram is read: the recorded moves are a claim, not a fact.

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};

use super::{Hand, Kind, Piece, Player, Setup, Square, Tsume};
use crate::core::{InputError, Line, Source, Token};

const SIDE: i32 = 9;
/// In the order of [`Kind::ALL`].
const PIECE_NAMES: [&str; 14] =
    ["歩", "香", "桂", "銀", "角", "飛", "金", "玉王", "と", "杏", "圭", "全", "馬", "龍竜"];
const DIGITS: &str = "一二三四五六七八九";
const MAX_IN_HAND: u32 = 99;

/// Reads the file if it is KIF, in Unicode or in Shift_JIS.
pub(super) fn read_if_kif(source: &Source) -> Option<Result<Tsume, InputError>> {
    let encoding = encoding_of(source);
    let legacy = source.decoded_as(encoding);
    let decoded = legacy.as_ref().unwrap_or(source);
    let is_kif = |line: Line<'_>| ["+---", "手合割", "手数"].iter().any(|mark| line.text().starts_with(mark));
    if !decoded.lines().any(is_kif) {
        return None;
    }
    let declaration = source.raw_lines().next().filter(|line| line.text().starts_with("#KIF"));
    let declared = declaration.and_then(|line| line.split_once('=')?.1.split_once('=')).map(|(_, name)| name);
    Some(match declared {
        Some(name) if name.is("UTF-8") && legacy.is_some() => Err(name.error("the file is not valid UTF-8")),
        _ => source.read_as(encoding, |decoded| {
            decoded.allow_comments(decoded.raw_lines().filter(|line| is_comment(*line)));
            read(decoded)
        }),
    })
}

fn is_comment(line: Line) -> bool {
    line.text().starts_with(['#', '*', '&'])
}

/// Shift_JIS, unless the file reads as UTF-8. A statistical detector would be misled by one stray byte in a comment,
/// so a damaged file is judged by characters that every KIF file has.
fn encoding_of(source: &Source) -> &'static Encoding {
    let is_legible = |line: Line| !is_comment(line) && line.text().contains(['・', '手', '玉', '歩']);
    if !source.is_damaged() || source.lines().any(is_legible) { UTF_8 } else { SHIFT_JIS }
}

fn read(source: &Source) -> Result<Tsume, InputError> {
    let mut setup = Setup::new(SIDE);
    let mut tokens = Vec::new();
    let mut ranks = 0;
    let mut holds_the_rest = None;
    for line in source.lines().take_while(|line| !line.text().starts_with("手数--")) {
        if line.text().starts_with('|') {
            if ranks == SIDE {
                return Err(line.error("the diagram has more than 9 ranks"));
            }
            read_rank(line, ranks, &mut setup.pieces, &mut tokens)?;
            ranks += 1;
        } else if let Some(player) = line.text().strip_suffix('番').and_then(player_named) {
            setup.attacker = player;
        } else if let Some((key, value)) = line.split_once('：').or_else(|| line.split_once(':'))
            && let Some(player) = key.text().strip_suffix("の持駒").and_then(player_named)
        {
            if value.text().starts_with("残り") {
                holds_the_rest = Some((player, value));
            } else {
                setup.hands[player] = read_hand(value)?;
            }
        }
    }
    match ranks {
        0 => return Err(source.error_at_end("the KIF file has no board diagram")),
        SIDE => {}
        _ => return Err(source.error_at_end(format!("the diagram has {ranks} ranks, not 9"))),
    }
    match holds_the_rest {
        Some((player, value)) if player == setup.attacker => {
            return Err(value.error("only the defender can hold the rest"));
        }
        Some(_) => setup.fill_defender_hand(),
        None => {}
    }
    Tsume::new(&setup).map_err(|illegal| {
        let at_fault = setup.pieces.iter().position(|&(square, _)| Some(square) == illegal.square());
        at_fault.map_or_else(|| source.error_at_end(illegal), |index| tokens[index].error(illegal))
    })
}

fn player_named(name: &str) -> Option<Player> {
    match name {
        "先手" | "下手" => Some(Player::Black),
        "後手" | "上手" => Some(Player::White),
        _ => None,
    }
}

fn kind_named(name: char) -> Option<Kind> {
    PIECE_NAMES.iter().position(|names| names.contains(name)).map(|index| Kind::ALL[index])
}

fn read_rank<'a>(
    line: Line<'a>,
    y: i32,
    pieces: &mut Vec<(Square, Piece)>,
    tokens: &mut Vec<Token<'a>>,
) -> Result<(), InputError> {
    let cells = line.characters().skip(1).take_while(|&(character, _)| character != '|');
    let (mut x, mut owner) = (0, Player::Black);
    for (character, token) in cells.filter(|&(character, _)| !character.is_whitespace() && character != '^') {
        if character.eq_ignore_ascii_case(&'v') {
            owner = Player::White;
            continue;
        }
        if x == SIDE {
            return Err(token.error("this rank has more than 9 squares"));
        }
        if character != '・' {
            let kind = kind_named(character).ok_or_else(|| token.expected("a piece or `・`"))?;
            pieces.push((Square::new(x, y), Piece::new(owner, kind)));
            tokens.push(token);
        }
        (x, owner) = (x + 1, Player::Black);
    }
    if x == SIDE { Ok(()) } else { Err(line.error(format!("this rank has {x} squares, not 9"))) }
}

fn read_hand(text: Token<'_>) -> Result<Hand, InputError> {
    let mut hand = Hand::default();
    if text.text() == "なし" {
        return Ok(hand);
    }
    let mut characters = text.characters().filter(|(character, _)| !character.is_whitespace()).peekable();
    while let Some((name, token)) = characters.next() {
        let kind =
            kind_named(name).filter(|&kind| kind < Kind::King).ok_or_else(|| token.expected("a piece in hand"))?;
        let numeral: String =
            std::iter::from_fn(|| characters.next_if(|&(next, _)| is_numeral(next))).map(|(next, _)| next).collect();
        let total =
            count(&numeral).and_then(|count| count.checked_add(hand[kind])).filter(|&total| total <= MAX_IN_HAND);
        hand[kind] = total.ok_or_else(|| token.end().expected(&format!("a count of at most {MAX_IN_HAND}")))?;
    }
    Ok(hand)
}

fn is_numeral(character: char) -> bool {
    character == '十' || DIGITS.contains(character) || character.is_ascii_digit()
}

/// The value of `十八`, `二` or `18`. No numeral means one.
fn count(numeral: &str) -> Option<u32> {
    let digit = |text: &str, absent| match text {
        "" => Some(absent),
        _ => (1..).zip(DIGITS.chars()).find(|&(_, digit)| text.chars().eq([digit])).map(|(value, _)| value),
    };
    match numeral.split_once('十') {
        Some((tens, ones)) => Some(10 * digit(tens, 1)? + digit(ones, 0)?),
        None => digit(numeral, 1).or_else(|| numeral.parse().ok()),
    }
}
