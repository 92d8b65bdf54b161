//! Random and smaller mazes, of which each can be drawn.

use std::sync::Arc;

use itertools::{Itertools, chain};

use super::embedding::Embedding;
use super::network::{End, Maze, Part};
use crate::core::{Family, Generator, Instance, Neighbours, Random, Shapes};
use crate::problems::question::asked;

pub(super) struct Mazes {
    pub parts: Vec<Arc<Part>>,
    pub may_mirror: bool,
}

impl Mazes {
    pub(super) fn of_the_literature() -> Self {
        let names =
            ["diode", "dicrumbler", "seal", "fork", "nand", "1-toggle", "2-toggle", "locking-2-toggle", "crossover"];
        Self { parts: names.map(|name| Arc::new(Part::known(name).expect("it is known"))).into(), may_mirror: true }
    }

    /// With an end moved to the wire of another, or to none; unless that cannot be drawn.
    fn rewired(&self, maze: &Maze, end: End, other: Option<End>) -> Option<Maze> {
        let mut next = maze.clone();
        next.wires.iter_mut().for_each(|wire| wire.retain(|&own| own != end));
        match next.wires.iter_mut().find(|wire| other.is_some_and(|other| wire.contains(&other))) {
            Some(wire) => wire.push(end),
            None => next.wires.push(chain([end], other).collect()),
        }
        Some(next.tidied()).filter(|next| Embedding::of(next, self.may_mirror).is_some())
    }
}

fn ends(maze: &Maze) -> Vec<End> {
    let parts = maze.gadgets.iter().enumerate();
    let ports = parts.flat_map(|(gadget, part)| (0..part.letters.len()).map(move |port| End::Port(gadget, port)));
    chain([End::Start, End::Goal], ports).collect()
}

/// The size is the number of gadgets.
impl Generator for Arc<Mazes> {
    fn default_size(&self) -> usize {
        4
    }

    fn max_size(&self) -> usize {
        40
    }

    fn stretch_size(&self) -> usize {
        6
    }

    /// Each end joins one of a few wires, where the start and the goal have their own.
    fn generate(&self, random: &mut Random, size: usize, family: Family, _: &Shapes) -> Instance {
        let size = if family == Family::Degenerate { random.within(0..=size) } else { size };
        let gadgets = (0..size).map(|_| Arc::clone(&self.parts[random.below(self.parts.len())])).collect();
        let mut maze = Maze { gadgets, wires: Vec::new() }.tidied();
        let mut ends = ends(&maze);
        random.shuffle(&mut ends[2..]);
        let wires =
            if family == Family::Degenerate { 1 } else { 2 }.max(random.within(ends.len() / 3..=ends.len() / 2));
        for &end in &ends[wires..] {
            let joined = (0..4).find_map(|_| self.rewired(&maze, end, Some(ends[random.below(wires)])));
            maze = joined.unwrap_or(maze);
        }
        maze.into()
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours::Steps
    }

    fn step(&self, instance: &Instance, random: &mut Random) -> Instance {
        let (maze, ends) = (asked(instance), ends(asked(instance)));
        let [end, other] = [(); 2].map(|()| ends[random.below(ends.len())]);
        let next = self.rewired(maze, end, Some(other).filter(|&other| other != end));
        // A goal on the start's own wire tests no gadget.
        let tests_something =
            |next: &Maze| !next.wires.iter().any(|wire| wire.contains(&End::Start) && wire.contains(&End::Goal));
        next.filter(tests_something).map_or_else(|| instance.clone(), Instance::from)
    }

    fn shrink<'a>(&self, instance: &'a Instance) -> Box<dyn Iterator<Item = Instance> + 'a> {
        let (maze, mazes): (&Maze, _) = (asked(instance), Arc::clone(self));
        let without = move |gone: usize, fuses: bool| {
            let touches = |wire: &Vec<End>| {
                fuses && wire.iter().any(|&end| matches!(end, End::Port(gadget, _) if gadget == gone))
            };
            let (fused, others): (Vec<_>, Vec<_>) = maze.wires.iter().cloned().partition(touches);
            let kept = |end| match end {
                End::Port(gadget, port) => {
                    (gadget != gone).then(|| End::Port(gadget - usize::from(gadget > gone), port))
                }
                other => Some(other),
            };
            let wires =
                chain([fused.concat()], others).map(|wire| wire.into_iter().filter_map(kept).collect()).collect();
            Maze { gadgets: [&maze.gadgets[..gone], &maze.gadgets[gone + 1..]].concat(), wires }.tidied()
        };
        let fewer_gadgets =
            (0..maze.gadgets.len()).flat_map(move |gone| [false, true].map(|fuses| without(gone, fuses)));
        let wired = maze.wires.iter().filter(|wire| wire.len() > 1).flatten();
        let fewer_ends = wired.filter_map(move |&end| mazes.rewired(maze, end, None));
        Box::new(fewer_gadgets.chain(fewer_ends).map_into())
    }
}
