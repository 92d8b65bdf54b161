//! The runs of one board, as a graph of forks.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::core::{Player, Square};
use crate::papers::tsume::game::grid::ChunkKey;
use crate::papers::tsume::game::{Move, Piece, Position};
use crate::search::runs::{Patch, Recording, Terms};

/// Where runs end. It stands for every position with these options in one place.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Fork {
    pub king: Square,
    pub mover: Player,
    pub options: Vec<Move>,
}

pub(super) struct Run {
    /// Where it starts and ends.
    pub forks: [usize; 2],
    /// The earlier runs whose changes were on the board when it was recorded.
    pub after: Vec<usize>,
    pub moves: Vec<Move>,
    pub patches: Vec<Patch<Option<Piece>>>,
    pub terms: Terms,
}

pub(super) struct RunGraph<'a> {
    pub start: &'a Position,
    /// Each with the runs that start with each of its options. Play starts at the first.
    pub forks: IndexMap<Fork, Vec<Vec<usize>>, FxBuildHasher>,
    pub runs: Vec<Run>,
    /// The runs that read each chunk, with the index of their patch.
    readers: FxHashMap<ChunkKey, Vec<(usize, usize)>>,
}

impl<'a> RunGraph<'a> {
    pub(super) fn new(start: &'a Position, options: Vec<Move>) -> Self {
        let mut graph = Self { start, forks: IndexMap::default(), runs: Vec::new(), readers: FxHashMap::default() };
        graph.fork_number(Fork { king: start.king(), mover: Player::First, options });
        graph
    }

    pub(super) fn fork(&self, number: usize) -> &Fork {
        self.forks.get_index(number).expect("the atlas has numbered it").0
    }

    pub(super) fn exits(&self, fork: usize) -> impl Iterator<Item = usize> {
        self.forks[fork].iter().flatten().copied()
    }

    /// The runs that read a chunk, each with its patch there.
    pub(super) fn readers(&self, key: ChunkKey) -> impl Iterator<Item = (usize, &Patch<Option<Piece>>)> + Clone {
        self.readers.get(&key).into_iter().flatten().map(|&(run, index)| (run, &self.runs[run].patches[index]))
    }

    /// Adds a run that starts with this option of this fork.
    pub(super) fn add(
        &mut self,
        (from, option): (usize, usize),
        after: Vec<usize>,
        run: Recording<Move, Option<Piece>>,
    ) {
        let (Recording { moves, patches, terms, place: [x, y], mover, options }, number) = (run, self.runs.len());
        let to = self.fork_number(Fork { king: Square::new(x as i32, y as i32), mover, options });
        for (index, patch) in patches.iter().enumerate() {
            self.readers.entry(patch.key).or_default().push((number, index));
        }
        self.runs.push(Run { forks: [from, to], after, moves, patches, terms });
        self.forks[from][option].push(number);
    }

    fn fork_number(&mut self, fork: Fork) -> usize {
        let (options, entry) = (fork.options.len(), self.forks.entry(fork));
        let number = entry.index();
        entry.or_insert_with(|| vec![Vec::new(); options]);
        number
    }
}
