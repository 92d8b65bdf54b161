//! The problem `anpanman` and its solver.

use itertools::Itertools;

use super::position::{self, Position, Variant, letter_of};
use super::strategy::Strategy;
use super::{Collapse, Table, Value};
use crate::core::{
    Answer, Error, Exhausted, Goal, InputError, Meter, Problem, Setting, Settings, Solution, Solver, Source, Unproven,
};

pub(super) const GOAL: Setting = Setting::valued(
    "goal",
    "RULE",
    "Anpanman shogi: a leader on the far row wins `at-once` (default), or only where `safe`",
);
pub(super) const COLLAPSE: Setting =
    Setting::valued("collapse", "RULE", "Anpanman shogi: `exact` (default), or `eager`, which also settles a pair");

/// A position of classical or quantum Anpanman shogi: the problem `anpanman`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anpanman {
    pub(crate) position: Position,
    pub(crate) rules: Variant,
}

impl Variant {
    pub(super) fn configure(self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self {
            goal: settings.get(&GOAL)?.unwrap_or(self.goal),
            collapse: settings.get(&COLLAPSE)?.unwrap_or(self.collapse),
        })
    }
}

impl Anpanman {
    /// The values of all positions that can arise from this one.
    pub(crate) fn table(&self, meter: &mut Meter) -> Result<Table, Exhausted> {
        Table::over([self.position.mover, self.position.other], self.rules, meter)
    }

    /// The position after a move such as `A5-B4`: `None` if it is illegal, and `Some(None)` if it wins.
    pub(crate) fn after(&self, name: &str) -> Option<Option<Self>> {
        let (_, next) =
            self.position.moves(self.rules).find(|(played, _)| played.to_string().eq_ignore_ascii_case(name))?;
        Some(next.map(|position| Self { position, ..*self }))
    }
}

impl Problem for Anpanman {
    const NAME: &'static str = "anpanman";
    const SUMMARY: &'static str = "Does the side to move win this position of (quantum) Anpanman shogi?";
    const DEFAULT_NODES: u64 = 100_000_000;
    const SETTINGS: &'static [Setting] = &[GOAL, COLLAPSE];

    type Certificate = Strategy;
    type Solver = Retrograde;

    fn read(source: &Source) -> Result<Self, InputError> {
        let (mut rules, mut found, mut moves) = (Variant::default(), None, Vec::new());
        for line in source.lines() {
            if let Some(value) = line.value_of("goal") {
                rules.goal = value.text().parse().map_err(|cause| value.error(cause))?;
            } else if let Some(value) = line.value_of("collapse") {
                rules.collapse = value.text().parse().map_err(|cause| value.error(cause))?;
            } else if let Some(value) = line.value_of("moves") {
                moves.extend(value.words());
            } else if found.replace((line, Position::read(line, source)?)).is_some() {
                return Err(line.error("a second position; a file holds one"));
            }
        }
        let (line, position) = found.ok_or_else(|| source.error_at_end("the file has no position"))?;
        if position.is_finished(rules) {
            return Err(line.error("the game is over: a possible leader stands on its far row"));
        }
        moves.into_iter().try_fold(Self { position, rules }, |game, played| match game.after(played.text()) {
            Some(next) => next.ok_or_else(|| played.error("this move ends the game")),
            None => Err(played.error(format!("{} is not a legal move in `{}`", played.quoted(), game.position))),
        })
    }

    fn write(&self) -> String {
        let goal = if self.rules.goal == position::Goal::Safe { "goal: safe\n" } else { "" };
        let collapse = if self.rules.collapse == Collapse::Eager { "collapse: eager\n" } else { "" };
        format!("{goal}{collapse}{}\n", self.position)
    }

    fn configure(self, settings: &Settings) -> Result<Self, Error> {
        match self.rules.configure(settings)? {
            rules if self.position.is_finished(rules) => {
                Err(Error::Usage("under this --goal the game is already over".to_owned()))
            }
            rules => Ok(Self { rules, ..self }),
        }
    }

    fn size(&self) -> u64 {
        (self.position.mover.count() + self.position.other.count()) as u64
    }

    fn certify(&self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        strategy.check(self.position, self.rules, meter)
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        let result = strategy.winner.map_or("draw".to_owned(), |side| format!("{} wins", letter_of(side)));
        Some(format!("{result}; line: {}", strategy.line.iter().join(" ")))
    }
}

/// The built-in solver of [`Anpanman`]. It solves every position that can arise.
#[derive(Debug)]
pub struct Retrograde;

impl Solver<Anpanman> for Retrograde {
    fn solve(game: &Anpanman, _: Goal, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        game.solution_from(&game.table(meter)?, meter)
    }
}

impl Anpanman {
    /// `table` must hold this position.
    pub(super) fn solution_from(&self, table: &Table, meter: &mut Meter) -> Result<Solution<Strategy>, Exhausted> {
        let value = table.value(self.position).expect("an unfinished position is in its own table");
        let winner = match value {
            Value::Win(_) => Some(self.position.side),
            Value::Loss(_) => Some(self.position.side.other()),
            Value::Draw => None,
        };
        let mut solution = Solution::new((winner == Some(self.position.side)).into());
        solution.value = value.plies().map(u64::from);
        Ok(solution.with_certificate(Strategy::from_table(table, self.position, winner, meter)?))
    }
}
