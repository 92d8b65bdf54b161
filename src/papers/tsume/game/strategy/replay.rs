//! Walking up and down a strategy's lines on one board.

use crate::papers::tsume::game::{Hand, Kind, Move, Played, Position};

pub(super) struct Replay {
    pub position: Position,
    pub history: Vec<Played>,
    /// The hands before each cut, with the number of plies made by then.
    cuts: Vec<(usize, [Hand; 2])>,
}

impl Replay {
    pub(super) fn new(start: &Position) -> Self {
        Self { position: start.clone(), history: Vec::new(), cuts: Vec::new() }
    }

    pub(super) fn play(&mut self, legal: Move) {
        self.history.push(self.position.make(legal));
    }

    /// Leaves the attacker only `kept`, if he holds that much, and gives the rest to the defender.
    /// A mate from there is a mate from here: the attacker has no new check and the defender loses no reply.
    #[must_use]
    pub(super) fn cut_hand(&mut self, kept: Hand) -> bool {
        let (attacker, mut hands) = (self.position.attacker(), self.position.hands);
        for kind in Kind::IN_HAND {
            let Some(spare) = hands[attacker][kind].checked_sub(kept[kind]) else { return false };
            hands[attacker][kind] -= spare;
            hands[attacker.other()][kind] += spare;
        }
        self.cuts.push((self.history.len(), std::mem::replace(&mut self.position.hands, hands)));
        true
    }

    /// Goes back until `plies` moves are left.
    pub(super) fn rewind(&mut self, plies: usize) {
        while let Some((made, hands)) = self.cuts.pop_if(|&mut (made, _)| made > plies) {
            self.position.rewind(&mut self.history, made);
            self.position.hands = hands;
        }
        self.position.rewind(&mut self.history, plies);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::papers::tsume::game::Tsume;
    use crate::testing::parse;

    #[test]
    fn a_cut_hand_comes_back_with_the_move_before_it() {
        let mut replay = Replay::new(parse::<Tsume>("4k/2G1n/R4/5/5 b Np").position());
        let whole = replay.position.hands;
        replay.play(Move::from_usi("5c5a", 5).unwrap());
        assert!(replay.cut_hand(Hand::default()));
        let cut = replay.position.hands;
        assert_ne!(cut, whole);
        replay.play(Move::from_usi("P*4a", 5).unwrap());
        for (plies, hands) in [(1, cut), (0, whole)] {
            replay.rewind(plies);
            assert_eq!(replay.position.hands, hands);
        }
    }
}
