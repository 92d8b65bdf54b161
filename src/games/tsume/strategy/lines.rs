//! A mate as a table of lines, and the plain rules that check it.

use itertools::Itertools;

use super::replay::Replay;
use crate::core::{Answer, Exhausted, Meter, Player, Unproven};
use crate::games::tsume::{Hand, Move, Position};
use crate::search::checker::{Referee, check};
use crate::search::{Key, Step, Turn};

/// The attacker's strategy against every legal defence, as a table of lines. Play starts with the first line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// The board's side, without which moves have no names.
    pub(in crate::games::tsume) side: i32,
    pub(in crate::games::tsume) lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::games::tsume) struct Line {
    /// All that the attacker needs in hand, if the line serves several hands. The defender gets the rest.
    pub(super) hand: Option<Hand>,
    /// Check, only reply, check, and so on, ending with a check.
    pub(super) moves: Vec<Move>,
    /// Every reply to the last check, sorted, with the later line that answers it. None at all means mate.
    pub(super) replies: Vec<(Move, usize)>,
}

impl Strategy {
    pub(in crate::games::tsume) fn check(&self, start: &Position, meter: &mut Meter) -> Result<Answer, Unproven> {
        if self.side != start.side() {
            return Err(Unproven::rejected(format!("it is for a board of side {}", self.side)));
        }
        let steps = self.lines.iter().map(|line| Step { forced: &line.moves, branches: &line.replies }).collect_vec();
        check(&mut Play { replay: Replay::new(start), lines: &self.lines }, Player::First, &steps, meter)
    }

    /// The longest path through the lines of a valid strategy. It is legal play unless a line names a hand.
    pub(crate) fn main_line(&self) -> Vec<Move> {
        self.longest_path(|_| true)
    }

    /// The main line without the drops that the defender could make only with the attacker's spare pieces.
    pub(in crate::games::tsume) fn legal_main_line(&self, start: &Position) -> Vec<Move> {
        let mut position = start.clone();
        self.longest_path(|next| position.is_legal(next).then(|| position.make(next)).is_some())
    }

    /// Follows the longest lines as far as `play` takes their moves.
    fn longest_path(&self, mut play: impl FnMut(Move) -> bool) -> Vec<Move> {
        let mut plies = vec![0; self.lines.len()];
        for (number, line) in self.lines.iter().enumerate().rev() {
            let longest = line.replies.iter().filter_map(|&(_, next)| plies.get(next)).max();
            plies[number] = line.moves.len() + longest.map_or(0, |plies| plies + 1);
        }
        let mut path = Vec::new();
        let mut extend = |next: Move| play(next).then(|| path.push(next)).is_some();
        let mut number = 0;
        while let Some(line) = self.lines.get(number)
            && line.moves.iter().all(|&next| extend(next))
        {
            let mut replies = line.replies.iter().sorted_by_key(|&&(_, next)| plies.get(next)).rev();
            let Some(&(_, next)) = replies.find(|&&(reply, next)| next > number && extend(reply)) else { break };
            number = next;
        }
        path
    }
}

/// The attacker is `First`, whatever his colour.
struct Play<'a> {
    replay: Replay,
    lines: &'a [Line],
}

impl Referee<Move> for Play<'_> {
    fn turn(&mut self, listed: &[Move], meter: &mut Meter) -> Result<Turn<Move>, Exhausted> {
        let position = &mut self.replay.position;
        Ok(if position.turn() == position.attacker() {
            Turn::ToMove(Player::First, listed.iter().copied().filter(|&each| position.is_legal_check(each)).collect())
        } else {
            Turn::ToMove(Player::Second, position.options(meter)?)
        })
    }

    fn play(&mut self, legal: Move) {
        self.replay.play(legal);
    }

    fn undo(&mut self) {
        self.replay.rewind(self.replay.history.len() - 1);
    }

    fn key(&self) -> Option<Key> {
        let fingerprint = self.replay.position.fingerprint();
        Some([fingerprint as u64, (fingerprint >> 64) as u64])
    }

    fn name(&self, played: Move) -> String {
        played.usi(self.replay.position.side())
    }

    fn enter(&mut self, number: usize) -> Result<(), String> {
        let line = &self.lines[number];
        if line.moves.len().is_multiple_of(2) {
            Err(format!("line {number} does not end with a check"))
        } else if let Some((_, next)) =
            line.replies.iter().find(|&&(_, next)| next <= number || next >= self.lines.len())
        {
            Err(format!("line {number} refers to line {next}, which is not a later line"))
        } else if line.hand.is_some_and(|hand| !self.replay.cut_hand(hand)) {
            Err(format!("the attacker does not hold the hand of line {number}"))
        } else {
            Ok(())
        }
    }
}
