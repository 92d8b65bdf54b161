//! The rules on one board, where a hidden piece is known only by the totals of each colour.

use smallvec::{SmallVec, smallvec};

use super::square::{ENEMY_EXITS, Move, PackedSquare, SOLVER_EXITS, Squares, each};

/// What a hidden piece may turn out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// The real game: either colour of which one is still hidden.
    Hidden,
    /// Blue if it escapes. If taken, red for as long as a red is hidden.
    Purple,
    /// Blue if it escapes, and always red if taken.
    Literal,
}

/// The reading, and which of the solver's wins count. The paper's filters and claims turn those off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub reading: Reading,
    pub wins_by_escape: bool,
    pub wins_by_capture: bool,
}

impl From<Reading> for Variant {
    fn from(reading: Reading) -> Self {
        Self { reading, wins_by_escape: true, wins_by_capture: true }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(super) blue: Squares,
    pub(super) red: Squares,
    pub(super) hidden: Squares,
    pub(super) enemy_blue: Squares,
    pub(super) enemy_red: Squares,
    /// The enemy's totals, revealed pieces included.
    pub(super) blues_left: u8,
    pub(super) reds_left: u8,
}

/// The state after a move, as the solver sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum After {
    Won,
    Lost,
    Open(Position),
}

impl After {
    pub(super) fn open(self) -> Option<Position> {
        if let Self::Open(position) = self { Some(position) } else { None }
    }
}

impl Position {
    pub(super) fn enemies(&self) -> Squares {
        self.hidden | self.enemy_blue | self.enemy_red
    }

    pub(super) fn hidden_blues(&self) -> u8 {
        self.blues_left - self.enemy_blue.count_ones() as u8
    }

    pub(super) fn hidden_reds(&self) -> u8 {
        self.reds_left.saturating_sub(self.enemy_red.count_ones() as u8)
    }

    /// Whether some hidden pieces are certainly red, which the paper rules out.
    pub(crate) fn hides_only_reds(&self) -> bool {
        self.hidden != 0 && self.hidden_blues() == 0
    }

    /// Whether no enemy piece is revealed.
    pub(crate) fn is_general(&self) -> bool {
        self.hidden == self.enemies()
    }

    /// The paper's test for a red wall: the solver's reds turned blue.
    pub(crate) fn all_blue(self) -> Self {
        Self { blue: self.blue | self.red, red: 0, ..self }
    }

    /// The position with its first hidden pieces shown as the blues, so that the rest are red.
    pub(crate) fn with_blues_revealed(self) -> Self {
        let shown = each(self.hidden).take(self.hidden_blues().into()).fold(0, |set, square| set | square.bit());
        Self { hidden: self.hidden & !shown, enemy_blue: self.enemy_blue | shown, ..self }
    }

    /// The whole position in one number.
    pub(super) fn key(&self) -> u128 {
        let planes = [self.enemies(), self.blue | self.enemy_blue, self.red | self.enemy_red];
        planes.into_iter().fold(u128::from(self.blues_left) << 4 | u128::from(self.reds_left), |key, plane| {
            key << 36 | u128::from(plane)
        })
    }

    pub(super) fn solver_moves(&self, rules: Variant) -> impl Iterator<Item = Move> + use<> {
        moves(self.blue | self.red, if rules.wins_by_escape { self.blue & SOLVER_EXITS } else { 0 })
    }

    pub(super) fn enemy_moves(&self, rules: Variant) -> impl Iterator<Item = Move> + use<> {
        let may_be_blue = if rules.reading == Reading::Hidden && self.hides_only_reds() { 0 } else { self.hidden };
        moves(self.enemies(), (self.enemy_blue | may_be_blue) & ENEMY_EXITS)
    }

    /// One result for each colour that a taken piece may show. The solver must win them all.
    pub(super) fn after_solver(&self, Move { from, to }: Move, rules: Variant) -> SmallVec<[After; 2]> {
        let Some(to) = to else { return smallvec![After::Won] };
        let mut next = *self;
        shift([&mut next.blue, &mut next.red], from, to);
        (next.hidden, next.enemy_blue, next.enemy_red) =
            (self.hidden & !to.bit(), self.enemy_blue & !to.bit(), self.enemy_red & !to.bit());
        let (may_be_blue, may_be_red) = match rules.reading {
            _ if self.enemies() & to.bit() == 0 => return smallvec![After::Open(next)],
            _ if self.hidden & to.bit() == 0 => (self.enemy_blue & to.bit() != 0, self.enemy_red & to.bit() != 0),
            Reading::Hidden => (self.hidden_blues() > 0, self.hidden_reds() > 0),
            Reading::Purple => (self.hidden_reds() == 0, self.hidden_reds() > 0),
            Reading::Literal => (false, true),
        };
        let if_red = || {
            if self.reds_left == 1 { After::Lost } else { After::Open(Self { reds_left: self.reds_left - 1, ..next }) }
        };
        let if_blue = || match self.blues_left {
            1 if rules.wins_by_capture => After::Won,
            1 => After::Lost,
            left => After::Open(Self { blues_left: left - 1, ..next }),
        };
        may_be_red.then(if_red).into_iter().chain(may_be_blue.then(if_blue)).collect()
    }

    pub(super) fn after_enemy(&self, Move { from, to }: Move) -> After {
        match to {
            None => After::Lost,
            Some(to) if self.blue == to.bit() => After::Lost,
            Some(to) if self.red == to.bit() => After::Won,
            Some(to) => {
                let mut next = Self { blue: self.blue & !to.bit(), red: self.red & !to.bit(), ..*self };
                shift([&mut next.hidden, &mut next.enemy_blue, &mut next.enemy_red], from, to);
                After::Open(next)
            }
        }
    }

    /// Tries every line of `plies` plies, with no pruning and no memory. It is the oracle of the two solvers.
    pub(crate) fn wins_by_plain_search(&self, rules: Variant, plies: u8) -> bool {
        let holds = |after: After, goes_on: &dyn Fn(Self) -> bool| match after {
            After::Open(next) => goes_on(next),
            ended => ended == After::Won,
        };
        let survives = |next: Self| {
            plies > 1
                && next
                    .enemy_moves(rules)
                    .all(|reply| holds(next.after_enemy(reply), &|last| last.wins_by_plain_search(rules, plies - 2)))
        };
        plies > 0
            && self
                .solver_moves(rules)
                .any(|played| self.after_solver(played, rules).into_iter().all(|after| holds(after, &survives)))
    }
}

fn moves(own: Squares, escaping: Squares) -> impl Iterator<Item = Move> {
    let steps =
        each(own).flat_map(move |from| each(from.neighbours() & !own).map(move |to| Move { from, to: Some(to) }));
    each(escaping).map(|from| Move { from, to: None }).chain(steps)
}

fn shift<const N: usize>(sets: [&mut Squares; N], from: PackedSquare, to: PackedSquare) {
    for set in sets.into_iter().filter(|set| **set & from.bit() != 0) {
        *set ^= from.bit() | to.bit();
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::papers::geister::game::Geister;
    use crate::testing::parse;

    fn position(totals: &str, second_row: &str) -> Position {
        parse::<Geister>(&format!("hidden: {totals}\n......\n{second_row}\n......\n.R....\n......\n..uu..")).position
    }

    #[test]
    fn the_key_tells_positions_apart_by_their_totals() {
        let start = position("b2 r2", ".uBu..");
        let totals = (1..=8).cartesian_product(1..=8);
        assert!(totals.map(|(blues_left, reds_left)| Position { blues_left, reds_left, ..start }.key()).all_unique());
    }

    #[test]
    fn a_hidden_piece_is_red_once_every_blue_is_revealed() {
        let (position, rules) = (position("b1 r3", ".uBb.."), Reading::Hidden.into());
        let capture = position.solver_moves(rules).find(|played| played.to_string() == "c2-b2").unwrap();
        assert!(matches!(position.after_solver(capture, rules)[..], [After::Open(Position { reds_left: 2, .. })]));
    }

    #[test]
    fn a_position_with_a_revealed_piece_is_not_general() {
        assert_eq!([".uBu..", ".uBb..", ".uBr.."].map(|row| position("b2 r2", row).is_general()), [true, false, false]);
    }

    #[test]
    fn reds_turned_blue_stay_on_their_squares() {
        let mixed = position("b2 r2", ".uBu..");
        let Position { blue, red, .. } = mixed.all_blue();
        assert_eq!((blue, red), (mixed.blue + mixed.red, 0));
    }
}
