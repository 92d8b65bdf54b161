//! Known-wrong variants, each with one mistake that is easy to make in a tile or on the board.

use itertools::Itertools;

use super::GeographyOstle;
use super::skeleton::Skeleton;
use crate::core::grid::Square;
use crate::core::picture::Outline;
use crate::core::{Evidence, Generate, Meter, Random, Reduced, Reduction, Refusal, Solved, Unproven};
use crate::gadgets::Gadgets;
use crate::papers::ostle::game::{Cell, Ostle};
use crate::papers::ostle::tiles::Role;
use crate::problems::geography::Geography;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    SpareThreat,
    StatelessMerge,
    ThinWhiteSplit,
    UnguardedJunction,
}

impl Fault {
    pub(crate) const ALL: [Self; 4] =
        [Self::SpareThreat, Self::StatelessMerge, Self::ThinWhiteSplit, Self::UnguardedJunction];

    /// The tile in which the fault shows.
    fn scene(self) -> Role {
        match self {
            Self::SpareThreat | Self::UnguardedJunction => Role::MergeBlackLoses,
            Self::StatelessMerge => Role::MergeWhiteLoses,
            Self::ThinWhiteSplit => Role::SplitWhite,
        }
    }

    fn name_and_summary(self) -> (&'static str, &'static str) {
        match self {
            Self::SpareThreat => ("spare-threat", "a threat at the edge lets Black turn the hole round"),
            Self::StatelessMerge => ("stateless-merge", "a merge without shifters forgets the first visit"),
            Self::ThinWhiteSplit => ("thin-white-split", "White can parry a thin arm by moving the piece"),
            Self::UnguardedJunction => ("unguarded-junction", "one missing guard gives Black a side threat"),
        }
    }
}

/// On a smaller graph no fault changes the answer.
const SMALLEST_TELLING: usize = 5;
const DRAWS: usize = 100;
const SPARE_THREAT: [(Square, Cell); 2] = [(Square::new(12, 0), Cell::WHITE), (Square::new(12, 2), Cell::BLACK)];

#[derive(Clone, Debug)]
pub(crate) struct Faulty {
    fault: Fault,
    construction: GeographyOstle,
}

impl Faulty {
    pub(crate) fn new(fault: Fault) -> Self {
        let sound = Gadgets::default();
        let tiles = match fault {
            Fault::SpareThreat => sound,
            Fault::StatelessMerge => {
                sound.redrawn(Role::MergeWhiteLoses.name(), sound.0.gadget(Role::SplitBlack.name()).drawing.clone())
            }
            Fault::ThinWhiteSplit => sound.painted(Role::SplitWhite.name(), &[7, 9, 11, 13].map(|x| ((x, 9), '.'))),
            Fault::UnguardedJunction => sound.painted(Role::MergeBlackLoses.name(), &[((12, 11), '.')]),
        };
        Self { fault, construction: GeographyOstle::new(tiles) }
    }
}

impl Reduction for Faulty {
    type Source = Geography;
    type Target = Ostle;

    fn name(&self) -> String {
        format!("{}:{}", self.construction.name(), self.fault.name_and_summary().0)
    }

    fn summary(&self) -> String {
        self.fault.name_and_summary().1.to_owned()
    }

    fn reduce(&self, source: &Geography) -> Result<Reduced<Ostle>, Refusal> {
        let mut reduced = self.construction.reduce(source)?;
        if self.fault == Fault::SpareThreat {
            let board = &reduced.target;
            reduced.target = Ostle::of_cells(board.extent(), board.points(), [board.cells(), &SPARE_THREAT].concat())?;
        }
        Ok(reduced)
    }

    fn size_bound(&self, source: &Geography) -> u64 {
        self.construction.size_bound(source)
    }

    /// A spare threat can be played at every turn, which multiplies the lines of play, so its boards stay small.
    fn default_size(&self) -> usize {
        if self.fault == Fault::SpareThreat { SMALLEST_TELLING } else { 8 }
    }

    fn default_cases(&self) -> u64 {
        if self.fault == Fault::SpareThreat { 16 } else { 200 }
    }

    /// A graph that has the tile in which the fault shows.
    fn generate(&self, random: &mut Random, size: usize) -> Geography {
        let size = size.max(self.default_size() - 2).max(SMALLEST_TELLING);
        let tells = |game: &Geography| {
            Skeleton::of(game)
                .is_ok_and(|(skeleton, _)| skeleton.joints.iter().any(|joint| joint.role == self.fault.scene()))
        };
        (0..DRAWS).map(|_| Geography::generate(random, size)).find_or_last(tells).expect("there is at least one draw")
    }

    fn degenerate(&self, random: &mut Random, size: usize) -> Geography {
        self.generate(random, size)
    }

    fn offers(&self, evidence: Evidence) -> bool {
        self.construction.offers(evidence)
    }

    fn read_back(&self, source: &Geography, target: &Ostle, meter: &mut Meter) -> Result<Geography, Unproven> {
        self.construction.read_back(source, target, meter)
    }

    fn blame(&self, source: &Geography, target: Solved<Ostle>, meter: &mut Meter) -> Option<String> {
        self.construction.blame(source, target, meter)
    }

    fn outlines(&self, source: &Geography, target: Solved<Ostle>, meter: &mut Meter) -> Vec<Outline> {
        self.construction.outlines(source, target, meter)
    }
}
