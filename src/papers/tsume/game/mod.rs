//! Tsume-shogi on a board of any size: can the player to move force mate, giving check at every move?

mod checker;
mod csa;
mod diagram;
mod draw;
mod fingerprint;
mod generate;
mod grid;
mod kif;
mod moves;
mod options;
mod piece;
mod position;
mod puzzle;
mod rules;
mod setup;
mod sfen;
mod solver;
mod square;
mod start;
mod strategy;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub(crate) use moves::{Move, Played};
pub(crate) use piece::{Hand, Kind, Piece};
pub(crate) use position::Position;
pub use puzzle::Tsume;
pub(crate) use setup::{Illegal, MAX_SIDE, Setup};
pub use solver::MateSolver;
pub(crate) use strategy::Choice;
pub use strategy::Strategy;

use crate::core::{Answer, Error, InputError, Meter, Problem, Setting, Settings, Source, Unproven};

const ZONE: Setting = Setting::valued("zone", "K", "Promote in the far K ranks (default: a third of the board)");
const FILL_HAND: Setting = Setting::switch("fill-hand", "Give the defender every piece that is not in use");
/// A longer main line is explained by its two ends.
const MOST_PLIES_EXPLAINED: usize = 200;

impl Problem for Tsume {
    const NAME: &'static str = "tsume";
    const SUMMARY: &'static str = "Can the player to move force mate by checks alone, in shogi on an n x n board?";
    const EXTENSION: &'static str = "sfen";
    const DEFAULT_NODES: u64 = 10_000_000;
    const NODES_A_SECOND: u64 = 500_000;
    const SETTINGS: &'static [Setting] = &[ZONE, FILL_HAND];

    type Certificate = Strategy;
    type Solver = MateSolver;

    fn read(source: &Source) -> Result<Self, InputError> {
        kif::read_if_kif(source).or_else(|| csa::read_if_csa(source)).unwrap_or_else(|| sfen::read(source))
    }

    fn write(&self) -> String {
        sfen::write(&self.0.setup())
    }

    fn configure(self, settings: &Settings) -> Result<Self, Error> {
        if !settings.has(&ZONE) && !settings.has(&FILL_HAND) {
            return Ok(self);
        }
        let mut setup = self.0.setup();
        setup.zone = settings.get(&ZONE)?.unwrap_or(setup.zone);
        if settings.has(&FILL_HAND) {
            setup.fill_defender_hand();
        }
        Self::new(&setup).map_err(|illegal| Error::Usage(illegal.to_string()))
    }

    /// The side plus the number of pieces on the board.
    fn size(&self) -> u64 {
        (self.side() + self.piece_count()) as u64
    }

    fn certify(&self, strategy: &Strategy, meter: &mut Meter) -> Result<Answer, Unproven> {
        checker::check(start::Start::of(&self.0), strategy, meter)
    }

    fn explain(&self, strategy: &Strategy) -> Option<String> {
        let line = strategy.as_mate()?.legal_main_line(&self.0);
        let names = |moves: &[Move]| moves.iter().map(|played| played.usi(self.0.side())).join(" ");
        let moves = match line.len() {
            ..=MOST_PLIES_EXPLAINED => names(&line),
            plies => format!("{} ... {}", names(&line[..20]), names(&line[plies - 19..])),
        };
        let unit = if line.len() == 1 { "ply" } else { "plies" };
        Some(format!("The main line, where every legal defence counts, takes {} {unit}: {moves}", line.len()))
    }
}
