//! Ostle on a board of any size, with any number of holes, played to any number of points.

mod board;
mod draw;
mod format;
mod generate;
mod rules;
mod solver;
mod start;
mod strategy;
#[cfg(test)]
mod tests;

pub(crate) use board::{Cell, MAX_SIDE, Move};
pub(crate) use draw::draw_cells;
use itertools::Itertools;
pub(crate) use rules::Position;
pub use solver::OstleSolver;
pub(crate) use solver::race_options;
pub use start::Ostle;
pub(crate) use start::{CORNER_TRAP, MAX_POINTS, MAX_THINGS, POINTS, points_in};
pub use strategy::Strategy;

use crate::core::{Answer, Error, InputError, Meter, Problem, Setting, Settings, Source, Unproven};

impl Problem for Ostle {
    const NAME: &'static str = "ostle";
    const SUMMARY: &'static str = "Can Black, moving first, force a win in this Ostle position?";
    const DEFAULT_NODES: u64 = 50_000_000;
    const NODES_A_SECOND: u64 = 500_000;
    const SETTINGS: &'static [Setting] = &[POINTS];

    type Certificate = Strategy;
    type Solver = OstleSolver;

    fn read(source: &Source) -> Result<Self, InputError> {
        format::read(source)
    }

    fn write(&self) -> String {
        format::write(self)
    }

    fn configure(self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self { points: points_in(settings)?.unwrap_or(self.points), ..self })
    }

    /// The longer side.
    fn size(&self) -> u64 {
        self.width.max(self.height) as u64
    }

    fn certify(&self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        strategy.check(self, meter)
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        const SHOWN: usize = 12;
        let result = if strategy.black_wins { "Black wins" } else { "White wins or holds the draw" };
        let line = strategy.main_line();
        let shown = line.iter().take(SHOWN).join("; ");
        Some(match line.len() {
            0 => format!("{result}: Black has no move that does not lose at once"),
            1..=SHOWN => format!("{result}; main line: {shown}"),
            plies => format!("{result}; main line of {plies} plies: {shown}; ..."),
        })
    }
}
