//! Reads a finished board back into tiles and then a skeleton. It sees the cells and the tile set, and no plan.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::GeographyOstle;
use super::frame::{Frame, MARGIN};
use super::skeleton::{Joint, Skeleton};
use crate::core::grid::Side;
use crate::core::picture::Point;
use crate::core::{Meter, Unproven};
use crate::gadgets::Gadgets;
use crate::gadgets::ostle::{Pattern, Role, SIDE, Symmetry, Tile};
use crate::games::ostle::Ostle;

/// Reading this many cells costs one node.
const CELLS_A_NODE: usize = 64;

/// A recognised tile, with the sides of its ports in their order.
#[derive(Clone)]
struct Found {
    role: Role,
    ports: SmallVec<[Side; 3]>,
}

impl GeographyOstle {
    pub(super) fn skeleton_on(&self, board: &Ostle, meter: &mut Meter) -> Result<Skeleton, Unproven> {
        trace_wires(&self.recognise(board, meter)?, meter)
    }

    /// Accounts for every piece and hole: it is a fixture of the frame, or lies in a place that holds exactly a tile.
    fn recognise(&self, board: &Ostle, meter: &mut Meter) -> Result<FxHashMap<Point, Found>, Unproven> {
        // The contracts are proved for the built-in ports, whatever a user's file calls them.
        static BUILT_IN: LazyLock<Gadgets<Tile>> = LazyLock::new(Gadgets::default);
        let known: FxHashMap<Pattern, Found> = iproduct!(Role::ALL, Symmetry::all())
            .map(|(role, symmetry)| {
                let ports = BUILT_IN.get(role.name()).ports.iter().map(|&side| symmetry.side(side)).collect();
                (self.tiles.get(role.name()).pattern.laid(symmetry), Found { role, ports })
            })
            .collect();
        let frame = Frame { points: board.points() };
        let mut fixtures: BTreeSet<_> = frame.fixtures().collect();
        let located = board.cells().iter().map(|&(point, cell)| (frame.locate(point), point, cell));
        let mut found = FxHashMap::default();
        for (_, cells) in &located.chunk_by(|(location, ..)| location.map(|((_, row), _)| row)) {
            let mut patterns: BTreeMap<Point, Pattern> = BTreeMap::new();
            for (index, (location, point, cell)) in cells.enumerate() {
                meter.charge(index.is_multiple_of(CELLS_A_NODE).into())?;
                match location {
                    Some((place, within)) => patterns.entry(place).or_insert(Pattern::EMPTY)[within] = cell,
                    None if fixtures.remove(&(point, cell)) => {}
                    None => return Err(Unproven::Rejected(format!("a stray `{}` stands at {point}", cell.symbol()))),
                }
            }
            for (place, pattern) in patterns {
                let (corner, (width, height)) = (frame.corner(place), board.extent());
                if corner.x + SIDE + MARGIN > width as i32 || corner.y + SIDE + MARGIN > height as i32 {
                    return Err(Unproven::Rejected(format!("the place at {corner} is too near the edge")));
                }
                match known.get(&pattern) {
                    Some(tile) => _ = found.insert(place, tile.clone()),
                    None if self.padded && pattern.is_padding() => {}
                    None => {
                        return Err(Unproven::Rejected(format!("the cells from {corner} on are no tile of the set")));
                    }
                }
            }
        }
        match fixtures.first() {
            Some((point, cell)) => Err(Unproven::Rejected(format!("`{}` is missing at {point}", cell.symbol()))),
            None => Ok(found),
        }
    }
}

/// Follows every exit from the start. Each must meet an entry, and each entry of each tile must be met.
fn trace_wires(tiles: &FxHashMap<Point, Found>, meter: &mut Meter) -> Result<Skeleton, Unproven> {
    let starts = tiles.iter().filter(|(_, tile)| tile.role == Role::Start).map(|(&place, _)| place);
    let start = starts.exactly_one().map_err(|all| Unproven::Rejected(format!("{} tiles are starts", all.count())))?;
    let mut arrivals: FxHashMap<Point, usize> = FxHashMap::default();
    let mut numbers = FxHashMap::default();
    let mut places = vec![start];
    let mut joints = Vec::new();
    while let Some(&place) = places.get(joints.len()) {
        let Found { role, ports } = &tiles[&place];
        let mut next = SmallVec::new();
        for &exit in ports.iter().skip(role.entries()) {
            let (mut at, mut leaving) = (place, exit);
            loop {
                meter.tick()?;
                let loose =
                    || Unproven::Rejected(format!("the exit {leaving} of the tile in place {at:?} meets no entry"));
                let tile = tiles.get(&leaving.of(at)).ok_or_else(loose)?;
                let port = tile.ports.iter().position(|&side| side == leaving.opposite());
                let port = port.filter(|&port| port < tile.role.entries() || tile.role.is_wire()).ok_or_else(loose)?;
                if !tiles[&at].role.may_touch(tile.role) {
                    let name = tile.role.name();
                    return Err(Unproven::Rejected(format!("the tile in place {at:?} must not touch {name}")));
                }
                at = leaving.of(at);
                *arrivals.entry(at).or_default() += 1;
                match tile.ports[..] {
                    [first, second] if tile.role.is_wire() => leaving = if port == 0 { second } else { first },
                    _ => break,
                }
            }
            next.push(*numbers.entry(at).or_insert_with(|| {
                places.push(at);
                places.len() - 1
            }));
        }
        joints.push(Joint { role: *role, next });
    }
    let unmet = tiles.iter().filter(|(place, tile)| arrivals.get(place).copied().unwrap_or(0) != tile.role.entries());
    match unmet.map(|(place, tile)| (place, tile.role.name())).min() {
        Some((place, name)) => {
            Err(Unproven::Rejected(format!("no wire leads to an entry of {name} in place {place:?}")))
        }
        None => Ok(Skeleton { joints }),
    }
}
