//! One side's pieces, each with the types that it can still have.
//!
//! A team is seen from its own side: square 0 is at the far left, and square 14 at the near right. Its letters are
//! always *exact*: each type of each piece occurs in some way of giving the pieces different types, one the leader.

use smallvec::SmallVec;

pub(super) type SquareIndex = u8;
/// A set of squares, one bit each.
pub(super) type Squares = u16;
/// A set of [`LEADER`], [`DIAGONAL`] and [`SIDEWAYS`].
pub(super) type Types = u8;

pub(super) const LEADER: Types = 1;
pub(super) const DIAGONAL: Types = 2;
pub(super) const SIDEWAYS: Types = 4;
/// The letter of each set of types.
pub(super) const LETTERS: [char; 8] = ['.', 'L', 'D', 'X', 'S', 'Y', 'Z', 'Q'];

/// What a move reveals in a team of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Collapse {
    /// Just what follows from the ways that remain.
    #[default]
    Exact,
    /// A type that only one piece can have is that piece's, though the taken piece might have had it.
    Eager,
}

/// The same square as the other side sees it.
pub(super) fn turned(square: SquareIndex) -> SquareIndex {
    14 - square
}

pub(super) fn is_far_row(square: SquareIndex) -> bool {
    square < 3
}

/// Four bits a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Team(u64);

/// A legal move of a team, whatever the enemy's pieces are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub from: SquareIndex,
    pub to: SquareIndex,
    pub team: Team,
}

impl Step {
    pub(super) fn reaches_goal(&self) -> bool {
        is_far_row(self.to) && self.team.at(self.to) & LEADER != 0
    }
}

impl Team {
    pub(super) fn at(self, square: SquareIndex) -> Types {
        (self.0 >> (4 * square)) as Types & 7
    }

    /// The result may not be exact.
    pub(super) fn with(self, square: SquareIndex, types: Types) -> Self {
        Self(self.0 & !(7 << (4 * square)) | u64::from(types) << (4 * square))
    }

    pub(super) fn pieces(self) -> impl Iterator<Item = (SquareIndex, Types)> + Clone {
        (0..15).map(move |square| (square, self.at(square))).filter(|&(_, types)| types != 0)
    }

    pub(super) fn count(self) -> usize {
        self.pieces().count()
    }

    pub(super) fn is_decided(self) -> bool {
        self.pieces().all(|(_, types)| types.is_power_of_two())
    }

    pub(super) fn has_leader_on_goal(self) -> bool {
        self.pieces().any(|(square, types)| is_far_row(square) && types & LEADER != 0)
    }

    pub(super) fn mirrored(self) -> Self {
        self.pieces().fold(Self::default(), |team, (square, types)| team.with(square + 2 - 2 * (square % 3), types))
    }

    /// The team with only the types that some way allows, or `None` if there is no way.
    pub(super) fn exact(self) -> Option<Self> {
        const WAYS: [[Types; 3]; 6] = [[1, 2, 4], [1, 4, 2], [2, 1, 4], [2, 4, 1], [4, 1, 2], [4, 2, 1]];
        let pieces: SmallVec<[_; 3]> = self.pieces().collect();
        let ways = WAYS.iter().filter_map(|way| way.get(..pieces.len()));
        let possible = ways
            .filter(|way| way.contains(&LEADER) && way.iter().zip(&pieces).all(|(kind, (_, types))| types & kind != 0));
        let placed = possible.map(|way| {
            way.iter().zip(&pieces).fold(Self::default(), |team, (&kind, &(square, _))| team.with(square, kind))
        });
        placed.reduce(|all, way| Self(all.0 | way.0))
    }

    pub(super) fn steps(self, collapse: Collapse) -> impl Iterator<Item = Step> {
        const DIRECTIONS: [(i8, i8, Types); 5] = [
            (0, -1, 7),
            (-1, -1, LEADER | DIAGONAL),
            (1, -1, LEADER | DIAGONAL),
            (-1, 0, LEADER | SIDEWAYS),
            (1, 0, LEADER | SIDEWAYS),
        ];
        itertools::iproduct!(self.pieces(), DIRECTIONS).filter_map(move |((from, types), (dx, dy, able))| {
            let (x, y) = ((from % 3).checked_add_signed(dx).filter(|&x| x < 3)?, (from / 3).checked_add_signed(dy)?);
            let to = Some(3 * y + x).filter(|&to| self.at(to) == 0 && types & able != 0)?;
            let team = self.with(from, 0).with(to, types & able).exact()?;
            Some(Step {
                from,
                to,
                team: if collapse == Collapse::Eager && types & able != types { team.collapsed() } else { team },
            })
        })
    }

    /// Gives a type that only one piece can have to that piece, as if no piece had been taken.
    fn collapsed(self) -> Self {
        let settle = |team: Self, kind: Types| match team
            .pieces()
            .filter(|(_, types)| types & kind != 0)
            .collect::<SmallVec<[_; 3]>>()[..]
        {
            [(square, _)] => team.with(square, kind).exact().unwrap_or(team),
            _ => team,
        };
        [DIAGONAL, SIDEWAYS].into_iter().fold(self, settle)
    }

    /// The team after the piece on `square` is taken, or `None` if that was certainly the leader.
    pub(super) fn without(self, square: SquareIndex) -> Option<Self> {
        let others = Some(self.at(square) & !LEADER).filter(|&others| others != 0)?;
        self.with(square, others).exact().map(|team| team.with(square, 0))
    }

    /// No move rules out the leader, so a piece is "D or S" only beside a certain one.
    fn can_occur(self) -> bool {
        let has = |wanted: Types| self.pieces().any(|(_, types)| types == wanted);
        self.exact() == Some(self) && (has(LEADER) || !has(DIAGONAL | SIDEWAYS))
    }

    /// Every placement of the 18 teams that can occur.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use itertools::Itertools;
        let placements = (1..=3).flat_map(|count| (0..15).combinations(count));
        let teams = placements.flat_map(|squares| {
            squares.into_iter().map(|square| (1..8).map(move |types| (square, types))).multi_cartesian_product()
        });
        teams
            .map(|pieces| pieces.into_iter().fold(Self::default(), |team, (square, types)| team.with(square, types)))
            .filter(|team| team.can_occur())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn team(pieces: &[(SquareIndex, char)]) -> Team {
        let types = |letter| LETTERS.iter().position(|&each| each == letter).unwrap() as Types;
        pieces.iter().fold(Team::default(), |team, &(square, letter)| team.with(square, types(letter)))
    }

    #[test]
    fn eager_collapse_settles_a_pair_only_after_a_move_that_reveals() {
        let after = |letter, to, collapse: &str| {
            let mut steps = team(&[(12, letter), (14, 'Q')]).steps(collapse.parse().unwrap());
            steps.find(|step| (step.from, step.to) == (12, to)).unwrap().team
        };
        assert_eq!(after('Q', 10, "exact"), team(&[(10, 'X'), (14, 'Q')]));
        assert_eq!(after('Q', 10, "eager"), team(&[(10, 'L'), (14, 'S')]));
        assert_eq!(after('Q', 13, "eager"), team(&[(13, 'L'), (14, 'D')]));
        assert_eq!(after('X', 9, "eager"), team(&[(9, 'X'), (14, 'Q')]));
    }

    #[test]
    fn a_mirror_swaps_the_outer_files() {
        assert_eq!(team(&[(3, 'L'), (7, 'D'), (14, 'S')]).mirrored(), team(&[(5, 'L'), (7, 'D'), (12, 'S')]));
    }

    #[test]
    fn a_team_is_decided_once_each_piece_has_one_type() {
        assert_eq!(['D', 'Z'].map(|letter| team(&[(3, 'L'), (7, letter)]).is_decided()), [true, false]);
    }

    #[test]
    fn a_piece_that_is_not_the_leader_occurs_only_beside_the_leader() {
        let teams = [['L', 'Z', 'Z'], ['Q', 'Q', 'Z']].map(|letters| team(&(0..).zip(letters).collect::<Vec<_>>()));
        assert_eq!(teams.map(Team::can_occur), [true, false]);
    }
}
