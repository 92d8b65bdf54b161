//! Reads a finished board back into tiles and then a graph. It sees the cells and the tile set, and uses none of the
//! builder's code: it says again what surrounds the tiles, so that a slip on either side shows.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::core::isomorphism::{self, Coloured};
use crate::core::{Meter, Point, Side, Square, Unproven};
use crate::gadgets::Gadgets;
use crate::papers::ostle::game::{CORNER_TRAP, Cell, Ostle};
use crate::papers::ostle::tiles::{PITCH, Pattern, Role, SIDE, Symmetry, Tile};
use crate::problems::geography::Geography;

/// The empty cells that the contracts need between a tile and the edge.
const CLEARANCE: i32 = 5;
/// Reading this many cells costs one node.
const CELLS_A_NODE: usize = 64;

/// A recognised tile, with the sides of its ports in their order.
#[derive(Clone)]
struct Found {
    role: Role,
    ports: SmallVec<[Side; 3]>,
}

/// The game that the board plays, if it is `source` up to the lengths of the wires.
pub(crate) fn game_on(
    board: &Ostle,
    (tiles, is_padded): (&Gadgets<Tile>, bool),
    source: &Geography,
    meter: &mut Meter,
) -> Result<Geography, Unproven> {
    let found = trace_wires(&recognise(board, tiles, is_padded, meter)?, meter)?;
    match isomorphism::find(&outline(source), &outline(&found), meter)? {
        Some(_) => Ok(found),
        None => Err(Unproven::rejected("the graph on the board is not the graph that went in")),
    }
}

/// The trap, and two islands for each point but the last; and the top left cell of the tiles, which lie below those.
fn surroundings(points: u32) -> (BTreeSet<(Square, Cell)>, Square) {
    let islands = iproduct!(1..=2 * (points as i32 - 1), (0..).zip([Cell::Hole, Cell::BLACK, Cell::WHITE, Cell::Hole]));
    let islands = islands.map(|(island, (x, cell))| (Square::new(10 * island + x, 4), cell));
    (islands.chain(CORNER_TRAP).collect(), Square::new(CLEARANCE, CLEARANCE + if points > 1 { 8 } else { 0 }))
}

/// Accounts for every piece and hole: it belongs to the surroundings, or lies in a place that holds exactly a tile.
fn recognise(
    board: &Ostle,
    tiles: &Gadgets<Tile>,
    is_padded: bool,
    meter: &mut Meter,
) -> Result<FxHashMap<Point, Found>, Unproven> {
    // The contracts are proved for the built-in ports, whatever a user's file calls them.
    static BUILT_IN: LazyLock<Gadgets<Tile>> = LazyLock::new(Gadgets::default);
    let known: FxHashMap<Pattern, Found> = iproduct!(Role::ALL, Symmetry::all())
        .map(|(role, symmetry)| {
            let ports = BUILT_IN.get(role.name()).ports.iter().map(|&side| symmetry.side(side)).collect();
            (tiles.get(role.name()).pattern.laid(symmetry), Found { role, ports })
        })
        .collect();
    let ((mut fixtures, origin), (width, height)) = (surroundings(board.points()), board.extent());
    let mut found = FxHashMap::default();
    for (row, cells) in &board.cells().iter().chunk_by(|(point, _)| (point.y - origin.y).div_euclid(PITCH)) {
        let mut patterns = BTreeMap::new();
        for (index, &(point, cell)) in cells.enumerate() {
            meter.charge(index.is_multiple_of(CELLS_A_NODE).into())?;
            let (x, y) = point - origin;
            if x.min(y) >= 0 && (x % PITCH).max(y % PITCH) < SIDE {
                patterns.entry(x / PITCH).or_insert(Pattern::EMPTY)[Square::new(x % PITCH, y % PITCH)] = cell;
            } else if !fixtures.remove(&(point, cell)) {
                return Err(Unproven::Rejected(format!("a stray `{}` stands at {point}", cell.symbol())));
            }
        }
        for (column, pattern) in patterns {
            let corner = origin.offset(PITCH * column, PITCH * row);
            if corner.x + SIDE + CLEARANCE > width as i32 || corner.y + SIDE + CLEARANCE > height as i32 {
                return Err(Unproven::Rejected(format!("the place at {corner} is too near the edge")));
            }
            match known.get(&pattern) {
                Some(tile) => _ = found.insert((column.into(), row.into()), tile.clone()),
                None if is_padded && pattern.is_padding() => {}
                None => return Err(Unproven::Rejected(format!("the cells from {corner} on are no tile of the set"))),
            }
        }
    }
    match fixtures.first() {
        Some((point, cell)) => Err(Unproven::Rejected(format!("`{}` is missing at {point}", cell.symbol()))),
        None => Ok(found),
    }
}

/// Follows every exit from the start. Each must meet an entry, and each entry of each tile must be met.
fn trace_wires(tiles: &FxHashMap<Point, Found>, meter: &mut Meter) -> Result<Geography, Unproven> {
    let starts = tiles.iter().filter(|(_, tile)| tile.role == Role::Start).map(|(&place, _)| place);
    let start = starts.exactly_one().map_err(|all| Unproven::Rejected(format!("{} tiles are starts", all.count())))?;
    let mut arrivals: FxHashMap<Point, usize> = FxHashMap::default();
    let mut numbers = FxHashMap::default();
    let mut places = vec![start];
    let mut wires = Vec::new();
    for joint in 0.. {
        let Some(&place) = places.get(joint) else { break };
        let Found { role, ports } = &tiles[&place];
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
            let head = *numbers.entry(at).or_insert(places.len());
            places.extend((head == places.len()).then_some(at));
            wires.push((joint, head));
        }
    }
    let unmet = tiles.iter().filter(|(place, tile)| arrivals.get(place).copied().unwrap_or(0) != tile.role.entries());
    match unmet.map(|(place, tile)| (place, tile.role.name())).min() {
        Some((place, name)) => {
            Err(Unproven::Rejected(format!("no wire leads to an entry of {name} in place {place:?}")))
        }
        None => game_of(&places.iter().map(|place| tiles[place].role).collect_vec(), &wires),
    }
}

/// The game that these joints play. A wire between two joints of one player gets a vertex for the other.
fn game_of(joints: &[Role], wires: &[(usize, usize)]) -> Result<Geography, Unproven> {
    let black_moves = |joint: usize| {
        [Role::Start, Role::SplitBlack, Role::MergeWhiteLoses, Role::EndBlackLoses].contains(&joints[joint])
    };
    let (mut vertices, mut edges) = (joints.len(), Vec::new());
    for &(tail, head) in wires {
        // Each wire gets vertices of its own, so that two between the same joints stay two.
        let between = vertices..vertices + if black_moves(tail) == black_moves(head) { 1 } else { 2 };
        vertices = between.end;
        edges.extend([tail].into_iter().chain(between).chain([head]).tuple_windows::<(_, _)>());
    }
    Geography::new(vertices, 0, edges).map_err(Unproven::rejected)
}

/// All that decides a game: its branchings, merges and dead ends, each with its mover. The first arrival at a dead end
/// ends the game, so each way into one counts as a dead end of its own.
fn outline(game: &Geography) -> Coloured {
    let game = game.reachable_part();
    let onward = |&vertex: &usize| game.successors(vertex).next().filter(|_| game.degrees(vertex) == (1, 1));
    // A colour's parity says who moves, and only the start has the colour 2.
    let (mut joints, mut numbers, mut edges) = (vec![(game.start(), 2)], FxHashMap::default(), Vec::new());
    for tail in 0.. {
        let Some(&(vertex, colour)) = joints.get(tail) else { break };
        for first in game.successors(vertex) {
            let way = successors(Some(first), onward).take(game.vertex_count());
            let (end, moves) = way.zip(1..).last().expect("a wire has its first vertex");
            let joint = (end, (colour + moves) % 2);
            let is_dead = game.degrees(end).1 == 0;
            let head = if is_dead { joints.len() } else { *numbers.entry(joint).or_insert(joints.len()) };
            joints.extend((head == joints.len()).then_some(joint));
            edges.push((tail, head));
        }
    }
    Coloured { colours: joints.into_iter().map(|(_, colour)| colour).collect(), edges }
}
