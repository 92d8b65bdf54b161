//! A geography graph as the tiles see it: only its branchings, merges and dead ends, each with its owner.

use std::hash::{BuildHasher, Hash};

use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::core::{Exhausted, Meter, Refusal};
use crate::gadgets::ostle::Role;
use crate::graphs::geography::{Geography, Player};

#[derive(Clone, Debug)]
pub(super) struct Joint {
    pub role: Role,
    pub next: SmallVec<[usize; 2]>,
}

/// Joint 0 is the start, and reaches all others. They are numbered in breadth-first order.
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

    /// Whether some renumbering turns this skeleton into `other`. It pairs the joints off from the start, and takes
    /// back its last free choice at a conflict. The colours only guide it.
    pub(super) fn matches(&self, other: &Self, meter: &mut Meter) -> Result<bool, Exhausted> {
        let count = self.joints.len();
        let colours = [self.colours(meter)?, other.colours(meter)?];
        if count != other.joints.len() || colours[0].iter().sorted().ne(colours[1].iter().sorted()) {
            return Ok(false);
        }
        // Breadth-first numbering means that the paired joints are always `0..images.len()`.
        let (mut images, mut taken) = (vec![0], vec![false; count]);
        let mut choices = Vec::new();
        let (mut joint, mut crossed) = (0, false);
        while joint < count {
            meter.tick()?;
            let (own, image) = (&self.joints[joint], &other.joints[images[joint]]);
            if own.next.len() == 2 && !crossed {
                choices.push((joint, images.len()));
            }
            let mut heads = image.next.clone();
            if crossed {
                heads.reverse();
            }
            let fits = (own.role, own.next.len()) == (image.role, heads.len())
                && own.next.iter().zip(heads).all(|(&head, twin)| match images.get(head) {
                    Some(&paired) => paired == twin,
                    None if taken[twin] || colours[0][head] != colours[1][twin] => false,
                    None => {
                        images.push(twin);
                        taken[twin] = true;
                        true
                    }
                });
            if fits {
                (joint, crossed) = (joint + 1, false);
            } else {
                let Some((choice, paired)) = choices.pop() else { return Ok(false) };
                images.drain(paired..).for_each(|twin| taken[twin] = false);
                (joint, crossed) = (choice, true);
            }
        }
        Ok(true)
    }

    /// Colour refinement: joints that a renumbering can exchange get the same number.
    fn colours(&self, meter: &mut Meter) -> Result<Vec<u64>, Exhausted> {
        fn digest(value: impl Hash) -> u64 {
            FxBuildHasher.hash_one(FxBuildHasher.hash_one(value).to_be_bytes())
        }
        let mut depths = vec![u32::MAX; self.joints.len()];
        depths[0] = 0;
        self.edges().for_each(|(tail, head)| depths[head] = depths[head].min(depths[tail] + 1));
        let mut colours =
            self.joints.iter().zip(depths).map(|(joint, depth)| digest((joint.role, depth))).collect_vec();
        let mut classes = 0;
        loop {
            meter.charge(1 + colours.len() as u64 / 16)?;
            let mut refined = colours.iter().map(digest).collect_vec();
            for (tail, head) in self.edges() {
                refined[tail] = refined[tail].wrapping_add(digest((colours[head], true)));
                refined[head] = refined[head].wrapping_add(digest((colours[tail], false)));
            }
            colours = refined;
            let refined_classes = colours.iter().sorted_unstable().dedup().count();
            if refined_classes <= std::mem::replace(&mut classes, refined_classes) {
                return Ok(colours);
            }
        }
    }
}
