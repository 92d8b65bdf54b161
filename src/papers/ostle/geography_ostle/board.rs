//! Lays the tiles of a plan on a board.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::frame::Frame;
use super::plan::{Placement, Plan};
use crate::core::{Refusal, Square};
use crate::gadgets::Gadgets;
use crate::layout;
use crate::papers::ostle::game::{Cell, MAX_SIDE, MAX_THINGS, Ostle};
use crate::papers::ostle::tiles::{Pattern, Symmetry, Tile};

pub(super) fn lay(plan: &Plan, tiles: &Gadgets<Tile>, frame: Frame, is_padded: bool) -> Result<Ostle, Refusal> {
    let key = |tile: &Placement| (tile.role, tile.entries.clone(), tile.exits.clone());
    let mut oriented = FxHashMap::default();
    for tile in plan.tiles.iter().unique_by(|tile| key(tile)) {
        oriented.insert(key(tile), orient(tiles.get(tile.role.name()), tile)?.occupied().collect_vec());
    }
    let fixtures = frame.fixtures().collect_vec();
    let placed = plan.tiles.iter().map(|tile| (frame.corner(tile.place), &oriented[&key(tile)][..]));
    let mut cells = layout::assemble([(Square::new(0, 0), &fixtures[..])].into_iter().chain(placed), MAX_THINGS)?;
    let side = if is_padded { pad(&mut cells, frame, plan)? } else { frame.side(plan.columns, plan.rows) };
    Ostle::of_cells((side, side), frame.points, cells)
}

/// The tile's cells, turned so that its entries and exits are where the placement has them.
fn orient(tile: &Tile, Placement { role, entries, exits, .. }: &Placement) -> Result<Pattern, Refusal> {
    let fits = |symmetry: &Symmetry| {
        let wanted = |port: usize| if port < entries.len() { entries } else { exits };
        tile.ports.len() == entries.len() + exits.len()
            && tile.ports.iter().enumerate().all(|(port, &side)| wanted(port).contains(&symmetry.side(side)))
    };
    let symmetry = Symmetry::all().find(fits).ok_or_else(|| {
        let (name, wanted) = (role.name(), entries.iter().chain(exits).join(""));
        Refusal(format!("no turn or reflection of the tile {name} has the ports {wanted}"))
    })?;
    Ok(tile.pattern.laid(symmetry))
}

/// Adds pieces until each colour has n, and returns n, the board's side. They fill places in a row below the tiles,
/// one colour to a place. That keeps them off the edge and apart, where they cannot make a threat.
fn pad(cells: &mut Vec<(Square, Cell)>, frame: Frame, plan: &Plan) -> Result<usize, Refusal> {
    let counts = [Cell::BLACK, Cell::WHITE].map(|colour| (colour, count(cells, colour)));
    // A place takes up 22 columns and holds 361 pieces, so with room for two there is room for all.
    let side = counts.iter().map(|&(_, count)| count).fold(frame.side(plan.columns.max(2), plan.rows + 1), usize::max);
    if side > MAX_SIDE {
        return Err(Refusal(format!("the padded board's side of {side} is past the limit of {MAX_SIDE}")));
    }
    for (parity, (colour, count)) in (0..).zip(counts) {
        let corners = (parity..).step_by(2).map(|column| frame.corner((column, plan.rows as i64)));
        let room = corners.flat_map(|corner| Pattern::inner_points().map(move |point| corner.offset(point.x, point.y)));
        cells.extend(room.take(side - count).map(|point| (point, colour)));
    }
    Ok(side)
}

pub(super) fn count(cells: &[(Square, Cell)], wanted: Cell) -> usize {
    cells.iter().filter(|&&(_, cell)| cell == wanted).count()
}
