//! Which tile goes where.

use itertools::Itertools;

use super::frame::Frame;
use super::skeleton::Skeleton;
use crate::core::{Refusal, Side};
use crate::layout::{self, Ports};
use crate::papers::ostle::tiles::Role;
use crate::problems::geography::Geography;

/// Its vertex is one of the game.
pub(super) type Placement = layout::Placement<Role>;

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

        let wire = |entry: Side, exit: Side| if entry == exit.opposite() { Role::Straight } else { Role::Turn };
        // The room for the board bounds the tiles.
        let mut tiles = drawing.placements(stops.iter().map(|&(role, _)| role), &edges, wire, usize::MAX)?;
        for tile in &mut tiles {
            tile.vertex = stops[tile.vertex].1;
            if tile.role.is_wire() {
                tile.role = wire(tile.entries[0], tile.exits[0]);
            }
        }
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
