//! Random and smaller puzzles. `size` is the most pieces of one colour on one side.

use super::composer::{self, Material};
use super::notation::DEFAULT_PLIES;
use super::rules::{Position, Reading};
use super::square::{PackedSquare, SOLVER_EXITS, each};
use super::{Geister, Purple};
use crate::core::{Error, Generate, Random, Setting, Settings, Shrink};

impl Generate for Geister {
    const DEFAULT_SIZE: usize = 3;
    const MAX_SIZE: usize = 4;
    const GENERATOR_SETTINGS: &'static [Setting] = composer::SETTINGS;

    fn generate(random: &mut Random, size: usize) -> Self {
        // Wins by capture are where the readings of the purple piece differ. They need a crowd and a revealed red.
        let is_hunt = random.one_in(2);
        let mut count = || random.within(1..=size.min(Self::MAX_SIZE)) as u8;
        let material = match is_hunt {
            true => Material { blue: count().max(2), red: count(), enemy_blue: 1, enemy_red: 2, revealed: 1 },
            false => Material { blue: count(), red: count(), enemy_blue: count(), enemy_red: count(), revealed: 0 },
        };
        let may_show = usize::from(material.enemy_blue + material.enemy_red - 2);
        let revealed = if is_hunt || random.one_in(2) { material.revealed } else { random.within(0..=may_show) as u8 };
        let (file, row) = (random.below(3) as u8, random.within(1..=2) as u8);
        let is_near =
            |square: &PackedSquare| (file..file + 4).contains(&square.file()) && (row..row + 4).contains(&square.row());
        let squares = PackedSquare::all()
            .filter(|square| if is_hunt { is_near(square) } else { square.bit() & SOLVER_EXITS == 0 });
        let position = Material { revealed, ..material }.scatter(squares.collect(), random);
        Self { position, plies: random.within(5..=DEFAULT_PLIES.into()) as u8 }
    }

    /// Few plies, pieces on the exits, and everything revealed.
    fn degenerate(random: &mut Random, size: usize) -> Self {
        let mut count = || random.within(1..=size.min(Self::MAX_SIZE)) as u8;
        let material = Material { blue: count(), red: count(), enemy_blue: count(), enemy_red: count(), revealed: 0 };
        let mut position = material.scatter(
            PackedSquare::all().filter(|square| square.row() % 5 == 0 || square.file() % 5 == 0).collect(),
            random,
        );
        if random.one_in(2) {
            position = position.with_blues_revealed();
            position.enemy_red = std::mem::take(&mut position.hidden);
        }
        Self { position, plies: random.below(8) as u8 }
    }

    fn publish(random: &mut Random, size: usize, settings: &Settings) -> Result<Option<String>, Error> {
        composer::compose(random, size, settings).map(Some)
    }
}

impl Shrink for Geister {
    fn shrink(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        let Self { position, plies } = *self;
        let occupied = position.blue | position.red | position.enemies();
        let fewer_pieces = each(occupied).flat_map(move |square| {
            let mut emptied = position;
            emptied.sets().into_iter().for_each(|set| *set &= !square.bit());
            // Whichever of these has the totals that fit is the valid one.
            [
                emptied,
                Position { blues_left: position.blues_left - 1, ..emptied },
                Position { reds_left: position.reds_left - 1, ..emptied },
            ]
        });
        let fewer_pieces =
            fewer_pieces.filter(|smaller| smaller.fault().is_none()).map(move |position| Self { position, plies });
        Box::new(fewer_pieces.chain((0..plies).map(move |plies| Self { position, plies })))
    }
}

impl Generate for Purple {
    const DEFAULT_SIZE: usize = Geister::DEFAULT_SIZE;
    const MAX_SIZE: usize = Geister::MAX_SIZE;

    fn generate(random: &mut Random, size: usize) -> Self {
        Self { puzzle: Geister::generate(random, size), reading: Reading::Purple }
    }

    fn degenerate(random: &mut Random, size: usize) -> Self {
        Self { puzzle: Geister::degenerate(random, size), reading: Reading::Purple }
    }
}

impl Shrink for Purple {
    fn shrink(&self) -> Box<dyn Iterator<Item = Self> + '_> {
        Box::new(self.puzzle.shrink().map(|puzzle| Self { puzzle, ..*self }))
    }
}
