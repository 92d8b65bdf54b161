//! What a line outside the diagram says. Headers are free text, so one that is not understood is skipped,
//! but only if nothing in it suggests a hand or the turn.

use itertools::Itertools;

use super::words::{self, digit, holding};
use crate::core::{InputError, Line, Player, Square, Token};
use crate::papers::tsume::game::Kind;
use crate::papers::tsume::game::diagram::{Holding, numbered_square};

/// Indexed by [`Player`].
const MARKS: [&str; 2] = ["▲☗▼", "△☖▽"];
const PARTIES: [(Party, &[&str]); 4] = [
    (Party::Player(Player::BLACK), &["先手", "下手", "先手方", "sente", "black"]),
    (Party::Player(Player::WHITE), &["後手", "上手", "後手方", "gote", "white"]),
    (Party::Attacker, &["攻方", "攻め方", "詰方", "詰め方", "攻手", "攻め手", "攻側", "攻め側"]),
    (Party::Defender, &["玉方", "王方", "受方", "受け方", "受手", "受け手", "玉側", "受側", "受け側"]),
];
const HAND_WORDS: [&str; 10] =
    ["持駒", "持ち駒", "もち駒", "持ちゴマ", "持ちごま", "持ゴマ", "もちごま", "手駒", "駒台", "持驹"];
const TURN_WORDS: [&str; 7] = ["手番", "方番", "手の番", "方の番", "手から", "受先", "受け先"];
/// Headers whose value is a title or a name, even where it reads like a piece or a player.
const NAMING_HEADERS: [&str; 14] = [
    "作品名",
    "表題",
    "題名",
    "棋戦",
    "戦型",
    "分類",
    "出典",
    "発表誌",
    "掲載",
    "作者",
    "場所",
    "勝者",
    "先手省略名",
    "後手省略名",
];
const A_HAND: &str = "a hand; write it like `先手の持駒：金`";
const THE_TURN: &str = "the turn; write `先手番` or `後手番`";

/// A player, by colour or by role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Party {
    Player(Player),
    Attacker,
    Defender,
}

/// What a recorded move shows of who makes it.
#[derive(Clone, Copy)]
pub(super) enum Recorded {
    By(Player),
    From(Square),
    Drop(Kind, Square),
}

pub(super) enum Statement {
    /// A bare `持駒` names no owner.
    Hand(Option<Party>, Holding),
    /// `先手：金` may be a player called 金.
    NameLikeHand(Player),
    Turn(Player),
    Move(Recorded),
    Other,
}

impl Statement {
    pub(super) fn read(line: Line<'_>) -> Result<Self, InputError> {
        let text = line.text();
        if text.starts_with(['*', '&', '＊', '＃']) {
            return Ok(Self::Other);
        }
        let (label, value) = split_label(line);
        if let Some((at, word)) = HAND_WORDS.iter().find_map(|word| Some((label.text().find(word)?, word))) {
            // Without a colon the pieces follow the word. With one, the owner may: `持駒（先手）：金`.
            let (before, after) = (&label.text()[..at], label.slice(at + word.len()..label.text().len()));
            let owner = plain(&[before, value.map_or("", |_| after.text())].concat());
            return match party(&owner) {
                None if !owner.is_empty() => Err(unclear(line, A_HAND)),
                owner => Ok(Self::Hand(owner, holding(value.unwrap_or(after))?)),
            };
        }
        if let Some(statement) = Self::read_turn(line).transpose() {
            return statement;
        }
        if text.starts_with("手数") {
            // BOD gives the move that led to the diagram: `手数＝1 ▲７六歩 まで`.
            return Ok(text.chars().find_map(marked).map_or(Self::Other, |last| Self::Turn(last.other())));
        }
        if let Some(recorded) = recorded_move(text) {
            return Ok(Self::Move(recorded));
        }
        if TURN_WORDS.iter().any(|word| label.text().contains(word)) || has_word(label.text(), &["turn", "to move"]) {
            return Err(unclear(line, THE_TURN));
        }
        if has_word(label.text(), &["hand", "hands", "mochigoma"]) {
            return Err(unclear(line, A_HAND));
        }
        let (label, value) = value.map_or_else(|| split_first_word(line), |value| (label, value));
        Self::read_header(line, &plain(label.text()), value)
    }

    /// `後手番`, `後手の手番`, `手番：後手` and the like.
    fn read_turn(line: Line<'_>) -> Result<Option<Self>, InputError> {
        let text = plain(line.text());
        let text = text.strip_suffix("です").unwrap_or(&text);
        let labelled = text.strip_prefix("手番").or_else(|| text.strip_prefix("次手番"));
        let name = labelled.unwrap_or(text);
        let names = [name.strip_suffix('番'), name.strip_suffix("手番"), labelled];
        match names.into_iter().flatten().find_map(party) {
            Some(Party::Player(player)) => Ok(Some(Self::Turn(player))),
            Some(Party::Attacker) => Ok(Some(Self::Other)),
            Some(Party::Defender) => Err(line.error("the defender is to move, but a problem starts with a check")),
            None => Ok((labelled == Some("")).then_some(Self::Other)),
        }
    }

    /// A header whose label speaks of neither hand nor turn, though its value may.
    fn read_header(line: Line<'_>, label: &str, value: Token<'_>) -> Result<Self, InputError> {
        let hand = |text| holding(text).ok().filter(|&holding| holding != Holding::default());
        let named = plain(value.text());
        match (party(label), party(&named), hand(value)) {
            (Some(Party::Player(player)), Some(Party::Attacker), _)
            | (Some(Party::Attacker), Some(Party::Player(player)), _) => Ok(Self::Turn(player)),
            (Some(Party::Player(player)), Some(Party::Defender), _)
            | (Some(Party::Defender), Some(Party::Player(player)), _) => Ok(Self::Turn(player.other())),
            (Some(Party::Player(player)), _, Some(_)) => Ok(Self::NameLikeHand(player)),
            (Some(role), _, Some(holding)) => Ok(Self::Hand(Some(role), holding)),
            _ if NAMING_HEADERS.contains(&label) => Ok(Self::Other),
            // The line may also go on from a hand that an editor wrapped.
            _ if hand(value).or(hand(line)).is_some() || starts_with_hand(&named) => Err(unclear(line, A_HAND)),
            (None, Some(Party::Player(_)), _) => Err(unclear(line, THE_TURN)),
            _ if matches!(Self::read_turn(value), Ok(Some(Self::Turn(_)))) => Err(unclear(line, THE_TURN)),
            (Some(Party::Attacker | Party::Defender), ..)
                if value.text().starts_with(|it| words::kind(it).is_some()) =>
            {
                Err(unclear(line, A_HAND))
            }
            _ => Ok(Self::Other),
        }
    }
}

/// Whether a text beside the diagram may give a hand or the turn.
pub(super) fn may_matter(text: &str) -> bool {
    HAND_WORDS.iter().chain(&TURN_WORDS).any(|word| text.contains(word))
        || text.contains(|it| words::kind(it).is_some())
}

/// As in `先手：持駒 金`, once it is [`plain`].
fn starts_with_hand(value: &str) -> bool {
    let pieces = HAND_WORDS.iter().find_map(|word| value.strip_prefix(word));
    pieces.is_some_and(|pieces| pieces.starts_with(|it| it == '残' || words::kind(it).is_some()))
}

fn unclear(line: Line<'_>, advice: &str) -> InputError {
    line.error(format!("{} may give {advice}, or start the line with `#`", line.quoted()))
}

fn split_label(line: Line<'_>) -> (Token<'_>, Option<Token<'_>>) {
    let colon = line.text().chars().find(|it| matches!(it, '：' | ':' | '＝' | '='));
    colon.and_then(|colon| line.split_once(colon)).map_or((line, None), |(label, value)| (label, Some(value)))
}

/// The first word or the mark that starts it, and the rest.
fn split_first_word(line: Line<'_>) -> (Token<'_>, Token<'_>) {
    let text = line.text();
    let mark = text.chars().next().filter(|&first| marked(first).is_some());
    let end = mark.map(char::len_utf8).or_else(|| text.find(char::is_whitespace)).unwrap_or(text.len());
    (line.slice(0..end), line.slice(end..text.len()))
}

/// The text without spaces, punctuation and `の`, in lower case.
fn plain(text: &str) -> String {
    let is_kept = |it: &char| (it.is_alphanumeric() || marked(*it).is_some()) && *it != 'の';
    text.chars().filter(is_kept).map(|it| it.to_ascii_lowercase()).collect()
}

fn has_word(text: &str, words: &[&str]) -> bool {
    let spaced = format!(" {} ", text.split(|it: char| !it.is_ascii_alphabetic()).join(" ").to_ascii_lowercase());
    words.iter().any(|word| spaced.contains(&format!(" {word} ")))
}

fn marked(mark: char) -> Option<Player> {
    Player::BOTH.into_iter().find(|&player| MARKS[player].contains(mark))
}

/// `後手`, `△` or `△後手`.
fn party(name: &str) -> Option<Party> {
    let word = name.trim_start_matches(|it| marked(it).is_some());
    match word {
        "" => name.chars().next().and_then(marked).map(Party::Player),
        _ => PARTIES.iter().find(|(_, names)| names.contains(&word)).map(|&(party, _)| party),
    }
}

/// KIF's `1 ５八金(47)` and `1 ５二金打`, or KI2's `△５八金`.
fn recorded_move(text: &str) -> Option<Recorded> {
    let numbered = text.split_once(char::is_whitespace).filter(|(number, _)| number.chars().all(char::is_numeric));
    let written = numbered.map_or(text, |(_, written)| written);
    let characters = written.chars().filter(|it| !it.is_whitespace()).take(12).collect_vec();
    let square = |file, rank| numbered_square(digit(file)?, digit(rank)?);
    let origin = characters.windows(4).find_map(|window| match *window {
        ['(' | '（', file, rank, ')' | '）'] => square(file, rank),
        _ => None,
    });
    match characters[..] {
        [mark, next, ..] if marked(mark).is_some() && (next == '同' || digit(next).is_some()) => {
            marked(mark).map(Recorded::By)
        }
        _ if numbered.is_none() => None,
        _ if origin.is_some() => origin.map(Recorded::From),
        [file, rank, name, ..] => {
            Some(Recorded::Drop(words::kind(name).filter(|&kind| kind < Kind::King)?, square(file, rank)?))
        }
        _ => None,
    }
}
