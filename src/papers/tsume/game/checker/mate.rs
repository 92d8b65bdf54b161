//! Plays the lines of a mate against every legal defence.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::board::{Board, Spot, Value};
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::papers::tsume::game::start::Start;
use crate::papers::tsume::game::strategy::Line;
use crate::papers::tsume::game::{Hand, Kind, Move};
use crate::search::checker::{self, Referee};
use crate::search::{Key, Step, Turn};

pub(super) fn check(start: Start, lines: &[Line], meter: &mut Meter) -> Result<Answer, Unproven> {
    let steps = lines.iter().map(|line| Step { forced: &line.moves, branches: &line.replies }).collect_vec();
    let mut play = MateReferee {
        board: Board::new(start),
        hands: [start.attacker(), start.attacker().other()].map(|player| start.hand(player)),
        history: Vec::new(),
        lines,
        arrivals: lines.iter().flat_map(|line| &line.replies).map(|&(_, next)| next).counts(),
        positions: FxHashMap::default(),
        key: None,
    };
    checker::check(&mut play, Player::First, &steps, meter)
}

/// A position in full: how the board differs from the start, and the hands.
type Whole = (Vec<(Spot, Value)>, [Hand; 2]);

/// The attacker is `First`, whatever his colour, and his hand comes first.
struct MateReferee<'a> {
    board: Board<'a>,
    hands: [Hand; 2],
    history: Vec<(usize, [Hand; 2])>,
    lines: &'a [Line],
    /// How many replies lead to each line.
    arrivals: std::collections::HashMap<usize, usize>,
    /// Numbers the positions of the lines that several replies lead to.
    positions: FxHashMap<Whole, u64>,
    key: Option<Key>,
}

impl Referee<Move> for MateReferee<'_> {
    fn turn(&mut self, listed: &[Move], meter: &mut Meter) -> Result<Turn<Move>, Exhausted> {
        if !self.board.is_attacking() {
            return meter.tick().and(Ok(Turn::ToMove(Player::Second, self.board.replies(self.hands[1], meter)?)));
        }
        let is_affordable = |check: &Move| !matches!(*check, Move::Drop { kind, .. } if self.hands[0][kind] == 0);
        let checks = listed.iter().copied().filter(is_affordable).filter(|&check| self.board.allows(check));
        Ok(Turn::ToMove(Player::First, checks.collect()))
    }

    fn play(&mut self, legal: Move) {
        self.history.push((self.board.now(), self.hands));
        let hand = &mut self.hands[usize::from(!self.board.is_attacking())];
        if let Some((kind, change)) = self.board.play(legal) {
            hand[kind] = hand[kind].checked_add_signed(change).expect("only what is held is dropped");
        }
    }

    fn undo(&mut self) {
        if let Some((moment, hands)) = self.history.pop() {
            self.board.rewind(moment);
            self.hands = hands;
        }
    }

    fn key(&self) -> Option<Key> {
        self.key
    }

    fn name(&self, played: Move) -> String {
        played.usi(self.board.start.side())
    }

    fn enter(&mut self, number: usize) -> Result<(), String> {
        let line = &self.lines[number];
        if line.moves.len().is_multiple_of(2) {
            return Err(format!("line {number} does not end with a check"));
        }
        if let Some((_, next)) = line.replies.iter().find(|&&(_, next)| next <= number || next >= self.lines.len()) {
            return Err(format!("line {number} refers to line {next}, which is not a later line"));
        }
        // A line may give part of the attacker's hand to the defender. That adds no check and removes no reply, so a
        // mate with the smaller hand is also one with the real hand.
        for (kept, kind) in itertools::iproduct!(line.hand, Kind::IN_HAND) {
            let spare = self.hands[0][kind].checked_sub(kept[kind]);
            self.hands[1][kind] +=
                spare.ok_or_else(|| format!("the attacker does not hold the hand of line {number}"))?;
            self.hands[0][kind] = kept[kind];
        }
        self.key = self.arrivals.get(&number).is_some_and(|&count| count > 1).then(|| {
            let fresh = self.positions.len() as u64;
            [*self.positions.entry((self.board.changes(), self.hands)).or_insert(fresh), 0]
        });
        Ok(())
    }
}
