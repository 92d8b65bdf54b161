//! The reduction `hamilton-tsume`, section 3 of the tsume-shogi paper, and the chain `qbf-tsume`.
//!
//! The graph is drawn in tiles, through which the attacker chases the king. Each vertex gives him a pawn, and a merge
//! cannot be passed twice. The edge into the start holds one toll for each vertex and then the home tile, the only
//! place where the king can be mated.

mod blame;
mod board;
mod carry;
pub(crate) mod faults;
mod plan;
#[cfg(test)]
mod tests;

use self::plan::Plan;
use super::Hamilton;
use super::game::{Setup, Strategy, Tsume};
use super::tiles::read_back::Reading;
use super::tiles::{TILE_SIDE, Tile};
use crate::core::picture::Outline;
use crate::core::{Answer, Error, Evidence, Meter, Reduced, Reduction, Refusal, Setting, Settings, Solved, Unproven};
use crate::gadgets::{Gadgets, TILES};

/// Builds a tsume-shogi problem that has a mate exactly when the attacker wins on the graph.
#[derive(Clone, Debug, Default)]
pub(crate) struct HamiltonTsume {
    pub tiles: Gadgets<Tile>,
}

impl HamiltonTsume {
    /// The board of `game` with this many tolls, after `finish` has seen it.
    fn build(&self, game: &Hamilton, tolls: usize, finish: impl FnOnce(&mut Setup)) -> Result<Reduced<Tsume>, Refusal> {
        let plan = Plan::draw(game, tolls)?;
        let mut setup = board::assemble(&plan, &self.tiles)?;
        finish(&mut setup);
        setup.fill_defender_hand();
        let board =
            Tsume::new(&setup).map_err(|illegal| Refusal(format!("the tiles give no legal position: {illegal}")))?;
        Ok(Reduced::new(board, plan.part_counts()))
    }
}

impl Reduction for HamiltonTsume {
    type Source = Hamilton;
    type Target = Tsume;

    const SETTINGS: &'static [Setting] = &[TILES];

    fn name(&self) -> String {
        "hamilton-tsume".to_owned()
    }

    fn summary(&self) -> String {
        "the Hamiltonian-cycle game on a planar digraph of degree 3 to generalized tsume-shogi".to_owned()
    }

    fn configure(&self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self { tiles: self.tiles.configure(settings)? })
    }

    fn reduce(&self, game: &Hamilton) -> Result<Reduced<Tsume>, Refusal> {
        self.build(game, game.vertex_count(), |_| {})
    }

    /// Allows a drawing of 4n + 8 rows and columns, with 400 pieces a tile and a side of 9/4 the pieces.
    fn size_bound(&self, game: &Hamilton) -> u64 {
        (4 * game.vertex_count() as u64 + 8).pow(2) * 1300
    }

    fn default_cases(&self) -> u64 {
        36
    }

    fn parts(&self) -> Vec<String> {
        self.tiles.names()
    }

    fn inspect(&self, _: &Hamilton, board: &Tsume) -> Result<(), Unproven> {
        board::inspect(board.position()).map_err(Unproven::Rejected)
    }

    fn examine(&self, _: Solved<Hamilton>, board: Solved<Tsume>, _: &mut Meter) -> Result<(), Unproven> {
        let check = |strategy| board::check_homecoming(board.instance.position(), strategy);
        board.solution.certificate.and_then(Strategy::as_mate).map_or(Ok(()), check).map_err(Unproven::Rejected)
    }

    fn offers(&self, _: Evidence) -> bool {
        true
    }

    fn carry(&self, game: Solved<Hamilton>, board: &Tsume, meter: &mut Meter) -> Result<Option<Strategy>, Unproven> {
        let won = game.solution.certificate.filter(|_| game.solution.answer == Answer::Yes);
        let Some(strategy) = won else { return Ok(None) };
        let reading = Reading::of(board.position(), &self.tiles, meter)?;
        let places = reading.graph()?.places_of(game.instance, meter)?;
        carry::strategy(&reading, &places, strategy, meter).map(Some)
    }

    fn read_back(&self, game: &Hamilton, board: &Tsume, meter: &mut Meter) -> Result<Hamilton, Unproven> {
        self.tiles.prove()?;
        let reading = Reading::of(board.position(), &self.tiles, meter)?;
        reading.check_surroundings()?;
        let graph = reading.graph()?;
        graph.check_tolls()?;
        graph.places_of(game, meter)?;
        graph.game()
    }

    fn blame(&self, game: &Hamilton, board: Solved<Tsume>, meter: &mut Meter) -> Option<String> {
        let reading = Reading::of(board.instance.position(), &self.tiles, meter).ok();
        let breach = reading.and_then(|reading| blame::first_breach(&reading, board.solution.certificate));
        breach.map(|(_, words)| words).or_else(|| match self.read_back(game, board.instance, meter) {
            Err(Unproven::Rejected(cause)) => Some(cause),
            _ => None,
        })
    }

    fn outlines(&self, _: &Hamilton, board: Solved<Tsume>, meter: &mut Meter) -> Vec<Outline> {
        let Ok(reading) = Reading::of(board.instance.position(), &self.tiles, meter) else { return Vec::new() };
        let blamed = blame::first_breach(&reading, board.solution.certificate).map(|(cell, _)| cell);
        let outline = |&cell| Outline::square(reading.origin_of(cell).into(), TILE_SIDE, Some(cell) == blamed);
        reading.tiles.keys().map(outline).collect()
    }
}
