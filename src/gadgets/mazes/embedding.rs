//! An order of the ends round each wire, and a handedness for each gadget, in which a maze has no crossing.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::network::{End, Maze};
use crate::layout;

pub(super) struct Embedding {
    /// The ends of each wire, clockwise.
    pub wires: Vec<Vec<End>>,
    pub is_mirrored: Vec<bool>,
}

impl Embedding {
    /// A wheel stands for each gadget, since it can be drawn in only one way and its mirror image. Its rim has a spare
    /// vertex between each two ports, so that no wire can run inside it from one to the other.
    pub(super) fn of(maze: &Maze, may_mirror: bool) -> Option<Self> {
        let (wires, gadgets) = (maze.wires.len(), maze.gadgets.len());
        let numbered = maze.wires.iter().enumerate();
        let mut ends = numbered.flat_map(|(wire, ends)| ends.iter().map(move |&end| (end, wire))).collect_vec();
        ends.sort_unstable();
        let vertex: BTreeMap<End, usize> = ends.iter().map(|&(end, _)| end).zip(wires + gadgets..).collect();
        let mut edges = ends.iter().map(|&(end, wire)| (vertex[&end], wire)).collect_vec();
        let rims = maze.gadgets.iter().enumerate().map(|(gadget, part)| {
            part.order.iter().filter_map(|&port| vertex.get(&End::Port(gadget, port)).copied()).collect_vec()
        });
        let (rims, mut count) = (rims.collect_vec(), wires + gadgets + ends.len());
        for (hub, rim) in (wires..).zip(&rims) {
            edges.extend(rim.iter().map(|&port| (hub, port)));
            for (&port, &next) in rim.iter().circular_tuple_windows().filter(|_| rim.len() > 2) {
                edges.extend([(port, count), (count, next), (count, hub)]);
                count += 1;
            }
        }
        let mut rotation = layout::rotation(count, &edges)?;
        let handedness = |rotation: &[Vec<usize>], gadget: usize| {
            let (rim, around) = (&rims[gadget], &rotation[wires + gadget]);
            let mut from_first =
                around.iter().cycle().skip_while(|&next| Some(next) != rim.first()).filter(|next| rim.contains(next));
            (rim.len() > 2).then(|| from_first.nth(1) != rim.get(1))
        };
        if (0..gadgets).find_map(|gadget| handedness(&rotation, gadget)) == Some(true) {
            rotation.iter_mut().for_each(|around| around.reverse());
        }
        let is_mirrored = (0..gadgets).map(|gadget| handedness(&rotation, gadget) == Some(true)).collect_vec();
        let wires = rotation[..wires]
            .iter()
            .map(|around| around.iter().map(|&vertex| ends[vertex - wires - gadgets].0).collect())
            .collect();
        (may_mirror || !is_mirrored.contains(&true)).then_some(Self { wires, is_mirrored })
    }
}
