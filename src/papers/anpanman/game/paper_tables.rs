//! The boards that the paper's Tables 1 to 3 count, and its three kinds of win.

use std::collections::BTreeMap;
use std::str::FromStr;

use itertools::Itertools;

use super::catalogue::TeamId;
use super::position::{A, B};
use super::reachable::Reachable;
use super::team::{LETTERS, Team, turned};
use super::{Table, Value};
use crate::core::{Exhausted, Meter};

/// How the game ends when the winner plays any of its shortest wins and the loser anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// Every last move takes the leader, and none reaches the goal.
    Capture = 1,
    /// The reverse.
    Goal = 2,
    Both = 3,
}

impl Kind {
    pub(crate) const ALL: [(Self, &'static str); 3] =
        [(Self::Capture, "capture"), (Self::Goal, "goal"), (Self::Both, "both")];
}

impl FromStr for Kind {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        named.map(|&(kind, _)| kind).ok_or("expected `capture`, `goal` or `both`")
    }
}

/// The kinds of the decided positions of a table, worked out on demand.
pub(super) struct Kinds<'t> {
    table: &'t Table,
    /// The bits of [`Kind`], or 0 where not yet known.
    known: Vec<u8>,
}

impl<'t> Kinds<'t> {
    pub(super) fn new(table: &'t Table) -> Self {
        Self { table, known: vec![0; table.catalogue.entries.len().pow(2)] }
    }

    pub(super) fn of(&mut self, pair: (TeamId, TeamId)) -> Kind {
        [Kind::Both, Kind::Capture, Kind::Goal, Kind::Both][usize::from(self.bits(pair))]
    }

    /// Each call is on a shorter win, so the recursion ends.
    fn bits(&mut self, (mover, other): (TeamId, TeamId)) -> u8 {
        let (table, catalogue) = (self.table, &self.table.catalogue);
        let index = usize::from(other) * catalogue.entries.len() + usize::from(mover);
        if self.known[index] == 0 {
            let value = table.at((mover, other));
            for &choice in &catalogue.entry(mover).choices {
                self.known[index] |= match (catalogue.play(choice, other), value) {
                    (Err(ending), _) => u8::from(ending.takes_leader) | u8::from(ending.reaches_goal) << 1,
                    (Ok(next), Some(Value::Win(plies @ 2..))) if table.at(next) == Some(Value::Loss(plies - 1)) => {
                        self.bits(next)
                    }
                    (Ok(next), Some(Value::Loss(_))) => self.bits(next),
                    _ => 0,
                };
            }
        }
        self.known[index]
    }
}

/// The rows of Tables 2 and 3. Each leaves out the boards of the rows above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Row {
    /// B to move loses in 2.
    Final,
    /// A to move wins in 3.
    OneMove,
    /// A to move wins in 5.
    ThreeMoves,
}

impl Row {
    pub(crate) const ALL: [(Self, &'static str); 3] =
        [(Self::Final, "final"), (Self::OneMove, "1-move"), (Self::ThreeMoves, "3-move")];
}

/// A number of boards under both readings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    /// Without the team XYQ, which the paper leaves out.
    pub paper_teams: u64,
    pub all_teams: u64,
    /// Those of `paper_teams` that arise from the start with the row's side to move.
    pub reachable: u64,
}

impl Count {
    fn note(&mut self, has_xyq: bool, is_reachable: bool) {
        self.paper_teams += u64::from(!has_xyq);
        self.all_teams += 1;
        self.reachable += u64::from(!has_xyq && is_reachable);
    }
}

#[derive(Default)]
pub(crate) struct PaperTables {
    /// Table 1, by the number of pieces. A board counts as reachable with either side to move.
    pub boards: BTreeMap<usize, Count>,
    /// Tables 2 and 3, by the number of pieces.
    pub wins: BTreeMap<(usize, Row, Kind), Count>,
}

struct Placed {
    id: Option<TeamId>,
    pieces: usize,
    squares: u16,
    seen_squares: u16,
    is_decided: bool,
    is_xyq: bool,
}

impl PaperTables {
    /// `table` must be complete, and `reachable` made from it.
    pub(crate) fn new(table: &Table, reachable: &Reachable, meter: &mut Meter) -> Result<Self, Exhausted> {
        let teams = Team::all().map(|team| Placed {
            id: table.catalogue.id(team),
            pieces: team.count(),
            squares: team.pieces().map(|(square, _)| 1 << square).sum(),
            seen_squares: team.pieces().map(|(square, _)| 1 << turned(square)).sum(),
            is_decided: team.is_decided(),
            is_xyq: team.pieces().map(|(_, types)| LETTERS[usize::from(types)]).sorted().eq("QXY".chars()),
        });
        let teams = teams.collect_vec();
        let mut kinds = Kinds::new(table);
        let (mut boards, mut wins) = ([Count::default(); 7], [[[Count::default(); 4]; 3]; 7]);
        for b in &teams {
            meter.tick()?;
            for a in teams.iter().filter(|a| a.squares & b.seen_squares == 0 && !(a.is_decided && b.is_decided)) {
                let (pieces, has_xyq) = (a.pieces + b.pieces, a.is_xyq || b.is_xyq);
                let Some((a, b)) = a.id.zip(b.id) else {
                    boards[pieces].note(has_xyq, false);
                    continue;
                };
                let (with_a, with_b) = (reachable.contains(A, (a, b)), reachable.contains(B, (b, a)));
                boards[pieces].note(has_xyq, with_a || with_b);
                let (row, pair, is_reachable) = match (table.at((b, a)), table.at((a, b))) {
                    (Some(Value::Loss(2)), _) => (Row::Final, (b, a), with_b),
                    (_, Some(Value::Win(3))) => (Row::OneMove, (a, b), with_a),
                    (_, Some(Value::Win(5))) => (Row::ThreeMoves, (a, b), with_a),
                    _ => continue,
                };
                wins[pieces][row as usize][kinds.of(pair) as usize].note(has_xyq, is_reachable);
            }
        }
        let cells = itertools::iproduct!(3..=6, Row::ALL, Kind::ALL);
        Ok(Self {
            boards: (3..=6).map(|pieces| (pieces, boards[pieces])).collect(),
            wins: cells
                .map(|(pieces, (row, _), (kind, _))| ((pieces, row, kind), wins[pieces][row as usize][kind as usize]))
                .collect(),
        })
    }
}
