//! A mate as a table of lines.

use itertools::Itertools;

use super::Escape;
use crate::papers::tsume::game::{Hand, Move, Position};

/// The winner's way to play: the attacker's mate against every legal defence, or the defender's escape from every check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// The board's side, without which moves have no names.
    pub(in crate::papers::tsume::game) side: i32,
    /// A mate starts with the first line. An escape has none.
    pub(in crate::papers::tsume::game) lines: Vec<Line>,
    pub(in crate::papers::tsume::game) escape: Option<Escape>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::papers::tsume::game) struct Line {
    /// All that the attacker needs in hand, if the line serves several hands. The defender gets the rest.
    pub hand: Option<Hand>,
    /// Check, only reply, check, and so on, ending with a check.
    pub moves: Vec<Move>,
    /// Every reply to the last check, sorted, with the later line that answers it. None at all means mate.
    pub replies: Vec<(Move, usize)>,
}

impl Strategy {
    pub(in crate::papers::tsume::game) fn escaping(start: &Position, escape: Escape) -> Self {
        Self { side: start.side(), lines: Vec::new(), escape: Some(escape) }
    }

    /// Itself, if it is the attacker's.
    pub(crate) fn as_mate(&self) -> Option<&Self> {
        self.escape.is_none().then_some(self)
    }

    /// The longest path through the lines of a valid strategy. It is legal play unless a line names a hand.
    pub(crate) fn main_line(&self) -> Vec<Move> {
        self.longest_path(|_| true)
    }

    /// The main line without the drops that the defender could make only with the attacker's spare pieces.
    pub(in crate::papers::tsume::game) fn legal_main_line(&self, start: &Position) -> Vec<Move> {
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
