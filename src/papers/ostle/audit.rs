//! Yoshiwatari, Shiota and Kamata, on the PSPACE-hardness of Ostle.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::game::{Cell, Ostle, Position};
use crate::core::{Answer, Player, Random, Side, Square, Unproven};
use crate::harness::audit::{Findings, Observation, PaperClaim};
use crate::papers::auditor::{Auditor, instance};

const CORNER: &str = include_str!("../../../fixtures/ostle/positions/corner-alone.txt");
const CORNER_SWAPPED: &str = include_str!("../../../fixtures/ostle/positions/corner-swapped.txt");
const THREATENED_BOARDS: usize = 500;

pub(crate) fn audit(auditor: &Auditor) -> Result<Findings, Unproven> {
    let answer = |text| Ok::<_, Unproven>(auditor.solve(&instance::<Ostle>(text)?)?.answer);
    let (alone, swapped) = (answer(CORNER)?, answer(CORNER_SWAPPED)?);
    let corner = format!("Black wins the corner alone: {alone}; with the colours swapped: {swapped}");
    let padded = auditor.agrees("geography-ostle --padded", 30)?;
    let claims = vec![
        PaperClaim::new(
            "lemma-1",
            "lemma 1, after Lichtenstein and Sipser",
            "geography is PSPACE-hard on planar bipartite graphs of degree 3",
        )
        .supported_if(auditor.agrees("qbf-geography", 300)?),
        PaperClaim::new("lemma-2", "figure 8 and lemma 2", "once Black has no threat, White wins in the corner")
            .reading("it is White, not Black as printed, who pushes the piece off")
            .supported_if(Observation::new((alone, swapped) == (Answer::No, Answer::Yes), corner)),
        PaperClaim::new(
            "lemma-3",
            "lemma 3",
            "a player under a double threat who does not move the hole loses a point on the next move",
        )
        .reading("unless he scores first, which the boards of the proof never allow")
        .supported_if(double_threats(auditor)?),
        PaperClaim::new(
            "tiles",
            "theorem 1 and appendix A",
            "each of the 13 kinds of vertex, and each edge, has a gadget",
        )
        .supported_if(auditor.contracts("ostle", "")?),
        PaperClaim::new("theorem-1", "theorem 1", "Ostle to one point is PSPACE-hard")
            .supported_if(auditor.agrees("geography-ostle", 100)?.and(auditor.agrees("qbf-ostle", 30)?)),
        PaperClaim::new("theorem-2", "theorem 2", "so is Ostle to k points")
            .reading("k is fixed or polynomial, since our islands take space in proportion to it")
            .supported_if(auditor.agrees("geography-ostle --points 2", 20)?),
        PaperClaim::new("theorem-3", "theorem 3", "so is Ostle with n pieces a side on n x n")
            .supported_if(padded.clone()),
        PaperClaim::new("padding", "theorem 3", "unrelated pieces may be added in a corner")
            .reading("the two colours stay apart and off the edges, so that Black gets no spare threat")
            .supported_if(padded),
        PaperClaim::new("figures", "figures 10 to 21", "the paper's own gadgets")
            .out_of_reach("the figures are lost; our tiles are a new design"),
    ];
    Ok(claims.into())
}

/// Holds if, on random boards where two or more arms threaten Black at the hole, White can score after every move
/// of a black piece that does not score itself.
fn double_threats(auditor: &Auditor) -> Result<Observation, Unproven> {
    let (hole, mut random) = (Square::new(3, 3), Random::new(1));
    let (mut moves, mut escapes) = (0, 0);
    for _ in 0..THREATENED_BOARDS {
        let mut cells = BTreeMap::new();
        for _ in 0..random.below(30) {
            cells.insert(
                Square::new(random.below(7) as i32, random.below(7) as i32),
                [Cell::BLACK, Cell::WHITE][random.below(2)],
            );
        }
        let mut arms = Side::ALL;
        random.shuffle(&mut arms);
        cells.extend(
            arms[..2]
                .iter()
                .flat_map(|&arm| [(hole.shifted(arm, 1), Cell::BLACK), (hole.shifted(arm, 2), Cell::WHITE)]),
        );
        cells.insert(hole, Cell::Hole);
        let game = Ostle::of_cells((7, 7), 1, cells.into_iter().collect()).map_err(Unproven::rejected)?;
        let mut position = Position::new(&game, &mut auditor.meter())?;
        for played in position.legal_moves().filter(|played| played.from() != hole).collect_vec() {
            position.play(played);
            if position.winner().is_none() {
                moves += 1;
                escapes += usize::from(!white_can_score(&mut position));
            }
            position.undo();
        }
    }
    let found = format!("{escapes} of {moves} moves of a piece escape, on {THREATENED_BOARDS} random boards");
    Ok(Observation::new(escapes == 0 && moves > 0, found))
}

fn white_can_score(position: &mut Position) -> bool {
    position.legal_moves().collect_vec().into_iter().any(|reply| {
        position.play(reply);
        let winner = position.winner();
        position.undo();
        winner == Some(Player::WHITE)
    })
}
