//! KIF, the usual format of composed problems, and its kin KI2 and BOD.
//! The problem is the diagram. The recorded moves are a claim, and tell only whose turn it is.

mod statement;
mod words;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use self::statement::{Party, Recorded, Statement};
use super::diagram::{Diagram, Holding, SIDE};
use super::{Kind, Move, Piece, Position, Tsume};
use crate::core::{InputError, Line, Player, Source, Square};

const DIFFERENT_HANDS: &str = "an earlier line gives this player another hand";

/// Reads the file if it is KIF, in Unicode or in Shift_JIS.
pub(super) fn read_if_kif(source: &Source) -> Option<Result<Tsume, InputError>> {
    let is_kif = |line: Line<'_>| ["+---", "手合割", "手数"].iter().any(|mark| line.text().starts_with(mark));
    // A comment may have been pasted in from a file in another encoding.
    let lines = source.bytes().unwrap_or_default().split_inclusive(|byte| b"\r\n".contains(byte));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&lines.filter(|line| !b"#*&".contains(&line[0])).flatten().copied().collect::<Vec<_>>(), true);
    let encoding = detector.guess(Some(b"jp"), Utf8Detection::Allow);
    source.read_as(encoding, |decoded| decoded.lines().any(is_kif).then(|| read(decoded)))
}

fn read(source: &Source) -> Result<Tsume, InputError> {
    let mut record = Record::default();
    source.lines().try_for_each(|line| record.read(line))?;
    match record.ranks {
        0 => Err(source.error_at_end("the KIF file has no board diagram")),
        SIDE => record.problem(source, record.attacker(source)?),
        ranks => Err(source.error_at_end(format!("the diagram has {ranks} ranks, not 9"))),
    }
}

#[derive(Default)]
struct Record<'a> {
    diagram: Diagram<'a>,
    ranks: i32,
    hands: Vec<HandLine<'a>>,
    /// For each player, a line such as `先手：金`, which gives either his name or his hand.
    names_like_hands: [Option<Line<'a>>; 2],
    turn: Option<Player>,
    has_moves: bool,
    /// The first recorded move, if it is a drop that does not say whose it is.
    first_drop: Option<(Kind, Square, Line<'a>)>,
}

struct HandLine<'a> {
    owner: Option<Party>,
    holding: Holding,
    /// Whose hand belongs where it stands: White's above the diagram, and Black's below.
    seat: Player,
    line: Line<'a>,
}

impl<'a> Record<'a> {
    fn read(&mut self, line: Line<'a>) -> Result<(), InputError> {
        if line.text().starts_with('|') {
            return self.read_rank(line);
        }
        match Statement::read(line)? {
            Statement::Hand(owner, holding) => {
                let seat = if self.ranks == 0 { Player::WHITE } else { Player::BLACK };
                match self.hands.iter().find(|earlier| (earlier.owner, earlier.seat) == (owner, seat)) {
                    Some(earlier) if earlier.holding != holding => return Err(line.error(DIFFERENT_HANDS)),
                    Some(_) => {}
                    None => self.hands.push(HandLine { owner, holding, seat, line }),
                }
            }
            Statement::NameLikeHand(player) => self.names_like_hands[player] = Some(line),
            Statement::Turn(player) => self.set_turn(player, line)?,
            Statement::Move(recorded) if self.ranks == SIDE && !self.has_moves => {
                self.has_moves = true;
                self.read_first_move(recorded, line)?;
            }
            Statement::Move(_) | Statement::Other => {}
        }
        Ok(())
    }

    fn read_rank(&mut self, line: Line<'a>) -> Result<(), InputError> {
        if self.ranks == SIDE {
            return Err(
                line.error("the diagram has more than 9 ranks, or a second one starts; a file holds one problem")
            );
        }
        let cells = line.slice(1..line.text().len());
        let (cells, margin) = cells.split_once('|').unwrap_or((cells, cells.end()));
        let (mut x, mut owner) = (0, Player::BLACK);
        for (character, token) in cells.characters().filter(|&(it, _)| !it.is_whitespace() && it != '^') {
            if character.eq_ignore_ascii_case(&'v') {
                owner = Player::WHITE;
                continue;
            }
            if x == SIDE {
                return Err(token.error("this rank has more than 9 squares"));
            }
            if character != '・' {
                let kind = words::kind(character).ok_or_else(|| token.expected("a piece or `・`"))?;
                self.diagram.place(Square::new(x, self.ranks), Piece::new(owner, kind), token)?;
            }
            (x, owner) = (x + 1, Player::BLACK);
        }
        self.ranks += 1;
        if x != SIDE {
            Err(line.error(format!("this rank has {x} squares, not 9")))
        } else if statement::may_matter(margin.text()) {
            Err(margin.error("this may give a hand or the turn; put it on a line of its own"))
        } else {
            Ok(())
        }
    }

    fn set_turn(&mut self, player: Player, line: Line<'a>) -> Result<(), InputError> {
        match self.turn.replace(player) {
            Some(earlier) if earlier != player => Err(line.error(format!(
                "this line has {} move first, but an earlier one has {}",
                player.colour(),
                earlier.colour()
            ))),
            _ => Ok(()),
        }
    }

    fn read_first_move(&mut self, recorded: Recorded, line: Line<'a>) -> Result<(), InputError> {
        let mover = match recorded {
            Recorded::By(player) => Some(player),
            Recorded::From(square) => self.diagram.piece_at(square).map(|piece| piece.owner),
            Recorded::Drop(kind, to) => {
                self.first_drop = Some((kind, to, line));
                None
            }
        };
        mover.map_or(Ok(()), |player| self.set_turn(player, line))
    }

    /// Black, unless the file shows that White is to move.
    fn attacker(&self, source: &Source) -> Result<Player, InputError> {
        let (None, Some((kind, to, line))) = (self.turn, self.first_drop) else {
            return Ok(self.turn.unwrap_or(Player::BLACK));
        };
        let drop = Move::Drop { kind, to };
        let able = |judge: fn(&mut Position, Move) -> bool| {
            Player::BOTH.map(|player| self.problem(source, player).is_ok_and(|mut tsume| judge(&mut tsume.0, drop)))
        };
        match (able(Position::is_legal_check), able(Position::is_legal)) {
            ([false, true], _) => Ok(Player::WHITE),
            (_, [false, true]) => Err(line.error("only White can make this move, but no line says 後手番 or 先手番")),
            _ => Ok(Player::BLACK),
        }
    }

    fn problem(&self, source: &Source, attacker: Player) -> Result<Tsume, InputError> {
        let mut hands = [None; 2];
        for hand in &self.hands {
            let owner = self.owner(hand, attacker)?;
            if hands[owner].replace(hand.holding).is_some_and(|earlier| earlier != hand.holding) {
                return Err(hand.line.error(DIFFERENT_HANDS));
            }
            if owner == attacker && hand.holding == Holding::TheRest {
                return Err(hand.line.error("only the defender can hold the rest"));
            }
        }
        let unstated = Player::BOTH.into_iter().filter(|&player| hands[player].is_none());
        if let Some(line) = unstated.filter_map(|player| self.names_like_hands[player]).next() {
            return Err(line.error("this may be a name or a hand; add a line 先手の持駒 or 後手の持駒 for this player"));
        }
        self.diagram.problem(source, attacker, hands.map(Option::unwrap_or_default))
    }

    fn owner(&self, hand: &HandLine<'_>, attacker: Player) -> Result<Player, InputError> {
        // Some programs write 攻方 for Black whoever is to move, so with White to move the file must bear the role out.
        let either_could_attack = Player::BOTH.iter().all(|&player| self.diagram.has(Piece::new(player, Kind::King)));
        let is_clear = |owner| attacker == Player::BLACK || owner == hand.seat || !either_could_attack;
        let owner = match hand.owner {
            Some(Party::Player(player)) => Some(player),
            Some(Party::Attacker) => Some(attacker).filter(|&owner| is_clear(owner)),
            Some(Party::Defender) => Some(attacker.other()).filter(|&owner| is_clear(owner)),
            // A bare 持駒 is the attacker's by one custom, and goes by its seat by another.
            None => Some(attacker).filter(|&owner| owner == hand.seat),
        };
        owner.ok_or_else(|| hand.line.error("it is unclear whose hand this is; label it 先手の持駒 or 後手の持駒"))
    }
}
