//! A geography graph as the tiles see it: only its branchings, merges and dead ends, each with its owner.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::core::{Player, Refusal};
use crate::papers::ostle::tiles::Role;
use crate::problems::geography::Geography;

#[derive(Clone, Debug)]
pub(super) struct Joint {
    pub role: Role,
    pub next: SmallVec<[usize; 2]>,
}

/// Joint 0 is the start, and reaches all others.
#[derive(Clone, Debug)]
pub(super) struct Skeleton {
    pub joints: Vec<Joint>,
}

impl Skeleton {
    /// The skeleton of a graph whose vertices can all be reached, and the vertex behind each joint.
    /// A dead end gets one joint for each edge into it, since the first arrival ends the game.
    pub(super) fn of(game: &Geography) -> Result<(Self, Vec<usize>), Refusal> {
        let movers = game.restricted_form()?;
        let role = |vertex: usize| match (game.degrees(vertex), movers[vertex]) {
            ((0, _), _) => Role::Start,
            ((1, 1), _) => Role::Straight,
            ((_, 0), Player::First) => Role::EndBlackLoses,
            ((_, 0), Player::Second) => Role::EndWhiteLoses,
            ((_, 1), Player::First) => Role::MergeWhiteLoses,
            ((_, 1), Player::Second) => Role::MergeBlackLoses,
            (_, Player::First) => Role::SplitBlack,
            (_, Player::Second) => Role::SplitWhite,
        };
        let mut vertices = vec![game.start()];
        let mut merges = vec![None; game.vertex_count()];
        let mut joints = Vec::new();
        while let Some(&vertex) = vertices.get(joints.len()) {
            let mut next = SmallVec::new();
            for first in game.successors(vertex).sorted_unstable() {
                let mut wire = std::iter::successors(Some(first), |&vertex| game.successors(vertex).next());
                let end = wire.find(|&vertex| !role(vertex).is_wire()).expect("a wire that is reached has an end");
                let joint =
                    if role(end).is_merge() { *merges[end].get_or_insert(vertices.len()) } else { vertices.len() };
                vertices.extend((joint == vertices.len()).then_some(end));
                next.push(joint);
            }
            joints.push(Joint { role: role(vertex), next });
        }
        Ok((Self { joints }, vertices))
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.joints.iter().enumerate().flat_map(|(tail, joint)| joint.next.iter().map(move |&head| (tail, head)))
    }
}
