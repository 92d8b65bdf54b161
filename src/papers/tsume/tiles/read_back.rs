//! Reads a finished board back into tiles and then a graph, from the position alone.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::core::isomorphism::{self, Coloured};
use crate::core::{Meter, Player, Point, Side, Square, Unproven};
use crate::gadgets::Gadgets;
use crate::papers::tsume::game::{Kind, Piece, Position};
use crate::papers::tsume::hamilton::{Hamilton, Role};
use crate::papers::tsume::tiles::{DROP_FILE, Purpose, TILE_SIDE, Tile};

const HOME: Point = (0, 0);
/// Within this many ranks of either end, a knight or a pawn could never move again.
const DEAD_RANKS: i32 = 2;

/// A board as tiles. Cells are counted from the home tile.
pub(crate) struct Reading<'a> {
    pub position: &'a Position,
    pub tiles: BTreeMap<Point, &'a Tile>,
    /// The home tile's top left square.
    origin: Square,
}

/// The graph that the tiles form.
pub(crate) struct Graph {
    /// The start comes first.
    vertices: Vec<(Point, Role)>,
    /// Each edge as tail, the side by which it leaves, and head.
    edges: Vec<(usize, Side, usize)>,
    tolls: usize,
}

/// Where a vertex of the source stands, and which vertex lies beyond each of its exits.
pub(crate) struct Place {
    pub vertex: usize,
    pub exits: Vec<(Side, usize)>,
}

fn reject<T>(cause: String) -> Result<T, Unproven> {
    Err(Unproven::Rejected(cause))
}

impl<'a> Reading<'a> {
    /// Every piece but the attacker's pawns must belong to an exact copy of a tile.
    pub(crate) fn of(position: &'a Position, set: &'a Gadgets<Tile>, meter: &mut Meter) -> Result<Self, Unproven> {
        let king = set.iter().find(|tile| tile.purpose == Purpose::Home).and_then(Tile::king);
        let king = king.ok_or_else(|| Unproven::rejected("the home tile has no king"))?;
        let mut reading = Self { position, tiles: BTreeMap::new(), origin: position.king() + (-king.x, -king.y) };
        let mut counts = FxHashMap::<Point, usize>::default();
        for (square, _) in position.pieces().filter(|&(_, piece)| piece != Piece::new(Player::BLACK, Kind::Pawn)) {
            *counts.entry(reading.cell_of(square)).or_default() += 1;
        }
        for (cell, count) in counts.into_iter().sorted() {
            meter.tick()?;
            let origin = reading.origin_of(cell);
            let is_there = |&(at, piece): &(Square, Piece)| position.piece_at(origin + (at.x, at.y)) == Some(piece);
            match set.iter().find(|tile| tile.pieces.len() == count && tile.pieces.iter().all(is_there)) {
                Some(tile) => reading.tiles.insert(cell, tile),
                None => return reject(format!("the pieces {} are no tile", reading.place(cell))),
            };
        }
        match reading.tiles.get(&HOME) {
            Some(tile) if tile.purpose == Purpose::Home => Ok(reading),
            _ => reject("the king is not in the home tile".to_owned()),
        }
    }

    pub(crate) fn cell_of(&self, square: Square) -> Point {
        let (x, y) = square - self.origin;
        (x.div_euclid(TILE_SIDE).into(), y.div_euclid(TILE_SIDE).into())
    }

    pub(crate) fn origin_of(&self, (column, row): Point) -> Square {
        self.origin + (column as i32 * TILE_SIDE, row as i32 * TILE_SIDE)
    }

    fn place(&self, (column, row): Point) -> String {
        format!("at ({column}, {row}) from the home tile")
    }

    /// A tile's name and place, for a message.
    pub(crate) fn name(&self, cell: Point) -> String {
        format!("{} {}", self.tiles[&cell].name, self.place(cell))
    }

    /// What the contracts take for granted: the hand, the guards, one toll a column, and no promotion.
    pub(crate) fn check_surroundings(&self) -> Result<(), Unproven> {
        let position = self.position;
        if position.attacker() != Player::BLACK || position.hand(Player::BLACK).kinds().next().is_some() {
            return reject("Black must attack, and start with an empty hand".to_owned());
        }
        let mut guards = position.pieces().filter(|&(_, piece)| piece == Piece::new(Player::BLACK, Kind::Pawn));
        if let Some(cell) =
            guards.find_map(|(at, _)| Some(self.cell_of(at)).filter(|cell| self.tiles.contains_key(cell)))
        {
            return reject(format!("a pawn of the attacker stands in {}", self.name(cell)));
        }
        let mut toll_columns = BTreeSet::new();
        for (&cell, tile) in &self.tiles {
            let origin = self.origin_of(cell);
            let is_guarded = |&x: &i32| position.has_pawn_on_file(Player::BLACK, origin.x + x);
            if let Some(x) = (0..TILE_SIDE).find(|x| is_guarded(x) == (*x == DROP_FILE)) {
                let fault = if x == DROP_FILE { "must be open" } else { "has no guard pawn" };
                return reject(format!("file {x} of {} {fault}", self.name(cell)));
            }
            if tile.purpose == Purpose::Toll && !toll_columns.insert(cell.0) {
                return reject(format!("{} shares its column with another toll", self.name(cell)));
            }
            // The guards show that the tile's files are on the board.
            let margin = position.zone().max(DEAD_RANKS);
            if origin.y < margin || origin.y + TILE_SIDE > position.side() - margin {
                return reject(format!("{} reaches into a promotion zone", self.name(cell)));
            }
        }
        Ok(())
    }

    /// Follows the wires. All ports must meet, and the tolls must stand on the way home.
    pub(crate) fn graph(&self) -> Result<Graph, Unproven> {
        for (&cell, tile) in &self.tiles {
            let facing = |side: Side| self.tiles.get(&side.of(cell));
            let loose_exit = tile
                .exits
                .iter()
                .find(|&&side| facing(side).is_none_or(|next| !next.entries.contains(&side.opposite())));
            let loose_entry = tile
                .entries
                .iter()
                .find(|&&side| facing(side).is_none_or(|next| !next.exits.contains(&side.opposite())));
            if let Some(side) = loose_exit.or(loose_entry) {
                return reject(format!("port {side} of {} meets no other", self.name(cell)));
            }
        }
        let role = |tile: &Tile| if let Purpose::Vertex(role) = tile.purpose { Some(role) } else { None };
        let way = |cell: Point, side: Side| {
            let onward =
                move |cell: &Point| role(self.tiles[cell]).is_none().then(|| self.tiles[cell].exits[0].of(*cell));
            std::iter::successors(Some(side.of(cell)), onward).take(self.tiles.len())
        };
        let start = way(HOME, self.tiles[&HOME].exits[0]).last();
        let vertices = self.tiles.iter().filter_map(|(&cell, tile)| Some((cell, role(tile)?)));
        let vertices = vertices.sorted_by_key(|&(cell, _)| Some(cell) != start).collect_vec();
        if vertices.first().is_none_or(|&(cell, role)| Some(cell) != start || role == Role::Merge) {
            return reject("the wire from the home tile does not lead to a split".to_owned());
        }
        let numbers: FxHashMap<Point, usize> = vertices.iter().map(|&(cell, _)| cell).zip(0..).collect();
        let mut graph = Graph { vertices: vertices.clone(), edges: Vec::new(), tolls: 0 };
        let mut passed = vertices.len();
        for (tail, &(cell, _)) in vertices.iter().enumerate() {
            for &side in self.tiles[&cell].exits.iter() {
                let cells = way(cell, side).collect_vec();
                let before_home = cells.iter().position(|&cell| cell == HOME).unwrap_or(0);
                let is_toll = |cell: &&Point| self.tiles[*cell].purpose == Purpose::Toll;
                if let Some(&toll) = cells[before_home..].iter().find(is_toll) {
                    return reject(format!("{} is not on the way home", self.name(toll)));
                }
                graph.tolls += cells.iter().filter(is_toll).count();
                graph.edges.push((tail, side, numbers[&cells[cells.len() - 1]]));
                passed += cells.len() - 1;
            }
        }
        if passed == self.tiles.len() { Ok(graph) } else { reject("some wires form a loop of their own".to_owned()) }
    }
}

impl Graph {
    pub(crate) fn check_tolls(&self) -> Result<(), Unproven> {
        match (self.tolls, self.vertices.len()) {
            (tolls, vertices) if tolls == vertices => Ok(()),
            (tolls, vertices) => reject(format!("{vertices} vertices need as many tolls, but the board has {tolls}")),
        }
    }

    pub(crate) fn game(&self) -> Result<Hamilton, Unproven> {
        let defenders = self.vertices.iter().positions(|&(_, role)| role == Role::DefenderSplit);
        let edges = self.edges.iter().map(|&(tail, _, head)| (tail, head));
        Hamilton::new(self.vertices.len(), 0, defenders, edges).map_err(Unproven::rejected)
    }

    /// The vertex of `game` in each vertex tile, if this is the same graph with the same start and owners.
    pub(crate) fn places_of(&self, game: &Hamilton, meter: &mut Meter) -> Result<BTreeMap<Point, Place>, Unproven> {
        let coloured = |game: &Hamilton| {
            let exits = game.edges().counts_by(|(tail, _)| tail);
            // An owner matters only where there is a choice.
            let is_chosen = |vertex| game.is_defended(vertex) && exits.get(&vertex) > Some(&1);
            let colour = |vertex| 2 * usize::from(is_chosen(vertex)) + usize::from(vertex == game.start());
            Coloured { colours: (0..game.vertex_count()).map(colour).collect(), edges: game.edges().collect() }
        };
        let (found, source) = (coloured(&self.game()?), coloured(game));
        let Some(image) = isomorphism::find(&found, &source, meter)? else {
            return reject(
                "the tiles form another graph than the source, or give it another start or owners".to_owned(),
            );
        };
        let place = |exits: &[(usize, Side, usize)]| {
            let (tail, exits) = (exits[0].0, exits.iter().map(|&(_, side, head)| (side, image[head])).collect());
            (self.vertices[tail].0, Place { vertex: image[tail], exits })
        };
        Ok(self.edges.chunk_by(|one, next| one.0 == next.0).map(place).collect())
    }
}
