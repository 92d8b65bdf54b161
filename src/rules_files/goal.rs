//! The goal of a puzzle, such as `all $ on .`.

use itertools::Itertools;

use super::Position;
use super::alphabet::{Alphabet, FLOOR, Symbol};

const MAX_AIMS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Demand {
    /// `some $ on x`
    SomePiece,
    /// `all $ on x`
    EveryPiece,
    /// `all x on $`
    EveryMark,
}

/// One part of a goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub demand: Demand,
    pub piece: Symbol,
    pub mark: char,
}

impl Aim {
    /// The parts of a goal, which `and` joins.
    pub(super) fn parse_all(goal: &str, alphabet: &Alphabet, marks: &[char]) -> Result<Vec<Self>, String> {
        let words = goal.split_whitespace().collect_vec();
        let parts = words.split(|&word| word == "and").collect_vec();
        if parts.len() > MAX_AIMS {
            return Err(format!("the parts of the goal are past the limit of {MAX_AIMS}"));
        }
        parts.into_iter().map(|part| Self::parse(part, alphabet, marks)).collect()
    }

    fn parse(words: &[&str], alphabet: &Alphabet, marks: &[char]) -> Result<Self, String> {
        const EXPECTED: &str = "expected a goal such as `some @ on x`, `all $ on x` or `all x on $`";
        let &[how_many @ ("some" | "all"), first, "on", second] = words else { return Err(EXPECTED.to_owned()) };
        let (Ok(first), Ok(second)) = (first.parse(), second.parse()) else { return Err(EXPECTED.to_owned()) };
        let (demand, piece, mark) = if marks.contains(&first) {
            (Demand::EveryMark, second, first)
        } else {
            (Demand::EveryPiece, first, second)
        };
        match alphabet.find(piece) {
            None => Err(format!("unknown symbol `{piece}`: no move has it")),
            Some(..=FLOOR) => Err("the goal must name a piece, not the wall or the floor".to_owned()),
            Some(_) if !marks.contains(&mark) => Err(format!("unknown symbol `{mark}`: it is not among `marks`")),
            Some(piece) => Ok(Self { demand: if how_many == "all" { demand } else { Demand::SomePiece }, piece, mark }),
        }
    }
}

/// An aim on one board.
pub(super) struct Target {
    pub aim: Aim,
    pub is_marked: Vec<bool>,
    pub marks: usize,
}

/// A goal on one board. One without parts is always met.
#[derive(Default)]
pub(crate) struct Targets(pub(super) Vec<Target>);

impl Targets {
    /// `marks` has the mark of each cell.
    pub(super) fn new(aims: impl Iterator<Item = Aim>, marks: impl Iterator<Item = Option<char>> + Clone) -> Self {
        let target = |aim: Aim| {
            let is_marked = marks.clone().map(|mark| mark == Some(aim.mark)).collect_vec();
            Target { aim, marks: is_marked.iter().filter(|&&is_marked| is_marked).count(), is_marked }
        };
        Self(aims.map(target).collect())
    }

    pub(crate) fn are_met(&self, position: &Position) -> bool {
        self.0.iter().all(|Target { aim, is_marked, marks }| {
            let mut on_marks =
                position.iter().filter(|placed| placed.symbol() == aim.piece).map(|placed| is_marked[placed.cell()]);
            match aim.demand {
                Demand::SomePiece => on_marks.any(|is_on| is_on),
                Demand::EveryPiece => on_marks.all(|is_on| is_on),
                Demand::EveryMark => on_marks.filter(|&is_on| is_on).count() == *marks,
            }
        })
    }
}
