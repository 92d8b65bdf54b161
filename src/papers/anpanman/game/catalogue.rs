//! Teams by number, with their moves and losses tabulated. A position is then a pair of numbers.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::position::{Goal, Position, Variant};
use super::team::{LEADER, SquareIndex, Squares, Team, turned};

pub(super) type TeamId = u16;

/// A move of a team. Its squares are in the mover's view.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub to: SquareIndex,
    pub reaches_goal: bool,
    /// `None` if the move always ends the game.
    pub team: Option<TeamId>,
}

pub(super) struct Entry {
    pub team: Team,
    pub occupied: Squares,
    pub choices: SmallVec<[Choice; 12]>,
    targets: Squares,
    goal_targets: Squares,
    /// The rest is in the enemy's view.
    pub seen_occupied: Squares,
    seen_leader: Squares,
    seen_targets: Squares,
    /// For each piece that may be other than the leader, its square and the team without it.
    pub losses: SmallVec<[(SquareIndex, TeamId); 3]>,
}

/// How a move can end the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ending {
    pub takes_leader: bool,
    pub reaches_goal: bool,
}

/// A set of teams that is closed under play.
pub(super) struct Catalogue {
    pub entries: Vec<Entry>,
    ids: FxHashMap<Team, TeamId>,
    rules: Variant,
}

impl Catalogue {
    /// `seeds` and all that can become of them.
    pub(super) fn new(seeds: impl IntoIterator<Item = Team>, rules: Variant) -> Self {
        let mut teams = Vec::new();
        let mut ids = FxHashMap::default();
        let mut id_of = |team: Team, teams: &mut Vec<Team>| {
            (rules.goal == Goal::Safe || !team.has_leader_on_goal()).then(|| {
                *ids.entry(team).or_insert_with(|| {
                    teams.push(team);
                    teams.len() as TeamId - 1
                })
            })
        };
        for seed in seeds {
            id_of(seed, &mut teams);
        }
        let mut entries = Vec::new();
        while let Some(&team) = teams.get(entries.len()) {
            let steps = team.steps(rules.collapse);
            let choices: SmallVec<[_; 12]> = steps
                .map(|step| Choice {
                    to: step.to,
                    reaches_goal: step.reaches_goal(),
                    team: id_of(step.team, &mut teams),
                })
                .collect();
            let losses = team
                .pieces()
                .filter_map(|(square, _)| Some((turned(square), id_of(team.without(square)?, &mut teams)?)))
                .collect();
            entries.push(Entry {
                team,
                occupied: set(team.pieces().map(|(square, _)| square)),
                targets: set(choices.iter().map(|choice| choice.to)),
                goal_targets: set(choices.iter().filter(|choice| choice.reaches_goal).map(|choice| choice.to)),
                seen_occupied: set(team.pieces().map(|(square, _)| turned(square))),
                seen_leader: set(team.pieces().filter(|&(_, types)| types == LEADER).map(|(square, _)| turned(square))),
                seen_targets: set(choices.iter().map(|choice| turned(choice.to))),
                choices,
                losses,
            });
        }
        Self { entries, ids, rules }
    }

    pub(super) fn id(&self, team: Team) -> Option<TeamId> {
        self.ids.get(&team).copied()
    }

    /// The mover's and the other's number.
    pub(super) fn pair(&self, position: Position) -> Option<(TeamId, TeamId)> {
        self.id(position.mover).zip(self.id(position.other))
    }

    pub(super) fn entry(&self, id: TeamId) -> &Entry {
        &self.entries[usize::from(id)]
    }

    pub(super) fn all_ids(&self) -> impl Iterator<Item = TeamId> + Clone + use<> {
        0..self.entries.len() as TeamId
    }

    /// The next position as (mover, other), or how the move wins.
    pub(super) fn play(&self, choice: Choice, other: TeamId) -> Result<(TeamId, TeamId), Ending> {
        let (enemy, target) = (self.entry(other), 1 << choice.to);
        let other = match enemy.seen_occupied & target {
            0 => other,
            _ => {
                let loss = enemy.losses.iter().find(|&&(square, _)| square == choice.to);
                loss.ok_or(Ending { takes_leader: true, reaches_goal: choice.reaches_goal })?.1
            }
        };
        let next = choice.team.filter(|_| !choice.reaches_goal || self.entry(other).seen_targets & target != 0);
        next.map(|moved| (other, moved)).ok_or(Ending { takes_leader: false, reaches_goal: true })
    }

    pub(super) fn wins_at_once(&self, mover: &Entry, other: TeamId) -> bool {
        mover.targets & self.entry(other).seen_leader != 0
            || mover.goal_targets != 0
                && (self.rules.goal == Goal::AtOnce
                    || mover.choices.iter().any(|&choice| self.play(choice, other).is_err()))
    }
}

fn set(squares: impl Iterator<Item = SquareIndex>) -> Squares {
    squares.fold(0, |set, square| set | 1 << square)
}
