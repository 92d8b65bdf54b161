//! KIF's names for pieces, numbers and hands.

use crate::core::{InputError, Token};
use crate::papers::tsume::game::diagram::{Holding, MAX_IN_HAND};
use crate::papers::tsume::game::{Hand, Kind};

/// In the order of [`Kind::ALL`].
const PIECE_NAMES: [&str; 14] =
    ["歩", "香", "桂", "銀", "角", "飛", "金", "玉王", "と", "杏", "圭", "全", "馬", "龍竜"];
const DIGITS: [&str; 3] = ["〇一二三四五六七八九", "０１２３４５６７８９", "0123456789"];
const NOTHING: [&str; 7] = ["なし", "ナシ", "無し", "無", "ない", "-", "none"];
/// `残り全部` and its variants: the first part, and then any of each of the others.
const THE_REST: [&[&str]; 4] =
    [&["残り", "残", "のこり"], &["の"], &["駒"], &["全部", "全て", "すべて", "ぜんぶ", "全駒"]];
/// What may stand between and round the pieces of a hand, as in `金×2、歩三枚`.
const FILLERS: &str = "、，,・。×枚";

pub(super) fn kind(name: char) -> Option<Kind> {
    PIECE_NAMES.iter().position(|names| names.contains(name)).map(|index| Kind::ALL[index])
}

pub(super) fn digit(character: char) -> Option<u32> {
    DIGITS.iter().find_map(|digits| digits.chars().position(|digit| digit == character)).map(|value| value as u32)
}

/// Where a text stops being a hand, and what was expected there. Most texts that are tried are no hands,
/// so this is not yet an [`InputError`], which is costly to make.
pub(super) enum NoHand<'a> {
    Piece(Token<'a>),
    Count(Token<'a>),
}

impl From<NoHand<'_>> for InputError {
    fn from(fault: NoHand<'_>) -> Self {
        match fault {
            NoHand::Piece(token) => token.expected("a piece in hand"),
            NoHand::Count(token) => token.expected(&format!("a count of at most {MAX_IN_HAND}")),
        }
    }
}

pub(super) fn holding(text: Token<'_>) -> Result<Holding, NoHand<'_>> {
    let characters = || text.characters().filter(|&(it, _)| !it.is_whitespace() && !FILLERS.contains(it));
    let phrase: String = characters().map(|(character, _)| character).take(20).collect();
    if NOTHING.iter().any(|word| word.eq_ignore_ascii_case(&phrase)) {
        return Ok(Holding::default());
    }
    if is_the_rest(&phrase) {
        return Ok(Holding::TheRest);
    }
    let mut hand = Hand::default();
    let mut characters = characters().peekable();
    while let Some((name, token)) = characters.next() {
        let kind = kind(name).filter(|&kind| kind < Kind::King).ok_or(NoHand::Piece(token))?;
        let numeral = std::iter::from_fn(|| characters.next_if(|&(next, _)| next == '十' || digit(next).is_some()));
        let numeral: Vec<_> = numeral.map(|(character, _)| character).take(4).collect();
        let total = count(&numeral).map(|count| count + hand[kind]).filter(|&total| total <= MAX_IN_HAND);
        hand[kind] = total.ok_or(NoHand::Count(token.end()))?;
    }
    Ok(Holding::Pieces(hand))
}

fn is_the_rest(phrase: &str) -> bool {
    fn strip<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
        words.iter().find_map(|word| text.strip_prefix(word))
    }
    let [first, others @ ..] = THE_REST;
    strip(phrase, first)
        .is_some_and(|tail| others.iter().fold(tail, |tail, words| strip(tail, words).unwrap_or(tail)).is_empty())
}

/// The value of `十八`, `二`, `18` or `１８`. No numeral means one.
fn count(numeral: &[char]) -> Option<u32> {
    match *numeral {
        [] => Some(1),
        ['十'] => Some(10),
        ['十', ones] => Some(10 + digit(ones)?),
        [ones] => digit(ones),
        [tens, '十'] => Some(10 * digit(tens)?),
        [tens, '十', ones] => Some(10 * digit(tens)? + digit(ones)?),
        [tens, ones] if !DIGITS[0].contains(tens) => Some(10 * digit(tens)? + digit(ones)?),
        _ => None,
    }
}
