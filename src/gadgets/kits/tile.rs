//! One tile of a kit, and the ways in which it can stand.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::core::board_file::Rows;
use crate::core::{Player, Point, Side};
use crate::gadgets::networks::tables::reordered;

/// What a tile does with its joints. A turn is a wire.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// The solutions of each row. The first port has the highest bit.
    Table(Arc<[u64]>),
    Metacell,
    Wire,
    /// In a slide its heavy port is the last.
    And,
    Or,
    Free,
    Stuck,
    Goal,
    Start,
    /// This player picks the output.
    Choice(Player),
    /// This player loses at the second arrival.
    Merge(Player),
    /// This player loses when the token arrives.
    Loss(Player),
    /// Where a signal ends.
    End,
    Variable,
    /// Its ports are two inputs, and then their outputs.
    Cross,
    Fanout,
    PoolStart,
    Pool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Flow {
    In,
    Out,
    Undirected,
}

impl Flow {
    /// That of the port which it is joined to.
    pub(super) fn facing(self) -> Self {
        match self {
            Self::In => Self::Out,
            Self::Out => Self::In,
            Self::Undirected => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Port {
    /// The square of its tile that it is on.
    pub square: Point,
    pub side: Side,
    pub flow: Flow,
}

impl Port {
    /// Its place along its side, from the top or the left.
    pub(super) fn index(&self) -> i64 {
        if matches!(self.side, Side::North | Side::South) { self.square.0 } else { self.square.1 }
    }

    /// It ascends clockwise round the tile.
    pub(super) fn bearing(&self) -> (Side, i64) {
        (self.side, if matches!(self.side, Side::North | Side::East) { self.index() } else { -self.index() })
    }

    pub(super) fn name(&self) -> String {
        format!("{}{}", self.side, if self.index() == 0 { String::new() } else { self.index().to_string() })
    }
}

/// As a kit's file has it.
impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name(), [":in", ":out", ""][self.flow as usize])
    }
}

/// A tile as it stands. Its ports keep their order.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pose {
    pub rows: Rows,
    pub ports: Vec<Port>,
    /// Its columns and rows of squares.
    pub extent: Point,
}

/// What the symbols become in a quarter turn clockwise, and in a mirror from left to right.
#[derive(Clone, Debug, Default)]
pub(super) struct SymbolMaps {
    pub turned: BTreeMap<char, char>,
    pub mirrored: BTreeMap<char, char>,
}

impl Pose {
    pub(super) fn turned(&self, maps: &SymbolMaps) -> Self {
        let symbol = |old: char| maps.turned.get(&old).copied().unwrap_or(old);
        let rows = (0..self.rows[0].len()).map(|x| self.rows.iter().rev().map(|row| symbol(row[x])).collect());
        let port = |&Port { square: (x, y), side, flow }: &Port| Port {
            square: (self.extent.1 - 1 - y, x),
            side: side.turned(1),
            flow,
        };
        Self {
            rows: rows.collect(),
            ports: self.ports.iter().map(port).collect(),
            extent: (self.extent.1, self.extent.0),
        }
    }

    pub(super) fn mirrored(&self, maps: &SymbolMaps) -> Self {
        let symbol = |old: &char| maps.mirrored.get(old).copied().unwrap_or(*old);
        let rows = self.rows.iter().map(|row| row.iter().rev().map(symbol).collect());
        let port = |&Port { square: (x, y), side, flow }: &Port| {
            let side = if matches!(side, Side::East | Side::West) { side.opposite() } else { side };
            Port { square: (self.extent.0 - 1 - x, y), side, flow }
        };
        Self { rows: rows.collect(), ports: self.ports.iter().map(port).collect(), extent: self.extent }
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = Point> + use<> {
        (0..self.extent.0).cartesian_product(0..self.extent.1)
    }
}

/// How a table was claimed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Claimed {
    #[default]
    Rows,
    /// The numbers of solutions are claimed too.
    Counts,
    /// As a wire or an inverter, whose rows depend on what a joint carries.
    ByJoint,
    /// It is a cap, and `on` if true. Its row depends on the joint too.
    Cap(bool),
}

#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub name: String,
    pub role: Role,
    pub claimed: Claimed,
    /// The spare moves that it may give each player.
    pub moves: [u64; 2],
    /// Pose `turns + 4` is mirrored and then turned. A fixed tile has only the first.
    pub poses: Vec<Pose>,
    /// For each pose, the first that is just like it.
    pub alike: Vec<usize>,
    /// The tile that the author drew. A slide has a further one for each other state that it can start in.
    pub drawn: usize,
}

impl Tile {
    /// Gives it so many poses, of which `first` is as it is drawn.
    pub(super) fn posed(mut self, first: Pose, count: usize, maps: &SymbolMaps) -> Self {
        let turns = |pose: Pose| std::iter::successors(Some(pose), |pose| Some(pose.turned(maps))).take(4);
        self.poses = turns(first.clone()).chain(turns(first.mirrored(maps))).take(count).collect();
        let likeness = self.poses.iter().map(|pose| {
            let order = (0..pose.ports.len()).sorted_by_key(|&port| pose.ports[port]).collect_vec();
            let meaning = match &self.role {
                Role::Table(entries) => reordered(entries, &order).collect(),
                Role::And => order.iter().map(|&port| u64::from(port + 1 == order.len())).collect(),
                _ => Vec::new(),
            };
            (&pose.rows, pose.ports.iter().sorted().collect_vec(), meaning)
        });
        let likeness = likeness.collect_vec();
        self.alike = likeness.iter().map(|own| likeness.iter().take_while(|other| *other != own).count()).collect();
        self
    }

    pub(super) fn ports(&self) -> &[Port] {
        &self.poses[0].ports
    }

    pub(super) fn distinct_poses(&self) -> impl Iterator<Item = usize> {
        (0..self.poses.len()).filter(|&pose| self.alike[pose] == pose)
    }

    /// A bit for each port, which is 1 if it points in.
    pub(super) fn state(&self) -> String {
        self.ports().iter().map(|port| if port.flow == Flow::In { '1' } else { '0' }).collect()
    }
}
