//! Known-wrong variants, each with one mistake that is easy to make in a tile or on the board.

use std::sync::Arc;

use itertools::Itertools;

use super::GeographyOstle;
use super::skeleton::Skeleton;
use crate::core::{Generate, Random, Reduced, Reduction, Refusal, Square};
use crate::gadgets::Gadgets;
use crate::papers::known_wrong::KnownWrong;
use crate::papers::ostle::game::{Cell, Ostle};
use crate::papers::ostle::tiles::Role::{self, MergeBlackLoses, MergeWhiteLoses, SplitBlack, SplitWhite};
use crate::problems::geography::Geography;

/// On a smaller graph no fault changes the answer.
const SMALLEST_SIZE: usize = 5;
const DEFAULT_SIZE: usize = 8;
const DRAWS: usize = 100;
const SPARE_THREAT: [(Square, Cell); 2] = [(Square::new(12, 0), Cell::WHITE), (Square::new(12, 2), Cell::BLACK)];

pub(in crate::papers) fn variants() -> [KnownWrong<GeographyOstle>; 4] {
    let sound = Gadgets::default();
    let stateless = sound.redrawn(MergeWhiteLoses.name(), sound.0.gadget(SplitBlack.name()).drawing.clone());
    let thin = sound.painted(SplitWhite.name(), &[7, 9, 11, 13].map(|x| ((x, 9), '.')));
    let unguarded = sound.painted(MergeBlackLoses.name(), &[((12, 11), '.')]);
    let variant = |tiles, role, default_size: usize, words| KnownWrong {
        generate: Some(Arc::new(move |random, size| graph_with(role, size.max(default_size - 2), random))),
        default_size,
        default_cases: 200,
        ..KnownWrong::new(GeographyOstle::new(tiles), words, GeographyOstle::reduce)
    };
    // A spare threat can be played at every turn, which multiplies the lines of play, so its boards stay small.
    let words = ("spare-threat", "a threat at the edge lets Black turn the hole round");
    let spare_threat = variant(sound, MergeBlackLoses, SMALLEST_SIZE, words);
    let tile = |tiles, role, fault, summary| variant(tiles, role, DEFAULT_SIZE, (fault, summary));
    [
        KnownWrong { build: Arc::new(with_spare_threat), default_cases: 16, ..spare_threat },
        tile(stateless, MergeWhiteLoses, "stateless-merge", "a merge without shifters forgets the first visit"),
        tile(thin, SplitWhite, "thin-white-split", "White can parry a thin arm by moving the piece"),
        tile(unguarded, MergeBlackLoses, "unguarded-junction", "one missing guard gives Black a side threat"),
    ]
}

fn with_spare_threat(sound: &GeographyOstle, game: &Geography) -> Result<Reduced<Ostle>, Refusal> {
    let Reduced { target: board, parts, .. } = sound.reduce(game)?;
    Ok(Reduced::new(Ostle::of_cells(board.extent(), board.points(), [board.cells(), &SPARE_THREAT].concat())?, parts))
}

/// A graph that has the tile in which a fault shows.
fn graph_with(role: Role, size: usize, random: &mut Random) -> Geography {
    let has_tile =
        |game: &Geography| Skeleton::of(game).is_ok_and(|(it, _)| it.joints.iter().any(|it| it.role == role));
    let draws = (0..DRAWS).map(|_| Geography::generate(random, size.max(SMALLEST_SIZE)));
    draws.find_or_last(has_tile).expect("there is at least one draw")
}
