//! From a network to a tiling.
//!
//! The network is drawn with a cell for each tile. A tile that has several squares, or cannot face as the drawing has it,
//! gets a *patch*: a box with wires that lead its ports to the right sides. Rows and columns then widen to hold the patches.

use itertools::{Itertools, iproduct};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::model::{Kit, KitKind, Placed, sum};
use super::network::Network;
use super::routing::Router;
use super::tile::Role;
use crate::core::{Point, Refusal, Side, checkpoint};
use crate::layout::{Demands, Drawing, End, Plane, Wire, Wiring, draw_plane};

const WIDEST_MARGIN: i64 = 3;

/// A tile with its wires, round the square (0, 0).
#[derive(Clone)]
struct Patch {
    /// The tile comes first.
    tiles: Vec<Placed>,
    /// The squares that it reaches on each side.
    reach: [i64; 4],
}

struct Layer<'a> {
    kit: &'a Kit,
    router: Router,
    /// By the tile, and the side that each of its ports must lead to.
    patches: FxHashMap<(usize, Vec<Option<Side>>), Option<Patch>>,
}

impl Kit {
    /// The ports of a tile, clockwise.
    fn clockwise(&self, tile: usize) -> Vec<usize> {
        let ports = self.tiles[tile].ports();
        (0..ports.len()).sorted_by_key(|&port| ports[port].bearing()).collect()
    }

    /// With each port numbered by its place round its tile.
    pub(super) fn wiring(&self, network: &Network) -> Wiring {
        let ranked = |(node, port): End| {
            (node, self.clockwise(network.tiles[node]).iter().take_while(|&&it| it != port).count())
        };
        Wiring {
            is_rigid: vec![true; network.tiles.len()],
            wires: network.wires.iter().map(|wire| wire.map(ranked)).collect(),
        }
    }

    pub(super) fn port_at(&self, tile: usize, rank: usize) -> usize {
        self.clockwise(tile)[rank]
    }

    /// The tiling begins with the network's own tiles, in their order.
    pub(super) fn lay(&self, network: &Network) -> Result<Vec<Placed>, Refusal> {
        let mut joined = UnionFind::new(network.tiles.len());
        network.wires.iter().for_each(|[one, other]| _ = joined.union(one.0, other.0));
        let components = (0..network.tiles.len()).into_group_map_by(|&node| joined.find(node)).into_values().sorted();
        let mut layer = Layer { kit: self, router: Router::new(self), patches: FxHashMap::default() };
        let (mut own, mut wires, mut top) = (Vec::new(), Vec::new(), 0);
        for nodes in components {
            let part = network.among(&nodes, &network.wires);
            let wiring = self.wiring(&part);
            let plane = wiring.plane().ok_or_else(|| {
                let names = wiring
                    .obstruction()
                    .into_iter()
                    .map(|at| format!("{} ({})", nodes[at], self.name_of(part.tiles[at])));
                Refusal(format!("it cannot be drawn without a crossing, because of the tiles {}", names.format(", ")))
            })?;
            let mut tiles = layer.component(&part, plane)?;
            if self.kind == KitKind::Table && tiles.iter().any(|placed| self.pose(placed).extent != (1, 1)) {
                tiles = self.compacted(tiles, nodes.len(), &layer.router);
            }
            // An open port must face an empty square, so components keep a row apart where ports may be open.
            let apart = i64::from(matches!(self.kind, KitKind::Token | KitKind::Signal));
            tiles.iter_mut().for_each(|placed| placed.at.1 += top);
            top = self.bounds(&tiles).1.1 + 1 + apart;
            wires.extend(tiles.split_off(nodes.len()));
            own.extend(nodes.into_iter().zip(tiles));
        }
        let mut tiles = own.into_iter().sorted().map(|(_, placed)| placed).chain(wires).collect_vec();
        layer.move_goal_east(&mut tiles).ok_or_else(no_wire)?;
        Ok(tiles)
    }
}

fn no_wire() -> Refusal {
    Refusal("the kit lacks a wire or a turn of one square".to_owned())
}

impl Layer<'_> {
    fn component(&mut self, network: &Network, mut plane: Plane) -> Result<Vec<Placed>, Refusal> {
        let kit = self.kit;
        if let Some(node) = plane.around.iter().position(|ports| ports.len() > 4) {
            return Err(Refusal(format!(
                "`{}` has more than the 4 ports that can be laid",
                kit.name_of(network.tiles[node])
            )));
        }
        let is_fixed = |&node: &usize| kit.tiles[network.tiles[node]].poses.len() == 1;
        if (0..network.tiles.len()).filter(is_fixed).find_map(|node| plane.is_reversed(node)) == Some(true) {
            plane.mirror();
        }
        // A ring from the goal round all else keeps the way east of it free.
        let goal =
            network.tiles.iter().position(|&tile| kit.kind == KitKind::Signal && kit.tiles[tile].role == Role::Goal);
        let framed = goal.filter(|&goal| !plane.around[goal].is_empty());
        if let Some(goal) = framed {
            plane.around[goal].extend([1, 2]);
            plane.wires.push([(goal, 1), (goal, 2)]);
        }
        let side = |(node, rank): End| {
            if Some(node) == framed {
                return Some([Side::West, Side::North, Side::South][rank]);
            }
            let side_of =
                |rank: usize| kit.tiles[network.tiles[node]].ports()[kit.port_at(network.tiles[node], rank)].side;
            let side = if plane.is_reversed(node) == Some(true) {
                Side::North.turned(-(side_of(rank) as i64))
            } else {
                side_of(rank)
            };
            plane.around[node].iter().map(|&rank| side_of(rank)).all_unique().then_some(side)
        };
        let mut drawing =
            draw_plane(&plane, Demands { side: &side, straight: &[], outer: framed.map(|goal| (goal, 2)).as_slice() });
        drawing.wires.truncate(network.wires.len());
        let turned = std::iter::successors(Some(drawing), |drawing| Some(drawing.turned())).take(4);
        let faces_west = |it: &Drawing| {
            network
                .wires
                .iter()
                .zip(&it.wires)
                .all(|([_, head], wire)| Some(head.0) != goal || wire.head_side() == Side::West)
        };
        // Turning the whole matters only to tiles that cannot turn.
        let tries = if (0..network.tiles.len()).any(|node| is_fixed(&node)) { 4 } else { 1 };
        let tilings = turned.filter(faces_west).take(tries).map(|drawing| self.tiles_on(network, &drawing));
        let best =
            tilings.min_by_key(|tiles| tiles.as_ref().map_or(usize::MAX, Vec::len)).expect("one turn suits the goal");
        best.map(|tiles| kit.normalised(tiles))
    }

    fn tiles_on(&mut self, network: &Network, drawing: &Drawing) -> Result<Vec<Placed>, Refusal> {
        let mut sides = network.tiles.iter().map(|&tile| vec![None; self.kit.tiles[tile].ports().len()]).collect_vec();
        for ([tail, head], wire) in network.wires.iter().zip(&drawing.wires) {
            sides[tail.0][tail.1] = Some(wire.tail_side());
            sides[head.0][head.1] = Some(wire.head_side());
        }
        let patches: Vec<_> =
            network.tiles.iter().zip(sides).map(|(&tile, sides)| self.patch(tile, sides)).try_collect()?;
        // The new place of each old column or row.
        let widened = |count: usize, axis: fn(Point) -> i64, [before, after]: [Side; 2]| {
            let mut room = vec![(0, 0); count];
            for (&cell, Patch { reach, .. }) in drawing.vertices.iter().zip(&patches) {
                let own = &mut room[axis(cell) as usize];
                *own = (own.0.max(reach[before as usize]), own.1.max(reach[after as usize]));
            }
            room.into_iter()
                .scan(0, |next, (before, after)| Some(std::mem::replace(next, *next + before + after + 1) + before))
                .collect_vec()
        };
        let columns = widened(drawing.width, |cell| cell.0, [Side::West, Side::East]);
        let rows = widened(drawing.height, |cell| cell.1, [Side::North, Side::South]);
        let moved = |(x, y): Point| (columns[x as usize], rows[y as usize]);
        let (mut tiles, mut wires) = (Vec::new(), Vec::new());
        for (&cell, patch) in drawing.vertices.iter().zip(&patches) {
            let mut placed = patch.tiles.iter().map(|placed| Placed { at: sum(placed.at, moved(cell)), ..*placed });
            tiles.extend(placed.next());
            wires.extend(placed);
        }
        for ([tail, head], wire) in network.wires.iter().zip(&drawing.wires) {
            checkpoint();
            let cells = Wire { corners: wire.corners.iter().copied().map(moved).collect() }.cells().collect_vec();
            let inside = |node: usize, side: Side| patches[node].reach[side as usize] as usize;
            for &(square, entry, exit) in
                &cells[inside(tail.0, wire.tail_side())..cells.len() - inside(head.0, wire.head_side())]
            {
                wires.push(self.router.tile(square, entry, exit).ok_or_else(no_wire)?);
            }
        }
        Ok([tiles, wires].concat())
    }

    fn patch(&mut self, tile: usize, sides: Vec<Option<Side>>) -> Result<Patch, Refusal> {
        let key = (tile, sides);
        if !self.patches.contains_key(&key) {
            self.patches.insert(key.clone(), self.least_patch(tile, &key.1));
        }
        let refusal = || {
            Refusal(format!("the kit's wires cannot lead the ports of `{}` where they must go", self.kit.name_of(tile)))
        };
        self.patches[&key].clone().ok_or_else(refusal)
    }

    /// Where tiles are fixed, another that does the same may face the right way.
    fn least_patch(&self, tile: usize, sides: &[Option<Side>]) -> Option<Patch> {
        let (kit, own) = (self.kit, &self.kit.tiles[tile]);
        let stands_in = |&other: &usize| {
            other == tile
                || own.poses.len() == 1
                    && (&kit.tiles[other].role, kit.tiles[other].state()) == (&own.role, own.state())
        };
        let poses = kit
            .usable()
            .filter(stands_in)
            .flat_map(|tile| (0..kit.tiles[tile].poses.len()).map(move |pose| (tile, pose)));
        let places = poses.flat_map(|(tile, pose)| {
            kit.tiles[tile].poses[pose].squares().map(move |(x, y)| Placed { at: (-x, -y), tile, pose })
        });
        let places = places.collect_vec();
        let margins = iproduct!(0..=WIDEST_MARGIN, 0..=WIDEST_MARGIN, 0..=WIDEST_MARGIN, 0..=WIDEST_MARGIN);
        let margins = margins.sorted_by_key(|&(north, east, south, west)| {
            (north + east + south + west, (north + south) * (east + west))
        });
        margins.cartesian_product(places).find_map(|((north, east, south, west), placed)| {
            let (first, last) = kit.bounds(&[placed]);
            self.routed(placed, sides, [north - first.1, east + last.0, south + last.1, west - first.0])
        })
    }

    fn routed(
        &self,
        placed: Placed,
        sides: &[Option<Side>],
        reach @ [north, east, south, west]: [i64; 4],
    ) -> Option<Patch> {
        let is_inside = |(x, y): Point| (-west..=east).contains(&x) && (-north..=south).contains(&y);
        let ports = self.kit.ports(&placed).zip(sides).collect_vec();
        // The square before a port is kept for its own wire, or kept empty if the port is open.
        let fronts = ports.iter().map(|(port, _)| port.side.of(port.square)).collect_vec();
        let (mut tiles, mut taken) = (vec![placed], self.kit.squares(&placed).chain(fronts.clone()).collect_vec());
        for ((port, side), front) in ports.into_iter().zip(fronts) {
            let Some(side) = *side else {
                is_inside(front).then_some(())?;
                continue;
            };
            let last = (0..reach[side as usize]).fold((0, 0), |square, _| side.of(square));
            let way =
                self.router.route(port, (last, side), |it| is_inside(it) && (it == front || !taken.contains(&it)))?;
            taken.extend(way.iter().map(|it| it.at));
            tiles.extend(way);
        }
        Some(Patch { tiles, reach })
    }

    /// Other components may reach further east than the goal's.
    fn move_goal_east(&self, tiles: &mut Vec<Placed>) -> Option<()> {
        let (kit, edge) = (self.kit, self.kit.bounds(tiles).1.0);
        let Some(goal) = tiles.iter().position(|it| kit.kind == KitKind::Signal && *kit.role(it) == Role::Goal) else {
            return Some(());
        };
        while kit.bounds(&tiles[goal..=goal]).1.0 < edge {
            let port = kit.ports(&tiles[goal]).next()?;
            tiles.push(self.router.tile(port.square, Side::West, Side::East)?);
            tiles[goal].at.0 += 1;
        }
        Some(())
    }
}
