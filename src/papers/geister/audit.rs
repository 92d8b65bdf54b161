//! Ishii, Kawakami, Hashimoto and Ikeda, on tsume-Geister puzzles.

use super::game::census::two_against_two;
use super::game::{Geister, Reading, Variant};
use crate::core::{Evidence, Generate, Random, Unproven};
use crate::harness::audit::{Figure, Findings, Observation, PaperClaim};
use crate::papers::auditor::{Auditor, instance};

macro_rules! puzzle {
    ($name:literal) => {
        include_str!(concat!("../../../fixtures/geister/", $name, ".txt"))
    };
}

/// Each figure's id and place, a board that fits its text, its printed length, and its printed first move.
const FIGURES: [(&str, &str, &str, u64, Option<&str>); 10] = [
    ("figure-2", "figure 2", puzzle!("fig2"), 5, Some("e2-e1")),
    ("figure-3a", "figure 3(a)", puzzle!("fig3a"), 3, None),
    ("figure-3b", "figure 3(b)", puzzle!("fig3b"), 9, None),
    ("figure-4a", "figure 4(a)", puzzle!("fig4a"), 9, Some("a5-a6")),
    ("figure-4b", "figure 4(b)", puzzle!("fig4b"), 7, Some("d1-c1")),
    ("figure-5a", "figure 5(a)", puzzle!("fig5a"), 7, Some("a5-a6")),
    ("figure-5b", "figure 5(b)", puzzle!("fig5b"), 9, Some("c3-c2")),
    ("figure-6", "figure 6", puzzle!("fig6"), 7, None),
    ("figure-7a", "figure 7(a)", puzzle!("fig7a"), 7, Some("a2-b2")),
    ("figure-7b", "figure 7(b)", puzzle!("fig7b"), 7, Some("e5-d5")),
];
const RANDOM_BOARDS: usize = 1000;

pub(crate) fn audit(auditor: &Auditor) -> Result<Findings, Unproven> {
    let purple = auditor.agrees("geister-purple", 2000)?;
    let mut claims = vec![
        PaperClaim::new(
            "purple",
            "section 4.2",
            "one board of purple pieces gives the result and length of the real game",
        )
        .reading("with the two side conditions of section 5.2")
        .supported_if(purple.clone()),
        PaperClaim::new("purple-red-limit", "sections 4.2 and 5.2.3", "a taken purple piece is red")
            .reading("only while a red is still hidden")
            .supported_if(
                auditor.agrees_on("geister-purple", puzzle!("red-cap"), Evidence::Solved)?.and(purple.clone()),
            )
            .otherwise(auditor.breaks_on("geister-purple:literal", puzzle!("red-cap"))?),
        PaperClaim::new("purple-hidden-blue", "sections 4.2 and 5.2", "an escaping purple piece is blue")
            .reading("at least one blue is hidden")
            .supported_if(purple)
            .otherwise(auditor.breaks_on("geister-purple:no-hidden-blue", puzzle!("no-hidden-blue"))?),
        PaperClaim::new("condition-2", "section 3.3", "no general puzzle is won by taking every blue")
            .supported_if(never_wins(auditor, true)?),
        PaperClaim::new("condition-3", "section 3.3", "no puzzle is won only by having one's reds taken")
            .supported_if(never_wins(auditor, false)?),
        PaperClaim::new("red-wall", "sections 4.3 and 5.1.2", "figures 2, 5(a) and 5(b) rest on a red wall")
            .reading("the squares that the text leaves open are guessed")
            .supported_if(
                red_wall(auditor, "2", puzzle!("fig2"))?
                    .and(red_wall(auditor, "5(a)", puzzle!("fig5a"))?)
                    .and(red_wall(auditor, "5(b)", puzzle!("fig5b"))?),
            ),
        PaperClaim::new("red-wall-7a", "section 5.2.3", "figure 7(a) is a red-wall puzzle too, in the sense of 4.3")
            .supported_if(red_wall(auditor, "7(a)", puzzle!("fig7a"))?),
    ];
    for (id, place, text, plies, first) in FIGURES {
        let expected =
            format!("a win in {plies}{}", first.map(|played| format!(" that starts {played}")).unwrap_or_default());
        claims.push(
            PaperClaim::new(id, place, expected)
                .reading("the squares that the text leaves open are guessed")
                .supported_if(solution(auditor, text, plies, first)?),
        );
    }
    claims.extend([
        PaperClaim::new(
            "figure-7b-as-named",
            "section 5.2.3",
            "the printed line wins in 7 with just the pieces that the prose names",
        )
        .supported_if(solution(auditor, puzzle!("fig7b-named-only"), 7, Some("e5-d5"))?),
        PaperClaim::new("survey", "section 6, figure 8 and table 1", "five people's ratings of five puzzles")
            .out_of_reach("opinions, on puzzles of which two are lost"),
    ]);
    let mut figures = Vec::new();
    for (id, revealed) in [("census-general", false), ("census-revealed", true)] {
        let census = two_against_two(revealed, Reading::Hidden.into(), &mut auditor.meter())?;
        figures.push(Figure::new(
            id,
            format!(
                "two against two: {} of {} boards are wins, the longest in {}",
                census.wins, census.boards, census.longest
            ),
        ));
    }
    Ok(Findings { claims, figures })
}

fn solution(auditor: &Auditor, text: &str, plies: u64, first: Option<&str>) -> Result<Observation, Unproven> {
    let puzzle: Geister = instance(text)?;
    let Some(length) = auditor.solve(&puzzle)?.value else {
        return Ok(Observation::new(false, format!("no win within {} plies", puzzle.plies)));
    };
    let first_moves = puzzle.shortest_first_moves(&mut auditor.meter())?;
    let holds = length == plies && first.is_none_or(|first| first_moves.iter().any(|played| played == first));
    Ok(Observation::new(holds, format!("a win in {length}, by {}", first_moves.join(" or "))))
}

fn red_wall(auditor: &Auditor, figure: &str, text: &str) -> Result<Observation, Unproven> {
    let puzzle: Geister = instance(text)?;
    let [before, after] = [
        auditor.solve(&puzzle)?.value,
        auditor.solve(&Geister { position: puzzle.position.all_blue(), ..puzzle })?.value,
    ];
    let show = |length: Option<u64>| length.map_or(format!("over {}", puzzle.plies), |plies| plies.to_string());
    let holds = before.is_some_and(|before| after.is_none_or(|after| after > before));
    Ok(Observation::new(
        holds,
        format!("{figure} takes {}, and {} with its reds turned blue", show(before), show(after)),
    ))
}

/// Searches with escape turned off, and with no pruning, since the solvers' pruning rests on these very claims.
fn never_wins(auditor: &Auditor, wins_by_capture: bool) -> Result<Observation, Unproven> {
    let rules = Variant { reading: Reading::Hidden, wins_by_escape: false, wins_by_capture };
    let census = two_against_two(!wins_by_capture, rules, &mut auditor.meter())?;
    let mut random = Random::new(1);
    let boards = std::iter::repeat_with(|| Geister::generate(&mut random, 3).position)
        .filter(|position| !wins_by_capture || position.is_general());
    let wins = boards.take(RANDOM_BOARDS).filter(|position| position.wins_by_plain_search(rules, 5)).count();
    let found = format!(
        "{} such wins on all {} boards of two against two, and {wins} within 5 plies on {RANDOM_BOARDS} larger ones",
        census.wins, census.boards
    );
    Ok(Observation::new(census.wins == 0 && wins == 0, found))
}
