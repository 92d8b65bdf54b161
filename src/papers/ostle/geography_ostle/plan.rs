//! Which tile goes where.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::frame::Frame;
use super::skeleton::Skeleton;
use crate::core::grid::Side;
use crate::core::picture::Point;
use crate::core::{Refusal, checkpoint};
use crate::layout::{self, Ports};
use crate::papers::ostle::tiles::Role;
use crate::problems::geography::Geography;

/// One tile on the grid of places.
#[derive(Clone, Debug)]
pub(super) struct Placement {
    pub place: Point,
    pub role: Role,
    pub entries: SmallVec<[Side; 2]>,
    pub exits: SmallVec<[Side; 2]>,
    /// The vertex that it stands for, or that its wire leads to.
    pub vertex: usize,
}

pub(super) struct Plan {
    /// The part of the source that the token can reach.
    pub game: Geography,
    pub columns: usize,
    pub rows: usize,
    /// The start comes first.
    pub tiles: Vec<Placement>,
}

impl Plan {
    /// Refuses a graph outside the premise, by the condition that it violates.
    pub(super) fn of(source: &Geography) -> Result<Self, Refusal> {
        source.restricted_form()?;
        let game = source.reachable_part();
        let (skeleton, vertices) = Skeleton::of(&game)?;
        let mut stops = skeleton.joints.iter().map(|joint| joint.role).zip(vertices).collect_vec();
        let mut edges = Vec::new();
        for (tail, head) in skeleton.edges() {
            if stops[tail].0.may_touch(stops[head].0) {
                edges.push((tail, head));
            } else {
                edges.extend([(tail, stops.len()), (stops.len(), head)]);
                stops.push((Role::Straight, stops[head].1));
            }
        }
        let ports = stops.iter().map(|&(role, _)| ports(role)).collect_vec();
        let drawing = layout::draw_rotating(&ports, &edges).map_err(|cause| Refusal(cause.to_string()))?;
        Frame::require_room(drawing.width.max(drawing.height))?;

        let mut tiles = Vec::new();
        for (&(role, vertex), &place) in stops.iter().zip(&drawing.vertices) {
            tiles.push(Placement { place, role, entries: smallvec![], exits: smallvec![], vertex });
        }
        for (&(tail, head), wire) in edges.iter().zip(&drawing.wires) {
            checkpoint();
            tiles[tail].exits.push(wire.tail_side());
            tiles[head].entries.push(wire.head_side());
            tiles.extend(wire.cells().map(|(place, entry, exit)| Placement {
                place,
                role: Role::Straight,
                entries: smallvec![entry],
                exits: smallvec![exit],
                vertex: stops[head].1,
            }));
        }
        let bends = |tile: &&mut Placement| tile.role.is_wire() && tile.entries[0] != tile.exits[0].opposite();
        tiles.iter_mut().filter(bends).for_each(|tile| tile.role = Role::Turn);
        Ok(Self { game, columns: drawing.width, rows: drawing.height, tiles })
    }
}

fn ports(role: Role) -> Option<Ports> {
    const ARMS: &[Side] = &[Side::West, Side::East];
    const STEM: &[Side] = &[Side::South];
    match role {
        Role::Start => Some(Ports { entries: &[], exits: ARMS }),
        Role::SplitBlack | Role::SplitWhite => Some(Ports { entries: STEM, exits: ARMS }),
        Role::MergeBlackLoses | Role::MergeWhiteLoses => Some(Ports { entries: ARMS, exits: STEM }),
        Role::Straight | Role::Turn | Role::EndBlackLoses | Role::EndWhiteLoses => None,
    }
}
