//! Yoshiwatari, Shiota and Kamata, on the PSPACE-hardness of Ostle.

use super::auditor::{Auditor, instance};
use super::claim::{Claim, Findings, Observation, Witness};
use crate::core::{Answer, Player, Problem, Unproven};
use crate::games::ostle::{Cell, Direction, Ostle, Position};

const CORNER: &str = include_str!("../../fixtures/ostle/positions/corner-alone.txt");
const CORNER_SWAPPED: &str = include_str!("../../fixtures/ostle/positions/corner-swapped.txt");
const DOUBLE_THREAT: &str = include_str!("../../fixtures/ostle/positions/lemma3-capture.txt");

pub(super) fn audit(auditor: &Auditor) -> Result<Findings, Unproven> {
    let answer = |text| Ok::<_, Unproven>(auditor.solve(&instance::<Ostle>(text)?)?.answer);
    let (alone, swapped) = (answer(CORNER)?, answer(CORNER_SWAPPED)?);
    let corner = format!("Black wins the corner alone: {alone}; with the colours swapped: {swapped}");
    let claims = vec![
        Claim::new(
            "lemma-1",
            "lemma 1, after Lichtenstein and Sipser",
            "geography is PSPACE-hard on planar bipartite graphs of degree 3",
        )
        .supported_if(auditor.agrees("qbf-geography", 300)?),
        Claim::new("lemma-2", "figure 8 and lemma 2", "once Black has no threat, White wins in the corner")
            .reading("it is White, not Black as printed, who pushes the piece off")
            .supported_if(Observation::new((alone, swapped) == (Answer::No, Answer::Yes), corner)),
        Claim::new(
            "lemma-3",
            "lemma 3",
            "a player under a double threat who does not move the hole loses a point on the next move",
        )
        .refuted_if(escapes_double_threat(auditor)?),
        Claim::new("tiles", "theorem 1 and appendix A", "each of the 13 kinds of vertex, and each edge, has a gadget")
            .supported_if(auditor.contracts("ostle", "")?),
        Claim::new("theorem-1", "theorem 1", "Ostle to one point is PSPACE-hard")
            .supported_if(auditor.agrees("geography-ostle", 100)?.and(auditor.agrees("qbf-ostle", 30)?)),
        Claim::new("theorem-2", "theorem 2", "so is Ostle to k points")
            .reading("k is fixed or polynomial, since our islands take space in proportion to it")
            .supported_if(auditor.agrees("geography-ostle --points 2", 20)?),
        Claim::new("theorem-3", "theorem 3", "so is Ostle with n pieces a side on n x n")
            .supported_if(auditor.agrees("geography-ostle --padded", 30)?),
        Claim::new("padding", "theorem 3", "unrelated pieces may be added in a corner")
            .reading("the two colours stay apart and off the edges, or Black gets a spare threat")
            .supported_if(auditor.breaks("geography-ostle:spare-threat", 20)?),
        Claim::new("figures", "figures 10 to 21", "the paper's own gadgets")
            .out_of_reach("the figures are lost; our tiles are a new design"),
    ];
    Ok(claims.into())
}

/// Holds if Black faces two threats at the hole, and yet ends the game by moving a piece.
fn escapes_double_threat(auditor: &Auditor) -> Result<Observation, Unproven> {
    let game: Ostle = instance(DOUBLE_THREAT)?;
    let mut position = Position::new(&game, &mut auditor.meter())?;
    let hole = *position.holes().first().ok_or_else(|| Unproven::rejected("the witness has no hole"))?;
    let is_arm = |&direction: &Direction| {
        [1, 2].map(|cells| position.at(hole.shifted(direction, cells))) == [Some(Cell::BLACK), Some(Cell::WHITE)]
    };
    let threats = Direction::ALL.into_iter().filter(is_arm).count();
    let piece_moves: Vec<_> = position.legal_moves().filter(|played| played.from() != hole).collect();
    let winning = piece_moves.into_iter().find(|&played| {
        position.play(played);
        let winner = position.winner();
        position.undo();
        winner == Some(Player::BLACK)
    });
    let Some(played) = winning.filter(|_| threats >= 2) else {
        return Ok(Observation::new(false, "the witness shows nothing"));
    };
    let (command, shows) = (["solve", "ostle"].map(str::to_owned).into(), format!("Black wins; main line: {played}"));
    let found = format!(
        "under {threats} threats, Black leaves the hole alone and wins by {played}; the lemma needs \"unless he scores first\""
    );
    Ok(Observation {
        witness: Some(Witness { text: game.write(), extension: Ostle::EXTENSION, command, shows }),
        ..Observation::new(true, found)
    })
}
