//! Planar bipartite Geography of degree 3 to Ostle.
//!
//! White can score in the corner in two moves, so Black must threaten on every move and White must parry. The one
//! hole is the token: threats drive it along wires, and a tile for each branching, merge and dead end gives the choice
//! or the loss to the vertex's owner. For k points, islands first bring both players to k-1 (Theorem 2). Padding gives
//! each colour n pieces on an n x n board (Theorem 3).

mod blame;
mod board;
pub(crate) mod faults;
mod frame;
mod plan;
mod skeleton;
#[cfg(test)]
mod tests;

use frame::Frame;
use itertools::Itertools;
use plan::Plan;

use super::game::{Cell, Ostle, POINTS, points_in};
use super::tiles::{SIDE, Tile, read_back};
use crate::core::picture::{Outline, Point};
use crate::core::{Error, Evidence, Meter, Reduced, Reduction, Refusal, Setting, Settings, Solved, Unproven};
use crate::gadgets::{Gadgets, TILES};
use crate::problems::geography::Geography;

const PADDED: Setting = Setting::switch("padded", "Ostle: give each colour n pieces on an n x n board");
/// A column or row of the drawing holds a joint or a bend. A vertex gives at most 1.5 edges, each with one joint
/// at its head, perhaps a wire tile between, and at most four bends.
const PLACES_A_VERTEX: usize = 9;

#[derive(Clone, Debug)]
pub(crate) struct GeographyOstle {
    pub tiles: Gadgets<Tile>,
    frame: Frame,
    padded: bool,
}

impl Default for GeographyOstle {
    fn default() -> Self {
        Self::new(Gadgets::default())
    }
}

impl GeographyOstle {
    pub(crate) fn new(tiles: Gadgets<Tile>) -> Self {
        Self { tiles, frame: Frame { points: 1 }, padded: false }
    }

    fn culprit(&self, plan: &Plan, target: Solved<Ostle>, meter: &mut Meter) -> Option<(Point, String)> {
        blame::blame(plan, self.frame, target.instance, target.solution.certificate?, meter)
    }
}

impl Reduction for GeographyOstle {
    type Source = Geography;
    type Target = Ostle;

    const SETTINGS: &'static [Setting] = &[POINTS, PADDED, TILES];

    fn name(&self) -> String {
        "geography-ostle".into()
    }

    fn summary(&self) -> String {
        "planar bipartite geography of degree 3 to Ostle, by tiles that carry one hole".into()
    }

    fn configure(&self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self {
            tiles: self.tiles.configure(settings)?,
            frame: Frame { points: points_in(settings)?.unwrap_or(self.frame.points) },
            padded: self.padded || settings.has(&PADDED),
        })
    }

    fn reduce(&self, source: &Geography) -> Result<Reduced<Ostle>, Refusal> {
        let plan = Plan::of(source)?;
        let counts = plan.tiles.iter().counts_by(|tile| tile.role);
        let parts = counts.into_iter().map(|(role, count)| (role.name().to_owned(), count as u64)).collect();
        Ok(Reduced::new(board::lay(&plan, &self.tiles, self.frame, self.padded)?, parts))
    }

    /// The side is linear in the graph. Padding makes it the number of pieces of a colour, if that is more.
    fn size_bound(&self, source: &Geography) -> u64 {
        let places = PLACES_A_VERTEX * source.vertex_count();
        let side = self.frame.side(places, places) as u64;
        if self.padded { side + (places as u64 * SIDE as u64).pow(2) } else { side }
    }

    fn default_cases(&self) -> u64 {
        132
    }

    fn parts(&self) -> Vec<String> {
        self.tiles.names()
    }

    fn inspect(&self, _source: &Geography, target: &Ostle) -> Result<(), Unproven> {
        let (width, height) = target.extent();
        let [black, white] = [Cell::BLACK, Cell::WHITE].map(|colour| board::count(target.cells(), colour));
        if width != height || target.points() != self.frame.points || self.padded && [black, white] != [width; 2] {
            return Err(Unproven::Rejected(format!(
                "the board is {width} x {height} with {black} black and {white} white pieces, to {} points",
                target.points()
            )));
        }
        Ok(())
    }

    fn offers(&self, evidence: Evidence) -> bool {
        matches!(evidence, Evidence::Solved | Evidence::Composed)
    }

    fn read_back(&self, source: &Geography, target: &Ostle, meter: &mut Meter) -> Result<Geography, Unproven> {
        self.tiles.prove()?;
        read_back::game_on(target, (&self.tiles, self.padded), source, meter)
    }

    fn blame(&self, source: &Geography, target: Solved<Ostle>, meter: &mut Meter) -> Option<String> {
        self.culprit(&Plan::of(source).ok()?, target, meter).map(|(_, words)| words)
    }

    fn outlines(&self, source: &Geography, target: Solved<Ostle>, meter: &mut Meter) -> Vec<Outline> {
        let Ok(plan) = Plan::of(source) else { return Vec::new() };
        let blamed = self.culprit(&plan, target, meter).map(|(place, _)| place);
        let outline = |place| Outline::square(self.frame.corner(place).into(), SIDE, Some(place) == blamed);
        plan.tiles.iter().map(|tile| outline(tile.place)).collect()
    }
}
